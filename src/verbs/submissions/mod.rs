//! From what a course site gives to a list of students, each with their files.
//!
//! Only paths decide whose a file is. What it holds is for the verb that marks it.

mod archive;
mod downloads;
mod inventory;
mod layout;
mod listing;
pub(crate) mod names;
mod store;
mod students;

pub(crate) use inventory::{FileContent, Inventory, Pace};
pub(crate) use layout::{Identity, Layout, Role, blackboard, merge_warning};
pub(crate) use listing::File;
pub(crate) use store::{Argument, FileFault, Opened, Store, StoredFile};
pub(crate) use students::{HandedIn, Naming, Student, Students};
