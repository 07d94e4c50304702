//! The mark of a program for the exercise itself: the weights of the checks that it passes.

use std::time::Duration;

use clearway_core::base::source::Diagnostic;
use clearway_course::marks::{Assessment, Flag, Outcome};
use clearway_judge::marking::{Checked, Contract, mark_program, probe};
use clearway_judge::result::CheckResult;
use clearway_runner::program::{CaseFiles, ProbeResult, Program};

use crate::programs::Test;
use crate::programs::result::ProgramResult;

pub struct Checks {
    pub contract: Contract,
    pub timeout: Duration,
}

impl Checks {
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

    fn mark(&self, checked: Checked) -> (Assessment, ProgramResult) {
        let flags = [
            (Flag::FORMAT, checked.breaks_the_format),
            (Flag::OPEN_CASES_ONLY, checked.knows_only_open_cases(&self.contract)),
            (Flag::CLASSIC_RULES, checked.has_classic_rules),
        ];
        let Checked { checks, mut findings, breaks_the_format, .. } = checked;
        let weighted = checks.into_iter().zip(&self.contract.checks);
        let checks: Vec<CheckResult> = weighted
            .map(|(result, check)| CheckResult { weight: check.weight, ..result })
            .filter(|check| check.weight > 0.0)
            .collect();
        let passed = checks.iter().all(|check| check.passed) && !breaks_the_format;
        let counts = |name: &String| checks.iter().any(|check| check.name == *name);
        findings.retain(|shown| {
            !passed && (shown.checks.is_empty() || shown.checks.iter().any(counts))
        });
        let findings = findings.into_iter().map(|shown| shown.finding).collect();
        let program =
            ProgramResult { checks, findings, breaks_the_format, ..ProgramResult::default() };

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
        (result, program)
    }
}
