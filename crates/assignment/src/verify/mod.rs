//! `verify`, where it needs a class's reports or a solver's fields.

pub mod class;
pub mod report;
pub mod solver;
