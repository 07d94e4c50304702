//! The three exercises, and what they have in common. The `clearway` crate shows the part that is for everyone.

#![warn(clippy::unwrap_used, clippy::expect_used)]

pub mod base;
pub mod engine;
pub mod exercises;

pub use base::grid::{Heading, Point};
pub use base::source::{Diagnostic, ParseError, Position, Severity, Source};
pub use engine::exercise::{Exercise, Parsed, Run, Sequence, Verdict, Written, run};
pub use engine::search::{Progress, Solution, Solve, Solver, Status};
pub use exercises::bulldozer::{self, Bulldozer};
pub use exercises::starfleet::{self, Starfleet};
pub use exercises::turtle::{self, Turtle};
