//! Tests of the `clearway` binary, as its users run it.

mod cases;
#[cfg(unix)]
mod dialogue;
#[cfg(unix)]
mod docs;
mod interface;
mod solve;
mod support;
#[cfg(unix)]
mod terminal;
mod transcript;
