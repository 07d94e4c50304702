//! Three classic programming exercises in which a script steers a vehicle over a grid:
//! [`Starfleet`] mine clearing, the [`Turtle`] minefield and the [`Bulldozer`] site.
//!
//! Each one is an [`Exercise`], and all are used alike: wrap a file's bytes in a [`Source`], parse
//! a field and a script, then [`run`] the script, or step through it with a [`Run`]. A [`Solver`]
//! finds the best way to finish a run.
//!
//! ```
//! use clearway::starfleet::{Options, Outcome};
//! use clearway::{Exercise, Source, Starfleet};
//!
//! let options = Options::default();
//! let field = Starfleet::parse_field(&Source::new("field", "z"), &options)?.value;
//! let script = Starfleet::parse_script(&Source::new("script", "gamma"), &options)?;
//!
//! let verdict = clearway::run::<Starfleet>(&field, &script).next().unwrap();
//! assert_eq!((verdict.outcome, verdict.score), (Outcome::Cleared, 5));
//! # Ok::<(), clearway::ParseError>(())
//! ```
//!
//! The rules touch no file, clock, terminal or global randomness. Turn off the default `cli`
//! feature to leave out the command line and its dependencies.

// Without a front end, what serves only that one has no caller. CI lints with both.
#![cfg_attr(not(all(feature = "cli", feature = "web")), allow(dead_code, unused_imports))]
#![warn(clippy::unwrap_used, clippy::expect_used)]

mod base;
#[cfg(feature = "cli")]
mod course;
mod engine;
mod exercises;
#[cfg(feature = "verbs")]
mod verbs;
#[cfg(test)]
#[cfg(feature = "cli")]
mod verify_tests;
#[cfg(feature = "web")]
mod web;

#[cfg(feature = "cli")]
#[doc(hidden)] // Public only so that `main.rs` can call it.
pub mod cli;

pub use base::grid::{Heading, Point};
pub use base::source::{Diagnostic, ParseError, Position, Severity, Source};
pub use engine::exercise::{Exercise, Parsed, Run, Sequence, Verdict, Written, run};
pub use engine::search::{Progress, Solution, Solve, Solver, Status};
pub use exercises::bulldozer::{self, Bulldozer};
pub use exercises::starfleet::{self, Starfleet};
pub use exercises::turtle::{self, Turtle};
