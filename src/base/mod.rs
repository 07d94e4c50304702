//! The ground floor: squares, seeded numbers, source text and diagnostics. It knows no exercise.

pub(crate) mod grid;
pub(crate) mod random;
pub(crate) mod source;
pub(crate) mod text;
