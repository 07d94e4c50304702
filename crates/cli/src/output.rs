//! Writes a file whole or not at all, and never over one of the command's inputs.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clearway_assignment::folder::{self, ASSIGNMENT_FILE};
use clearway_core::base::files::{is_stdin, short_name};
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::cause;
use clearway_runner::temp::TempPath;
use same_file::Handle;

use super::console;
use super::failure::Failure;
use super::printer::Printer;

/// The most links in a row that are followed, as on Linux.
const MOST_LINKS: usize = 40;

/// A file that can be written, as far as can be told before the slow work.
pub(super) struct OutputFile(PathBuf);

/// What is at the end of an output's links.
enum Target {
    /// A device, a pipe or an open descriptor, which is added to and not replaced.
    Stream,
    File(PathBuf),
}

impl OutputFile {
    pub(super) fn new<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, Diagnostic> {
        if path.is_file()
            && let Ok(output) = Handle::from_path(path)
        {
            let is_output = |input: &Path| match is_stdin(input) {
                true => Handle::stdin().is_ok_and(|stdin| stdin == output),
                false => {
                    input.is_file() && Handle::from_path(input).is_ok_and(|handle| handle == output)
                }
            };
            if inputs.into_iter().any(is_output) {
                return Err(output_over_input(path));
            }
        }
        if let Ok(Target::File(target)) = Self(path.to_owned()).target() {
            protect_assignments(path, &target)?;
        }
        Self::of_assignment(path)
    }

    /// One of an assignment's own files, which Clearway keeps up to date.
    pub(super) fn of_assignment(path: &Path) -> Result<Self, Diagnostic> {
        let file = Self(path.to_owned());
        let check = || match file.target()? {
            Target::Stream => Ok(()),
            Target::File(target) => temporary_beside(&target).map(drop),
        };
        check().map_err(|error| cannot_write(path, &error))?;
        Ok(file)
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn write(&self, content: &[u8]) -> Result<(), Diagnostic> {
        self.write_with(&|out| out.write_all(content))
    }

    fn write_with(
        &self,
        render: &dyn Fn(&mut Printer) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        let write_to = |file: &File| {
            let mut out = Printer::new(Box::new(file), false);
            render(&mut out)?;
            out.flush()
        };
        let write = || {
            let Target::File(target) = self.target()? else {
                return write_to(&self.open_stream()?);
            };
            let (temporary, file) = temporary_beside(&target)?;
            if let Ok(old) = target.metadata() {
                file.set_permissions(old.permissions())?;
            }
            write_to(&file)?;
            file.sync_data()?;
            temporary.change(|temporary| fs::rename(temporary, &target))
        };
        write().map_err(|error| cannot_write(&self.0, &error))
    }

    /// Opening `/dev/stdout` anew would lose the shell's place in a file that it redirects to.
    fn open_stream(&self) -> io::Result<File> {
        for standard in [Handle::stdout(), Handle::stderr()].into_iter().flatten() {
            if self.0.is_file() && Handle::from_path(&self.0).is_ok_and(|file| file == standard) {
                return standard.as_file().try_clone();
            }
        }
        File::options().append(true).open(&self.0)
    }

    /// Follows links by hand, since the last one may lead to a file that is not there yet.
    fn target(&self) -> io::Result<Target> {
        let mut path = std::path::absolute(&self.0)?;
        for _ in 0..MOST_LINKS {
            let folder = path.parent().unwrap_or(&path).canonicalize()?;
            let is_descriptor = folder.ends_with("fd")
                && (folder.starts_with("/proc") || folder.starts_with("/dev"));
            match (fs::read_link(&path), path.metadata()) {
                _ if is_descriptor => return Ok(Target::Stream),
                (Ok(link), _) => path = folder.join(link),
                (_, Ok(about)) if about.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
                (_, Ok(about)) if !about.is_file() => return Ok(Target::Stream),
                (_, Ok(about)) if about.permissions().readonly() => {
                    return Err(io::Error::other("it is read-only"));
                }
                // A rename can replace a read-only file, so check its permissions first.
                (_, Ok(_)) => {
                    return File::options().append(true).open(&path).map(|_| Target::File(path));
                }
                (_, Err(_)) => return Ok(Target::File(path)),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

/// Refuses an output that an assignment's folder has, or would take for its own. `target` is where `path` leads.
pub(super) fn protect_assignments(path: &Path, target: &Path) -> Result<(), Diagnostic> {
    let folder = target.parent().and_then(|folder| folder.canonicalize().ok());
    let target = folder.map_or(target.to_owned(), |folder| folder.join(short_name(target)));
    let is_part = |part: &Path| {
        folder::is_part_of_folder(&short_name(part))
            && part.with_file_name(ASSIGNMENT_FILE).is_file()
    };
    if target.ancestors().any(is_part) {
        let message =
            format!("will not write over {}, which belongs to an assignment", path.display());
        return Err(Diagnostic::error(message).with_help("choose another name"));
    }
    Ok(())
}

fn temporary_beside(target: &Path) -> io::Result<(TempPath, File)> {
    TempPath::file_in(target.parent().unwrap_or(target))
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write {}: {}", path.display(), cause(error)))
}

pub(super) fn output_over_input(path: &Path) -> Diagnostic {
    Diagnostic::error(format!(
        "will not write over {}, which is one of this command's inputs",
        path.display()
    ))
}

/// Where a result goes: a file, or standard output for none or `-`.
pub(super) struct Destination(Option<OutputFile>);

impl Destination {
    pub(super) fn new<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, Diagnostic> {
        match path {
            Some(path) if !is_stdin(path) => Ok(Self(Some(OutputFile::new(path, inputs)?))),
            _ => Ok(Self(None)),
        }
    }

    pub(super) fn write(
        &self,
        render: &dyn Fn(&mut Printer) -> io::Result<()>,
    ) -> Result<(), Failure> {
        if let Some(file) = &self.0 {
            return Ok(file.write_with(render)?);
        }
        let mut out = console::stdout();
        render(&mut out)?;
        Ok(out.flush()?)
    }
}
