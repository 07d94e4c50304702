//! Finds the submissions in files, folders and archives, and judges each as it is read.

use std::io;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use rayon::prelude::*;
use same_file::Handle;

use super::archive::{self, Archive, Entry, Limits};
use super::mark::{Invalid, Marker};
use super::report::{FORMATS, TABLE_START};
use super::roster::{self, Found, Identity, Student, is_litter};
use crate::base::source::{Diagnostic, Source};
use crate::cli::disk::{cause, is_stdin, output_over_input, read_file, read_limited};
use crate::engine::present::Coach;

const EMPTY_FOLDER: &str = "the folder is empty";

pub(crate) struct Gathering<'a, E: Coach> {
    pub(crate) marker: &'a Marker<'a, E>,
    pub(crate) field_path: &'a Path,
    pub(crate) field: &'a Source,
    /// Where the report will go, if not to standard output.
    pub(crate) output: Option<&'a Path>,
    /// Whether all the files are one student's, who may have handed in none.
    pub(crate) is_one_student: bool,
    pub(crate) progress: &'a ProgressBar,
}

/// A file on the disk.
struct Listed {
    path: PathBuf,
    /// As in [`Found`].
    place: String,
    /// Why it is not to be opened.
    fault: Option<String>,
}

fn last_part(place: &str) -> &str {
    place.rsplit('/').next().unwrap_or(place)
}

impl<E: Coach> Gathering<'_, E> {
    pub(crate) fn students(&self, paths: &[&Path]) -> Result<Vec<Student<E>>, Diagnostic> {
        let refuse = |message: String| Diagnostic::error(message);
        let mut listed = Vec::new();
        for &path in paths {
            match list_argument(path, &mut listed) {
                Err(error) if !self.is_one_student => {
                    return Err(refuse(format!(
                        "cannot read {}: {}",
                        path.display(),
                        cause(&error)
                    )));
                }
                _ => {}
            }
        }
        listed.par_sort_unstable_by(|one, other| one.place.cmp(&other.place));
        listed.dedup_by(|one, other| one.place == other.place);
        self.leave_out_own_files(&mut listed)?;
        self.progress.set_length(listed.len() as u64);

        let is_whole_class = matches!(paths, [path] if !path.is_dir()) && !self.is_one_student;
        let found: Vec<Vec<Found<E>>> = listed
            .into_par_iter()
            .map(|Listed { path, place, fault }| {
                let file = path.display().to_string();
                let bytes = match fault {
                    Some(fault) => Err(fault),
                    None if is_stdin(&path) => {
                        read_limited(io::stdin().lock(), 0).map_err(|error| cause(&error))
                    }
                    None => read_file(&path).map_err(|error| cause(&error)),
                };
                let is_whole_class = is_whole_class && archive::is_archive(&place);
                match self.open(&file, &place, bytes, &[archive::OUTER, archive::INNER]) {
                    Err(reason) if is_whole_class => {
                        Err(refuse(format!("cannot read {file}: {reason}")))
                    }
                    found => {
                        Ok(found.unwrap_or_else(|reason| vec![unreadable(file, place, &reason)]))
                    }
                }
            })
            .collect::<Result<_, _>>()?;

        let students = roster::sort_out(found.into_iter().flatten().collect());
        match students.len() {
            _ if self.is_one_student => {
                as_one(students).map(|student| vec![student]).map_err(refuse)
            }
            0 => Err(refuse("there are no submissions to mark".to_owned())),
            _ => Ok(students),
        }
    }

    /// Leaves out the field and an earlier report, and sees that the new one replaces nothing else.
    fn leave_out_own_files(&self, listed: &mut Vec<Listed>) -> Result<(), Diagnostic> {
        let is_same = |listed: &Listed, other: &Path| {
            listed.fault.is_none()
                && listed.path.file_name() == other.file_name()
                && same_file::is_same_file(&listed.path, other).unwrap_or(false)
        };
        let output = self.output.and_then(|output| output.canonicalize().ok());
        if let Some(index) =
            output.and_then(|output| listed.iter().position(|listed| is_same(listed, &output)))
        {
            let Listed { path, place, .. } = listed.remove(index);
            if !self.is_report(&path, last_part(&place)) {
                return Err(output_over_input(&path));
            }
        }
        // A shell empties the file that it redirects to, so only empty files need a closer look.
        let redirected = Handle::stdout()
            .ok()
            .filter(|stdout| stdout.as_file().metadata().is_ok_and(|about| about.is_file()));
        let is_redirected = |listed: &Listed, stdout: &Handle| {
            listed.path.metadata().is_ok_and(|about| about.is_file() && about.len() == 0)
                && Handle::from_path(&listed.path).is_ok_and(|file| file == *stdout)
        };
        let is_own = |listed: &Listed| {
            is_same(listed, self.field_path)
                || redirected.as_ref().is_some_and(|stdout| is_redirected(listed, stdout))
        };
        *listed = std::mem::take(listed).into_par_iter().filter(|listed| !is_own(listed)).collect();
        Ok(())
    }

    fn is_report(&self, path: &Path, name: &str) -> bool {
        let Some(bytes) = read_file(path).ok().filter(|_| roster::from_course_site(name).is_none())
        else {
            return false;
        };
        // The table is told by its first line instead, since scripts share its extension.
        let is_named_like_one = path.extension().is_some_and(|extension| {
            FORMATS[1..].iter().any(|format| format.has_extension(extension))
        });
        bytes.is_empty()
            || bytes.starts_with(TABLE_START.as_bytes())
            || (is_named_like_one && self.marker.judge(Source::new(name, bytes)).is_err())
    }

    /// Judges a file, or all that is in an archive. `limits` are those for each level of archives.
    fn open(
        &self,
        file: &str,
        place: &str,
        bytes: Result<Vec<u8>, String>,
        limits: &[Limits],
    ) -> Result<Vec<Found<E>>, String> {
        self.progress.inc(1);
        let (bytes, name) = (bytes?, last_part(place));
        if !archive::is_archive(name) {
            let source = Source::new(name, bytes);
            let is_field = source.text() == self.field.text()
                && self.field_path.file_name().is_some_and(|field| field == name);
            return Ok(vec![Found {
                file: file.to_owned(),
                place: place.to_owned(),
                is_field,
                sender: None,
                judgement: self.marker.judge(source),
            }]);
        }
        let (&own_limits, inner_limits) =
            limits.split_first().ok_or("archives may nest only two deep")?;
        let (archive, entries) = Archive::open(&bytes, own_limits)?;
        if entries.iter().all(Entry::is_folder) {
            return Err("the archive is empty".to_owned());
        }
        self.progress.inc_length(entries.len() as u64);
        let found = entries.par_iter().map_with(archive, |archive, entry| {
            let (file, place) = (
                format!("{file}/{}", entry.path.trim_end_matches('/')),
                format!("{}/{}", roster::stem(place), entry.path),
            );
            let bytes = match entry.is_folder() {
                true => Err(EMPTY_FOLDER.to_owned()),
                false => archive.read(entry).map_err(|error| cause(&error)),
            };
            self.open(&file, &place, bytes, inner_limits)
                .unwrap_or_else(|reason| vec![unreadable(file, place, &reason)])
        });
        let mut found: Vec<_> = found.flatten_iter().collect();
        roster::note_sender(name, &mut found);
        Ok(found)
    }
}

fn unreadable<E: Coach>(file: String, place: String, reason: &str) -> Found<E> {
    Found {
        file,
        place,
        is_field: false,
        sender: None,
        judgement: Err(Invalid::unreadable(reason)),
    }
}

fn as_one<E: Coach>(students: Vec<Student<E>>) -> Result<Student<E>, String> {
    if students.iter().filter(|student| student.who.id.is_some()).count() > 1 {
        return Err(
            "this format is for one student's submission, but these are a class's".to_owned()
        );
    }
    let who = Identity { name: "submission".to_owned(), ..Identity::default() };
    Ok(Student { who, files: students.into_iter().flat_map(|student| student.files).collect() })
}

fn list_argument(path: &Path, listed: &mut Vec<Listed>) -> io::Result<()> {
    let place_of = |path: PathBuf| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if path.is_dir() {
        return list_folder(path, place_of(path.canonicalize()?).trim_end_matches('/'), listed);
    }
    let name = path.file_name().unwrap_or_default();
    if !is_stdin(path) {
        path.symlink_metadata()?;
    }
    if !is_litter(&name.to_string_lossy()) {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        listed.push(Listed {
            path: path.to_owned(),
            place: place_of(folder.canonicalize()?.join(name)),
            fault: None,
        });
    }
    Ok(())
}

fn list_folder(folder: &Path, folder_place: &str, listed: &mut Vec<Listed>) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if is_litter(&name) {
            continue;
        }
        let (path, mut place, kind) =
            (entry.path(), format!("{folder_place}/{name}"), entry.file_type()?);
        let fault = if kind.is_dir() {
            let before = listed.len();
            let fault = list_folder(&path, &place, listed).err().map(|error| cause(&error));
            if fault.is_none() && listed.len() > before {
                continue;
            }
            // The student still gets a row.
            place.push('/');
            fault.or(Some(EMPTY_FOLDER.to_owned()))
        } else {
            // A pipe or a device might never end, and a link to a folder might go round in a circle.
            (!kind.is_file() && !path.is_file()).then(|| "it is not a regular file".to_owned())
        };
        listed.push(Listed { path, place, fault });
    }
    Ok(())
}
