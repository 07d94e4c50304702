//! `assign`: the folder that holds an assignment's puzzles, their proven bests and its options.

pub mod entries;
pub mod format;
pub mod kind;
pub mod read;

pub use crate::fields::load::StoredFields;
pub use crate::fields::make::{Maker, Origin, PuzzleRequest};
pub use crate::tasks::program::contract::folder_name;
pub use crate::tasks::program::own_cases::own_cases;
pub use entries::Entries;
pub use format::{ASSIGNMENT_FILE, Assignment, RESULTS_FOLDER, STUDENTS_FILE, is_part_of_folder};
pub use kind::{Feature, TaskKind};
pub use read::exercise_of;
