//! Measures what the processes in a sandbox use, all together, while they run.
//!
//! The kernel's own limits will not do: the one on address space stops Java and Node from starting,
//! and the one on processes does not bind root.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use walkdir::WalkDir;

use super::usage::Processes;
use crate::program::Resource;

/// A runtime starts a few for each core.
const MOST_THREADS: u64 = 1000;

#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub(super) megabytes: u64,
    processes: usize,
    /// What it may add to its folders.
    pub(super) bytes: u64,
    files: u64,
}

impl Allowance {
    pub(super) const BUILD: Self =
        Self { megabytes: 2000, processes: 256, bytes: 1000 << 20, files: 20_000 };

    pub(super) fn for_a_run(megabytes: u64) -> Self {
        Self { megabytes, processes: 64, bytes: 64 << 20, files: 1000 }
    }
}

pub(super) struct Meter {
    /// Where bubblewrap says which process is the sandbox's first, and how that ended.
    status: PathBuf,
    folders: [PathBuf; 2],
    allowance: Allowance,
    /// What the folders held at the start.
    before: Stored,
    own_proc: Option<(File, PathBuf)>,
}

#[derive(Clone, Copy, Default)]
struct Stored {
    bytes: u64,
    files: u64,
}

impl Meter {
    pub(super) fn new(status: PathBuf, folders: [PathBuf; 2], allowance: Allowance) -> Self {
        let before = stored(&folders, u64::MAX).unwrap_or_default();
        Self { status, folders, allowance, before, own_proc: None }
    }

    /// Whether the sandbox was set up, so that what came of the command is the command's own doing.
    pub(super) fn has_run(&self) -> bool {
        fs::read_to_string(&self.status).is_ok_and(|text| text.contains("exit-code"))
    }

    /// What they use too much of.
    pub(super) fn excess(&self, processes: &Processes) -> Option<Resource> {
        let Allowance { megabytes, bytes, files, .. } = self.allowance;
        if processes.0.len() > self.allowance.processes + 1 {
            return Some(Resource::Processes);
        }
        let [threads, kilobytes @ ..] =
            processes.figures(["Threads:", "RssAnon:", "VmSwap:", "RssShmem:"]);
        let [private, swapped, shared] = kilobytes.map(|kilobytes| 1024 * kilobytes);
        let nameless = processes.nameless_files();
        let is_over = |now: Stored| now.bytes + nameless.on_disk > self.before.bytes + bytes;
        if threads > MOST_THREADS {
            Some(Resource::Processes)
        // A file in memory that is mapped is shared memory too.
        } else if private + swapped + shared.max(nameless.in_memory) > megabytes * 1_000_000 {
            Some(Resource::Memory)
        } else {
            stored(&self.folders, self.before.files + files)
                .is_none_or(is_over)
                .then_some(Resource::Files)
        }
    }

    /// The sandbox's own, once it is set up.
    pub(super) fn processes(&mut self) -> Option<Processes> {
        if self.own_proc.is_none() {
            self.own_proc = self.open_own_proc();
        }
        Processes::listed_in(&self.own_proc.as_ref()?.1)
    }

    /// Until the sandbox is set up, its `/proc` is the system's. So the folder is opened first, and
    /// then known by that handle, which cannot come to mean another.
    #[cfg(unix)]
    fn open_own_proc(&self) -> Option<(File, PathBuf)> {
        let status = fs::read_to_string(&self.status).ok()?;
        let status: serde_json::Value = serde_json::from_str(status.lines().next()?).ok()?;
        let proc = File::open(format!("/proc/{}/root/proc", status["child-pid"].as_u64()?)).ok()?;
        let path =
            PathBuf::from(format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&proc)));
        let device = |about: fs::Metadata| std::os::unix::fs::MetadataExt::dev(&about);
        let is_own = device(proc.metadata().ok()?) != device(fs::metadata("/proc").ok()?);
        (is_own && path.join("1").exists()).then_some((proc, path))
    }

    #[cfg(not(unix))]
    fn open_own_proc(&self) -> Option<(File, PathBuf)> {
        None
    }
}

/// `None` if there are more than `most_files`, or some are locked away and cannot be counted.
fn stored(folders: &[PathBuf], most_files: u64) -> Option<Stored> {
    let mut stored = Stored::default();
    for entry in folders.iter().flat_map(|folder| WalkDir::new(folder).min_depth(1)) {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(about) => {
                stored = Stored { bytes: stored.bytes + about.len(), files: stored.files + 1 }
            }
            Err(error) if error.io_error()?.kind() == ErrorKind::NotFound => {}
            Err(_) => return None,
        }
        if stored.files > most_files {
            return None;
        }
    }
    Some(stored)
}
