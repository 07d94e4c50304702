//! Tests of the `clearway` binary, as its users run it.

mod archives;
mod assign;
#[cfg(unix)]
mod attempts;
#[cfg(unix)]
mod building;
mod cases;
#[cfg(unix)]
mod classes_of_programs;
#[cfg(unix)]
mod dialogue;
#[cfg(unix)]
mod docs;
mod every_cell;
mod exceptions;
mod explain;
#[cfg(unix)]
mod fairness;
mod generate;
mod grade;
mod gradebooks;
mod handed_in;
mod identity;
mod interface;
#[cfg(unix)]
mod kits;
mod layouts;
#[cfg(unix)]
mod marks;
#[cfg(unix)]
mod models;
mod other_readers;
#[cfg(unix)]
mod output;
#[cfg(unix)]
mod own_assignments;
#[cfg(unix)]
mod play;
mod portable;
mod privacy;
#[cfg(unix)]
mod programs;
mod replay;
mod reports;
mod rosters;
#[cfg(unix)]
mod sandbox;
#[cfg(unix)]
mod slips;
mod solve;
#[cfg(unix)]
mod stages;
mod statements;
mod sums;
mod support;
mod tables;
#[cfg(unix)]
mod terminal;
mod test_suites;
mod transcript;
#[cfg(unix)]
mod verify;
#[cfg(windows)]
mod windows;
