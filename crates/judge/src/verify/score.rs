//! Which checks a program passes.
//!
//! As a teacher gives marks for following through, each check is judged under the faults that were
//! found. A fault costs the one check that shows it best. Wrong answers that follow no rule cost more,
//! by how far they reach.

use std::collections::HashSet;

use super::exam::Case;
use super::finding::{Evidence, FindingKind};
use super::judgement::Judgement;
use super::session::Session;
use crate::examine::{CaseFiles, Check};

/// A slip may spoil up to this share of the answers, and then costs this share of the checks.
const REACH_OF_A_SLIP: f64 = 0.5;
const COST_OF_A_SLIP: f64 = 0.2;
/// With this share wrong, a program does no better than one that guesses, and loses every check.
const REACH_OF_A_GUESS: f64 = 0.75;

fn share(check: &Check<Case>, weight: impl Fn(&Case) -> f64) -> f64 {
    check.cases.iter().map(weight).sum::<f64>() / check.cases.len().max(1) as f64
}

/// The passing check with the highest share. Of equals it is the later, whose aim is the narrower.
fn worst(shares: &[f64], passed: &[bool]) -> Option<usize> {
    let open = (0..shares.len()).filter(|&check| passed[check] && shares[check] > 0.0);
    open.max_by(|&one, &other| shares[one].total_cmp(&shares[other]))
}

pub(super) fn passed(
    session: &Session,
    checks: &[Check<Case>],
    judgement: &Judgement,
) -> Vec<bool> {
    let counts =
        |found: &&Evidence| found.finding.kind != FindingKind::Choice || session.plan.is_strict;
    let files_of = |found: &Evidence| {
        found.cases.iter().map(|seen| seen.case.files()).collect::<HashSet<CaseFiles>>()
    };
    let mut passed = vec![true; checks.len()];
    let mut unnamed = HashSet::new();
    for found in judgement.evidence.iter().filter(counts) {
        let files = files_of(found);
        let shares: Vec<f64> = checks
            .iter()
            .map(|check| share(check, |case| f64::from(files.contains(&case.files()))))
            .collect();
        // A fault that only a later case shows is one that random cases could.
        let last = (!passed.contains(&false)).then_some(checks.len() - 1);
        if let Some(check) = worst(&shares, &passed).or(last) {
            passed[check] = false;
        }
        if found.finding.rule.is_none() {
            unnamed.extend(files);
        }
    }

    let wrongness = |case: &Case| match session.seen(case) {
        // It was passed over as likely to hang, so it has not been shown to work.
        None => 1.0,
        Some(_) if !unnamed.contains(&case.files()) => 0.0,
        Some(seen) => seen.got.map_or(1.0, |got| {
            (session.exam.answers.share_wrong)(&got, &seen.expected(judgement.variants))
        }),
    };
    let shares: Vec<f64> = checks.iter().map(|check| share(check, wrongness)).collect();
    let reach = shares.iter().sum::<f64>() / shares.len() as f64;
    let cost = match reach - REACH_OF_A_SLIP {
        beyond if beyond > 0.0 => {
            COST_OF_A_SLIP + (1.0 - COST_OF_A_SLIP) * beyond / (REACH_OF_A_GUESS - REACH_OF_A_SLIP)
        }
        _ => COST_OF_A_SLIP * reach / REACH_OF_A_SLIP,
    };
    let already =
        judgement.evidence.iter().filter(counts).filter(|it| it.finding.rule.is_none()).count();
    for _ in already..(cost * checks.len() as f64) as usize {
        if let Some(check) = worst(&shares, &passed) {
            passed[check] = false;
        }
    }
    passed
}
