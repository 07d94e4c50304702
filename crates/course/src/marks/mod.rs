//! A class's marks, as the pipeline makes them and the reports show them.

mod assessment;
mod basis;
mod breakdown;
mod class;
mod feedback;
mod gradebook;
mod parts;
mod row;
mod summary;

pub use assessment::{Assessment, Flag, Listing, Outcome, PuzzleResult};
pub use basis::{Basis, Best, PuzzleHeading};
pub use breakdown::{Breakdown, CheckMark};
pub(crate) use class::{Class, SetAside};
pub use feedback::Feedback;
pub(crate) use gradebook::{Cell, Changes, Column};
pub(crate) use parts::{Awaited, Parts};
pub(crate) use row::{HandMark, Row};
