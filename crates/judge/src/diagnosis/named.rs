//! The findings that have a name. A name is given only if its rule also holds on cases that it was
//! not chosen by.

use std::collections::HashMap;
use std::sync::Arc;

use clearway_core::base::parallel;
use clearway_core::base::random::Random;
use clearway_core::base::source::Diagnostic;

use super::diagnoser::Diagnoser;
use super::search::{fault_holds, supports};
use crate::exam::case::Case;
use crate::exam::set::VariantSet;
use crate::result::FindingKind;
use crate::session::evidence::{Evidence, finding};
use crate::session::observation::{Observation, Seen};

/// The fresh cases that a name is tested on for each outcome that it predicts, and the random ones
/// among which they are looked for. A rule that only ever predicts a failure proves little.
const FRESH_CASES: usize = 4;
const CASES_SEARCHED: usize = 1000;

/// Runs new cases on which each variant changes the answer. Gives those that one speaks against.
pub(super) fn test_on_fresh_cases(diagnoser: &Diagnoser) -> Result<VariantSet, Diagnostic> {
    let Diagnoser { exam, session, diagnosis, .. } = diagnoser;
    let set = diagnosis.variants;
    let searched = if set.is_empty() { 0 } else { CASES_SEARCHED };
    let pool: Vec<Case> = exam.random_cases(Random::new(!session.seed)).take(searched).collect();
    let mut doubted = VariantSet::EMPTY;
    for index in set.iter() {
        let changed =
            |case: &Case| exam.differences(&case.predict(set), &case.predict(set.without(index)));
        let telling = pool
            .iter()
            .filter(|case| !changed(case).is_empty() && !case.kinds().overlaps(diagnoser.barred()));
        let mut taken = HashMap::new();
        let is_wanted = |case: &&Case| {
            let count = taken.entry(case.predict(set).outcome).or_insert(0);
            *count += 1;
            *count <= FRESH_CASES && session.seen(case).is_none()
        };
        let cases: Vec<&Case> = telling.filter(is_wanted).collect();
        let room = diagnoser.last_run.saturating_sub(session.runs()).min(cases.len());
        let is_missed = |seen: &Seen| {
            seen.got.is_ok()
                && diagnoser.unexplained(seen).iter().any(|it| changed(&seen.case).contains(it))
        };
        let runs = parallel::try_map(&cases[..room], |case| session.observe(case))?;
        if runs.iter().any(is_missed) {
            doubted = doubted.with(index);
        }
    }
    Ok(doubted)
}

/// A finding for each variant, and whether the program did as predicted on all their cases.
pub(super) fn evidence(diagnoser: &Diagnoser) -> Result<(Vec<Evidence>, bool), Diagnostic> {
    let mut evidence = Vec::new();
    let mut are_borne_out = true;
    for index in diagnoser.diagnosis.variants.iter() {
        let variant = &diagnoser.exam.variants[index];
        let Some((example, is_borne_out)) = example(diagnoser, index)? else { continue };
        are_borne_out &= is_borne_out;
        let (what, summary) = match variant.is_choice {
            false => ((FindingKind::Fault, Some(variant.name)), variant.summary.clone()),
            true if is_proven(diagnoser, index, &example) => {
                ((FindingKind::Choice, Some(variant.name)), variant.summary.clone())
            }
            true => (
                (FindingKind::Choice, None),
                "it may have another reading of the statement here".to_owned(),
            ),
        };
        let finding =
            finding(diagnoser.session, what, summary, &example, diagnoser.choices().without(index));
        let cases =
            diagnoser.all.iter().filter(|seen| shows(diagnoser, seen, index)).cloned().collect();
        evidence.push(Evidence { finding, example, cases });
    }
    Ok((evidence, are_borne_out))
}

/// Whether a choice has the evidence that a fault needs, on its own open question too.
fn is_proven(diagnoser: &Diagnoser, index: usize, example: &Observation) -> bool {
    let Diagnoser { exam, session, diagnosis, .. } = diagnoser;
    let all = session.observations();
    let is_judged =
        |seen: &&Observation| seen.got.is_ok() && !seen.kinds.overlaps(diagnosis.excluded());
    let answered: Vec<&Observation> = all.iter().map(|it| &**it).filter(is_judged).collect();
    fault_holds(exam, diagnosis.variants, index, &answered, diagnosis.open.minus(example.kinds))
}

fn shows(diagnoser: &Diagnoser, seen: &Observation, index: usize) -> bool {
    !seen.kinds.overlaps(diagnoser.diagnosis.excluded())
        && supports(diagnoser.exam, seen, diagnoser.diagnosis.variants, index)
}

/// A small case that shows a variant, and whether the program did as predicted on the smallest.
fn example(diagnoser: &Diagnoser, index: usize) -> Result<Option<(Seen, bool)>, Diagnostic> {
    let others = diagnoser.diagnosis.variants.without(index);
    // The best case has no open question, and shows no other fault.
    let is_muddled = |seen: &&Seen| {
        let has_others = !diagnoser.exam.agree(&seen.expected(others), &seen.right)
            || !diagnoser.unexplained(seen).is_empty();
        (seen.kinds.overlaps(diagnoser.diagnosis.open), has_others)
    };
    let Some(start) =
        diagnoser.all.iter().filter(|seen| shows(diagnoser, seen, index)).min_by_key(is_muddled)
    else {
        return Ok(None);
    };
    let smallest = diagnoser.session.observe(&shrink_by_model(diagnoser, start, index))?;
    // A crash on the smallest case is another fault's, and says nothing of this one.
    Ok(Some(if shows(diagnoser, &smallest, index) {
        (smallest, true)
    } else {
        (Arc::clone(start), smallest.got.is_err())
    }))
}

/// Shrinks a case for as long as the model says that it still shows one variant, and no more of the others.
fn shrink_by_model(diagnoser: &Diagnoser, start: &Observation, index: usize) -> Case {
    let all = diagnoser.diagnosis.variants;
    let none = VariantSet::EMPTY;
    let others = all.without(index);
    let agree =
        |case: &Case, one, other| diagnoser.exam.agree(&case.predict(one), &case.predict(other));
    let was_muddled = !agree(&start.case, others, none);
    let barred = diagnoser.diagnosis.excluded().plus(diagnoser.diagnosis.open.minus(start.kinds));
    let shows_it = |case: &Case| {
        !agree(case, all, others)
            && (was_muddled || agree(case, others, none))
            && !case.kinds().overlaps(barred)
            && !diagnoser.session.is_unseen(case)
    };
    let mut case = start.case.clone();
    while let Some(smaller) = case.smaller().into_iter().find(shows_it) {
        case = smaller;
    }
    case
}
