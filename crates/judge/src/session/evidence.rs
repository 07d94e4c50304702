//! A finding, made from the run that shows it.

use clearway_runner::errors::Place;
use clearway_runner::program::{CaseFiles, End};

use super::observation::{Ending, NoAnswer, Observation, Seen};
use super::{Session, layout};
use crate::exam::recipe::Part;
use crate::exam::set::VariantSet;
use crate::result::{ENDLESS_OUTPUT, Finding, FindingKind};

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
    Finding {
        kind,
        rule,
        cause: summary.clone(),
        summary,
        field,
        script,
        expected,
        got,
        place: None,
    }
}

/// The finding on `runs` that have no answer, and fail alike. `on` may name their kind of case.
pub(crate) fn failure(
    session: &Session,
    example: &Observation,
    runs: &[Seen],
    on: &str,
) -> Finding {
    let Ending { end, has_crashed, wrote_errors, error, cause, place, text } = &example.ending;
    let (kind, verb) = match (example.got, end) {
        (_, End::TimedOut) if example.printout.exact_answer(&session.exam.answers).is_some() => {
            (FindingKind::Timeout, "does not end after its result".to_owned())
        }
        (_, End::TimedOut) => (FindingKind::Timeout, "hangs".to_owned()),
        (_, End::Flooded) => (FindingKind::Crash, "prints without end".to_owned()),
        (_, End::Exceeded(resource)) => {
            (FindingKind::Crash, format!("goes over the limit on {resource}"))
        }
        _ if *has_crashed => (FindingKind::Crash, "crashes".to_owned()),
        (Err(NoAnswer::Breach), _) => {
            (FindingKind::Fault, "does not print its result as asked".to_owned())
        }
        (Err(NoAnswer::Refusal), _) => (FindingKind::Crash, "stops with an error".to_owned()),
        _ => (FindingKind::Crash, "gives no verdict".to_owned()),
    };
    let rule = (*end == End::Flooded).then_some(ENDLESS_OUTPUT);
    let found =
        finding(session, (kind, rule), format!("it {verb}{on}"), example, VariantSet::EMPTY);
    let has_own_message = example.got == Err(NoAnswer::Refusal) && *wrote_errors;
    let (Some(error), FindingKind::Crash) =
        (error.as_ref().or(has_own_message.then_some(text)), kind)
    else {
        return Finding { cause: format!("it {verb}"), ..found };
    };
    let is_always_the_same = runs.iter().all(|seen| seen.ending.error.as_ref() == Some(error));
    let cause = cause.clone().filter(|_| !is_always_the_same).unwrap_or(error.clone());
    // A program could put an unseen case into its error.
    if session.is_unseen(&example.case) {
        return Finding { cause: format!("it {verb}"), ..found };
    }
    let at = Place::in_words(place.as_ref());
    Finding {
        summary: format!("{}{at}: {error}", found.summary),
        cause,
        place: place.clone(),
        ..found
    }
}

/// The finding on a run whose transcript is wrong in this part, if it is.
pub(crate) fn transcript_finding(
    session: &Session,
    seen: &Observation,
    part: Part,
) -> Option<Finding> {
    let (heading, mismatch) =
        seen.transcript_fault(&session.exam.answers, part, VariantSet::EMPTY)?;
    let fault = |summary: &str| {
        let what = (FindingKind::Fault, Some("transcript"));
        finding(session, what, summary.to_owned(), seen, VariantSet::EMPTY)
            .with_results(mismatch.shown())
    };
    Some(match part {
        _ if !seen.transcript(&session.exam.answers, VariantSet::EMPTY).has_any() => {
            fault("it prints no transcript")
        }
        Part::Steps => fault("its transcript has a wrong or a stray line")
            .with_detail(&format!("first at `{heading}`")),
        _ => fault("its transcript has a wrong drawing")
            .with_detail(&format!("first in `{heading}`")),
    })
}
