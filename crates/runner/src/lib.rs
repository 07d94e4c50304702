//! Builds a program from its files, and runs it confined. It knows no exercise.
//!
//! [`build`] works out how each file might be built, and [`choose`] finds the one that starts the
//! program. [`process`] builds and runs that, as a [`program::Program`]. [`temp`] and [`signals`] clean
//! up, however the command ends.

#![warn(clippy::unwrap_used, clippy::expect_used)]

pub mod build;
pub mod choose;
pub mod errors;
pub mod process;
pub mod program;
pub mod signals;
pub mod temp;

use std::path::Path;
use std::{fs, io};

pub fn write_with_folders(path: &Path, content: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, content)
}
