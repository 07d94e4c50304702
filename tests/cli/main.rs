//! Tests of the `clearway` binary, as its users run it.

mod cases;
#[cfg(unix)]
mod dialogue;
#[cfg(unix)]
mod docs;
mod explain;
mod generate;
mod grade;
mod interface;
#[cfg(unix)]
mod play;
mod replay;
mod reports;
mod solve;
mod support;
#[cfg(unix)]
mod terminal;
mod transcript;
