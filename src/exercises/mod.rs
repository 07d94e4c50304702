//! The exercises.

pub mod bulldozer;
pub mod starfleet;
pub mod turtle;
