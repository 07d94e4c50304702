//! A class's marks, as the pipeline makes them and the reports show them.

mod basis;
mod class;
mod feedback;
mod gradebook;
mod parts;
mod program;
mod row;
mod summary;

pub use basis::{Basis, Best, PuzzleHeading};
pub(crate) use class::{Class, SetAside};
pub use feedback::Feedback;
pub use gradebook::{Cell, Changes, Column};
pub(crate) use parts::Awaited;
pub use parts::Parts;
pub use program::{
    Build, CheckResult, FORMAT_PENALTY, Finding, FindingKind, ProgramResult, checks_card,
};
pub use row::{Flag, HandMark, Outcome, PuzzleResult, Row, excerpt};
