//! `assign`: the folder that holds an assignment's puzzles, their proven bests and its options.

mod contract;
mod entries;
mod fair;
mod format;
mod load;
mod make;
mod own_cases;
mod read;
mod task;

pub(crate) use contract::folder_name;
pub(crate) use entries::Entries;
pub(crate) use format::{
    ASSIGNMENT_FILE, Assignment, RESULTS_FOLDER, STUDENTS_FILE, is_part_of_folder,
};
pub(crate) use load::StoredFields;
pub(crate) use make::{Maker, Origin, PuzzleRequest};
pub(crate) use own_cases::own_cases;
pub(crate) use read::exercise_of;
pub(crate) use task::{Feature, TaskKind};
