//! Settles how outcomes are read: by the user's words, by learnt ones, or by the usual ones.

use std::collections::HashSet;

use super::outcomes;
use super::reader::Reader;
use super::sample::Sample;
use super::says::{Says, last_said, usual_outcomes};
use super::suppose::{Fit, suppose};
use crate::exam::Exam;
use crate::exam::set::VariantSet;
use crate::session::printout::{Printout, masked, tokens};

/// Wrong rules are supposed only if they account for this share of the outputs. Several of them can
/// always account for a little more by chance.
const LEAST_FIT: f64 = 0.95;
/// The usual words stand in only if they are right on this share of the outputs.
const LEAST_FIT_OF_USUAL_WORDS: f64 = 0.5;
/// A supposed rule must account for this share of the outputs that it changes, so that one which
/// changes half of them is not taken for the sake of two.
const COST_OF_A_CHANGE: f64 = 0.1;

pub(super) fn learn_outcomes(exam: &Exam, says: &[Says], samples: &[Sample]) -> Reader {
    let outcomes = exam.answers.outcomes;
    let said: Vec<Says> = says
        .iter()
        .filter(|says| outcomes.iter().any(|outcome| outcome.outcome == says.name))
        .cloned()
        .collect();
    let is_said = |outcome: &&str| said.iter().any(|says| says.name == *outcome);
    let left: Vec<&Sample> =
        samples.iter().filter(|sample| last_said(&said, sample.printout).is_none()).collect();
    if outcomes.is_empty() || left.is_empty() {
        return Reader { said, ..Reader::default() };
    }
    let learner = outcomes::Learner::new(
        &exam.answers,
        &left.iter().map(|it| it.printout).collect::<Vec<_>>(),
    );
    let list = |set| {
        let expected =
            left.iter().map(|it| it.case.predict(set).outcome.filter(|outcome| !is_said(outcome)));
        learner.learn(&expected.collect::<Vec<_>>())
    };
    let fit = |set| list(set).fit() as f64 / left.len() as f64;
    let supposed = suppose_for_outcomes(exam, &left, &fit).unwrap_or(VariantSet::EMPTY);
    let learnt = Reader {
        said: said.clone(),
        wordings: learner.wordings(&list(supposed)),
        ..Reader::default()
    };

    let usual =
        usual_outcomes(&exam.answers).into_iter().filter(|says| !is_said(&says.name.as_str()));
    let usual = Reader { said: said.iter().cloned().chain(usual).collect(), ..Reader::default() };
    let read_by = |reader: &Reader| -> Vec<Option<&str>> {
        left.iter().map(|it| reader.outcome(&exam.answers, it.printout)).collect()
    };
    let (by_usual, by_learnt) = (read_by(&usual), read_by(&learnt));
    let share_read =
        |read: &[Option<&str>]| read.iter().flatten().count() as f64 / left.len() as f64;
    let usual_fit = |set| {
        let agrees =
            |(it, read): &(&&Sample, &Option<&str>)| it.case.predict(set).outcome == **read;
        left.iter().zip(&by_usual).filter(agrees).count() as f64 / left.len() as f64
    };
    let reads_more = share_read(&by_learnt) < LEAST_FIT.min(share_read(&by_usual))
        && usual_fit(VariantSet::EMPTY) >= LEAST_FIT_OF_USUAL_WORDS;
    let learnt_fit = fit(supposed);
    // Under a fault, two wordings may have been learnt as one. So the usual words win a tie.
    let is_in_doubt = learnt_fit < 1.0 || !supposed.is_empty();
    let explains_more = is_in_doubt
        && suppose_for_outcomes(exam, &left, &usual_fit)
            .is_some_and(|set| usual_fit(set) > learnt_fit || usual_fit(set) == 1.0);
    let readings: Vec<_> = left
        .iter()
        .zip(by_learnt.iter().copied())
        .zip(by_usual.iter().copied())
        .map(|((it, learnt), usual)| (it.printout, learnt, usual))
        .collect();
    // Both `no mine was passed` and `a mine was passed` have the usual word for a pass.
    let kinds = |read: &[Option<&str>]| read.iter().flatten().collect::<HashSet<_>>().len();
    let is_blind = kinds(&by_usual) == 1 && kinds(&by_learnt) > 1;
    if !is_blind && (reads_more || explains_more || has_learnt_a_fault(&usual.said, &readings)) {
        usual
    } else {
        learnt
    }
}

/// A fault on an odd case, such as an empty script, looks like a second wording where prompts run into
/// the verdict's line. It is a fault if that line ends as the program's own line for another outcome.
///
/// `readings` has each output with its outcome by what was learnt, and by the `usual` words.
fn has_learnt_a_fault(
    usual: &[Says],
    readings: &[(&Printout, Option<&str>, Option<&str>)],
) -> bool {
    let verdict_line = |printout: &Printout| {
        let line = printout.lines().rfind(|line| usual.iter().any(|it| it.pattern.is_match(line)));
        masked(&tokens(line.unwrap_or_default()))
    };
    let (agreed, disputed): (Vec<&_>, Vec<&_>) =
        readings.iter().partition(|(_, learnt, usual)| learnt == usual);
    let is_a_fault = |&&(printout, learnt, usual): &&(&Printout, Option<&str>, Option<&str>)| {
        let count = |all: &[&(_, Option<&str>, _)]| all.iter().filter(|it| it.1 == learnt).count();
        let line = verdict_line(printout);
        count(&disputed) < count(&agreed)
            && usual.is_some()
            && agreed.iter().any(|it| it.2 == usual && line.ends_with(&verdict_line(it.0)))
    };
    !disputed.is_empty() && disputed.iter().all(is_a_fault)
}

/// The wrong rules under which nearly all the outcomes fit, if there are any.
fn suppose_for_outcomes(exam: &Exam, samples: &[&Sample], fit: &Fit) -> Option<VariantSet> {
    let changed = |set| {
        let is_changed =
            |sample: &&&Sample| sample.case.predict(set).outcome != sample.right.outcome;
        samples.iter().filter(is_changed).count() as f64 / samples.len() as f64
    };
    Some(suppose(exam, fit, &|set| COST_OF_A_CHANGE * changed(set)))
        .filter(|&set| fit(set) >= LEAST_FIT)
}
