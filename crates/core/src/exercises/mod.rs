//! The exercises, a folder for each.

pub mod bulldozer;
pub mod starfleet;
pub mod turtle;
