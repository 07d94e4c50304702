//! The verbs, each written once for any exercise: values in, typed results out.
//!
//! A verb knows no argument, terminal, file or process. What it needs of the world is handed to it.

pub(crate) mod attempt;
pub(crate) mod explain;
pub(crate) mod game;
pub(crate) mod generate;
pub(crate) mod page_terms;
pub(crate) mod replay;
pub(crate) mod run;
pub(crate) mod sections;
pub(crate) mod solve;

// Only the pages' module has this one.
#[cfg(feature = "web")]
pub(crate) mod practice;

// Only the command line has these, so work on them leaves the module as it is.
#[cfg(feature = "cli")]
pub(crate) mod assign;
#[cfg(feature = "cli")]
pub(crate) mod build;
#[cfg(feature = "cli")]
pub(crate) mod grade;
#[cfg(feature = "cli")]
pub(crate) mod handout;
#[cfg(feature = "cli")]
pub(crate) mod problem_set;
#[cfg(feature = "cli")]
pub(crate) mod programs;
#[cfg(feature = "cli")]
pub(crate) mod read;
#[cfg(feature = "cli")]
pub(crate) mod verify;
