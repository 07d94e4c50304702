//! What `verify` concludes. It serialises as the JSON of `verify`.

use serde::Serialize;

use super::exam::Case;
use super::finding::{Finding, FindingKind};
use super::judgement::Judgement;
use super::layout;
use super::observation::TranscriptFault;
use super::session::Session;
use super::set::{KindSet, VariantSet};
use crate::base::percent::Percent;
use crate::base::source::Diagnostic;
use crate::engine::examine::Check;

#[derive(Serialize)]
pub(crate) struct Verification {
    pub(super) exercise: &'static str,
    pub(crate) status: Status,
    pub(super) runs: usize,
    pub(crate) percent: Percent,
    pub(super) checks: Vec<CheckResult>,
    pub(super) findings: Vec<Finding>,
    /// What the program was found to need.
    pub(super) layout: Vec<&'static str>,
    #[serde(skip)]
    pub(crate) notes: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Status {
    Right,
    /// Only on open choices.
    Differs,
    Wrong,
}

#[derive(Serialize)]
pub(super) struct CheckResult {
    pub(super) name: String,
    pub(super) passed: bool,
    /// A solver's mark on this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) percent: Option<Percent>,
}

impl Verification {
    pub(super) fn new(session: &Session, checks: &[Check<Case>], judgement: Judgement) -> Self {
        let Judgement { mut findings, mut choices, mut excused, mut notes } = judgement;
        let (exam, is_strict) = (session.exam, session.plan.is_strict);
        if is_strict {
            (choices, excused) = (VariantSet::EMPTY, KindSet::EMPTY);
        }
        // A case that was passed over, as likely to hang, has not been shown to work.
        let passes = |case: &Case| {
            case.kinds().overlaps(excused)
                || session.seen(case).is_some_and(|it| it.unexplained(exam, choices).is_empty())
        };
        let result = |check: &Check<Case>| CheckResult {
            name: check.name.to_owned(),
            passed: check.cases.iter().all(passes),
            percent: None,
        };
        let mut checks: Vec<CheckResult> = checks.iter().map(result).collect();

        let all = session.observations();
        let with_right_verdicts =
            all.iter().filter(|seen| seen.unexplained(exam, VariantSet::EMPTY).is_empty());
        let transcript_fault = with_right_verdicts
            .filter_map(|seen| Some((seen, seen.transcript_fault.clone()?)))
            .next();
        match transcript_fault {
            Some((seen, TranscriptFault { line, expected, got })) if is_strict => {
                let summary = format!("its transcript differs, first in line {line}");
                findings.push(Finding {
                    expected,
                    got,
                    ..Finding::new(
                        exam,
                        FindingKind::Fault,
                        Some("transcript"),
                        summary,
                        seen,
                        VariantSet::EMPTY,
                    )
                });
                checks.push(CheckResult {
                    name: "transcript".to_owned(),
                    passed: false,
                    percent: None,
                });
            }
            Some(_) => notes.push(Diagnostic::note(
                "its transcript is not the statement's to the letter; only its verdicts are judged",
            )),
            None => {}
        }

        findings.sort_by_key(|finding| finding.kind);
        let status = match findings.first() {
            None => Status::Right,
            Some(first) if first.kind == FindingKind::Choice && !is_strict => Status::Differs,
            Some(_) => Status::Wrong,
        };
        if status != Status::Wrong {
            // All that it answered is accounted for, so no check is held against it.
            for check in checks.iter_mut() {
                check.passed = true;
            }
        }
        let passed = checks.iter().filter(|check| check.passed).count();
        Self {
            exercise: exam.name,
            status,
            runs: session.runs(),
            percent: Percent::of(passed as u128, checks.len() as u128),
            checks,
            findings,
            layout: session.tweaks.iter().map(|&tweak| layout::describe(tweak)).collect(),
            notes,
        }
    }
}
