//! What a student is told about the checks that fail.

use std::collections::HashSet;

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::quoted;
use clearway_runner::program::{CaseFiles, End, Typing};
use serde::{Deserialize, Serialize};

use super::marker::Marker;
use crate::diagnosis;
use crate::exam::checks::Check;
use crate::exam::examine::{Convention, Tweak};
use crate::exam::recipe::Part;
use crate::exam::set::VariantSet;
use crate::result::{CheckResult, Finding, FindingKind};
use crate::session::Session;
use crate::session::evidence::{Evidence, finding};
use crate::session::observation::{NoAnswer, Seen};

/// A finding, and the checks that fail by it. It is left out if none of them has a weight.
#[derive(Serialize, Deserialize)]
pub struct Shown {
    pub finding: Finding,
    pub checks: Vec<String>,
}

pub(super) fn of(
    marker: &Marker,
    checks: &[Check],
    results: &[CheckResult],
    has_classic_rules: bool,
) -> Result<Vec<Shown>, Diagnostic> {
    let session = &marker.session;
    let mut all = session.observations();
    all.sort_by_cached_key(|seen| session.is_unseen(&seen.case));
    let mut shown = Vec::new();
    if let Some(seen) = all.iter().find(|seen| marker.is_a_breach(seen) && seen.got.is_ok()) {
        let summary = "it does not print its result as asked, which costs a tenth of the mark";
        let breach = seen.lines().breach(&session.exam.answers, &seen.case.right_text().result);
        let finding = fault(session, "format", summary, seen).with_results(breach.shown());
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
            let mut judgement = diagnosis::diagnose(session)?;
            judgement.confirm(session)?;
            for found in &mut judgement.evidence {
                found.finding = with_own_lines(session, found.finding.clone(), &found.example);
            }
            (judgement.evidence, judgement.variants)
        }
    };
    evidence.extend(other_lines(marker, checks, variants));
    evidence.sort_by_key(|found| found.finding.kind);
    shown.extend(evidence.into_iter().map(|found| with_its_checks(marker, checks, found)));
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

/// Shows the wrong lines as the program printed them.
fn with_own_lines(session: &Session, finding: Finding, seen: &Seen) -> Finding {
    let (answers, right) = (&session.exam.answers, seen.case.right_text().result);
    let lines = match seen.got {
        Ok(_) => seen.lines().wrong_lines(answers, &right),
        Err(NoAnswer::Breach) => Some(seen.lines().breach(answers, &right).shown()),
        Err(_) => None,
    };
    lines.into_iter().fold(finding, Finding::with_results)
}

fn with_its_checks(marker: &Marker, checks: &[Check], found: Evidence) -> Shown {
    let files: HashSet<CaseFiles> = found.cases.iter().map(|seen| seen.case.files()).collect();
    let fails_by_it = |check: &&Check| {
        check
            .cases
            .iter()
            .any(|case| files.contains(&case.files()) && !marker.passes(check.part, case))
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
    Ok(Some(with_own_lines(session, fault(session, rule, summary, wrong), wrong)))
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
fn other_lines(marker: &Marker, checks: &[Check], variants: VariantSet) -> Option<Evidence> {
    let session = &marker.session;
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
            && [variants, VariantSet::EMPTY].iter().all(|&set| !marker.does_as(seen, *part, set))
    };
    let failing: Vec<(Part, Seen)> = runs.filter(is_news).collect();
    let (part, seen) = failing
        .iter()
        .min_by_key(|(_, seen)| (session.is_unseen(&seen.case), seen.case.files().size()))?;
    let text = seen.case.right_text();
    let finding = if *part == Part::Transcript {
        let (heading, mismatch) =
            seen.lines().transcript_mismatch(&session.exam.answers, &text.transcript)?;
        let fault =
            |summary| fault(session, "transcript", summary, seen).with_results(mismatch.shown());
        match seen.lines().has_a_step() {
            true => fault("its transcript differs").with_detail(&format!("first at `{heading}`")),
            false => fault("it prints no transcript"),
        }
    } else {
        let summary = "it goes wrong on a script of several sequences";
        let mismatch = seen.lines().sequence_mismatch(&text.result)?;
        fault(session, "several-sequences", summary, seen).with_results(mismatch.shown())
    };
    Some(Evidence {
        finding,
        example: seen.clone(),
        cases: failing.iter().map(|(_, seen)| seen.clone()).collect(),
    })
}
