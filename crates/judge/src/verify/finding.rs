//! A finding, made from the run that shows it.

pub(super) use crate::result::{Finding, FindingKind};

use super::layout;
use super::observation::{NoAnswer, Observation, Seen};
use super::session::Session;
use super::set::VariantSet;
use crate::examine::CaseFiles;

/// A finding, with the runs behind it.
pub(super) struct Evidence {
    pub(super) finding: Finding,
    pub(super) example: Seen,
    /// All the cases that show it.
    pub(super) cases: Vec<Seen>,
}

/// The expected answer is the one under the program's own `choices`.
pub(super) fn finding(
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
    let files = layout::files(&seen.case, &session.plan.templates, &[]);
    let CaseFiles { field, script } = files.unwrap_or_else(|_| seen.case.files());
    let expected = seen.expected(choices);
    let describe = session.exam.answers.describe;
    let (expected, got) = match (&seen.got, &seen.breach) {
        (Ok(got), _) => seen
            .lines
            .wrong_lines(&session.exam.answers, &seen.case.text(choices).result)
            .unwrap_or_else(|| (describe(&expected, Some(got)), describe(got, Some(&expected)))),
        (Err(NoAnswer::Breach), Some(breach)) => breach.shown(),
        (Err(_), _) => (describe(&expected, None), seen.ending.text.clone()),
    };
    Finding { kind, rule, cause: summary.clone(), summary, field, script, expected, got }
}
