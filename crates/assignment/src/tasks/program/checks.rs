//! The mark of a program for the exercise itself: the weights of the checks that it passes.

use std::time::Duration;

use clearway_core::base::source::Diagnostic;
use clearway_course::marks::{Assessment, Flag, Outcome};
use clearway_judge::marking::{Checked, Contract, Scope, Shown, mark_program, probe};
use clearway_judge::result::CheckResult;
use clearway_runner::program::{CaseFiles, ProbeResult, Program};

use crate::programs::Test;
use crate::programs::result::ProgramResult;

pub struct Checks {
    pub contract: Contract,
    pub timeout: Duration,
}

impl Checks {
    /// The checks that have a weight today, with that weight.
    fn weighed(&self, results: Vec<CheckResult>, breaks_the_format: bool) -> ProgramResult {
        let checks = results
            .into_iter()
            .zip(&self.contract.checks)
            .map(|(result, check)| CheckResult { weight: check.weight, ..result });
        let checks = checks.filter(|check| check.weight > 0.0).collect();
        ProgramResult { checks, breaks_the_format, ..ProgramResult::default() }
    }

    /// All of the contract that a result rests on.
    pub(super) fn inputs(&self) -> Vec<String> {
        let Contract { checks, exam, .. } = &self.contract;
        let files = self.contract.files().flat_map(|CaseFiles { field, script }| [field, script]);
        let checks = checks
            .iter()
            .map(|it| format!("{} {} {}", it.name, it.case_count(), it.open_cases().count()));
        files.chain(checks).chain([exam.rules.to_string()]).collect()
    }
}

impl Test for Checks {
    type Runs = Checked;

    fn probe(&self, program: &dyn Program) -> Result<ProbeResult, Diagnostic> {
        probe(&self.contract, program, self.timeout)
    }

    fn run(&self, program: &dyn Program) -> Result<Checked, Diagnostic> {
        mark_program(&self.contract, program, self.timeout)
    }

    fn has_barely_run(&self, checked: &Checked) -> bool {
        checked.has_barely_run
    }

    fn mark(&self, checked: Checked) -> (Assessment, ProgramResult) {
        let knows_only_open_cases = checked.knows_only_open_cases(&self.contract);
        let Checked { checks, checks_but_for_format, mut findings, has_classic_rules, .. } =
            checked;
        let mut program = self.weighed(checks, false);
        // A slip on a few cases costs only their checks, if that is less than the tenth.
        let forgiven = checks_but_for_format.map(|checks| self.weighed(checks, true));
        if let Some(forgiven) = forgiven.filter(|it| it.percent() > program.percent()) {
            program = forgiven;
        }
        let counts = |name: &String| program.checks.iter().any(|check| check.name == *name);
        let passed = program.checks.iter().all(|check| check.passed) && !program.breaks_the_format;
        findings.retain(|shown| {
            !passed && (shown.checks.is_empty() || shown.checks.iter().any(counts))
        });
        let cause = one_cause(&findings, &program);
        let flags = [
            (Flag::FORMAT, findings.iter().any(|shown| shown.scope == Scope::Format)),
            (Flag::OPEN_CASES_ONLY, knows_only_open_cases),
            (Flag::CLASSIC_RULES, has_classic_rules),
        ];
        program.findings = findings.into_iter().map(|shown| shown.finding).collect();

        let mut result = Assessment {
            outcome: if passed { Outcome::Right } else { Outcome::Wrong },
            passed,
            percent: Some(program.percent()),
            flags: flags
                .into_iter()
                .filter_map(|(flag, applies)| applies.then_some(flag))
                .collect(),
            ..program.assessment()
        };
        result.feedback.reasons.extend(passed.then(|| "it passes every check".to_owned()));
        if let Some(cause) = cause {
            result.put_down_to(cause);
        }
        (result, program)
    }
}

/// The one error or named rule that accounts for every check that fails, if there is one.
fn one_cause(findings: &[Shown], program: &ProgramResult) -> Option<String> {
    let faults: Vec<&Shown> =
        findings.iter().filter(|shown| shown.scope != Scope::Format).collect();
    let failed = || program.checks.iter().filter(|check| !check.passed);
    let accounts_for_all = |shown: &Shown| {
        faults.len() == 1 || failed().all(|check| shown.checks.contains(&check.name))
    };
    let cause =
        faults.iter().find(|shown| shown.scope == Scope::OneCause && accounts_for_all(shown))?;
    Some(cause.finding.cause.clone())
}
