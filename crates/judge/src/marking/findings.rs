//! What a student is told about the checks that fail.

use std::collections::HashSet;

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::quoted;
use clearway_runner::program::{CaseFiles, End, Typing};
use serde::{Deserialize, Serialize};

use super::marker::Marker;
use crate::diagnosis;
use crate::exam::case::Case;
use crate::exam::checks::Check;
use crate::exam::examine::{Convention, Tweak};
use crate::exam::recipe::Part;
use crate::exam::set::VariantSet;
use crate::result::{CheckResult, Finding, FindingKind};
use crate::session::Session;
use crate::session::evidence::{Evidence, failure, finding, transcript_finding};
use crate::session::observation::{NoAnswer, Seen};

/// A finding, and the checks that fail by it. It is left out if none of them has a weight.
#[derive(Serialize, Deserialize)]
pub struct Shown {
    pub finding: Finding,
    pub checks: Vec<String>,
    pub scope: Scope,
}

/// How much a finding may take to mend.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    Format,
    /// One error or one named rule, which may well be one line.
    OneCause,
    /// It may be work that is not done.
    Unknown,
}

/// `results` are those with a slip of format forgiven, and `as_asked` those without.
pub(super) fn of(
    marker: &Marker,
    checks: &[Check],
    as_asked: &[CheckResult],
    results: &[CheckResult],
    has_classic_rules: bool,
) -> Result<Vec<Shown>, Diagnostic> {
    let session = &marker.session;
    let mut all = session.observations();
    all.sort_by_cached_key(|seen| session.is_unseen(&seen.case));
    let is_forgiven = |&index: &usize| results[index].passed && !as_asked[index].passed;
    let forgiven: Vec<&Check> =
        (0..checks.len()).filter(is_forgiven).map(|it| &checks[it]).collect();
    let mut shown = Vec::from_iter(slip_of_format(marker, &all, &forgiven));
    if results.iter().all(|check| check.passed) {
        return Ok(shown);
    }
    if let Some((finding, scope)) = of_the_whole(session, &all, has_classic_rules)? {
        shown.push(Shown {
            finding,
            checks: checks.iter().map(|it| it.name.clone()).collect(),
            scope,
        });
        return Ok(shown);
    }

    let mut judgement = diagnosis::diagnose(session)?;
    judgement.confirm(session)?;
    let passes_any = results.iter().any(|check| check.passed);
    let mut evidence: Vec<(Evidence, Scope)> = Vec::new();
    // A rule that only undoes another has no case on which the program is wrong.
    for mut found in
        judgement.evidence.into_iter().filter(|it| it.example.got != Ok(it.example.right))
    {
        let is_one_cause = match found.example.got {
            Ok(_) => found.finding.rule.is_some(),
            // A program that passes nothing may not have been begun.
            Err(NoAnswer::Breach) => passes_any,
            Err(_) => true,
        };
        found.finding = with_own_lines(session, found.finding, &found.example);
        evidence.push((found, if is_one_cause { Scope::OneCause } else { Scope::Unknown }));
    }
    for part in [Part::Steps, Part::Drawings, Part::Sequences] {
        let found = other_lines(marker, checks, part, judgement.variants);
        let Some(found) = found else { continue };
        match evidence.iter_mut().find(|(earlier, _)| earlier.finding.cause == found.finding.cause)
        {
            Some((earlier, _)) => earlier.cases.extend(found.cases),
            None => evidence.push((found, Scope::Unknown)),
        }
    }
    evidence.sort_by_key(|(found, _)| found.finding.kind);
    shown.extend(
        evidence.into_iter().map(|(found, scope)| with_its_checks(marker, checks, found, scope)),
    );

    for (check, _) in
        checks.iter().zip(results).filter(|(it, result)| it.own_unseen > 0 && !result.passed)
    {
        if !shown.iter().any(|it| it.checks.contains(&check.name)) {
            let summary = format!("it fails an unseen case of the check {}", quoted(&check.name));
            let finding = Finding::without_a_case(FindingKind::Fault, None, summary);
            shown.push(Shown { finding, checks: vec![check.name.clone()], scope: Scope::Unknown });
        }
    }
    Ok(shown)
}

fn fault(session: &Session, rule: &'static str, summary: &str, seen: &Seen) -> Finding {
    finding(session, (FindingKind::Fault, Some(rule)), summary.to_owned(), seen, VariantSet::EMPTY)
}

/// The finding on the checks that pass only if the format is `forgiven`.
fn slip_of_format(marker: &Marker, all: &[Seen], forgiven: &[&Check]) -> Option<Shown> {
    let session = &marker.session;
    let cases = forgiven.iter().flat_map(|check| &check.cases);
    let of_sequences = cases.filter_map(|case| session.seen(case));
    let breaches = all.iter().filter(|seen| marker.is_a_breach(seen) && seen.got.is_ok()).cloned();
    let (seen, mismatch) = breaches.chain(of_sequences).find_map(|seen| {
        let right = seen.case.right_text().result;
        let mismatch = match marker.is_a_breach(&seen) {
            true => seen.lines().breach(&session.exam.answers, &right),
            false => {
                seen.lines().sequence_mismatch(&right).filter(|_| seen.has_several_sequences)?
            }
        };
        Some((seen, mismatch))
    })?;
    let finding = fault(session, "format", "it does not print its result as asked", &seen);
    let finding = match forgiven.first().filter(|_| session.is_unseen(&seen.case)) {
        Some(check) => {
            finding.with_detail(&format!("on an unseen case of the check {}", quoted(&check.name)))
        }
        None => finding,
    };
    let checks = forgiven.iter().map(|check| check.name.clone()).collect();
    Some(Shown { finding: finding.with_results(mismatch.shown()), checks, scope: Scope::Format })
}

/// Shows the wrong lines as the program printed them.
fn with_own_lines(session: &Session, finding: Finding, seen: &Seen) -> Finding {
    let (answers, right) = (&session.exam.answers, seen.case.right_text().result);
    let lines = match seen.got {
        Ok(_) => seen.lines().wrong_lines(answers, &right),
        Err(NoAnswer::Breach) => Some(seen.lines().breach(answers, &right).shown()),
        Err(_) => Some((right.trim_end().to_owned(), finding.got.clone())),
    };
    lines.into_iter().fold(finding, Finding::with_results)
}

fn with_its_checks(marker: &Marker, checks: &[Check], found: Evidence, scope: Scope) -> Shown {
    let files: HashSet<CaseFiles> = found.cases.iter().map(|seen| seen.case.files()).collect();
    let shows_it = |case: &Case| match marker.session.seen(case) {
        Some(seen) => {
            files.contains(&case.files()) || (seen.got.is_err() && seen.fails_like(&found.example))
        }
        // It was not tried, after runs that met a limit.
        None => found.example.is_runaway(),
    };
    let fails_by_it = |check: &&Check| {
        check.cases.iter().any(|case| shows_it(case) && !marker.passes(check.part, case))
    };
    let checks = checks.iter().filter(fails_by_it).map(|check| check.name.clone()).collect();
    Shown { finding: found.finding, checks, scope }
}

/// What accounts for the whole program, so that no rule need be looked for.
fn of_the_whole(
    session: &Session,
    all: &[Seen],
    has_classic_rules: bool,
) -> Result<Option<(Finding, Scope)>, Diagnostic> {
    let Some(wrong) = all.iter().find(|seen| seen.got != Ok(seen.right)) else { return Ok(None) };
    let is_classic = |seen: &Seen| seen.got == Ok(seen.case.classic_answer());
    let (rule, summary, scope) = if has_classic_rules && all.iter().all(is_classic) {
        (
            "classic-rules",
            "it follows the classic rules, and this assignment has rules of its own",
            Scope::Unknown,
        )
    } else if wrong.got.is_ok() && all.iter().all(|seen| seen.got == wrong.got) {
        ("constant", "it gives the same result whatever the case", Scope::Unknown)
    } else if all.iter().all(|seen| seen.got.is_err()) && waits_for_a_path(session, wrong)? {
        let summary = "it waits for a file's name or text to be typed, which never comes: take the paths from its arguments";
        ("waits-for-input", summary, Scope::OneCause)
    } else if wrong.got.is_ok() && is_right_without_line_ends(session, all)? {
        let summary =
            "it takes the line end at the end of a file for one more line, which is empty";
        ("last-line-end", summary, Scope::OneCause)
    } else {
        return Ok(None);
    };
    Ok(Some((with_own_lines(session, fault(session, rule, summary, wrong), wrong), scope)))
}

fn waits_for_a_path(session: &Session, seen: &Seen) -> Result<bool, Diagnostic> {
    // One that never ends may be waiting for a last key, with its answer still in its buffer.
    if seen.is_runaway() {
        return Ok(false);
    }
    let tweaks = [Tweak::PathTyped];
    Ok(match session.exam.convention {
        // It must read its input in any case, so only an answer shows what it was waiting for.
        Convention::TypedScript => session.try_with(&seen.case, &tweaks, false)?.0.got.is_ok(),
        _ => session.run(&seen.case, &tweaks, Typing::FirstByte, 1)?.end == End::StoppedEarly,
    })
}

/// Whether each wrong answer is right once the files lack their last line ends.
fn is_right_without_line_ends(session: &Session, all: &[Seen]) -> Result<bool, Diagnostic> {
    for seen in all.iter().filter(|seen| seen.got != Ok(seen.right)) {
        if session.try_with(&seen.case, &[Tweak::NoFinalLineEnd], false)?.0.got != Ok(seen.right) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The smallest case on which a part beside the answer is wrong, by no fault that has been found.
fn other_lines(
    marker: &Marker,
    checks: &[Check],
    part: Part,
    variants: VariantSet,
) -> Option<Evidence> {
    let session = &marker.session;
    let cases = checks.iter().filter(|check| check.part == part).flat_map(|check| &check.cases);
    // A stage may have no case of one sequence.
    let others = session.observations();
    let works_otherwise = others.is_empty() || others.iter().any(|seen| seen.got.is_ok());
    let is_news = |seen: &Seen| {
        let is_reported = match part {
            Part::Sequences => !works_otherwise,
            _ => {
                seen.got != Err(NoAnswer::Breach)
                    && !seen.unexplained(session.exam, variants).is_empty()
            }
        };
        !is_reported
            && [variants, VariantSet::EMPTY].iter().all(|&set| !marker.does_as(seen, part, set))
    };
    let failing: Vec<Seen> = cases.filter_map(|case| session.seen(case)).filter(is_news).collect();
    let seen = failing
        .iter()
        .min_by_key(|seen| (session.is_unseen(&seen.case), seen.case.files().size()))?;
    let finding = if part.is_of_the_transcript() {
        transcript_finding(session, seen, part)?
    } else if seen.ending.has_crashed || seen.is_runaway() {
        failure(session, seen, &failing, "")
    } else {
        let mismatch = seen.lines().sequence_mismatch(&seen.case.right_text().result)?;
        let summary = "it goes wrong on a script of several sequences";
        fault(session, "several-sequences", summary, seen).with_results(mismatch.shown())
    };
    Some(Evidence { finding, example: seen.clone(), cases: failing })
}
