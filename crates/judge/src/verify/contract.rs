//! Marks a program that was written to an assignment's statement.
//!
//! The statement settles every choice and fixes the lines of the result. So nothing is calibrated or
//! learnt, and whatever differs is a fault.

use std::collections::HashSet;
use std::time::Duration;

use clearway_core::base::random::Random;
use clearway_core::base::source::Diagnostic;

use super::exam::{Case, Exam};
use super::program::Program;
use super::session::Session;
use super::verdict::Verification;
use super::{Plan, Templates, confirm, judgement, survey};
use crate::examine::{CaseFiles, Check};

/// A right program is run once on each, so this is what a class costs.
const CASES: usize = 150;

/// The checks of an assignment. The last has random cases, which follow from its seed.
pub(super) fn checks(exam: &Exam, seed: u64) -> Vec<Check<Case>> {
    let mut checks = (exam.aimed_cases)();
    let mut taken: HashSet<CaseFiles> =
        checks.iter().flat_map(|check| &check.cases).map(|case| case.files()).collect();
    let mut random = Random::new(seed);
    let mut cases = Vec::new();
    while taken.len() < CASES {
        let case = (exam.random_case)(&mut random);
        if taken.insert(case.files()) {
            cases.push(case);
        }
    }
    checks.push(Check { name: survey::RANDOM_CHECK, cases });
    checks
}

pub fn check_names(exam: &Exam) -> Vec<&'static str> {
    checks(exam, 0).iter().map(|check| check.name).collect()
}

/// Every case that a program is marked on.
pub(crate) fn all_cases(exam: &Exam, seed: u64) -> Vec<CaseFiles> {
    checks(exam, seed).iter().flat_map(|check| &check.cases).map(|case| case.files()).collect()
}

/// A case that students are given, which is also one of those that they are marked on.
pub struct OpenCase {
    pub check: &'static str,
    pub files: CaseFiles,
    /// The lines that the program must print.
    pub result: String,
}

/// The first case of each check that has others to stay unseen. No seed goes into these.
pub fn open_cases(exam: &Exam) -> Result<Vec<OpenCase>, Diagnostic> {
    let open = |Check { name, cases }: Check<Case>| {
        Ok(OpenCase { check: name, files: cases[0].files(), result: cases[0].run()?.result })
    };
    (exam.aimed_cases)().into_iter().filter(|check| check.cases.len() > 1).map(open).collect()
}

/// `exam` must be one [under a contract](Exam::under_contract).
pub(crate) fn mark_program(
    exam: &Exam,
    program: &dyn Program,
    seed: u64,
    timeout: Duration,
) -> Result<Verification, Diagnostic> {
    let plan = Plan {
        seed,
        cases: None,
        timeout: Some(timeout),
        is_strict: true,
        templates: Templates::default(),
        says: Vec::new(),
    };
    let mut session = Session::new(exam, program, &plan);
    let checks = checks(exam, seed);
    loop {
        survey::run_all(&session, &checks)?;
        let all = session.observations();
        let is_constant = all.iter().all(|seen| seen.got.is_ok() && seen.got == all[0].got);
        if let Some(seen) = all.iter().find(|seen| is_constant && seen.got != Ok(seen.right)) {
            return Ok(Verification::of_a_constant(&session, &checks, seen));
        }
        let mut judgement = judgement::judge(&session)?;
        if confirm(&session, &mut judgement, false)? {
            return Ok(Verification::new(&session, &checks, judgement));
        }
        // A failure that does not repeat may have been the load's, so each is tried afresh.
        session.go_one_at_a_time();
    }
}
