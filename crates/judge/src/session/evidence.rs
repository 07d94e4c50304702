//! A finding, made from the run that shows it.

use clearway_runner::program::CaseFiles;

use super::observation::{Observation, Seen};
use super::{Session, layout};
use crate::exam::set::VariantSet;
use crate::result::{Finding, FindingKind};

/// A finding, with the runs behind it.
pub(crate) struct Evidence {
    pub(crate) finding: Finding,
    pub(crate) example: Seen,
    /// All the cases that show it.
    pub(crate) cases: Vec<Seen>,
}

/// The expected answer is the one under the program's own `choices`.
pub(crate) fn finding(
    session: &Session,
    (kind, rule): (FindingKind, Option<&'static str>),
    summary: String,
    seen: &Observation,
    choices: VariantSet,
) -> Finding {
    let rule = rule.map(str::to_owned);
    if session.is_unseen(&seen.case) {
        return Finding::without_a_case(kind, rule, summary);
    }
    // With a template, the case is shown as the program was given it.
    let files = layout::files(&seen.case, &session.templates, &[]);
    let CaseFiles { field, script } = files.unwrap_or_else(|_| seen.case.files());
    let expected = seen.expected(choices);
    let describe = session.exam.answers.describe;
    let (expected, got) = match &seen.got {
        Ok(got) => (describe(&expected, Some(got)), describe(got, Some(&expected))),
        Err(_) => (describe(&expected, None), seen.ending.text.clone()),
    };
    Finding { kind, rule, cause: summary.clone(), summary, field, script, expected, got }
}
