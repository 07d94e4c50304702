//! The files that were handed in: on disk, or within archives.

mod archive;
pub(crate) mod claim;
mod inventory;
mod listing;
mod store;
pub(crate) mod text_entry;

use super::identity::Layout;
pub(crate) use archive::LINK;
use claim::Role;
pub(crate) use inventory::{FileContent, Inventory, Pace};
pub(crate) use listing::File;
pub(crate) use store::{Argument, FileFault, Opened, Store, StoredFile};

/// One of a student's files.
#[derive(Clone, Copy)]
pub(crate) struct HandedIn {
    /// Its index in the inventory.
    pub(crate) file: usize,
    /// Where in its place the student's own name for it begins.
    pub(crate) own_name: usize,
    /// The layout by which it is theirs.
    pub(crate) layout: Layout,
    pub(crate) role: Role,
    /// Higher for what the site says was handed in later.
    pub(crate) order: Option<u64>,
}
