//! What `verify` concludes. It serialises as the JSON of `verify`.

use std::collections::HashSet;

use clearway_core::base::percent::Percent;
use clearway_core::base::source::Diagnostic;
use clearway_runner::choose::Build;
use clearway_runner::program::CaseFiles;
use serde::Serialize;

use crate::diagnosis::Judgement;
use crate::exam::checks::Check;
use crate::exam::examine::{Answer, Convention};
use crate::exam::recipe::Part;
use crate::exam::set::VariantSet;
use crate::result::{CheckResult, Finding, FindingKind};
use crate::session::evidence::transcript_finding;
use crate::session::observation::{NoAnswer, Observation, Seen};
use crate::session::{Session, layout};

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
    pub(super) fn new(
        session: &Session,
        checks: &[Check],
        judgement: Judgement,
        is_strict: bool,
    ) -> Self {
        let mut checks = results(session, checks, &judgement, is_strict);
        let mut findings: Vec<Finding> =
            judgement.evidence.into_iter().map(|it| it.finding).collect();
        let mut notes = Vec::new();
        let has_transcript = session.exam.convention == Convention::FilesAndTranscript;
        let fault = has_transcript.then(|| transcript_fault(session)).flatten();
        if is_strict && has_transcript {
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
                "its transcript is not the statement's; only its verdicts are judged",
            ));
        }
        if session.is_one_at_a_time() {
            notes.push(Diagnostic::note(
                "its runs disturbed each other, by the load or by a file that they share, so they were made one at a time",
            ));
        }
        Self { notes, ..Self::of(session, checks, findings, is_strict) }
    }

    fn of(
        session: &Session,
        checks: Vec<CheckResult>,
        mut findings: Vec<Finding>,
        is_strict: bool,
    ) -> Self {
        findings.sort_by_key(|finding| finding.kind);
        let status = match findings.first() {
            None => Status::Right,
            Some(first) if first.kind == FindingKind::Choice && !is_strict => Status::Differs,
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
            reading: Vec::new(),
            build: None,
            notes: Vec::new(),
        }
    }
}

/// Unless the test is strict, what the statement leaves open costs nothing.
fn results(
    session: &Session,
    checks: &[Check],
    judgement: &Judgement,
    is_strict: bool,
) -> Vec<CheckResult> {
    let choices = session.exam.choices(judgement.variants);
    let exam = session.exam;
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
    all.iter().filter(is_right).find_map(|seen| {
        // A copy, so that the lines of every run are not kept.
        let seen = Observation::clone(seen);
        [Part::Steps, Part::Drawings]
            .into_iter()
            .find_map(|part| transcript_finding(session, &seen, part))
    })
}
