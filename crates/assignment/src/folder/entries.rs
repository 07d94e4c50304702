//! What an assignment's folder holds. Each file in it is used, or reported.

use std::path::{Path, PathBuf};

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{listed, quoted};
use clearway_core::base::{files, names};
use clearway_core::engine::describe::Describe;
use clearway_course::exceptions;
use walkdir::WalkDir;

use super::Folder;
use crate::folder::format::{
    ASSIGNMENT_FILE, CASES_FOLDER, FIELDS_FOLDER, INTRO_FILE, RESULTS_FOLDER, STUDENTS_FILE,
    field_path,
};
use crate::folder::kind::Feature;

/// Whether a system or an editor made a file of this name.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || names::is_litter(name)
}

/// Whether one name could be a slip of the keys for another.
pub fn is_slip_for(name: &str, meant: &str) -> bool {
    strsim::osa_distance(name, meant) <= if meant.len() > 8 { 2 } else { 1 }
}

pub(super) fn names_in(folder: &Path) -> Result<Vec<String>, Diagnostic> {
    let entries = folder.read_dir().map_err(|error| files::cannot_read(folder, &error))?;
    let mut names: Vec<String> =
        entries.flatten().map(|it| files::short_name(&it.path())).collect();
    names.retain(|name| !is_litter(name));
    names.sort_unstable();
    Ok(names)
}

impl Folder {
    pub fn exceptions(&self) -> Result<Option<PathBuf>, Diagnostic> {
        let mut names = self.names.clone();
        names.retain(|name| !self.path.join(name).is_dir());
        let found = exceptions::find_file(&files::shown_name(&self.path), &names)?;
        Ok(found.map(|name| self.path.join(name)))
    }

    pub(crate) fn intro_file(&self) -> Result<Option<PathBuf>, Diagnostic> {
        self.find(INTRO_FILE, "intro", &|name| !names::is_media(name))
    }

    pub fn cases(&self) -> Result<Option<PathBuf>, Diagnostic> {
        let could_hold_cases =
            |name: &str| self.path.join(name).is_dir() || names::is_archive(name);
        self.find(CASES_FOLDER, CASES_FOLDER, &could_hold_cases)
    }

    /// The entry with this `name`, in any letter case. Without one, it is an error if an entry that
    /// `could_be_it` has nearly this `word` in its name.
    fn find(
        &self,
        name: &str,
        word: &str,
        could_be_it: &dyn Fn(&str) -> bool,
    ) -> Result<Option<PathBuf>, Diagnostic> {
        let is_near = |other: &&String| {
            let lower = other.to_lowercase();
            let mut words = lower.split(|sign: char| !sign.is_alphabetic());
            could_be_it(other) && words.any(|it| it.starts_with(word) || is_slip_for(it, word))
        };
        let exact: Vec<&String> =
            self.names.iter().filter(|it| it.eq_ignore_ascii_case(name)).collect();
        let fault = match (&exact[..], self.names.iter().find(is_near)) {
            ([], None) => return Ok(None),
            ([only], _) => return Ok(Some(self.path.join(only))),
            ([], Some(near)) => format!("{}, which is not read under that name", quoted(near)),
            ([one, other, ..], _) => format!("both {} and {}", quoted(one), quoted(other)),
        };
        let error = Diagnostic::error(format!("{} has {fault}", files::shown_name(&self.path)));
        Err(error
            .with_help(format!("keep one, and call it `{name}`; or move it out of the folder")))
    }

    /// Names what is no part of the assignment, unless the command was given it among the `named` paths.
    pub fn unread<E: Describe>(&self, named: &[&Path]) -> Option<Diagnostic> {
        let assignment = &self.assignment;
        let parts = [
            (ASSIGNMENT_FILE, true),
            (INTRO_FILE, true),
            (RESULTS_FOLDER, true),
            (STUDENTS_FILE, assignment.has_own_fields()),
            (FIELDS_FOLDER, assignment.task.has(Feature::Fields)),
            (CASES_FOLDER, assignment.task.has(Feature::Cases)),
        ];
        let named: Vec<PathBuf> =
            named.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let intro = self.intro_source().ok().flatten();
        let is_in_the_intro =
            |name: &str| intro.as_ref().is_some_and(|it| it.text().contains(&format!("]({name}")));
        let is_used = |name: &&String| {
            let path = self.path.join(name).canonicalize().unwrap_or_default();
            parts.iter().any(|&(part, is_used)| is_used && part.eq_ignore_ascii_case(name))
                || exceptions::is_named_like_exceptions(name)
                || is_in_the_intro(name)
                || named.iter().any(|named| named.starts_with(&path))
        };
        let mut unread: Vec<String> =
            self.names.iter().filter(|it| !is_used(it)).cloned().collect();

        let is_a_puzzles = |name: &str| {
            let mut puzzles = assignment.puzzles.iter().chain(&assignment.examples);
            puzzles.any(|it| names::file_name(&field_path::<E>(None, it.name.get_ref())) == name)
        };
        let fields = WalkDir::new(self.path.join(FIELDS_FOLDER)).sort_by_file_name();
        for field in fields.into_iter().flatten().filter(|it| it.file_type().is_file()) {
            let name = files::short_name(field.path());
            if assignment.task.has(Feature::Fields) && !is_a_puzzles(&name) && !is_litter(&name) {
                unread.push(field.path().strip_prefix(&self.path).ok()?.display().to_string());
            }
        }
        let listed = listed(unread.iter().map(|name| quoted(name)));
        let folder = files::shown_name(&self.path);
        (!unread.is_empty())
            .then(|| Diagnostic::note(format!("in {folder}, the assignment does not use {listed}")))
    }
}
