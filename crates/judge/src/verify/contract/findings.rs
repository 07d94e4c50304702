//! What a student is told about the checks that fail.

use std::collections::HashSet;

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::quoted;
use serde::{Deserialize, Serialize};

use super::marking::{does_as, passes};
use crate::check::Part;
use crate::examine::{CaseFiles, Convention, Tweak};
use crate::result::CheckResult;
use crate::verify::checks::Check;
use crate::verify::finding::{Evidence, Finding, FindingKind, finding};
use crate::verify::observation::{NoAnswer, Seen};
use crate::verify::session::Session;
use crate::verify::set::VariantSet;
use crate::verify::{End, Typing, confirm, judgement};

/// A finding, and the checks that fail by it. It is left out if none of them has a weight.
#[derive(Serialize, Deserialize)]
pub struct Shown {
    pub finding: Finding,
    pub checks: Vec<String>,
}

pub(super) fn of(
    session: &Session,
    checks: &[Check],
    results: &[CheckResult],
    has_classic_rules: bool,
) -> Result<Vec<Shown>, Diagnostic> {
    let mut all = session.observations();
    all.sort_by_cached_key(|seen| session.is_unseen(&seen.case));
    let mut shown = Vec::new();
    if let Some(seen) = all.iter().find(|seen| seen.breach.is_some() && seen.got.is_ok()) {
        let summary = "it does not print its result as asked, which costs a tenth of the mark";
        let results = seen.breach.as_ref().map(|breach| breach.shown()).unwrap_or_default();
        let finding = fault(session, "format", summary, seen).with_results(results);
        shown.push(Shown {
            finding,
            checks: checks.iter().map(|check| check.name.clone()).collect(),
        });
    }
    if results.iter().all(|check| check.passed) {
        return Ok(shown);
    }
    let (mut evidence, variants) = match one_cause(session, &all, has_classic_rules)? {
        Some(finding) => {
            shown.push(Shown { finding, checks: Vec::new() });
            return Ok(shown);
        }
        None => {
            let mut judgement = judgement::judge(session)?;
            confirm(session, &mut judgement, false)?;
            (judgement.evidence, judgement.variants)
        }
    };
    evidence.extend(other_lines(session, checks, variants));
    evidence.sort_by_key(|found| found.finding.kind);
    shown.extend(evidence.into_iter().map(|found| with_its_checks(session, checks, found)));
    for (check, _) in
        checks.iter().zip(results).filter(|(it, result)| it.own_unseen > 0 && !result.passed)
    {
        if !shown.iter().any(|it| {
            it.checks.contains(&check.name) && it.finding.rule.as_deref() != Some("format")
        }) {
            let summary = format!("it fails an unseen case of the check {}", quoted(&check.name));
            let finding = Finding::without_a_case(FindingKind::Fault, None, summary);
            shown.push(Shown { finding, checks: vec![check.name.clone()] });
        }
    }
    Ok(shown)
}

fn fault(session: &Session, rule: &'static str, summary: &str, seen: &Seen) -> Finding {
    finding(session, (FindingKind::Fault, Some(rule)), summary.to_owned(), seen, VariantSet::EMPTY)
}

fn with_its_checks(session: &Session, checks: &[Check], found: Evidence) -> Shown {
    let files: HashSet<CaseFiles> = found.cases.iter().map(|seen| seen.case.files()).collect();
    let fails_by_it = |check: &&Check| {
        check
            .cases
            .iter()
            .any(|case| files.contains(&case.files()) && !passes(session, check.part, case))
    };
    let checks = checks.iter().filter(fails_by_it).map(|check| check.name.clone()).collect();
    Shown { finding: found.finding, checks }
}

/// What accounts for the whole program, so that no rule need be looked for.
fn one_cause(
    session: &Session,
    all: &[Seen],
    has_classic_rules: bool,
) -> Result<Option<Finding>, Diagnostic> {
    let Some(wrong) = all.iter().find(|seen| seen.got != Ok(seen.right)) else { return Ok(None) };
    let is_classic = |seen: &Seen| seen.got == Ok(seen.case.classic_answer());
    let (rule, summary) = if has_classic_rules && all.iter().all(is_classic) {
        ("classic-rules", "it follows the classic rules, and this assignment has rules of its own")
    } else if wrong.got.is_ok() && all.iter().all(|seen| seen.got == wrong.got) {
        ("constant", "it gives the same result whatever the case")
    } else if all.iter().all(|seen| seen.got.is_err()) && waits_for_a_path(session, wrong)? {
        (
            "waits-for-input",
            "it waits for a file's name or text to be typed, which never comes: take the paths from its arguments",
        )
    } else {
        return Ok(None);
    };
    Ok(Some(fault(session, rule, summary, wrong)))
}

fn waits_for_a_path(session: &Session, seen: &Seen) -> Result<bool, Diagnostic> {
    let tweaks = [Tweak::PathTyped];
    Ok(match session.exam.convention {
        // It must read its input in any case, so only an answer shows what it was waiting for.
        Convention::TypedScript => session.try_with(&seen.case, &tweaks, false)?.0.got.is_ok(),
        _ => session.run(&seen.case, &tweaks, Typing::FirstByte, 1)?.end == End::StoppedEarly,
    })
}

/// The smallest case whose transcript or later sequences are wrong, by no fault that has been found.
fn other_lines(session: &Session, checks: &[Check], variants: VariantSet) -> Option<Evidence> {
    let checks = checks.iter().filter(|check| !check.is_of_the_answer());
    let runs = checks.flat_map(|check| {
        check.cases.iter().filter_map(|case| Some((check.part, session.seen(case)?)))
    });
    let works_otherwise = session.observations().iter().any(|seen| seen.got.is_ok());
    let is_news = |(part, seen): &(Part, Seen)| {
        let is_reported = match part {
            Part::Sequences => !works_otherwise,
            _ => {
                seen.got != Err(NoAnswer::Breach)
                    && !seen.unexplained(session.exam, variants).is_empty()
            }
        };
        !is_reported
            && [variants, VariantSet::EMPTY].iter().all(|&set| !does_as(session, seen, *part, set))
    };
    let failing: Vec<(Part, Seen)> = runs.filter(is_news).collect();
    let (part, seen) = failing
        .iter()
        .min_by_key(|(_, seen)| (session.is_unseen(&seen.case), seen.case.files().size()))?;
    let text = seen.case.right_text();
    let finding = if *part == Part::Transcript {
        let (heading, mismatch) =
            seen.lines.transcript_mismatch(&session.exam.answers, &text.transcript)?;
        let fault =
            |summary| fault(session, "transcript", summary, seen).with_results(mismatch.shown());
        match seen.lines.has_a_step() {
            true => fault("its transcript differs").with_detail(&format!("first at `{heading}`")),
            false => fault("it prints no transcript"),
        }
    } else {
        let summary = "it goes wrong on a script of several sequences";
        let mismatch = seen.lines.sequence_mismatch(&text.result)?;
        fault(session, "several-sequences", summary, seen).with_results(mismatch.shown())
    };
    Some(Evidence {
        finding,
        example: seen.clone(),
        cases: failing.iter().map(|(_, seen)| seen.clone()).collect(),
    })
}
