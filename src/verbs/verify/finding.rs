//! One thing that a program does otherwise than the rules, with the case that shows it.

use serde::Serialize;

use super::exam::Exam;
use super::observation::Observation;
use super::set::VariantSet;
use crate::engine::examine::CaseFiles;

#[derive(Serialize)]
pub(super) struct Finding {
    pub(super) kind: FindingKind,
    pub(super) rule: Option<&'static str>,
    pub(super) summary: String,
    pub(super) field: String,
    pub(super) script: String,
    pub(super) expected: String,
    pub(super) got: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum FindingKind {
    Fault,
    Crash,
    Timeout,
    Choice,
}

impl FindingKind {
    /// What an observation is, if it is not right.
    pub(super) fn of(seen: &Observation) -> Self {
        match &seen.got {
            Ok(_) => Self::Fault,
            Err(silence) if silence.is_timeout => Self::Timeout,
            Err(_) => Self::Crash,
        }
    }
}

impl Finding {
    /// The expected answer is the one under the program's own `choices`.
    pub(super) fn new(
        exam: &Exam,
        kind: FindingKind,
        rule: Option<&'static str>,
        summary: String,
        seen: &Observation,
        choices: VariantSet,
    ) -> Self {
        let CaseFiles { field, script } = seen.case.files();
        let (expected, describe) = (seen.expected(choices), exam.answers.describe);
        let (expected, got) = match &seen.got {
            Ok(got) => (describe(&expected, Some(got)), describe(got, Some(&expected))),
            Err(silence) => (describe(&expected, None), silence.ending.clone()),
        };
        Self { kind, rule, summary, field, script, expected, got }
    }
}
