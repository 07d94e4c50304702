//! What `verify` concludes. It serialises as the JSON of `verify`.

use serde::Serialize;

use super::finding::{Finding, FindingKind};
use super::judgement::Judgement;
use super::layout;
use super::session::{Session, TranscriptFault, kinds_of};
use crate::base::percent::Percent;
use crate::base::source::Diagnostic;
use crate::engine::examine::Check;
use crate::engine::front_end::Verifiable;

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
    pub(super) fn new<E: Verifiable>(
        session: &Session<E>,
        checks: &[Check<E::Case>],
        judgement: Judgement,
    ) -> Self {
        let Judgement { mut findings, mut choices, mut excused, mut notes } = judgement;
        let is_strict = session.plan.is_strict;
        if is_strict {
            (choices, excused) = (Vec::new(), 0);
        }
        // A case that was passed over, as likely to hang, has not been shown to work.
        let passes = |case: &E::Case| {
            kinds_of::<E>(case) & excused != 0
                || session.seen(case).is_some_and(|it| it.unexplained(&choices).is_empty())
        };
        let result = |check: &Check<E::Case>| CheckResult {
            name: check.name.to_owned(),
            passed: check.cases.iter().all(passes),
            percent: None,
        };
        let mut checks: Vec<CheckResult> = checks.iter().map(result).collect();

        let all = session.observations();
        let with_right_verdicts = all.iter().filter(|seen| seen.unexplained(&[]).is_empty());
        let transcript_fault = with_right_verdicts
            .filter_map(|seen| Some((seen, seen.transcript_fault.clone()?)))
            .next();
        match transcript_fault {
            Some((seen, TranscriptFault { line, expected, got })) if is_strict => {
                let summary = format!("its transcript differs, first in line {line}");
                findings.push(Finding {
                    expected,
                    got,
                    ..Finding::new(FindingKind::Fault, Some("transcript"), summary, seen, &[])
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
            exercise: E::NAME,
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
