//! The mark of a program for the exercise itself: the weights of the checks that it passes.

use std::time::Duration;

use clearway_core::base::source::Diagnostic;
use clearway_course::marks::{CheckResult, Flag, Outcome, ProgramResult, Row};
use clearway_judge::examine::CaseFiles;
use clearway_judge::verify::contract::{Checked, Contract, mark_program, probe};
use clearway_judge::verify::{Program, Showing};

use crate::programs::Test;
use crate::verify::class;

pub struct Checks<'a> {
    pub contract: &'a Contract,
    pub timeout: Duration,
}

impl Test for Checks<'_> {
    type Runs = Checked;

    fn inputs(&self) -> Vec<String> {
        let files = self.contract.files().flat_map(|CaseFiles { field, script }| [field, script]);
        let checks = self.contract.checks.iter().map(|check| {
            format!("{} {} {}", check.name, check.case_count(), check.open_cases().count())
        });
        files.chain(checks).chain([self.contract.exam.rules.to_string()]).collect()
    }

    fn probe(&self, program: &dyn Program) -> Result<Showing, Diagnostic> {
        probe(self.contract, program, self.timeout)
    }

    fn run(&self, program: &dyn Program) -> Result<Checked, Diagnostic> {
        mark_program(self.contract, program, self.timeout)
    }

    fn mark(&self, checked: Checked, row: &mut Row) {
        let knows_only_open_cases = checked.knows_only_open_cases(self.contract);
        let weighted = checked.checks.into_iter().zip(&self.contract.checks);
        let checks: Vec<CheckResult> = weighted
            .map(|(result, check)| CheckResult { weight: check.weight, ..result })
            .filter(|check| check.weight > 0.0)
            .collect();
        row.passed = checks.iter().all(|check| check.passed) && !checked.breaks_the_format;
        let counts = |name: &String| checks.iter().any(|check| check.name == *name);
        let findings: Vec<_> = (checked.findings.into_iter())
            .filter(|shown| {
                !row.passed && (shown.checks.is_empty() || shown.checks.iter().any(counts))
            })
            .map(|shown| shown.finding)
            .collect();

        for (flag, applies) in [
            (Flag::FORMAT, checked.breaks_the_format),
            (Flag::OPEN_CASES_ONLY, knows_only_open_cases),
            (Flag::CLASSIC_RULES, checked.has_classic_rules),
        ] {
            if applies {
                row.flag(flag);
            }
        }
        row.value = Some(checks.iter().filter(|check| check.passed).count() as u64);
        row.outcome = if row.passed { Outcome::Right } else { Outcome::Wrong };
        row.feedback.reasons = class::reasons(&findings);
        row.feedback.reasons.extend(row.passed.then(|| "it passes every check".to_owned()));
        row.mistakes = self.contract.exam.mistakes(&findings);
        let breaks_the_format = checked.breaks_the_format;
        let program =
            ProgramResult { checks, findings, breaks_the_format, ..ProgramResult::default() };
        (row.percent, row.program) = (Some(program.percent()), Some(Box::new(program)));
    }
}
