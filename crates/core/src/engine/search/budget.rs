//! When a search must stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use web_time::Instant;

use super::Solver;

/// The search must stop: a limit is reached, or nothing is left to prove.
#[derive(Clone, Copy, Debug)]
pub struct Stop;

/// The limits of one search. Threads share it.
///
/// The clock only ever stops a search, and never steers it. Together with merging the results of
/// threads in a fixed order, that makes a search repeatable.
pub(crate) struct Budget<'a> {
    deadline: Option<Instant>,
    work_limit: u64,
    work: AtomicU64,
    stop: Option<&'a AtomicBool>,
    /// The bytes that the search may plan for. The rest of the limit is the allocator's slack.
    pub(crate) memory: usize,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(solver: &Solver<'a>) -> Self {
        Self {
            deadline: solver.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            work_limit: solver.work_limit,
            work: AtomicU64::new(0),
            stop: solver.stop,
            memory: solver.memory_limit / 4 * 3,
        }
    }

    /// Counts `units` of work, each very roughly a microsecond, and checks the limits.
    pub(crate) fn spend(&self, units: usize) -> Result<(), Stop> {
        let work = self.work.fetch_add(units as u64, Relaxed) + units as u64;
        let must_stop = work > self.work_limit
            || self.stop.is_some_and(|flag| flag.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if must_stop { Err(Stop) } else { Ok(()) }
    }

    /// Does a part of the search with at most `units` of work. `None` if that was too little.
    pub(crate) fn at_most<T>(
        &self,
        units: u64,
        part: impl FnOnce(&Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let done = self.work.load(Relaxed);
        let work_limit = self.work_limit.min(done.saturating_add(units));
        let share = Self { work_limit, work: AtomicU64::new(done), ..*self };
        let result = part(&share);
        self.work.store(share.work.into_inner(), Relaxed);
        self.spend(0).map(|()| result.ok())
    }

    /// Call with the count of a tight loop, whose rounds are too short to read the clock in each.
    #[inline]
    pub(crate) fn tick(&self, round: usize) -> Result<(), Stop> {
        if round % 4096 == 4095 { self.spend(128) } else { Ok(()) }
    }
}
