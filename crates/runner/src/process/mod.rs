//! Builds and runs other people's programs.
//!
//! A [`builder`] builds a program, and a [`runner`] gives it each case. Both start their commands
//! through a `launcher`, in the [`sandbox`] or without, and `watch` them until they end.

pub mod builder;
mod group;
mod launcher;
pub mod machine;
mod meter;
pub mod runner;
pub mod sandbox;
mod stdin;
mod timekeeper;
mod toolchain;
mod tree;
pub mod unpack;
mod usage;
mod user;
mod watch;

pub use launcher::Confinement;
pub use toolchain::installed_version;
pub use user::User;
