//! Reads what some processes use from Linux's `/proc`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The unit of the times in `stat`, on every Linux that Rust supports.
const TICK: Duration = Duration::from_millis(10);

/// The folders of some processes.
pub(super) struct Processes(pub(super) Vec<PathBuf>);

/// The bytes in files that have no name, which no folder's size shows.
#[derive(Default)]
pub(super) struct Nameless {
    pub(super) in_memory: u64,
    pub(super) on_disk: u64,
}

impl Processes {
    /// All that this `/proc` lists. `None` where there is none.
    pub(super) fn listed_in(proc: &Path) -> Option<Self> {
        let is_a_process =
            |entry: &fs::DirEntry| entry.file_name().as_encoded_bytes()[0].is_ascii_digit();
        Some(Self(
            proc.read_dir()
                .ok()?
                .flatten()
                .filter(is_a_process)
                .map(|entry| entry.path())
                .collect(),
        ))
    }

    pub(super) fn of_group(group: u32) -> Option<Self> {
        let Self(mut all) = Self::listed_in(Path::new("/proc"))?;
        all.retain(|process| stat(process).get(2).is_some_and(|own| *own == group.to_string()));
        Some(Self(all))
    }

    /// Their own, and that of the children that they have waited for.
    pub(super) fn cpu_time(&self) -> Duration {
        let ticks = |process: &PathBuf| -> u32 {
            stat(process)
                .iter()
                .skip(11)
                .take(4)
                .filter_map(|ticks| ticks.parse::<u32>().ok())
                .sum()
        };
        TICK * self.0.iter().map(ticks).sum::<u32>()
    }

    /// Whether any thread is running, or waits for a core or for the disk.
    pub(super) fn are_awake(&self) -> bool {
        let mut threads = self
            .0
            .iter()
            .filter_map(|process| Self::listed_in(&process.join("task")))
            .flat_map(|threads| threads.0);
        threads
            .any(|thread| stat(&thread).first().is_some_and(|state| state == "R" || state == "D"))
    }

    /// The sum over all of them of each of these figures in `status`.
    pub(super) fn figures<const COUNT: usize>(&self, keys: [&str; COUNT]) -> [u64; COUNT] {
        let mut sums = [0; COUNT];
        for process in &self.0 {
            let status = fs::read_to_string(process.join("status")).unwrap_or_default();
            for (sum, key) in sums.iter_mut().zip(keys) {
                let line = status.lines().find_map(|line| line.strip_prefix(key));
                *sum +=
                    line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(0);
            }
        }
        sums
    }

    pub(super) fn nameless_files(&self) -> Nameless {
        let open = self
            .0
            .iter()
            .filter_map(|process| Self::listed_in(&process.join("fd")))
            .flat_map(|files| files.0);
        let nameless = |file: PathBuf| {
            let name = file.read_link().ok()?.to_string_lossy().into_owned();
            let (identity, bytes) = identity_and_size(
                &fs::metadata(&file).ok().filter(|_| name.ends_with(" (deleted)"))?,
            );
            Some((identity, (name.starts_with("/memfd:"), bytes)))
        };
        // Several processes may have one file open.
        let files: HashMap<_, _> = open.filter_map(nameless).collect();
        let mut sizes = Nameless::default();
        for (is_in_memory, bytes) in files.into_values() {
            *(if is_in_memory { &mut sizes.in_memory } else { &mut sizes.on_disk }) += bytes;
        }
        sizes
    }
}

/// The fields after the name, which may itself hold spaces and brackets. The first is the state.
fn stat(process: &Path) -> Vec<String> {
    let bytes = fs::read(process.join("stat")).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    text.rsplit(')').next().unwrap_or_default().split_whitespace().map(str::to_owned).collect()
}

/// A file's device and number, and the space that it takes.
#[cfg(unix)]
fn identity_and_size(file: &fs::Metadata) -> ((u64, u64), u64) {
    use std::os::unix::fs::MetadataExt;
    ((file.dev(), file.ino()), 512 * file.blocks())
}

#[cfg(not(unix))]
fn identity_and_size(file: &fs::Metadata) -> ((u64, u64), u64) {
    ((0, 0), file.len())
}

/// The bytes that may still be written under a folder, if the system tells.
pub(super) fn free_space(folder: &Path) -> Option<u64> {
    #[cfg(unix)]
    return rustix::fs::statvfs(folder)
        .ok()
        .map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize));
    #[cfg(not(unix))]
    folder.exists().then_some(u64::MAX)
}
