//! Files and folders that are not finished. None outlives the command, even if it is interrupted.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::signals;

static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(super) struct Draft(PathBuf);

impl Draft {
    pub(super) fn file_in(folder: &Path) -> io::Result<(Self, File)> {
        Self::new(folder, |path| File::create_new(path))
    }

    pub(super) fn folder_in(folder: &Path) -> io::Result<Self> {
        Ok(Self::new(folder, |path| fs::create_dir(path))?.0)
    }

    /// Made by hand, for the usual permissions and an error that does not name the draft.
    fn new<T>(folder: &Path, create: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        signals::before_dying(remove_all);
        // Under the lock, so that a signal finds the draft either listed or not yet made.
        let mut open = OPEN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let (made, path) =
            tempfile::Builder::new().prefix(".clearway-").make_in(folder, create)?.keep()?;
        open.push(path.clone());
        Ok((Self(path), made))
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn rename_to(self, path: &Path) -> io::Result<()> {
        fs::rename(&self.0, path)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        remove(&self.0);
        OPEN.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).retain(|path| *path != self.0);
    }
}

fn remove(path: &Path) {
    // Another thread may still be adding to a folder.
    for _ in 0..10 {
        match fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)) {
            Err(error) if error.kind() == io::ErrorKind::DirectoryNotEmpty => {}
            _ => return,
        }
    }
}

fn remove_all() {
    let open = OPEN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    for path in open.iter() {
        remove(path);
    }
    // The lock stays held, so that no new draft is made before the process ends.
    std::mem::forget(open);
}
