//! Measures what the processes in a sandbox use, all together, while they run.
//!
//! The kernel's own limits will not do: the one on address space stops Java and Node from starting,
//! and the one on processes does not bind root.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use crate::verify::Resource;

/// A program can fill some tens of MB in this time, which is how far it may overshoot.
const INTERVAL: Duration = Duration::from_millis(20);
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
    next: Instant,
}

#[derive(Clone, Copy, Default)]
struct Stored {
    bytes: u64,
    files: u64,
}

impl Meter {
    pub(super) fn new(status: PathBuf, folders: [PathBuf; 2], allowance: Allowance) -> Self {
        let before = stored(&folders, u64::MAX).unwrap_or_default();
        Self { status, folders, allowance, before, next: Instant::now() + INTERVAL }
    }

    /// Whether the sandbox was set up, so that what came of the command is the command's own doing.
    pub(super) fn has_run(&self) -> bool {
        fs::read_to_string(&self.status).is_ok_and(|text| text.contains("exit-code"))
    }

    /// What they use too much of, if it is time to look.
    pub(super) fn excess(&mut self) -> Option<Resource> {
        if Instant::now() < self.next {
            return None;
        }
        let excess = self.excess_of_processes().or_else(|| self.excess_of_files());
        self.next = Instant::now() + INTERVAL;
        excess
    }

    fn excess_of_processes(&self) -> Option<Resource> {
        let status = fs::read_to_string(&self.status).ok()?;
        let status: serde_json::Value = serde_json::from_str(status.lines().next()?).ok()?;
        let own_proc = PathBuf::from(format!("/proc/{}/root/proc", status["child-pid"].as_u64()?));
        // Until the sandbox is set up, that is the system's own list, which has this process in it.
        if own_proc.join("self").exists() {
            return None;
        }
        let is_a_process =
            |entry: &fs::DirEntry| entry.file_name().as_encoded_bytes()[0].is_ascii_digit();
        let processes = own_proc.read_dir().ok()?.flatten().filter(is_a_process);
        let (mut kilobytes, mut threads) = (0, 0);
        for (before, process) in processes.enumerate() {
            let status = fs::read_to_string(process.path().join("status")).unwrap_or_default();
            kilobytes += ["RssAnon:", "RssShmem:", "VmSwap:"]
                .map(|key| figure(&status, key))
                .iter()
                .sum::<u64>();
            threads += figure(&status, "Threads:");
            if before > self.allowance.processes || threads > MOST_THREADS {
                return Some(Resource::Processes);
            }
        }
        (kilobytes * 1024 > self.allowance.megabytes * 1_000_000).then_some(Resource::Memory)
    }

    fn excess_of_files(&self) -> Option<Resource> {
        let now = stored(&self.folders, self.before.files + self.allowance.files);
        now.is_none_or(|now| now.bytes > self.before.bytes + self.allowance.bytes)
            .then_some(Resource::Files)
    }
}

fn figure(status: &str, key: &str) -> u64 {
    let line = status.lines().find_map(|line| line.strip_prefix(key));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or_default()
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
