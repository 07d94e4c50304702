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

pub use clearway_core::{
    Bulldozer, Diagnostic, Exercise, Heading, ParseError, Parsed, Point, Position, Progress, Run,
    Sequence, Severity, Solution, Solve, Solver, Source, Starfleet, Status, Turtle, Verdict,
    Written, bulldozer, run, starfleet, turtle,
};
