//! What `verify` concludes. It serialises as the JSON of `verify`.

use serde::Serialize;

use super::findings::Judgement;
use super::layout;
use super::session::{Observation, Session, TranscriptFault, kinds_of};
use crate::base::source::Diagnostic;
use crate::engine::examine::{CaseFiles, Check};
use crate::engine::front_end::Verifiable;
use crate::engine::mark::Fraction;
use crate::verbs::grade::Percent;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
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

#[derive(Serialize)]
pub(super) struct Finding {
    pub(super) kind: FindingKind,
    pub(super) rule: Option<&'static str>,
    pub(super) summary: String,
    pub(super) field: String,
    pub(super) script: String,
    pub(super) expected: String,
    pub(super) got: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum FindingKind {
    Fault,
    Crash,
    Timeout,
    Choice,
}

impl Status {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Differs => "differs",
            Self::Wrong => "wrong",
        }
    }
}

impl FindingKind {
    /// What an observation is, if it is not right.
    pub(super) fn of<E: Verifiable>(seen: &Observation<E>) -> Self {
        match &seen.got {
            Ok(_) => Self::Fault,
            Err(silence) if silence.is_timeout => Self::Timeout,
            Err(_) => Self::Crash,
        }
    }
}

impl Finding {
    /// The expected answer is the one under the program's own `choices`.
    pub(super) fn new<E: Verifiable>(
        kind: FindingKind,
        rule: Option<&'static str>,
        summary: String,
        seen: &Observation<E>,
        choices: &[usize],
    ) -> Self {
        let CaseFiles { field, script } = E::files(&seen.case);
        let expected = seen.expected(choices);
        let (expected, got) = match &seen.got {
            Ok(got) => (E::contrast(&expected, got), E::contrast(got, &expected)),
            Err(silence) => (expected.to_string(), silence.ending.clone()),
        };
        Self { kind, rule, summary, field, script, expected, got }
    }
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
            checks.iter_mut().for_each(|check| check.passed = true);
        }
        let passed = checks.iter().filter(|check| check.passed).count();
        Self {
            exercise: E::NAME,
            status,
            runs: session.runs(),
            percent: Percent::of(Fraction { part: passed as u128, whole: checks.len() as u128 }),
            checks,
            findings,
            layout: session.tweaks.iter().map(|&tweak| layout::describe(tweak)).collect(),
            notes,
        }
    }
}
