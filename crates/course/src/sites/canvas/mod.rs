//! Canvas.

mod download;
mod export;
pub(crate) mod gradebook;
pub(crate) mod reupload;

pub(crate) use download::claim_all;
pub use export::{column, is_export, is_test_student, read_roster};
