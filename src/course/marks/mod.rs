//! A class's marks, as the pipeline makes them and the reports show them.

mod basis;
mod class;
mod feedback;
mod gradebook;
mod program;
mod row;
mod summary;

pub(crate) use basis::{Basis, Best, PuzzleHeading};
pub(crate) use class::{Class, SetAside};
pub(crate) use feedback::Feedback;
pub(crate) use gradebook::{Cell, Changes, Column};
pub(crate) use program::{CheckResult, Finding, FindingKind, ProgramResult, checks_card};
pub(crate) use row::{Flag, HandMark, PuzzleResult, Row, outcome};
