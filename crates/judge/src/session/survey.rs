//! Runs the cases of all the checks, and does not wait long for a program that hangs.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use clearway_core::base::source::Diagnostic;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::Session;
use crate::exam::case::Case;
use crate::exam::checks::Check;

/// After so many timeouts, no more cases are started.
pub const MOST_TIMEOUTS: usize = 12;
/// The same, if it has got through no case at all.
pub const MOST_TIMEOUTS_AT_FIRST: usize = 3;

/// A timeout fails its check, so the rest of that check is not run.
pub(crate) fn run_all(session: &Session, checks: &[Check]) -> Result<(), Diagnostic> {
    let has_hung: Vec<AtomicBool> = checks.iter().map(|_| AtomicBool::new(false)).collect();
    let (timeouts, has_finished_one) = (AtomicUsize::new(0), AtomicBool::new(false));
    let run = |(case, has_hung): (&Case, &AtomicBool)| {
        let most =
            if has_finished_one.load(Relaxed) { MOST_TIMEOUTS } else { MOST_TIMEOUTS_AT_FIRST };
        if has_hung.load(Relaxed) || timeouts.load(Relaxed) >= most {
            return Ok(());
        }
        if !session.observe(case)?.is_runaway() {
            has_finished_one.store(true, Relaxed);
        } else if !has_hung.swap(true, Relaxed) {
            timeouts.fetch_add(1, Relaxed);
        }
        Ok(())
    };
    let mut cases = checks
        .iter()
        .zip(&has_hung)
        .flat_map(|(check, has_hung)| check.cases.iter().map(move |case| (case, has_hung)));
    if session.is_one_at_a_time() {
        return cases.try_for_each(run);
    }
    // A bridge hands the cases out in order, so the simple ones show first what the program can do.
    cases.par_bridge().try_for_each(run)
}
