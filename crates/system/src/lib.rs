//! Temporary files and signals: what must be cleaned up, however the command ends.

#![warn(clippy::unwrap_used, clippy::expect_used)]

pub mod signals;
pub mod temp;

use std::path::Path;
use std::{fs, io};

pub fn write_with_folders(path: &Path, content: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, content)
}
