//! The folder that holds an assignment: `assignment.toml`, and the files beside it.

mod checks;
mod entries;
mod format;
mod kind;
mod read;

use std::path::{Path, PathBuf};

use clearway_core::base::files;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::describe::Describe;
pub use clearway_judge::exam::stage::STAGE_COUNT;
pub(crate) use entries::{is_litter, is_slip_for};
pub use format::{ASSIGNMENT_FILE, Assignment, USUAL_MEMORY, is_part_of_folder};
pub(crate) use format::{
    FIRST_FORMAT, ListedCheck, Proof, Puzzle, RESULTS_FOLDER, SECOND_FORMAT, STUDENTS_FILE,
    Student, Students, fault_in_name, field_path, weight_of,
};
pub use kind::{Feature, TaskKind};
pub use read::exercise_of;

pub struct Folder {
    pub path: PathBuf,
    pub assignment: Assignment,
    /// The text of `assignment.toml`, for errors to point into.
    pub(crate) source: Source,
    /// The names at the top of the folder, in order.
    names: Vec<String>,
}

impl Folder {
    pub fn open<E: Describe>(path: &Path) -> Result<Self, Diagnostic> {
        let source = files::read(&path.join(ASSIGNMENT_FILE), None).map_err(|error| {
            error.with_help(format!("`clearway {} assign` makes an assignment's folder", E::NAME))
        })?;
        let (assignment, names) = (Assignment::read::<E>(&source)?, entries::names_in(path)?);
        Ok(Self { path: path.to_owned(), assignment, source, names })
    }

    /// Its own, even where the path is `.`.
    pub(crate) fn name(&self) -> String {
        files::short_name(&self.path.canonicalize().unwrap_or(self.path.clone()))
    }

    pub(crate) fn title(&self) -> String {
        self.assignment.marking.assignment.clone().unwrap_or_else(|| self.name())
    }

    /// Reads a file by its path within the folder.
    pub(crate) fn read(&self, path: &str) -> Result<Source, Diagnostic> {
        files::read(&self.path.join(path), None)
    }
}
