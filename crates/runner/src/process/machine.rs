//! Keeps the machine's own troubles out of a mark: other runs, a lack of memory, a full disk.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLock};

use clearway_core::base::source::Diagnostic;

use super::timekeeper::Stall;
use super::usage::free_space;
use super::watch::Captured;
use crate::program::End;

/// With fewer bytes than this left, a write may have failed.
const LEAST_FREE_SPACE: u64 = 2 << 20;
/// A program that has met a full disk may have deleted as much again.
const MOST_DELETED: u64 = 1000 << 20;
/// What a shell makes of SIGKILL, which is how the kernel ends a process when memory runs out.
const KILLED: i32 = 128 + 9;

/// Every run holds this to read, and one that must be alone holds it to write.
static RUNS: RwLock<()> = RwLock::new(());

/// Whether a run has the machine to itself. Any other runs at a low priority.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Shared,
    Alone,
}

pub(super) type Ran = Result<(Captured, End), String>;

/// Refuses to start on a disk that has no room.
pub fn check_disk() -> Result<(), Diagnostic> {
    let folder = std::env::temp_dir();
    full_disk(&folder, &Captured::default()).map_err(|why| {
        Diagnostic::error(why).with_help("make room there, or set TMPDIR to another folder")
    })
}

/// Fails if the disk under `folder` is full, or was so during a run that printed this.
pub(super) fn full_disk(folder: &Path, captured: &Captured) -> Result<(), String> {
    let has_said_so = memchr::memmem::find(&captured.errors, b"No space left on device").is_some();
    match free_space(folder) {
        Some(free) if free < LEAST_FREE_SPACE || (has_said_so && free < MOST_DELETED) => {
            Err(format!("the disk of {} is full", std::env::temp_dir().display()))
        }
        _ => Ok(()),
    }
}

/// The second tries of one program.
#[derive(Default)]
pub(super) struct SecondTries {
    /// Once it has met a limit alone, it is believed when it meets one again.
    has_failed_alone: AtomicBool,
}

impl SecondTries {
    /// Makes a run, and makes it again alone if the machine may have spoilt it. Fails if the machine
    /// may have spoilt that too.
    pub(super) fn run(&self, run: impl Fn(Turn) -> Ran) -> Ran {
        let first = {
            let _shared = RUNS.read().unwrap_or_else(PoisonError::into_inner);
            run(Turn::Shared).and_then(blame_the_machine)
        };
        let is_doubtful = |(captured, end): &(Captured, End)| {
            captured.stall.is_some() || matches!(end, End::Exceeded(_))
        };
        if first.as_ref().is_ok_and(|ran| !is_doubtful(ran) || self.has_failed_alone.load(Relaxed))
        {
            return first;
        }
        let _alone = RUNS.write().unwrap_or_else(PoisonError::into_inner);
        let second = run(Turn::Alone).and_then(blame_the_machine)?;
        self.has_failed_alone.fetch_or(is_doubtful(&second), Relaxed);
        Ok(second)
    }
}

fn blame_the_machine((captured, end): (Captured, End)) -> Ran {
    match (captured.stall, end) {
        (Some(Stall::Starved), _) => {
            Err("this machine was too busy to give it its time".to_owned())
        }
        (_, End::Exited(Some(KILLED))) => {
            Err("it was killed, perhaps as this machine ran out of memory".to_owned())
        }
        _ => Ok((captured, end)),
    }
}
