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
    /// Whether its name says that it was late.
    pub is_late: bool,
}

impl HandedIn {
    /// A file of which no site says more.
    pub(crate) fn plain(file: usize, own_name: usize, layout: Layout) -> Self {
        Self { file, own_name, layout, role: Role::File, order: None, is_late: false }
    }

    /// Equal for a student's files that were handed in together.
    pub fn attempt<'a>(&self, file: &'a File) -> (&'a str, bool) {
        let before = file.place[..self.own_name].trim_end_matches('/');
        let (download, named_part) = before.rsplit_once('/').unwrap_or(("", before));
        let attempt = match self.layout {
            // These put the time in the name.
            Layout::Blackboard | Layout::Brightspace => named_part,
            // A download has only each student's latest attempt.
            Layout::Canvas | Layout::Moodle => download,
            Layout::Files | Layout::Folders | Layout::Gradescope => before,
        };
        (attempt, self.is_late)
    }
}
