//! What the making of every finding needs: the diagnosis, and the means to shrink a case.

use std::sync::Arc;

use clearway_core::base::parallel;
use clearway_core::base::source::Diagnostic;

use super::search::Diagnosis;
use crate::exam::Exam;
use crate::exam::set::{KindSet, VariantSet};
use crate::result::FindingKind;
use crate::session::Session;
use crate::session::evidence::{Evidence, finding};
use crate::session::observation::{Observation, Seen};

/// The most runs for shrinking one case, so that the first finding leaves some for the next.
const RUNS_FOR_ONE_CASE: usize = 40;
/// The smaller cases that are run at once. It is fixed, so that the result does not depend on the cores.
const BATCH: usize = 2;

pub(super) struct Diagnoser<'a> {
    pub(super) exam: &'a Exam,
    pub(super) session: &'a Session<'a>,
    /// What the diagnosis rests on: the cases that may be shown first, and of those the smallest.
    pub(super) all: Vec<Seen>,
    pub(super) diagnosis: Diagnosis,
    /// The count of runs at which no more are made.
    pub(super) last_run: usize,
}

impl Diagnoser<'_> {
    pub(super) fn choices(&self) -> VariantSet {
        self.exam.choices(self.diagnosis.variants)
    }

    /// The kinds of case on which the program's answer shows no rule.
    pub(super) fn barred(&self) -> KindSet {
        self.diagnosis.excluded().plus(self.diagnosis.open)
    }

    /// The parts of an answer that no variant accounts for.
    pub(super) fn unexplained(&self, seen: &Observation) -> Vec<&'static str> {
        seen.unexplained(self.exam, self.diagnosis.variants)
    }

    pub(super) fn evidence(
        &self,
        what: (FindingKind, Option<&'static str>),
        summary: String,
        example: Seen,
        cases: Vec<Seen>,
    ) -> Evidence {
        Evidence {
            finding: finding(self.session, what, summary, &example, self.choices()),
            example,
            cases,
        }
    }

    /// Shrinks a case by running the program, on cases with all the `needed` kinds and no newly barred one.
    pub(super) fn shrink(
        &self,
        start: &Seen,
        needed: KindSet,
        is_alike: &dyn Fn(&Observation) -> bool,
    ) -> Result<Seen, Diagnostic> {
        // Each try at a hang may cost a timeout, and the aimed cases are small already.
        let allowance = if start.is_runaway() { 0 } else { RUNS_FOR_ONE_CASE };
        let last_run = self.last_run.min(self.session.runs() + allowance);
        let barred = self.barred().minus(start.kinds);
        let mut smallest = Arc::clone(start);
        'smaller: loop {
            let mut cases = smallest.case.smaller();
            cases.retain(|case| {
                case.kinds().within(needed.plus(barred)) == needed && !self.session.is_unseen(case)
            });
            cases.dedup_by_key(|case| case.files());
            for batch in cases.chunks(BATCH).take_while(|_| self.session.runs() + BATCH <= last_run)
            {
                let seen = parallel::try_map(batch, |case| self.session.observe(case))?;
                if let Some(alike) = seen.iter().find(|seen| is_alike(seen)) {
                    smallest = Arc::clone(alike);
                    continue 'smaller;
                }
                if seen.iter().any(|seen| seen.is_runaway()) {
                    break;
                }
            }
            return Ok(smallest);
        }
    }
}
