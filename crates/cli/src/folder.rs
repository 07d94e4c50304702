//! Writes many files as a new folder or a zip archive, whole or not at all.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use clearway_core::base::names;
use clearway_core::base::source::Diagnostic;
use clearway_runner::temp::TempPath;
use clearway_runner::write_with_folders;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::output::{OutputFile, cannot_write, protect_assignments};

/// A folder that is filled under another name, and takes its own only once it is whole.
pub(super) struct NewFolder {
    path: PathBuf,
    temporary: TempPath,
}

impl NewFolder {
    /// Refuses a folder that has anything in it.
    pub(super) fn new(path: &Path) -> Result<Self, Diagnostic> {
        match path.read_dir().map(|mut entries| entries.next()) {
            Ok(Some(_)) => {
                return Err(Diagnostic::error(format!(
                    "will not write into {}, which is not empty",
                    path.display()
                )));
            }
            Err(error) if path.symlink_metadata().is_ok() => {
                return Err(cannot_write(path, &error));
            }
            _ => {}
        }
        let start = || -> io::Result<Self> {
            let path = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let parent = path.parent().unwrap_or(&path);
            fs::create_dir_all(parent)?;
            Ok(Self { temporary: TempPath::folder_in(parent)?, path })
        };
        start().map_err(|error| cannot_write(path, &error))
    }

    /// `name` may have folders in it.
    pub(super) fn add(&self, name: &str, content: &[u8]) -> Result<(), Diagnostic> {
        self.temporary
            .change(|temporary| write_with_folders(&temporary.join(name), content))
            .map_err(|error| cannot_write(&self.path.join(name), &error))
    }

    pub(super) fn finish(self) -> Result<(), Diagnostic> {
        let Self { path, temporary } = self;
        let finish = |temporary: &Path| {
            if !path.is_dir() {
                return fs::rename(temporary, &path);
            }
            // An empty folder that is already there may be someone's working folder, so it stays.
            for entry in temporary.read_dir()? {
                let entry = entry?;
                fs::rename(entry.path(), path.join(entry.file_name()))?;
            }
            Ok(())
        };
        temporary.change(finish).map_err(|error| cannot_write(&path, &error))
    }
}

/// A folder, or a zip archive if its name says so.
pub(super) struct Bundle {
    kind: Kind,
    /// In lower case, as many file systems compare them.
    names: HashSet<String>,
}

enum Kind {
    Folder(NewFolder),
    Zip(OutputFile, Box<ZipWriter<Cursor<Vec<u8>>>>),
}

impl Bundle {
    pub(super) fn new<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, Diagnostic> {
        let kind =
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
                Kind::Zip(
                    OutputFile::new(path, inputs)?,
                    Box::new(ZipWriter::new(Cursor::new(Vec::new()))),
                )
            } else {
                protect_assignments(path, path)?;
                Kind::Folder(NewFolder::new(path)?)
            };
        Ok(Self { kind, names: HashSet::new() })
    }

    /// A name that is taken gets a number.
    pub(super) fn add(&mut self, name: &str, content: &[u8]) -> Result<(), Diagnostic> {
        // A course site needs the name as it is, but on Windows `a:b` would be a hidden part of `a`.
        let name = match self.kind {
            Kind::Folder(_) if cfg!(windows) => {
                &Vec::from_iter(name.split('/').map(names::portable)).join("/")
            }
            _ => name,
        };
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let name =
            names::take_unused(&mut self.names, name, |it| format!("{stem}-{it}{extension}"));
        match &mut self.kind {
            Kind::Folder(folder) => folder.add(&name, content),
            Kind::Zip(file, archive) => archive
                .start_file(name, SimpleFileOptions::default())
                .map_err(io::Error::from)
                .and_then(|()| archive.write_all(content))
                .map_err(|error| cannot_write(file.path(), &error)),
        }
    }

    pub(super) fn finish(self) -> Result<(), Diagnostic> {
        match self.kind {
            Kind::Folder(folder) => folder.finish(),
            Kind::Zip(file, archive) => {
                let bytes =
                    archive.finish().map_err(|error| cannot_write(file.path(), &error.into()))?;
                file.write(bytes.get_ref())
            }
        }
    }
}
