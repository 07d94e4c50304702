//! Runs a program on a contract's cases, and says which checks it passes.

use std::time::Duration;

use clearway_core::base::source::Diagnostic;
use clearway_runner::program::{ProbeResult, Program};
use serde::{Deserialize, Serialize};

use super::findings::Shown;
use super::marker::{Marker, is_nearly_all};
use super::{Contract, findings};
use crate::exam::checks::Check;
use crate::reading::is_a_verdict;
use crate::result::CheckResult;
use crate::session::observation::{NoAnswer, Observation};
use crate::session::{Session, survey};

/// All that the runs came to. No weight goes into it, so a change of weights needs no new runs.
#[derive(Serialize, Deserialize)]
pub struct Checked {
    /// In the order of the contract's.
    pub checks: Vec<CheckResult>,
    /// The same if a slip of format is forgiven, where more pass then.
    pub checks_but_for_format: Option<Vec<CheckResult>>,
    /// For each of them, how many open cases pass.
    open_passed: Vec<usize>,
    pub findings: Vec<Shown>,
    /// Whether it answered no case, or crashed on most, as it would if this machine lacked something.
    pub has_barely_run: bool,
    pub has_classic_rules: bool,
}

pub fn mark_program(
    contract: &Contract,
    program: &dyn Program,
    timeout: Duration,
) -> Result<Checked, Diagnostic> {
    let mut stages = contract
        .checks
        .chunk_by(|one, next| one.stage == next.stage)
        .map(|checks| mark_stage(Marker::new(contract, &checks[0], program, timeout), checks));
    let first = stages.next().ok_or_else(|| Diagnostic::error("there is no check"))??;
    stages.try_fold(first, |so_far, next| Ok(so_far.followed_by(next?)))
}

fn mark_stage(mut marker: Marker, checks: &[Check]) -> Result<Checked, Diagnostic> {
    survey::run_all(&marker.session, checks)?;
    // The mark is settled before the diagnosis makes runs of its own.
    let as_asked = marker.results(checks);
    let checks_but_for_format = marker.forgive_format(checks, &as_asked);
    let all = marker.session.observations();
    let has_barely_run = all.iter().all(|seen| seen.got.is_err())
        || 2 * all.iter().filter(|seen| seen.ending.has_crashed && seen.got.is_err()).count()
            > all.len();
    let has_classic_rules = has_classic_rules(&marker.session);
    let open_passed = |check: &Check| {
        check.cases[..check.open].iter().filter(|case| marker.passes(check.part, case)).count()
    };
    let open_passed = checks.iter().map(open_passed).collect();
    let results = checks_but_for_format.as_ref().unwrap_or(&as_asked);
    marker.session.keep_unseen(checks);
    let findings = findings::of(&marker, checks, &as_asked, results, has_classic_rules)?;
    Ok(Checked {
        checks: as_asked,
        checks_but_for_format,
        findings,
        open_passed,
        has_barely_run,
        has_classic_rules,
    })
}

impl Checked {
    /// Adds the next stage's checks. A fault that shows in both is told once.
    fn followed_by(mut self, next: Self) -> Self {
        if self.checks_but_for_format.is_some() || next.checks_but_for_format.is_some() {
            let forgiven =
                |it: &Self| it.checks_but_for_format.clone().unwrap_or(it.checks.clone());
            self.checks_but_for_format = Some([forgiven(&self), forgiven(&next)].concat());
        }
        for shown in next.findings.into_iter().filter(|shown| !shown.checks.is_empty()) {
            match self.findings.iter_mut().find(|it| it.finding.cause == shown.finding.cause) {
                Some(earlier) => earlier.checks.extend(shown.checks),
                None => self.findings.push(shown),
            }
        }
        self.checks.extend(next.checks);
        self.open_passed.extend(next.open_passed);
        self.has_classic_rules |= next.has_classic_rules;
        self
    }
    /// Whether it passes the open cases that the kit has, and yet fails most checks.
    pub fn knows_only_open_cases(&self, contract: &Contract) -> bool {
        let results = self.checks_but_for_format.as_ref().unwrap_or(&self.checks);
        let (mut open, mut open_passed, mut passed, mut failed) = (0, 0, 0, 0);
        for (index, check) in contract.checks.iter().enumerate() {
            if check.weight > 0.0 && check.is_of_the_answer() {
                open += check.open;
                open_passed += self.open_passed[index];
                *(if results[index].passed { &mut passed } else { &mut failed }) += 1;
            }
        }
        is_nearly_all(open_passed, open) && failed > passed
    }
}

/// Whether it gives the classic answer wherever that is not the right one.
fn has_classic_rules(session: &Session) -> bool {
    let mut telling = session.observations();
    telling.retain(|seen| seen.case.classic_answer() != seen.right);
    let is_classic = |seen: &Observation| seen.got == Ok(seen.case.classic_answer());
    let classic: Vec<_> = telling.iter().filter(|seen| is_classic(seen)).collect();
    // A program that always fails agrees with the classic rules on some cases too.
    let others = session.observations().into_iter().filter(|seen| !is_classic(seen)).count();
    is_nearly_all(classic.len(), telling.len()) && others <= classic.len()
}

/// How a program does on the simplest open case.
pub fn probe(
    contract: &Contract,
    program: &dyn Program,
    timeout: Duration,
) -> Result<ProbeResult, Diagnostic> {
    let session = Marker::new(contract, &contract.checks[0], program, timeout).session;
    let seen = session.observe(&contract.checks[0].cases[0])?;
    Ok(match seen.got {
        Ok(got) if got == seen.right => ProbeResult::Right,
        Ok(_) => ProbeResult::Answers,
        Err(NoAnswer::Breach) if is_a_verdict(session.exam, &seen.printout) => ProbeResult::Answers,
        Err(NoAnswer::Breach) if seen.printout.is_empty() => ProbeResult::Nothing,
        Err(_) => ProbeResult::Tries,
    })
}
