//! A course: its people, their work and their marks. It knows no exercise.
//!
//! [`pipeline`] leads from the downloads to the marks. A verb gives it the marking of one student's
//! [`work`], and all the rest is the same for scripts and for programs.

mod documents;
pub(crate) mod doubts;
pub(crate) mod exceptions;
pub(crate) mod handback;
pub(crate) mod identity;
pub(crate) mod marking;
pub(crate) mod marks;
pub(crate) mod names;
pub(crate) mod pipeline;
pub(crate) mod puzzle_name;
pub(crate) mod reports;
pub(crate) mod roster;
mod scale;
pub(crate) mod similar;
pub(crate) mod sites;
mod students;
pub(crate) mod submissions;
pub(crate) mod table;
pub(crate) mod work;
