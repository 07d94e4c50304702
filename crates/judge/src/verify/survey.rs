//! Runs all the cases, and spares a program that hangs the rest of the kind that it hangs on.

use std::sync::Mutex;

use clearway_core::base::parallel::lock;
use clearway_core::base::random::Random;
use clearway_core::base::source::Diagnostic;
use rayon::prelude::*;

use super::Plan;
use super::exam::{Case, Exam};
use super::session::Session;
use super::set::KindSet;
use crate::examine::Check;

pub(super) const RANDOM_CHECK: &str = "random cases";
const RANDOM_CASES: usize = 150;
/// After so many timeouts, no more cases are started.
const MOST_TIMEOUTS: usize = 6;
/// The same, if it has got through no case at all.
const MOST_TIMEOUTS_AT_FIRST: usize = 3;

/// The aimed cases, and then the random ones as one more check.
pub(super) fn checks(exam: &Exam, plan: &Plan) -> Vec<Check<Case>> {
    let mut random = Random::new(plan.seed);
    let cases: Vec<Case> =
        (0..plan.cases.unwrap_or(RANDOM_CASES)).map(|_| (exam.random_case)(&mut random)).collect();
    let mut checks = (exam.aimed_cases)();
    if !cases.is_empty() {
        checks.push(Check { name: RANDOM_CHECK, cases });
    }
    checks
}

/// For each kind of case, how many of it the program got through, and how many it hung on.
struct Hangs {
    finished: Vec<usize>,
    hung: Vec<usize>,
    all_finished: usize,
    all_hung: usize,
}

impl Hangs {
    /// Whether a case is of a kind that has hung at least as often as not.
    fn would_hang(&self, kinds: KindSet) -> bool {
        let most = if self.all_finished == 0 { MOST_TIMEOUTS_AT_FIRST } else { MOST_TIMEOUTS };
        self.all_hung >= most
            || kinds.iter().any(|kind| self.hung[kind] >= self.finished[kind].max(1))
    }

    fn note(&mut self, kinds: KindSet, has_hung: bool) {
        self.all_hung += usize::from(has_hung);
        self.all_finished += usize::from(!has_hung);
        let counts = if has_hung { &mut self.hung } else { &mut self.finished };
        for kind in kinds.iter() {
            counts[kind] += 1;
        }
    }
}

pub(super) fn run_all(session: &Session, checks: &[Check<Case>]) -> Result<(), Diagnostic> {
    let count = session.exam.kinds.len();
    let hangs = Mutex::new(Hangs {
        finished: vec![0; count],
        hung: vec![0; count],
        all_finished: 0,
        all_hung: 0,
    });
    let mut distinct = std::collections::HashSet::new();
    let cases: Vec<&Case> = checks
        .iter()
        .flat_map(|check| &check.cases)
        .filter(|&case| distinct.insert(case.files()))
        .collect();
    let run = |case: &Case| {
        let kinds = case.kinds();
        if !lock(&hangs).would_hang(kinds) {
            let has_hung = session.observe(case)?.is_runaway();
            lock(&hangs).note(kinds, has_hung);
        }
        Ok(())
    };
    if session.exam.is_contract {
        // Which cases are spared must not depend on the machine's cores, since a mark does.
        return cases.into_iter().try_for_each(run);
    }
    // A bridge hands the cases out in order, so the simple ones show first what the program can do.
    cases.into_iter().par_bridge().try_for_each(run)
}
