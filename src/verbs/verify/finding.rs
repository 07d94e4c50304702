//! One thing that a program does otherwise than the rules, with the case that shows it.

use serde::Serialize;

use super::layout;
use super::observation::{Observation, Seen};
use super::session::Session;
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

/// A finding, with the runs behind it.
pub(super) struct Charge {
    pub(super) finding: Finding,
    pub(super) example: Seen,
    /// All the cases that show it.
    pub(super) cases: Vec<Seen>,
}

impl Finding {
    /// The expected answer is the one under the program's own `choices`.
    pub(super) fn new(
        session: &Session,
        (kind, rule): (FindingKind, Option<&'static str>),
        summary: String,
        seen: &Observation,
        choices: VariantSet,
    ) -> Self {
        // With a template, the case is shown as the program was given it.
        let files = layout::files(&seen.case, &session.plan.templates, &[]);
        let CaseFiles { field, script } = files.unwrap_or_else(|_| seen.case.files());
        let (expected, describe) = (seen.expected(choices), session.exam.answers.describe);
        let (expected, got) = match &seen.got {
            Ok(got) => (describe(&expected, Some(got)), describe(got, Some(&expected))),
            Err(_) => (describe(&expected, None), seen.ending.text.clone()),
        };
        Self { kind, rule, summary, field, script, expected, got }
    }
}
