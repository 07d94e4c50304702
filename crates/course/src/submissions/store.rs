//! The files that a front end has found, and how it lets them be read.

use std::io::{self, Read, Seek};

/// Opens the files that a front end has listed, by their place in that list.
pub trait Store: Sync {
    fn open(&self, file: usize) -> io::Result<Opened<'_>>;
}

pub trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

pub struct Opened<'a> {
    pub reader: Box<dyn ReadSeek + 'a>,
    pub size: u64,
    /// A number that is higher for a later file.
    pub modified: Option<u64>,
    /// Unix's permissions, or 0.
    pub mode: u32,
}

/// A file or a folder that the user named.
pub struct Argument {
    /// As in [`StoredFile`].
    pub place: String,
    pub is_folder: bool,
    /// What the exceptions file calls it, if that names it. It is then no part of the download.
    pub exception: Option<String>,
}

pub struct StoredFile {
    /// As the user would name it.
    pub shown: String,
    /// Its whole path, with `/` between folders and after the name of an empty one.
    pub place: String,
    /// The argument that led to it.
    pub argument: usize,
    pub fault: Option<FileFault>,
}

/// Why a file is not to be opened.
#[derive(Clone)]
pub enum FileFault {
    EmptyFolder,
    Unreadable(String),
    /// A symbolic link, which could lead to a classmate's work or to the instructor's files.
    Link,
    /// It is the instructor's, for this reason.
    NotAStudents(&'static str),
}
