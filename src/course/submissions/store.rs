//! The files that a front end has found, and how it lets them be read.

use std::io::{self, Read, Seek};

/// Opens the files that a front end has listed, by their place in that list.
pub(crate) trait Store: Sync {
    fn open(&self, file: usize) -> io::Result<Opened<'_>>;
}

pub(crate) trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

pub(crate) struct Opened<'a> {
    pub(crate) reader: Box<dyn ReadSeek + 'a>,
    pub(crate) size: u64,
    /// A number that is higher for a later file.
    pub(crate) modified: Option<u64>,
    /// Unix's permissions, or 0.
    pub(crate) mode: u32,
}

/// A file or a folder that the user named.
pub(crate) struct Argument {
    /// As in [`StoredFile`].
    pub(crate) place: String,
    pub(crate) is_folder: bool,
    /// What the exceptions file calls it, if that names it. It is then no part of the download.
    pub(crate) exception: Option<String>,
}

pub(crate) struct StoredFile {
    /// As the user would name it.
    pub(crate) shown: String,
    /// Its whole path, with `/` between folders and after the name of an empty one.
    pub(crate) place: String,
    /// The argument that led to it.
    pub(crate) argument: usize,
    pub(crate) fault: Option<FileFault>,
}

/// Why a file is not to be opened.
#[derive(Clone)]
pub(crate) enum FileFault {
    EmptyFolder,
    Unreadable(String),
    /// A symbolic link, which could lead to a classmate's work or to the instructor's files.
    Link,
    /// It is the instructor's, for this reason.
    NotAStudents(&'static str),
}
