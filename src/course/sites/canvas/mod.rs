//! Canvas.

mod download;
mod export;
pub(crate) mod gradebook;
pub(crate) mod reupload;

pub(crate) use download::claim_all;
pub(crate) use export::{Column, is_export, read_roster};
