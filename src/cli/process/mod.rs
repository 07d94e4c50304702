//! Builds and runs other people's programs.
//!
//! A [`workshop`] builds a program, and a [`runner`] gives it each case. Both start their commands
//! through a [`launcher`], in the [`sandbox`] or without, and [`watch`] them until they end.

mod group;
mod launcher;
mod meter;
pub(super) mod runner;
pub(super) mod sandbox;
mod toolchain;
mod tree;
mod typist;
pub(super) mod unpack;
mod watch;
pub(super) mod workshop;
