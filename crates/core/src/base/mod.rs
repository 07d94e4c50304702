//! Squares, seeded numbers, source text and diagnostics. It knows no exercise.

pub mod area;
pub mod files;
pub mod grid;
pub mod json;
pub mod limits;
pub mod names;
pub mod new_file;
pub mod parallel;
pub mod percent;
pub mod puzzle_name;
pub mod random;
pub mod source;
pub mod styled;
pub mod text;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// For telling copies within one run. It may change between releases, so it is never stored.
pub fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
