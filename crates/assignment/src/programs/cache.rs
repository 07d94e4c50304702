//! Keeps each program's result in `results/`, so that marking again runs only what has changed.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, io};

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{cause, counted, hex};
use clearway_runner::build::SourceFile;
use clearway_runner::signals;
use clearway_runner::temp::TempPath;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

pub struct Cache<T> {
    folder: PathBuf,
    /// A digest of all that a result rests on, but for what is the student's own.
    conditions: Sha256,
    read: fn(&[u8]) -> serde_json::Result<T>,
    write: fn(&T) -> serde_json::Result<Vec<u8>>,
    reused: AtomicUsize,
    /// Why a result could not be kept.
    trouble: OnceLock<io::Error>,
}

impl<T> Cache<T> {
    pub fn new(folder: PathBuf, conditions: impl IntoIterator<Item = String>) -> Self
    where
        T: Serialize + DeserializeOwned,
    {
        // Another build of Clearway may judge differently.
        let mut digest = Sha256::new();
        add_program(&mut digest, &env::current_exe().unwrap_or_default());
        conditions.into_iter().for_each(|condition| add(&mut digest, condition.as_bytes()));
        Self {
            folder,
            conditions: digest,
            read: |bytes| serde_json::from_slice(bytes),
            write: serde_json::to_vec,
            reused: AtomicUsize::new(0),
            trouble: OnceLock::new(),
        }
    }

    /// The same for the same files under the same conditions, whoever sent them.
    pub fn key<'a>(
        &self,
        files: &[SourceFile],
        tools: impl Iterator<Item = &'a Path>,
        entry: Option<&str>,
    ) -> String {
        let mut sorted: Vec<&SourceFile> = files.iter().collect();
        sorted.sort_by_key(|file| &file.path);
        let mut digest = self.conditions.clone();
        tools.for_each(|tool| add_program(&mut digest, tool));
        add(&mut digest, entry.unwrap_or_default().as_bytes());
        for file in sorted {
            let is_executable = file.mode & 0o100 != 0;
            for part in [file.path.as_bytes(), &file.bytes, &[is_executable.into()]] {
                add(&mut digest, part);
            }
        }
        hex(&digest.finalize()[..16]) + ".json"
    }

    /// `None` for a damaged file too.
    pub fn get(&self, key: &str) -> Option<T> {
        let result = (self.read)(&fs::read(self.folder.join(key)).ok()?).ok()?;
        self.reused.fetch_add(1, Ordering::Relaxed);
        Some(result)
    }

    pub fn keep(&self, key: &str, result: &T) {
        let write = || {
            fs::create_dir_all(&self.folder)?;
            let (temporary, mut file) = TempPath::file_in(&self.folder)?;
            file.write_all(&(self.write)(result)?)?;
            temporary.change(|temporary| fs::rename(temporary, self.folder.join(key)))
        };
        // A program that Ctrl-C has killed would be kept as one that crashes.
        if !signals::is_dying()
            && let Err(error) = write()
        {
            self.trouble.get_or_init(|| error);
        }
    }

    pub fn notes(&self) -> Vec<Diagnostic> {
        let reused = self.reused.load(Ordering::Relaxed);
        let note =
            format!("{} had been run before, and kept the same result", counted(reused, "program"));
        let warning = self.trouble.get().map(|error| {
            let (folder, why) = (self.folder.display(), cause(error));
            Diagnostic::warning(format!("the results are not kept, so the next `grade` runs them again: cannot write {folder}: {why}"))
        });
        (reused > 0).then(|| Diagnostic::note(note)).into_iter().chain(warning).collect()
    }
}

/// An upgrade changes a program's size or its time. To ask each for its version would take a second.
fn add_program(digest: &mut Sha256, path: &Path) {
    let about = fs::metadata(path).map(|it| (it.len(), it.modified().ok()));
    add(digest, format!("{:?}", about.ok()).as_bytes());
}

/// The length goes first, so that no two lists of parts run together alike.
fn add(digest: &mut Sha256, part: &[u8]) {
    digest.update((part.len() as u64).to_le_bytes());
    digest.update(part);
}
