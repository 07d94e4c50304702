//! The findings that no known rule accounts for: crashes, hangs and other wrong answers.
//!
//! Failures that look alike may have several causes. They are told apart by spectrum-based fault
//! localisation: a trait that nearly only failing cases have is one cause, and what it leaves is another.

use std::sync::Arc;

use clearway_core::base::source::Diagnostic;

use super::judge::Judge;
use crate::examine::Latitude;
use crate::verify::diagnose::{SHORTER_EXERCISE, latitude};
use crate::verify::finding::{Evidence, FindingKind};
use crate::verify::observation::{NoAnswer, Observation, Seen};
use crate::verify::set::KindSet;

/// The share of the cases with a trait that must fail, and how many times the share among the others.
const LEAST_FAILING_SHARE: f64 = 0.75;
const LEAST_EXCESS: f64 = 3.0;
/// The most traits that are tried for one sort of failure. Each costs the runs for shrinking a case.
const MOST_TRAITS: usize = 3;

/// Something that a case may have.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trait {
    Kind(usize),
    /// Its answer depends on the rule that this variant changes.
    Rule(usize),
}

/// Failures with one cause.
struct Cause {
    kind: Option<usize>,
    example: Seen,
    cases: Vec<Seen>,
}

type Test<'a> = dyn Fn(&Observation) -> bool + 'a;

impl Trait {
    fn is_of(self, judge: &Judge, seen: &Observation) -> bool {
        let set = judge.diagnosis.variants;
        match self {
            Self::Kind(kind) => seen.kinds.contains(kind),
            Self::Rule(index) => {
                !judge.exam.agree(&seen.expected(set.with(index)), &seen.expected(set))
            }
        }
    }
}

/// Of the `traits`, the one that accounts for the most failures among `cases`, if any stands out.
fn suspect(judge: &Judge, traits: &[Trait], cases: &[&Seen], fails: &Test) -> Option<Trait> {
    let failing: Vec<bool> = cases.iter().map(|seen| fails(seen)).collect();
    let all_failing = failing.iter().filter(|&&it| it).count();
    let weigh = |&it: &Trait| {
        let with: Vec<bool> = cases
            .iter()
            .zip(&failing)
            .filter(|(seen, _)| it.is_of(judge, seen))
            .map(|it| *it.1)
            .collect();
        let count = with.iter().filter(|&&it| it).count();
        let elsewhere = (all_failing - count) as f64 / (cases.len() - with.len()).max(1) as f64;
        let is_telling = count > 1 || (count == 1 && matches!(it, Trait::Kind(_)));
        let stands_out =
            count as f64 / with.len() as f64 >= LEAST_FAILING_SHARE.max(LEAST_EXCESS * elsewhere);
        let passing = with.len() - count;
        (is_telling && stands_out).then(|| (count - passing, it))
    };
    traits.iter().rev().filter_map(weigh).max_by_key(|&(weight, _)| weight).map(|(_, it)| it)
}

/// Parts the failures among `cases` by their causes. With `is_one`, they are known to have only one.
fn causes(
    judge: &Judge,
    mut cases: Vec<&Seen>,
    fails: &Test,
    is_one: bool,
) -> Result<Vec<Cause>, Diagnostic> {
    let exam = judge.exam;
    let kinds: Vec<Trait> = (0..exam.kinds.len()).map(Trait::Kind).collect();
    let rules =
        (0..exam.variants.len()).filter(|&it| !exam.rivals[it].overlaps(judge.diagnosis.variants));
    let mut traits: Vec<Trait> = kinds.iter().copied().chain(rules.map(Trait::Rule)).collect();
    let shrunk = |failing: &[Seen]| {
        let clearest = failing.iter().min_by_key(|seen| seen.kinds.overlaps(judge.barred()));
        clearest.map(|start| judge.shrink(start, KindSet::EMPTY, fails)).transpose()
    };
    let (mut found, mut blamed): (Vec<Cause>, Vec<Trait>) = (Vec::new(), Vec::new());
    let mut general = None;
    for _ in 0..if is_one { 0 } else { MOST_TRAITS } {
        let Some(it) = suspect(judge, &traits, &cases, fails) else { break };
        traits.retain(|other| *other != it);
        let failing: Vec<Seen> = cases
            .iter()
            .copied()
            .filter(|seen| it.is_of(judge, seen) && fails(seen))
            .cloned()
            .collect();
        let Some(example) = shrunk(&failing)? else { break };
        // A trait that shrinking takes away was not the cause.
        if !it.is_of(judge, &example) {
            general = Some(example);
            break;
        }
        cases.retain(|seen| !it.is_of(judge, seen));
        blamed.push(it);
        found.push(Cause {
            kind: if let Trait::Kind(kind) = it { Some(kind) } else { None },
            example,
            cases: failing,
        });
    }
    let failing: Vec<Seen> = cases.iter().copied().filter(|seen| fails(seen)).cloned().collect();
    let Some(example) = general.map_or_else(|| shrunk(&failing), |it| Ok(Some(it)))? else {
        return Ok(found);
    };
    let has_same_answers = |cause: &Cause| {
        example.got.is_ok()
            && (cause.example.right, cause.example.got) == (example.right, example.got)
    };
    let known = (0..found.len())
        .find(|&it| blamed[it].is_of(judge, &example) || has_same_answers(&found[it]));
    if let Some(known) = known {
        found[known].cases.extend(failing);
    } else {
        let kind = suspect(judge, &kinds, &cases, fails)
            .filter(|it| failing.iter().chain([&example]).all(|seen| it.is_of(judge, seen)));
        found.push(Cause {
            kind: if let Some(Trait::Kind(kind)) = kind { Some(kind) } else { None },
            example,
            cases: failing,
        });
    }
    Ok(found)
}

/// Such as ` on an empty script`.
fn on(judge: &Judge, kind: Option<usize>) -> String {
    kind.map(|kind| format!(" on {}", judge.exam.kinds[kind].description)).unwrap_or_default()
}

/// A finding for each kind of case that goes wrong as a whole, and for each other cause.
pub(super) fn wrong_answers(judge: &Judge) -> Result<Vec<Evidence>, Diagnostic> {
    let is_wrong = |seen: &Observation| seen.got.is_ok() && !judge.unexplained(seen).is_empty();
    let mut evidence = Vec::new();
    let mut earlier = KindSet::EMPTY;
    for &kind in &judge.diagnosis.failing_kinds {
        let of_kind = judge
            .all
            .iter()
            .filter(|seen| seen.kinds.contains(kind) && !seen.kinds.overlaps(earlier));
        let cases: Vec<Seen> = of_kind.filter(|seen| is_wrong(seen)).cloned().collect();
        earlier = earlier.with(kind);
        let Some(start) =
            cases.iter().min_by_key(|seen| seen.kinds.overlaps(judge.barred().without(kind)))
        else {
            continue;
        };
        let description = judge.exam.kinds[kind].description;
        evidence.push(match latitude(judge.exam, &judge.all, kind) {
            Latitude::Any(name) => judge.evidence(
                (FindingKind::Choice, Some(name)),
                format!("it has another reading of {description}"),
                Arc::clone(start),
                cases,
            ),
            _ => {
                let example = judge.shrink(start, KindSet::EMPTY.with(kind), &is_wrong)?;
                judge.evidence(
                    (FindingKind::Fault, None),
                    format!("it goes wrong on {description}"),
                    example,
                    cases,
                )
            }
        });
    }

    let mut cases: Vec<&Seen> = judge
        .all
        .iter()
        .filter(|it| it.got.is_ok() && !it.kinds.overlaps(judge.barred()))
        .collect();
    let mut reported: Vec<&str> = Vec::new();
    // One slip may spoil several parts, so a part counts only on cases where no reported one is wrong.
    while let Some(part) = cases.iter().find_map(|seen| judge.unexplained(seen).first().copied()) {
        let fails =
            |seen: &Observation| seen.got.is_ok() && judge.unexplained(seen).contains(&part);
        for Cause { kind, example, cases } in causes(judge, cases.clone(), &fails, false)? {
            let parts = judge.unexplained(&example);
            let summary = format!(
                "its {} is wrong{}, by no rule that Clearway knows",
                parts.join(" and "),
                on(judge, kind)
            );
            reported.extend(parts);
            evidence.push(judge.evidence((FindingKind::Fault, None), summary, example, cases));
        }
        reported.push(part);
        cases.retain(|seen| judge.unexplained(seen).iter().all(|part| !reported.contains(part)));
    }
    Ok(evidence)
}

/// The findings for the runs with no answer, and the runs whose words are not known.
pub(super) fn unanswered(judge: &Judge) -> Result<(Vec<Evidence>, Vec<Seen>), Diagnostic> {
    let latitudes: Vec<Latitude> =
        (0..judge.exam.kinds.len()).map(|it| latitude(judge.exam, &judge.all, it)).collect();
    // An exception or a hang is no reading of the statement, unless the case is no part of its exercise.
    let excuses = |kind: usize, seen: &Observation| match latitudes[kind] {
        Latitude::Any(SHORTER_EXERCISE) => Some(SHORTER_EXERCISE),
        _ if matches!(seen.got, Err(NoAnswer::Crash | NoAnswer::Timeout)) => None,
        Latitude::Any(name) | Latitude::MayRefuse(name) => Some(name),
        Latitude::None => None,
    };
    let is_excusable =
        |seen: &Observation| seen.kinds.iter().any(|kind| excuses(kind, seen).is_some());
    let is_alike = |one: &Observation, other: &Observation| {
        one.got == other.got
            && (one.got == Err(NoAnswer::Timeout) || one.ending.cause == other.ending.cause)
    };
    let mut left: Vec<&Seen> = judge.all.iter().filter(|seen| seen.got.is_err()).collect();
    let (mut evidence, mut unread) = (Vec::new(), Vec::new());

    while let Some(&first) = left.iter().find(|seen| !is_excusable(seen)) {
        let fails = |seen: &Observation| is_alike(first, seen) && !is_excusable(seen);
        let (kind, verb) = match first.got {
            Err(NoAnswer::Timeout) => (FindingKind::Timeout, "hangs"),
            Err(NoAnswer::Crash) if first.is_runaway() => (FindingKind::Crash, "goes over a limit"),
            Err(NoAnswer::Crash) => (FindingKind::Crash, "crashes"),
            Err(NoAnswer::Breach) => (FindingKind::Fault, "does not print its result as asked"),
            Err(NoAnswer::Refusal) => (FindingKind::Crash, "stops with an error"),
            _ => (FindingKind::Crash, "gives no verdict"),
        };
        if first.got == Err(NoAnswer::OtherWords) {
            unread.extend(left.iter().copied().filter(|seen| fails(seen)).cloned());
        } else {
            let cases = judge.all.iter().filter(|seen| seen.got.is_ok() || fails(seen)).collect();
            for cause in
                causes(judge, cases, &fails, first.ending.cause.is_some() || first.is_runaway())?
            {
                evidence.push(judge.evidence(
                    (kind, None),
                    format!("it {verb}{}", on(judge, cause.kind)),
                    cause.example,
                    cause.cases,
                ));
            }
        }
        left.retain(|seen| !is_alike(first, seen));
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
        let summary = format!("it refuses {}", judge.exam.kinds[kind].description);
        evidence.push(judge.evidence(what, summary, Arc::clone(&cases[0]), cases));
    }
    Ok((evidence, unread))
}
