//! Files and folders that are not finished. None outlives the command, even if it is interrupted.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clearway_core::base::parallel::lock;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::cause;

use super::signals;

static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

const PREFIX: &str = ".clearway-";
const RANDOM_CHARACTERS: usize = 6;

pub struct TempPath(PathBuf);

impl TempPath {
    pub fn file_in(folder: &Path) -> io::Result<(Self, File)> {
        Self::new(folder, |path| File::create_new(path))
    }

    pub fn folder_in(folder: &Path) -> io::Result<Self> {
        Ok(Self::new(folder, |path| fs::create_dir(path))?.0)
    }

    /// A folder among the system's temporary files. It may hold unseen cases, so only its owner can open it.
    pub fn scratch() -> Result<Self, Diagnostic> {
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let made = std::path::absolute(std::env::temp_dir())
            .and_then(|folder| Self::new(&folder, |path| builder.create(path)));
        made.map(|(temporary, ())| temporary).map_err(|error| {
            Diagnostic::error(format!("cannot make a scratch folder: {}", cause(&error)))
        })
    }

    /// Made by hand, for the usual permissions and an error that does not name the temporary.
    fn new<T>(folder: &Path, create: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        signals::before_dying(remove_all);
        // Under the lock, so that a signal finds the temporary either listed or not yet made.
        let mut open = lock(&OPEN);
        let (made, path) = tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(RANDOM_CHARACTERS)
            .make_in(folder, create)?
            .keep()?;
        open.push(path.clone());
        Ok((Self(path), made))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Changes the temporary, or moves what is in it. A signal waits until that is done, and after a
    /// signal it is never begun, so what is half removed cannot be taken for the whole.
    pub fn change<T>(&self, change: impl FnOnce(&Path) -> T) -> T {
        let _no_signal = lock(&OPEN);
        change(&self.0)
    }
}

impl Drop for TempPath {
    fn drop(&mut self) {
        remove(&self.0);
        lock(&OPEN).retain(|path| *path != self.0);
    }
}

/// Shortens each path in a text that leads into a scratch folder to its part within that folder.
pub fn without_scratch_paths(text: &str) -> String {
    let start = std::env::temp_dir().join(PREFIX);
    let start = start.to_string_lossy();
    let mut pieces = text.split(&*start);
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.get(RANDOM_CHARACTERS + 1..).unwrap_or_default());
    first.into_iter().chain(rest).collect()
}

pub fn remove(path: &Path) {
    // Another thread may still be adding to a folder.
    for _ in 0..10 {
        match fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)) {
            Err(error) if error.kind() == io::ErrorKind::DirectoryNotEmpty => {}
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => unlock(path),
            _ => return,
        }
    }
}

/// A program may have taken away the right to empty its folders, as Go does with its cache.
fn unlock(folder: &Path) {
    if !folder.symlink_metadata().is_ok_and(|about| about.is_dir()) {
        return;
    }
    #[cfg(unix)]
    let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    folder.read_dir().into_iter().flatten().flatten().for_each(|entry| unlock(&entry.path()));
}

fn remove_all() {
    let open = lock(&OPEN);
    for path in open.iter() {
        remove(path);
    }
    // The lock stays held, so that no new temporary is made before the process ends.
    std::mem::forget(open);
}
