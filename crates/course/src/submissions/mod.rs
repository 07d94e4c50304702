//! The files that were handed in: on disk, or within archives.

mod archive;
pub mod claim;
mod inventory;
mod listing;
mod store;
pub(crate) mod text_entry;

pub(crate) use archive::LINK;
use claim::Role;
pub use inventory::{FileContent, Inventory, Pace};
pub use listing::File;
pub use store::{Argument, FileFault, Opened, Store, StoredFile};

use super::identity::Layout;

/// One of a student's files.
#[derive(Clone, Copy)]
pub struct HandedIn {
    /// Its index in the inventory.
    pub file: usize,
    /// Where in its place the student's own name for it begins.
    pub own_name: usize,
    /// The layout by which it is theirs.
    pub layout: Layout,
    pub role: Role,
    /// Higher for what the site says was handed in later.
    pub order: Option<u64>,
}
