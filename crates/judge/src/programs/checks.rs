//! The test of a program for the exercise itself: weighted checks, each passed whole or not at all.

use clearway_core::base::percent::Percent;
use clearway_core::base::source::Diagnostic;
use clearway_course::marks::{CheckResult, Finding, Outcome, ProgramResult, Row};
use serde::{Deserialize, Serialize};

use super::Test;
use crate::examine::CaseFiles;
use crate::programs::ProgramTerms;
use crate::verify::{Exam, Program, Verification, contract, student};

pub struct Checks<'a> {
    /// It is [under a contract](Exam::under_contract).
    pub exam: Exam,
    pub terms: &'a ProgramTerms,
}

#[derive(Serialize, Deserialize)]
pub struct Checked {
    checks: Vec<CheckResult>,
    findings: Vec<Finding>,
}

impl Test for Checks<'_> {
    type Runs = Checked;

    fn inputs(&self) -> Vec<String> {
        let cases = contract::all_cases(&self.exam, self.terms.seed);
        cases.into_iter().flat_map(|CaseFiles { field, script }| [field, script]).collect()
    }

    fn run(&self, program: &dyn Program) -> Result<Checked, Diagnostic> {
        let Verification { checks, findings, .. } =
            contract::mark_program(&self.exam, program, self.terms.seed, self.terms.timeout)?;
        Ok(Checked { checks, findings })
    }

    fn mark(&self, Checked { mut checks, findings }: Checked, row: &mut Row) {
        for check in &mut checks {
            check.weight =
                self.terms.weights.iter().find(|weight| weight.0 == check.name).map(|it| it.1);
        }
        let passed = || checks.iter().filter(|check| check.passed);
        row.percent = Some(Percent::weighted_mean(
            checks.iter().map(|check| (check.percent(), check.weight())),
        ));
        row.value = Some(passed().count() as u64);
        row.passed = findings.is_empty();
        row.outcome = if row.passed { Outcome::Right } else { Outcome::Wrong };
        row.feedback.reasons = student::reasons(&findings);
        row.feedback.reasons.extend(row.passed.then(|| "it passes every check".to_owned()));
        row.mistakes = self.exam.mistakes(&findings);
        row.program =
            Some(Box::new(ProgramResult { checks, findings, ..ProgramResult::default() }));
    }
}
