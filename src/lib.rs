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

#![warn(clippy::unwrap_used, clippy::expect_used)]

pub mod bulldozer;
pub mod starfleet;
pub mod turtle;

mod exercise;
mod grid;
mod random;
mod search;
mod source;
mod text;

#[cfg(feature = "cli")]
#[doc(hidden)] // Public only so that `main.rs` can call it.
pub mod cli;
#[cfg(feature = "cli")]
mod disk;
#[cfg(feature = "cli")]
mod explain;
#[cfg(feature = "cli")]
mod grade;
#[cfg(feature = "cli")]
mod page;
#[cfg(feature = "cli")]
mod present;
#[cfg(feature = "cli")]
mod replay;

pub use bulldozer::Bulldozer;
pub use exercise::{Exercise, Parsed, Run, Sequence, Verdict, Written, run};
pub use grid::{Heading, Point};
pub use search::{Progress, Solution, Solve, Solver, Status};
pub use source::{Diagnostic, ParseError, Position, Severity, Source};
pub use starfleet::Starfleet;
pub use turtle::Turtle;
