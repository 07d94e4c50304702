//! The verbs, each written once for any exercise: values in, typed results out.
//!
//! A verb knows no argument, terminal, file or process. What it needs of the world is handed to it.

pub(crate) mod assign;
pub(crate) mod explain;
pub(crate) mod game;
pub(crate) mod generate;
pub(crate) mod grade;
pub(crate) mod page;
// The command line only writes the page, and the module only answers it.
#[allow(dead_code, unused_imports)]
pub(crate) mod practice;
pub(crate) mod puzzle_name;
pub(crate) mod read;
pub(crate) mod replay;
pub(crate) mod roster;
pub(crate) mod run;
pub(crate) mod solve;
pub(crate) mod submissions;
pub(crate) mod verify;
