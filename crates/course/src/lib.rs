//! A course: its people, their work and their marks. It knows no exercise.
//!
//! [`pipeline`] leads from the downloads to the marks. A verb gives it the marking of one student's
//! [`work`], and all the rest is the same for scripts and for programs.

#![warn(clippy::unwrap_used, clippy::expect_used)]

mod documents;
pub mod doubts;
pub mod exceptions;
pub mod handback;
pub mod identity;
pub mod marking;
pub mod marks;
pub mod pipeline;
pub mod reports;
pub mod roster;
mod scale;
pub mod similar;
pub mod sites;
mod students;
pub mod submissions;
pub mod table;
pub mod work;
