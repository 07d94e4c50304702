//! Copies a folder for a program to run in. A link would lead it back to the user's own files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

/// The most that is copied for each run of a folder that the user has named.
const NAMED: Size = Size { bytes: 256 << 20, entries: 100_000 };
/// The same for the current folder, which may well be a home folder.
const CURRENT: Size = Size { bytes: 32 << 20, entries: 2000 };

#[derive(Clone, Copy, Default)]
struct Size {
    bytes: u64,
    entries: usize,
}

/// What is to be copied, with each folder before what is in it.
#[derive(Default)]
pub(super) struct Tree {
    root: PathBuf,
    /// From the root, and whether each is a folder.
    entries: Vec<(PathBuf, bool)>,
    bytes: u64,
    skips_links: bool,
}

impl Tree {
    /// All of a folder that a stranger's code has written to, where a link could lead anywhere.
    pub(super) fn without_links(root: &Path) -> io::Result<Self> {
        let mut tree = Self { root: root.to_owned(), skips_links: true, ..Self::default() };
        names_in(root)?.iter().try_for_each(|name| tree.add(name, NAMED))?;
        Ok(tree)
    }

    /// All of a folder, but for what is at its top by the name `left_out`.
    pub(super) fn of(root: &Path, left_out: &str) -> io::Result<Self> {
        let mut tree = Self { root: root.to_owned(), ..Self::default() };
        for name in names_in(root)?.iter().filter(|name| name.as_os_str() != left_out) {
            tree.add(name, NAMED)?;
        }
        Ok(tree)
    }

    /// As much of the current folder as fits the limit, its smallest files and folders first.
    pub(super) fn of_current_folder() -> Self {
        let empty = || Self { root: PathBuf::from("."), ..Self::default() };
        let part = |name: PathBuf| {
            let mut part = empty();
            part.add(&name, CURRENT).ok().map(|()| part)
        };
        let mut parts: Vec<Self> =
            names_in(Path::new(".")).unwrap_or_default().into_iter().filter_map(part).collect();
        parts.sort_unstable_by_key(|part| (part.entries.len(), part.bytes));
        let mut tree = empty();
        for part in parts {
            if tree.bytes + part.bytes <= CURRENT.bytes
                && tree.entries.len() + part.entries.len() <= CURRENT.entries
            {
                tree.bytes += part.bytes;
                tree.entries.extend(part.entries);
            }
        }
        tree
    }

    /// Follows links, unless they lead nowhere or round in a circle.
    fn add(&mut self, path: &Path, most: Size) -> io::Result<()> {
        let follows = !self.skips_links;
        let walk =
            WalkDir::new(self.root.join(path)).follow_links(follows).follow_root_links(follows);
        let is_copied =
            |entry: &DirEntry| !is_left_out(entry.file_name()) && !leads_back(entry.path());
        for entry in walk.into_iter().filter_entry(is_copied).flatten() {
            let Some(about) =
                entry.metadata().ok().filter(|about| about.is_file() || about.is_dir())
            else {
                continue;
            };
            self.bytes += if about.is_file() { about.len() } else { 0 };
            self.entries.push((
                entry.path().strip_prefix(&self.root).unwrap_or(path).to_owned(),
                about.is_dir(),
            ));
            if self.bytes > most.bytes || self.entries.len() > most.entries {
                let mebibytes = most.bytes >> 20;
                return Err(io::Error::other(format!(
                    "it holds more than the limit of {mebibytes} MiB, or of {} files",
                    most.entries
                )));
            }
        }
        Ok(())
    }

    /// What is in `folder` already stays as it is.
    pub(super) fn copy_into(&self, folder: &Path) -> io::Result<()> {
        for (path, is_folder) in &self.entries {
            let target = folder.join(path);
            if *is_folder {
                fs::create_dir_all(target)?;
            } else if !target.exists() {
                match fs::copy(self.root.join(path), target) {
                    // A file that is gone or private is no reason to do without the rest.
                    Err(error)
                        if !matches!(
                            error.kind(),
                            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied
                        ) =>
                    {
                        return Err(error);
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

fn names_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(folder.read_dir()?.flatten().map(|entry| entry.file_name().into()).collect())
}

fn is_left_out(name: &OsStr) -> bool {
    name == ".git" || name.as_encoded_bytes().starts_with(b".clearway-")
}

/// Whether a link leads to a folder that it is within.
fn leads_back(path: &Path) -> bool {
    let Some(Ok(target)) = path.is_symlink().then(|| path.canonicalize()) else { return false };
    path.ancestors()
        .skip(1)
        .any(|folder| folder.canonicalize().is_ok_and(|path| path.starts_with(&target)))
}
