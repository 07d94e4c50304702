//! `--sources`: a folder for each piece of work, with only the source that its authors wrote.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::parallel::lock;
use clearway_core::base::source::Diagnostic;
use clearway_course::identity::Identity;

use crate::folder::NewFolder;

/// The kit's folder, which tools that look for copies take as base code.
const STARTER: &str = "starter";
/// With names of at most 60 bytes, a path of so many parts fits any system.
const MOST_PARTS: usize = 12;

/// The folder and the paths that are taken in it, or else the first error.
pub(super) struct Sources(Mutex<Result<(NewFolder, HashSet<String>), Diagnostic>>);

impl Sources {
    /// `kit` is the code that students were given.
    pub(super) fn new(path: &Path, kit: &[NewFile]) -> Result<Self, Diagnostic> {
        let folder = NewFolder::new(path)?;
        for file in kit.iter().filter(|file| file.path.starts_with(STARTER)) {
            folder.add(&file.path, &file.content)?;
        }
        Ok(Self(Mutex::new(Ok((folder, HashSet::from([STARTER.to_owned()]))))))
    }

    pub(super) fn add(&self, who: &Identity, files: &[NewFile]) {
        let mut state = lock(&self.0);
        let Ok((folder, taken)) = &mut *state else { return };
        let parts = [&who.name].into_iter().chain(&who.id).map(|part| shell_safe(part));
        let own_folder = unused(taken, "", &parts.collect::<Vec<_>>().join("_"));
        let add = |file: &NewFile| {
            let mut parts: Vec<String> =
                file.path.rsplit('/').take(MOST_PARTS).map(shell_safe).collect();
            let name = parts.remove(0);
            let folders: String =
                parts.iter().chain([&own_folder]).rev().map(|it| format!("{it}/")).collect();
            folder.add(&unused(taken, &folders, &name), &file.content)
        };
        if let Err(error) = files.iter().try_for_each(add) {
            *state = Err(error);
        }
    }

    pub(super) fn finish(self) -> Result<(), Diagnostic> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)?.0.finish()
    }
}

/// A name that is taken gets a number in front, so that it keeps its extension.
fn unused(taken: &mut HashSet<String>, folders: &str, name: &str) -> String {
    names::take_unused(taken, &format!("{folders}{name}"), |it| format!("{folders}{it}-{name}"))
}

/// `name` as one part of a path that needs no quotes in a shell. A long one keeps its extension.
fn shell_safe(name: &str) -> String {
    const LONGEST: usize = 60;
    const KEPT_AT_THE_END: usize = 8;
    let ascii = deunicode::deunicode(name);
    let words = ascii.split(|it: char| !it.is_ascii_alphanumeric() && !"._-".contains(it));
    let mut safe = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    if safe.len() > LONGEST {
        safe.drain(LONGEST - KEPT_AT_THE_END..safe.len() - KEPT_AT_THE_END);
    }
    names::safe(&safe)
}
