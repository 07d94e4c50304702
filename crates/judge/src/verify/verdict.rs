//! What `verify` concludes. It serialises as the JSON of `verify`.

use clearway_core::base::percent::Percent;
use clearway_core::base::source::Diagnostic;
use clearway_course::marks::CheckResult;
use serde::Serialize;

use super::exam::Case;
use super::finding::{Finding, FindingKind, finding};
use super::judgement::Judgement;
use super::observation::{Seen, TranscriptFault};
use super::session::Session;
use super::set::VariantSet;
use super::{layout, score};
use crate::examine::{Check, Convention};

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
    pub(super) fn new(session: &Session, checks: &[Check<Case>], judgement: Judgement) -> Self {
        let passed = score::passed(session, checks, &judgement);
        let mut checks: Vec<_> = checks
            .iter()
            .zip(passed)
            .map(|(it, passed)| CheckResult::new(it.name, passed))
            .collect();
        let mut findings: Vec<Finding> =
            judgement.evidence.into_iter().map(|it| it.finding).collect();
        let mut notes = Vec::new();
        let fault = transcript_fault(session);
        if session.plan.is_strict && session.exam.convention == Convention::FilesAndTranscript {
            checks.push(CheckResult::new("transcript", fault.is_none()));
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
    pub(super) fn of_a_constant(session: &Session, checks: &[Check<Case>], seen: &Seen) -> Self {
        let summary = "it prints the same whatever the case".to_owned();
        let finding =
            finding(session, (FindingKind::Fault, None), summary, seen, VariantSet::EMPTY);
        let got = seen.printout.lines().next_back().unwrap_or_default().to_owned();
        let checks = checks.iter().map(|check| CheckResult::new(check.name, false)).collect();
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
        let passed = checks.iter().filter(|check| check.passed).count();
        Self {
            exercise: session.exam.name,
            status,
            runs: session.runs(),
            percent: Percent::of(passed as u128, checks.len() as u128),
            checks,
            findings,
            layout: session.tweaks.iter().map(|&tweak| layout::describe(tweak)).collect(),
            reading: session
                .answer_reader
                .as_ref()
                .map(|it| it.reading.account.clone())
                .unwrap_or_default(),
            notes: Vec::new(),
        }
    }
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
