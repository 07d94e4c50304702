//! One thing that a program does otherwise than the rules, with the case that shows it.

use serde::Serialize;

use super::session::Observation;
use crate::engine::examine::CaseFiles;
use crate::engine::front_end::Verifiable;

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
    pub(super) fn of<E: Verifiable>(seen: &Observation<E>) -> Self {
        match &seen.got {
            Ok(_) => Self::Fault,
            Err(silence) if silence.is_timeout => Self::Timeout,
            Err(_) => Self::Crash,
        }
    }
}

impl Finding {
    /// The expected answer is the one under the program's own `choices`.
    pub(super) fn new<E: Verifiable>(
        kind: FindingKind,
        rule: Option<&'static str>,
        summary: String,
        seen: &Observation<E>,
        choices: &[usize],
    ) -> Self {
        let CaseFiles { field, script } = E::files(&seen.case);
        let expected = seen.expected(choices);
        let (expected, got) = match &seen.got {
            Ok(got) => (E::contrast(&expected, got), E::contrast(got, &expected)),
            Err(silence) => (expected.to_string(), silence.ending.clone()),
        };
        Self { kind, rule, summary, field, script, expected, got }
    }
}
