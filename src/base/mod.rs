//! The ground floor: squares, seeded numbers, source text and diagnostics. It knows no exercise.

pub(crate) mod area;
pub(crate) mod grid;
pub(crate) mod json;
pub(crate) mod limits;
#[cfg(feature = "cli")]
pub(crate) mod new_file;
#[cfg(feature = "cli")]
pub(crate) mod page;
#[cfg(feature = "cli")]
pub(crate) mod parallel;
pub(crate) mod percent;
pub(crate) mod random;
pub(crate) mod source;
pub(crate) mod styled;
pub(crate) mod text;
