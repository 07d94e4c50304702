//! For each exercise, its cases, and a model of the rules that can imitate a wrong program.

pub(crate) mod bulldozer;
pub(crate) mod starfleet;
pub(crate) mod turtle;
