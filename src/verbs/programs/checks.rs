//! The test of a program for the exercise itself: weighted checks, each passed whole or not at all.

use serde::{Deserialize, Serialize};

use super::Test;
use crate::base::percent::Percent;
use crate::base::source::Diagnostic;
use crate::course::marks::{CheckResult, Finding, ProgramResult, Row, outcome};
use crate::engine::examine::CaseFiles;
use crate::verbs::assign::ProgramTerms;
use crate::verbs::verify::{Exam, Program, Verification, contract, student};

pub(crate) struct Checks<'a> {
    /// It is [under a contract](Exam::under_contract).
    pub(crate) exam: Exam,
    pub(crate) terms: &'a ProgramTerms,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Checked {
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
            check.weight = self.terms.weights.iter().find(|it| it.0 == check.name).map(|it| it.1);
        }
        let passed = || checks.iter().filter(|check| check.passed);
        let total: f64 = checks.iter().map(CheckResult::weight).sum();
        let earned = passed().fold(0.0, |sum, check| sum + check.weight());
        row.percent = Some(Percent::rounded(100.0 * earned / total));
        row.value = Some(passed().count() as u64);
        row.passed = findings.is_empty();
        row.outcome = if row.passed { outcome::RIGHT } else { outcome::WRONG };
        row.feedback.reasons = student::reasons(&findings);
        row.feedback.reasons.extend(row.passed.then(|| "it passes every check".to_owned()));
        row.mistakes = self.exam.mistakes(&findings);
        row.program =
            Some(Box::new(ProgramResult { checks, findings, ..ProgramResult::default() }));
    }
}
