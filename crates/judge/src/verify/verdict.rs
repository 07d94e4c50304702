//! What `verify` concludes. It serialises as the JSON of `verify`.

use std::collections::HashSet;

use clearway_core::base::percent::Percent;
use clearway_core::base::source::Diagnostic;
use serde::Serialize;

use super::checks::Check;
use super::finding::{Finding, FindingKind, finding};
use super::judgement::Judgement;
use super::layout;
use super::observation::{NoAnswer, Observation, Seen, TranscriptFault};
use super::session::Session;
use super::set::VariantSet;
use crate::check::Part;
use crate::choose::Build;
use crate::examine::{Answer, CaseFiles, Convention};
use crate::result::CheckResult;

/// A quarter of the mark, as in an assignment.
const TRANSCRIPT_WEIGHT: f64 = 25.0;

#[derive(Serialize)]
pub struct Verification {
    pub exercise: &'static str,
    pub status: Status,
    pub runs: usize,
    pub percent: Percent,
    pub checks: Vec<CheckResult>,
    pub findings: Vec<Finding>,
    /// What the program was found to need.
    pub layout: Vec<&'static str>,
    /// How its output was read, unless that has Clearway's own lines.
    pub reading: Vec<String>,
    /// For a program that was built from its source.
    #[serde(flatten)]
    pub build: Option<Build>,
    #[serde(skip)]
    pub notes: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Right,
    /// Only on open choices.
    Differs,
    Wrong,
}

impl Verification {
    pub(super) fn new(session: &Session, checks: &[Check], judgement: Judgement) -> Self {
        let mut checks = results(session, checks, &judgement);
        let mut findings: Vec<Finding> =
            judgement.evidence.into_iter().map(|it| it.finding).collect();
        let mut notes = Vec::new();
        let fault = transcript_fault(session);
        if session.plan.is_strict && session.exam.convention == Convention::FilesAndTranscript {
            checks.push(CheckResult::new(
                "transcript",
                "the transcript",
                TRANSCRIPT_WEIGHT,
                fault.is_none().into(),
                1,
            ));
            findings.extend(fault);
        } else if fault.is_some() {
            notes.push(Diagnostic::note(
                "its transcript is not the statement's to the letter; only its verdicts are judged",
            ));
        }
        if session.is_one_at_a_time() {
            notes.push(Diagnostic::note(
                "its runs disturbed each other, by the load or by a file that they share, so they were made one at a time",
            ));
        }
        Self { notes, ..Self::of(session, checks, findings) }
    }

    /// An answer that does not depend on the case shows no rule, so it passes no check.
    pub(super) fn of_a_constant(session: &Session, checks: &[Check], seen: &Seen) -> Self {
        let summary = "it prints the same whatever the case".to_owned();
        let finding =
            finding(session, (FindingKind::Fault, None), summary, seen, VariantSet::EMPTY);
        let got = seen.printout.lines().next_back().unwrap_or_default().to_owned();
        let checks = checks.iter().map(|check| check.result(|_| false)).collect();
        Self::of(session, checks, vec![Finding { got, ..finding }])
    }

    fn of(session: &Session, checks: Vec<CheckResult>, mut findings: Vec<Finding>) -> Self {
        findings.sort_by_key(|finding| finding.kind);
        let status = match findings.first() {
            None => Status::Right,
            Some(first) if first.kind == FindingKind::Choice && !session.plan.is_strict => {
                Status::Differs
            }
            Some(_) => Status::Wrong,
        };

        Self {
            exercise: session.exam.name,
            status,
            runs: session.runs(),
            percent: CheckResult::mark(&checks),
            checks,
            findings,
            layout: session.tweaks.iter().map(|&tweak| layout::describe(tweak)).collect(),
            reading: session
                .answer_reader
                .as_ref()
                .map(|it| it.reading.account.clone())
                .unwrap_or_default(),
            build: None,
            notes: Vec::new(),
        }
    }
}

/// Unless the test is strict, what the statement leaves open costs nothing.
fn results(session: &Session, checks: &[Check], judgement: &Judgement) -> Vec<CheckResult> {
    let choices = session.exam.choices(judgement.variants);
    let (exam, is_strict) = (session.exam, session.plan.is_strict);
    let choices_found =
        judgement.evidence.iter().filter(|found| found.finding.kind == FindingKind::Choice);
    let excused: HashSet<CaseFiles> = choices_found
        .filter(|found| {
            exam.variants.iter().all(|variant| found.finding.rule.as_deref() != Some(variant.name))
        })
        .flat_map(|found| found.cases.iter().map(|seen| seen.case.files()))
        .collect();
    let passes = |part: Part, seen: &Observation| {
        // A program need not print every figure, so what it does print stands in for a missing part.
        let is_as = |expected: Answer| {
            seen.got.is_ok_and(|got| {
                part.is_right(&got, &expected).unwrap_or_else(|| exam.agree(&got, &expected))
            })
        };
        let is_open = seen.got.is_ok() && seen.kinds.overlaps(judgement.open);
        let is_allowed =
            || is_open || is_as(seen.expected(choices)) || excused.contains(&seen.case.files());
        is_as(seen.right) || seen.got == Err(NoAnswer::OtherWords) || (!is_strict && is_allowed())
    };
    let result = |check: &Check| {
        check.result(|case| session.seen(case).is_some_and(|seen| passes(check.part, &seen)))
    };
    checks.iter().map(result).collect()
}

/// The first transcript that differs, of a case whose verdict is right.
fn transcript_fault(session: &Session) -> Option<Finding> {
    let is_right = |seen: &&Seen| seen.unexplained(session.exam, VariantSet::EMPTY).is_empty();
    let all = session.observations();
    let (seen, TranscriptFault { line, expected, got }) = all
        .iter()
        .filter(is_right)
        .find_map(|seen| Some((seen, seen.transcript_fault.clone()?)))?;
    let what = (FindingKind::Fault, Some("transcript"));
    let summary = format!("its transcript differs, first in line {line}");
    Some(Finding { expected, got, ..finding(session, what, summary, seen, VariantSet::EMPTY) })
}
