//! Writes a file whole or not at all, and never over one of the command's inputs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::console;
use super::failure::Failure;
use crate::base::source::Diagnostic;
use crate::cli::disk::{cause, is_stdin, output_over_input};
use crate::engine::present::Printer;

/// A file that can be written, as far as can be told before the slow work.
pub(super) struct OutputFile(PathBuf);

impl OutputFile {
    pub(super) fn new<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, Diagnostic> {
        let is_input = |input: &Path| match is_stdin(input) {
            true => same_file::Handle::stdin().is_ok_and(|stdin| {
                same_file::Handle::from_path(path).is_ok_and(|file| file == stdin)
            }),
            false => input.is_file() && same_file::is_same_file(input, path).unwrap_or(false),
        };
        if path.is_file() && inputs.into_iter().any(is_input) {
            return Err(output_over_input(path));
        }
        let file = Self(path.to_owned());
        if path.is_dir() {
            return Err(file.cannot_write(&io::ErrorKind::IsADirectory.into()));
        }
        if !file.is_stream() {
            file.draft().map_err(|error| file.cannot_write(&error))?;
        }
        Ok(file)
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn write(&self, content: &[u8]) -> Result<(), Diagnostic> {
        let write = || -> io::Result<()> {
            if self.is_stream() {
                return std::fs::write(&self.0, content);
            }
            let (mut draft, target) = self.draft()?;
            draft.write_all(content)?;
            if let Ok(old) = target.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.as_file().sync_data()?;
            draft.persist(target).map(drop).map_err(|failed| failed.error)
        };
        write().map_err(|error| self.cannot_write(&error))
    }

    /// A device or a pipe, which must be written to and not replaced.
    fn is_stream(&self) -> bool {
        self.0.exists() && !self.0.is_file()
    }

    /// A new file beside the target, and the target behind any links.
    fn draft(&self) -> io::Result<(NamedTempFile, PathBuf)> {
        let target = self.0.canonicalize().or_else(|_| std::path::absolute(&self.0))?;
        let folder = target.parent().unwrap_or(&target);
        // Opened by hand, for the usual permissions and an error that does not name the draft.
        let draft = tempfile::Builder::new()
            .prefix(".clearway-")
            .make_in(folder, |path| std::fs::File::create_new(path))?;
        Ok((draft, target))
    }

    fn cannot_write(&self, error: &io::Error) -> Diagnostic {
        Diagnostic::error(format!("cannot write {}: {}", self.0.display(), cause(error)))
    }
}

/// Where a result goes: a file, or standard output for none or `-`.
pub(super) struct Destination(pub(super) Option<OutputFile>);

impl Destination {
    pub(super) fn new<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, Diagnostic> {
        path.filter(|path| !is_stdin(path))
            .map(|path| OutputFile::new(path, inputs))
            .transpose()
            .map(Self)
    }

    pub(super) fn write(
        &self,
        render: impl FnOnce(&mut Printer) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let Some(file) = &self.0 else {
            let mut out = console::stdout();
            render(&mut out)?;
            return Ok(out.flush()?);
        };
        let mut content = Vec::new();
        let mut out = Printer::new(Box::new(&mut content), false);
        render(&mut out)?;
        out.flush()?;
        drop(out);
        Ok(file.write(&content)?)
    }
}
