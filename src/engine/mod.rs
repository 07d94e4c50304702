//! What all exercises have in common, and the traits by which one serves the verbs.

pub(crate) mod exercise;
#[cfg(feature = "cli")]
pub(crate) mod present;
pub(crate) mod search;
