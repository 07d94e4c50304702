//! The findings that no known rule accounts for: crashes, hangs and other wrong answers.

use std::sync::Arc;

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::listed;

use super::diagnoser::Diagnoser;
use super::search::{SHORTER_EXERCISE, latitude};
use crate::exam::examine::Latitude;
use crate::exam::set::KindSet;
use crate::result::FindingKind;
use crate::session::evidence::{Evidence, failure};
use crate::session::observation::{NoAnswer, Observation, Seen};

/// The share of a kind's cases that must fail, for a finding to name the kind.
const LEAST_FAILING_SHARE: f64 = 0.75;
/// Nothing tells one such fault from several.
const MAY_BE_MORE: &str = "there may be more than one fault";

type Test<'a> = dyn Fn(&Observation) -> bool + 'a;

/// The runs that fail in one way, and the smallest case that does. `None` if there are none.
fn failures(
    diagnoser: &Diagnoser,
    among: &[&Seen],
    fails: &Test,
) -> Result<Option<(Seen, Vec<Seen>)>, Diagnostic> {
    let failing: Vec<Seen> = among.iter().copied().filter(|seen| fails(seen)).cloned().collect();
    let Some(start) = failing.iter().min_by_key(|seen| seen.kinds.overlaps(diagnoser.barred()))
    else {
        return Ok(None);
    };
    Ok(Some((diagnoser.shrink(start, KindSet::EMPTY, fails)?, failing)))
}

/// Such as ` on an empty script`, if all the failures are of a kind, and most of that kind fail.
fn on(diagnoser: &Diagnoser, example: &Observation, failing: &[Seen]) -> String {
    let of_kind =
        |kind: usize| diagnoser.all.iter().filter(|seen| seen.kinds.contains(kind)).count();
    let shared = failing.iter().fold(example.kinds, |kinds, seen| kinds.within(seen.kinds));
    let kind = shared.iter().min_by_key(|&kind| of_kind(kind));
    kind.filter(|&kind| failing.len() as f64 >= LEAST_FAILING_SHARE * of_kind(kind) as f64)
        .map(|kind| format!(" on {}", diagnoser.exam.kinds[kind].description))
        .unwrap_or_default()
}

/// A finding for each kind of case that goes wrong as a whole, and for each other part that is wrong.
pub(super) fn wrong_answers(diagnoser: &Diagnoser) -> Result<Vec<Evidence>, Diagnostic> {
    let is_wrong = |seen: &Observation| seen.got.is_ok() && !diagnoser.unexplained(seen).is_empty();
    let mut evidence = Vec::new();
    let mut earlier = KindSet::EMPTY;
    for &kind in &diagnoser.diagnosis.failing_kinds {
        let of_kind = diagnoser
            .all
            .iter()
            .filter(|seen| seen.kinds.contains(kind) && !seen.kinds.overlaps(earlier));
        let cases: Vec<Seen> = of_kind.filter(|seen| is_wrong(seen)).cloned().collect();
        earlier = earlier.with(kind);
        let Some(start) =
            cases.iter().min_by_key(|seen| seen.kinds.overlaps(diagnoser.barred().without(kind)))
        else {
            continue;
        };
        let description = diagnoser.exam.kinds[kind].description;
        evidence.push(match latitude(diagnoser.exam, &diagnoser.all, kind) {
            Latitude::Any(name) => diagnoser.evidence(
                (FindingKind::Choice, Some(name)),
                format!("it has another reading of {description}"),
                Arc::clone(start),
                cases,
            ),
            _ => {
                let example = diagnoser.shrink(start, KindSet::EMPTY.with(kind), &is_wrong)?;
                diagnoser.evidence(
                    (FindingKind::Fault, None),
                    format!("it goes wrong on {description}"),
                    example,
                    cases,
                )
            }
        });
    }

    let mut cases: Vec<&Seen> = diagnoser
        .all
        .iter()
        .filter(|it| it.got.is_ok() && !it.kinds.overlaps(diagnoser.barred()))
        .collect();
    let mut reported: Vec<&str> = Vec::new();
    // One slip may spoil several parts, so a part counts only on cases where no reported one is wrong.
    while let Some(part) =
        cases.iter().find_map(|seen| diagnoser.unexplained(seen).first().copied())
    {
        let fails =
            |seen: &Observation| seen.got.is_ok() && diagnoser.unexplained(seen).contains(&part);
        if let Some((example, cases)) = failures(diagnoser, &cases, &fails)? {
            let parts = diagnoser.unexplained(&example);
            let summary = format!(
                "its {} {} wrong{}, and {MAY_BE_MORE}",
                listed(parts.iter().map(|part| diagnoser.exam.answers.label_of(part))),
                if parts.len() > 1 { "are" } else { "is" },
                on(diagnoser, &example, &cases)
            );
            reported.extend(parts);
            evidence.push(diagnoser.evidence((FindingKind::Fault, None), summary, example, cases));
        }
        reported.push(part);
        cases
            .retain(|seen| diagnoser.unexplained(seen).iter().all(|part| !reported.contains(part)));
    }
    Ok(evidence)
}

/// The findings for the runs with no answer, and the runs whose words are not known.
pub(super) fn unanswered(diagnoser: &Diagnoser) -> Result<(Vec<Evidence>, Vec<Seen>), Diagnostic> {
    let latitudes: Vec<Latitude> = (0..diagnoser.exam.kinds.len())
        .map(|it| latitude(diagnoser.exam, &diagnoser.all, it))
        .collect();
    // A run that does not end is no refusal, unless the case is no part of its exercise.
    let excuses = |kind: usize, seen: &Observation| match latitudes[kind] {
        Latitude::Any(SHORTER_EXERCISE) => Some(SHORTER_EXERCISE),
        _ if matches!(seen.got, Err(NoAnswer::Flood)) || seen.is_runaway() => None,
        Latitude::Any(name) | Latitude::MayRefuse(name) => Some(name),
        Latitude::None => None,
    };
    let is_excusable =
        |seen: &Observation| seen.kinds.iter().any(|kind| excuses(kind, seen).is_some());
    let mut left: Vec<&Seen> = diagnoser.all.iter().filter(|seen| seen.got.is_err()).collect();
    let (mut evidence, mut unread) = (Vec::new(), Vec::new());

    while let Some(&first) = left.iter().find(|seen| !is_excusable(seen)) {
        let fails = |seen: &Observation| first.fails_like(seen) && !is_excusable(seen);
        if first.got == Err(NoAnswer::OtherWords) {
            unread.extend(left.iter().copied().filter(|seen| fails(seen)).cloned());
        } else if let Some((example, cases)) = failures(diagnoser, &left, &fails)? {
            let finding =
                failure(diagnoser.session, &example, &cases, &on(diagnoser, &example, &cases));
            evidence.push(Evidence { finding, example, cases });
        }
        left.retain(|seen| !first.fails_like(seen));
    }

    // What is left is on open questions. The one that most of it has is the reason.
    while let Some(kind) = (0..latitudes.len())
        .filter(|&kind| {
            left.iter().any(|it| it.kinds.contains(kind) && excuses(kind, it).is_some())
        })
        .max_by_key(|&kind| left.iter().filter(|it| it.kinds.contains(kind)).count())
    {
        let cases: Vec<Seen> = left
            .extract_if(.., |it| it.kinds.contains(kind) && excuses(kind, it).is_some())
            .cloned()
            .collect();
        let what = (FindingKind::Choice, excuses(kind, &cases[0]));
        let summary = format!("it refuses {}", diagnoser.exam.kinds[kind].description);
        evidence.push(diagnoser.evidence(what, summary, Arc::clone(&cases[0]), cases));
    }
    Ok((evidence, unread))
}
