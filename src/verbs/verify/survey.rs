//! Runs all the cases, and spares a program that hangs the rest of the kind that it hangs on.

use std::sync::Mutex;

use rayon::prelude::*;

use super::Plan;
use super::session::{Session, kinds_of};
use crate::base::random::Random;
use crate::base::source::Diagnostic;
use crate::engine::examine::Check;
use crate::engine::front_end::Verifiable;

const RANDOM_CASES: usize = 150;
/// After so many timeouts, no more cases are started.
const MOST_TIMEOUTS: usize = 6;

/// The aimed cases, and then the random ones as one more check.
pub(super) fn checks<E: Verifiable>(plan: &Plan) -> Vec<Check<E::Case>> {
    let mut random = Random::new(plan.seed);
    let cases: Vec<E::Case> =
        (0..plan.cases.unwrap_or(RANDOM_CASES)).map(|_| E::random_case(&mut random)).collect();
    let mut checks = E::aimed_cases();
    if !cases.is_empty() {
        checks.push(Check { name: "random cases", cases });
    }
    checks
}

#[derive(Default)]
struct Hangs {
    /// The kinds of each case on which the program hung.
    hung: Vec<u64>,
    /// For each kind, how many cases of it the program got through, and how many it hung on.
    finished: Vec<(usize, usize)>,
}

impl Hangs {
    /// Whether a case is of a kind that has hung at least as often as not.
    fn would_hang(&self, kinds: u64) -> bool {
        let is_suspect = |(kind, &(finished, hung)): (usize, &(usize, usize))| {
            kinds >> kind & 1 == 1 && hung > 0 && hung >= finished
        };
        self.hung.len() >= MOST_TIMEOUTS || self.finished.iter().enumerate().any(is_suspect)
    }

    fn note(&mut self, kinds: u64, has_hung: bool) {
        if has_hung {
            self.hung.push(kinds);
        }
        for (_, (finished, hung)) in
            self.finished.iter_mut().enumerate().filter(|(kind, _)| kinds >> kind & 1 == 1)
        {
            *(if has_hung { hung } else { finished }) += 1;
        }
    }
}

pub(super) fn run_all<E: Verifiable>(
    session: &Session<E>,
    checks: &[Check<E::Case>],
) -> Result<(), Diagnostic> {
    let hangs = Mutex::new(Hangs { finished: vec![(0, 0); E::KINDS.len()], ..Hangs::default() });
    let hangs = || hangs.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let mut distinct = std::collections::HashSet::new();
    let cases: Vec<&E::Case> = checks
        .iter()
        .flat_map(|check| &check.cases)
        .filter(|&case| distinct.insert(case))
        .collect();
    // A bridge hands the cases out in order, so the simple ones show first what the program can do.
    cases.into_iter().par_bridge().try_for_each(|case| {
        let kinds = kinds_of::<E>(case);
        if !hangs().would_hang(kinds) {
            let has_hung = session.observe(case)?.is_timeout();
            hangs().note(kinds, has_hung);
        }
        Ok(())
    })
}
