//! The findings that have a name. A name is given only if its rule also holds on cases that it was
//! not chosen by.

use std::sync::Arc;

use clearway_core::base::parallel;
use clearway_core::base::random::Random;
use clearway_core::base::source::Diagnostic;

use super::judge::Judge;
use crate::verify::exam::Case;
use crate::verify::finding::{Evidence, FindingKind, finding};
use crate::verify::observation::{Observation, Seen};
use crate::verify::set::VariantSet;

/// The fresh cases that each name is tested on, and the random ones among which they are looked for.
const FRESH_CASES: usize = 6;
const CASES_SEARCHED: usize = 1000;
/// The most cases beside a named fault's own that are run to see if the name is mistaken.
const MOST_CONTROLS: usize = 3;

/// Runs new cases on which each named fault changes the answer. Gives those that one speaks against.
pub(super) fn test_on_fresh_cases(judge: &Judge) -> Result<VariantSet, Diagnostic> {
    let Judge { exam, session, diagnosis, .. } = judge;
    let set = diagnosis.variants;
    let faults = diagnosis.variants.minus(judge.choices());
    let mut random = Random::new(!session.plan.seed);
    let pool = (0..if faults.is_empty() { 0 } else { CASES_SEARCHED })
        .map(|_| (exam.random_case)(&mut random));
    let pool: Vec<Case> = pool.collect();
    let mut doubted = VariantSet::EMPTY;
    for index in faults.iter() {
        let changed =
            |case: &Case| exam.differences(&case.predict(set), &case.predict(set.without(index)));
        let telling = pool
            .iter()
            .filter(|case| !changed(case).is_empty() && !case.kinds().overlaps(judge.barred()));
        let cases: Vec<&Case> =
            telling.take(FRESH_CASES).filter(|case| session.seen(case).is_none()).collect();
        let room = judge.last_run.saturating_sub(session.runs()).min(cases.len());
        let is_missed = |seen: &Seen| {
            seen.got.is_ok()
                && judge.unexplained(seen).iter().any(|it| changed(&seen.case).contains(it))
        };
        if parallel::try_map(&cases[..room], |case| session.observe(case))?.iter().any(is_missed) {
            doubted = doubted.with(index);
        }
    }
    Ok(doubted)
}

/// A finding for each variant, and whether the program did as predicted on all their cases.
pub(super) fn evidence(judge: &Judge) -> Result<(Vec<Evidence>, bool), Diagnostic> {
    let mut evidence = Vec::new();
    let mut are_borne_out = true;
    for index in judge.diagnosis.variants.iter() {
        let variant = &judge.exam.variants[index];
        let Some((example, is_borne_out)) = example(judge, index)? else { continue };
        are_borne_out &= is_borne_out;
        let what = (
            if variant.is_choice { FindingKind::Choice } else { FindingKind::Fault },
            Some(variant.name),
        );
        let finding = finding(
            judge.session,
            what,
            variant.summary.to_owned(),
            &example,
            judge.choices().without(index),
        );
        let cases = judge.all.iter().filter(|seen| shows(judge, seen, index)).cloned().collect();
        evidence.push(Evidence { finding, example, cases });
    }
    Ok((evidence, are_borne_out))
}

/// Whether a variant accounts for a part of an answer that the others do not.
fn shows(judge: &Judge, seen: &Observation, index: usize) -> bool {
    let with = judge.unexplained(seen);
    let without = seen.unexplained(judge.exam, judge.diagnosis.variants.without(index));
    !seen.kinds.overlaps(judge.diagnosis.excluded())
        && without.iter().any(|part| !with.contains(part))
}

/// A small case that shows a variant, and whether the program did as predicted on the smallest.
fn example(judge: &Judge, index: usize) -> Result<Option<(Seen, bool)>, Diagnostic> {
    let others = judge.diagnosis.variants.without(index);
    // The best case has no open question, and shows no other fault.
    let is_muddled = |seen: &&Seen| {
        let has_others = !judge.exam.agree(&seen.expected(others), &seen.right)
            || !judge.unexplained(seen).is_empty();
        (seen.kinds.overlaps(judge.diagnosis.open), has_others)
    };
    let Some(start) =
        judge.all.iter().filter(|seen| shows(judge, seen, index)).min_by_key(is_muddled)
    else {
        return Ok(None);
    };
    let smallest = judge.session.observe(&shrink_by_model(judge, start, index))?;
    // A crash on the smallest case is another fault's, and says nothing of this one.
    Ok(Some(if shows(judge, &smallest, index) {
        (smallest, true)
    } else {
        (Arc::clone(start), smallest.got.is_err())
    }))
}

/// A wrong rule that only seems to be there, because a fault with no name has the same effect on its cases.
pub(super) fn mistaken(judge: &Judge) -> Result<Option<usize>, Diagnostic> {
    let is_unnamed = |seen: &Seen| {
        !seen.kinds.overlaps(judge.barred())
            && seen.got.is_ok()
            && !judge.unexplained(seen).is_empty()
    };
    if !judge.all.iter().any(is_unnamed) {
        return Ok(None);
    }
    for index in judge.diagnosis.variants.minus(judge.choices()).iter() {
        if let Some((example, _)) = example(judge, index)?
            && fails_a_control(judge, &example, index)?
        {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// Whether the program goes just as wrong on a smaller case that the variant does not touch.
fn fails_a_control(judge: &Judge, example: &Observation, index: usize) -> Result<bool, Diagnostic> {
    let Ok(wrong) = &example.got else { return Ok(false) };
    let exam = judge.exam;
    let set = judge.diagnosis.variants;
    let but_for_it = example.expected(set.without(index));
    let is_a_control = |case: &Case| {
        !case.kinds().overlaps(judge.barred()) && exam.agree(&case.predict(set), &but_for_it)
    };
    // Those that differ least from the example come last.
    for case in example.case.smaller().into_iter().filter(is_a_control).rev().take(MOST_CONTROLS) {
        if judge.session.runs() < judge.last_run
            && judge.session.observe(&case)?.got.is_ok_and(|got| exam.agree(&got, wrong))
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Shrinks a case for as long as the model says that it still shows one variant, and no more of the others.
fn shrink_by_model(judge: &Judge, start: &Observation, index: usize) -> Case {
    let all = judge.diagnosis.variants;
    let none = VariantSet::EMPTY;
    let others = all.without(index);
    let agree =
        |case: &Case, one, other| judge.exam.agree(&case.predict(one), &case.predict(other));
    let was_muddled = !agree(&start.case, others, none);
    let barred = judge.diagnosis.excluded().plus(judge.diagnosis.open.minus(start.kinds));
    let shows_it = |case: &Case| {
        !agree(case, all, others)
            && (was_muddled || agree(case, others, none))
            && !case.kinds().overlaps(barred)
    };
    let mut case = start.case.clone();
    while let Some(smaller) = case.smaller().into_iter().find(shows_it) {
        case = smaller;
    }
    case
}
