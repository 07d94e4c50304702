//! Tests of the `clearway` binary, as its users run it.

mod archives;
mod assign;
mod cases;
#[cfg(unix)]
mod classes_of_programs;
#[cfg(unix)]
mod dialogue;
#[cfg(unix)]
mod docs;
mod exceptions;
mod explain;
mod fairness;
mod generate;
mod grade;
mod gradebooks;
mod handed_in;
mod identity;
mod interface;
mod layouts;
mod other_readers;
#[cfg(unix)]
mod output;
#[cfg(unix)]
mod play;
mod replay;
mod reports;
mod rosters;
mod solve;
mod support;
#[cfg(unix)]
mod terminal;
mod transcript;
#[cfg(unix)]
mod verify;
