//! `assign`: the folder that holds an assignment's puzzles, their proven bests and its options.

mod fair;
mod format;
mod load;
mod make;
mod read;
mod task;

pub(crate) use format::{
    ASSIGNMENT_FILE, Assignment, RESULTS_FOLDER, STUDENTS_FILE, is_part_of_folder,
};
pub(crate) use load::StoredFields;
pub(crate) use make::{Maker, Origin, PuzzleRequest};
pub(crate) use task::{Feature, TaskKind};
