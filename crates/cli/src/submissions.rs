//! Finds the files that the command line names as submissions, and opens them.

use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use clearway_core::base::files::{cannot_read, is_stdin, read_bytes, read_file};
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::cause;
use clearway_core::base::{names, parallel};
use clearway_course::reports::is_report;
use clearway_course::submissions::{Argument, FileFault, Opened, Store, StoredFile};
use same_file::Handle;
use walkdir::WalkDir;

use super::output::output_over_input;

/// What was found, for the verbs to sort out.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) arguments: Vec<Argument>,
    found: Vec<Found>,
}

struct Found {
    origin: Origin,
    file: StoredFile,
}

enum Origin {
    Disk(PathBuf),
    /// From a pipe, which can be read only once.
    Piped(Vec<u8>),
}

pub(super) struct Disk(Vec<Origin>);

impl Store for Disk {
    fn open(&self, file: usize) -> io::Result<Opened<'_>> {
        match &self.0[file] {
            Origin::Piped(bytes) => Ok(Opened {
                reader: Box::new(Cursor::new(bytes)),
                size: bytes.len() as u64,
                modified: None,
                mode: 0,
            }),
            Origin::Disk(path) => {
                let file = File::open(path)?;
                let about = file.metadata()?;
                let modified =
                    about.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
                Ok(Opened {
                    reader: Box::new(file),
                    size: about.len(),
                    modified: modified.map(|time| time.as_secs()),
                    #[cfg(unix)]
                    mode: std::os::unix::fs::MetadataExt::mode(&about),
                    #[cfg(not(unix))]
                    mode: 0,
                })
            }
        }
    }
}

/// With `/` between folders on every system, as in an archive.
fn text_of(path: &Path) -> String {
    names::from_bytes(path.as_os_str().as_encoded_bytes()).replace(std::path::MAIN_SEPARATOR, "/")
}

fn place_of(path: &Path) -> String {
    text_of(path).trim_end_matches('/').to_owned()
}

fn not_regular() -> Option<FileFault> {
    Some(FileFault::Unreadable("it is not a regular file".to_owned()))
}

impl Listing {
    /// A path that is missing is an error, unless `may_be_missing`.
    pub(super) fn new(paths: &[PathBuf], may_be_missing: bool) -> Result<Self, Diagnostic> {
        let mut listing = Self::default();
        for path in paths {
            match listing.add_argument(path, paths.len() == 1) {
                Err(error) if !may_be_missing => return Err(cannot_read(path, &error)),
                _ => {}
            }
        }
        listing.found.sort_by(|one, other| one.file.place.cmp(&other.file.place));
        listing.found.dedup_by(|one, other| one.file.place == other.file.place);
        Ok(listing)
    }

    /// Adds the file or the folder that an exception calls `name`.
    pub(super) fn add_exception(&mut self, name: &str, path: &Path) -> Result<(), Diagnostic> {
        self.add_argument(path, false).map_err(|error| cannot_read(path, &error))?;
        if let Some(argument) = self.arguments.last_mut() {
            argument.exception = Some(name.to_owned());
        }
        Ok(())
    }

    fn add_argument(&mut self, path: &Path, is_alone: bool) -> io::Result<()> {
        if path.is_dir() {
            let place = place_of(&path.canonicalize()?);
            self.arguments.push(Argument {
                place: place.clone(),
                is_folder: true,
                exception: None,
            });
            // Among other arguments, an empty folder is a student's.
            if !self.add_folder(path, &place)? && !is_alone {
                self.add(path.to_owned(), place + "/", Some(FileFault::EmptyFolder));
            }
            return Ok(());
        }
        if !is_stdin(path) {
            path.symlink_metadata()?;
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let place = place_of(
            &folder
                .unwrap_or(Path::new("."))
                .canonicalize()?
                .join(path.file_name().unwrap_or_default()),
        );
        self.arguments.push(Argument { place: place.clone(), is_folder: false, exception: None });
        // A named pipe among many files may have no writer, and would never end.
        let is_meant_as_a_pipe = is_alone || is_stdin(path) || path.starts_with("/dev");
        if path.is_file() && !is_stdin(path) {
            // A wildcard such as `class/*/a.txt` names students' links too.
            let is_students_link = path.is_symlink() && !is_meant_as_a_pipe;
            self.add(path.to_owned(), place, is_students_link.then_some(FileFault::Link));
        } else if is_meant_as_a_pipe {
            let file = StoredFile {
                shown: text_of(path),
                place,
                argument: self.arguments.len() - 1,
                fault: None,
            };
            self.found.push(Found { origin: Origin::Piped(read_bytes(path)?), file });
        } else {
            self.add(path.to_owned(), place, not_regular());
        }
        Ok(())
    }

    fn add(&mut self, path: PathBuf, place: String, fault: Option<FileFault>) {
        let file =
            StoredFile { shown: text_of(&path), place, argument: self.arguments.len() - 1, fault };
        self.found.push(Found { origin: Origin::Disk(path), file });
    }

    /// Returns whether the folder has anything in it.
    fn add_folder(&mut self, folder: &Path, folder_place: &str) -> io::Result<bool> {
        let before = self.found.len();
        let mut walk = WalkDir::new(folder).min_depth(1).into_iter();
        while let Some(entry) = walk.next() {
            let (path, is_folder, fault) = match entry {
                Err(error) if error.depth() == 0 => return Err(error.into()),
                Err(error) => {
                    let why = error.io_error().map(cause).unwrap_or_default();
                    (
                        error.path().unwrap_or(folder).to_owned(),
                        true,
                        Some(FileFault::Unreadable(why)),
                    )
                }
                Ok(entry) => {
                    let kind = entry.file_type();
                    let fault = if kind.is_dir()
                        && names::is_litter(&format!("{}/", entry.file_name().display()))
                    {
                        walk.skip_current_dir();
                        not_regular()
                    } else if kind.is_dir() {
                        Some(FileFault::EmptyFolder)
                    } else if kind.is_symlink() {
                        Some(FileFault::Link)
                    } else {
                        // A pipe or a device might never end.
                        not_regular().filter(|_| !kind.is_file())
                    };
                    (entry.into_path(), kind.is_dir(), fault)
                }
            };
            let within = text_of(path.strip_prefix(folder).unwrap_or(&path));
            let place = format!("{folder_place}/{within}{}", if is_folder { "/" } else { "" });
            // A folder is listed as empty until something is found in it.
            self.found.pop_if(|last| {
                matches!(last.file.fault, Some(FileFault::EmptyFolder))
                    && place.starts_with(&last.file.place)
            });
            self.add(path, place, fault);
        }
        Ok(self.found.len() > before)
    }

    /// The regular files that are the same file as `handle`, under any name.
    fn twins_of(&self, handle: &Handle) -> Vec<usize> {
        let size = handle.as_file().metadata().map(|about| about.len()).ok();
        let is_twin = |found: &Found| match &found.origin {
            Origin::Disk(path) if found.file.fault.is_none() => {
                path.metadata().map(|about| about.len()).ok() == size
                    && Handle::from_path(path).is_ok_and(|it| it == *handle)
            }
            _ => false,
        };
        let are_twins = parallel::map(&self.found, is_twin);
        (0..are_twins.len()).filter(|&index| are_twins[index]).collect()
    }

    /// Refuses an output that is among the files, unless it is an earlier report in their folder.
    pub(super) fn protect_from(&mut self, output: &Path) -> Result<(), Diagnostic> {
        let Some(handle) = output.is_file().then(|| Handle::from_path(output).ok()).flatten()
        else {
            return Ok(());
        };
        for index in self.twins_of(&handle).into_iter().rev() {
            let StoredFile { place, argument, .. } = &self.found[index].file;
            let text = Source::new("", read_file(output).unwrap_or_else(|_| vec![0]));
            let is_placeholder = text.text().is_empty()
                && !names::suits_a_script(place)
                && !names::is_archive(place);
            let is_in_a_folder = self.arguments[*argument].is_folder;
            if !is_in_a_folder || !(is_placeholder || is_report(text.text())) {
                return Err(output_over_input(output));
            }
            // Not even set aside, so that marking again gives the same report.
            self.found.remove(index);
        }
        Ok(())
    }

    /// Takes the command's own inputs, and the file that its output is redirected to, for no one's.
    pub(super) fn exclude(&mut self, inputs: &[&Path]) {
        let places: Vec<String> = inputs
            .iter()
            .filter_map(|path| path.canonicalize().ok())
            .map(|it| place_of(&it))
            .collect();
        let is_within = |place: &str, input: &str| {
            place.strip_prefix(input).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        for found in self
            .found
            .iter_mut()
            .filter(|found| self.arguments[found.file.argument].exception.is_none())
            .filter(|found| places.iter().any(|place| is_within(&found.file.place, place)))
        {
            found.file.fault =
                Some(FileFault::NotAStudents("it is one of the instructor's own files"));
        }
        let redirected = Handle::stdout()
            .ok()
            .filter(|it| it.as_file().metadata().is_ok_and(|about| about.is_file()));
        for index in redirected.map(|handle| self.twins_of(&handle)).unwrap_or_default() {
            self.found[index].file.fault = Some(FileFault::NotAStudents("it is this report"));
        }
    }

    pub(super) fn into_parts(self) -> (Disk, Vec<Argument>, Vec<StoredFile>) {
        let (origins, files) =
            self.found.into_iter().map(|found| (found.origin, found.file)).unzip();
        (Disk(origins), self.arguments, files)
    }
}
