//! What an assignment may ask for.

pub mod program;
pub mod scripts;
pub mod solver;
