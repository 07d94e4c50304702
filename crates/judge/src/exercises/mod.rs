//! For each exercise, its cases, and a model of the rules that can imitate a wrong program.

pub mod bulldozer;
pub mod starfleet;
pub mod turtle;
