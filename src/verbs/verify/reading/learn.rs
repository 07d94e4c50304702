//! Makes a reader from samples.
//!
//! A faulty program gives other answers than the right ones. So where those do not fit what it
//! prints, the answers of the known wrong rules are tried in their place.

use super::reader::{Reader, Source, said_number};
use super::sample::Sample;
use super::says::{Says, last_said, usual_outcomes};
use super::speech::{Speech, masked, tokens};
use super::{figures, outcomes};
use crate::base::parallel;
use crate::engine::examine::{Answer, Figure};
use crate::verbs::verify::exam::Exam;
use crate::verbs::verify::set::VariantSet;

/// The most wrong rules that are supposed at once in order to read a program.
const MOST_SUPPOSED: usize = 4;
/// Wrong rules are supposed only if they account for this share of the outputs. Several of them can
/// always account for a little more by chance.
const LEAST_FIT: f64 = 0.95;
/// The usual words stand in only if they are right on this share of the outputs.
const LEAST_FIT_OF_USUAL_WORDS: f64 = 0.5;
/// A supposed rule must account for this share of the outputs that it changes, so that one which
/// changes half of them is not taken for the sake of two.
const COST_OF_A_CHANGE: f64 = 0.1;
/// A gain that is too small to be more than one odd output.
const LEAST_GAIN: f64 = 0.005;

/// How well the outputs fit some wrong rules, from 0 to 1.
type Fit<'a> = dyn Fn(VariantSet) -> f64 + Sync + 'a;

/// A greedy search for the few wrong rules that fit best.
fn suppose(exam: &Exam, fit: &Fit) -> VariantSet {
    let mut found = (VariantSet::EMPTY, fit(VariantSet::EMPTY));
    while found.1 < 1.0 && found.0.len() < MOST_SUPPOSED {
        let free = (0..exam.variants.len()).filter(|&new| !exam.rivals[new].overlaps(found.0));
        let fits = parallel::map(&Vec::from_iter(free), |&new| {
            (found.0.with(new), fit(found.0.with(new)))
        });
        match fits.into_iter().rev().max_by(|one, other| one.1.total_cmp(&other.1)) {
            Some(better) if better.1 > found.1 + LEAST_GAIN => found = better,
            _ => break,
        }
    }
    found.0
}

pub(super) fn learn_outcomes(exam: &Exam, says: &[Says], samples: &[Sample]) -> Reader {
    let outcomes = exam.answers.outcomes;
    let said: Vec<Says> = says
        .iter()
        .filter(|says| outcomes.iter().any(|it| it.outcome == says.name))
        .cloned()
        .collect();
    let is_said = |outcome: &&str| said.iter().any(|says| says.name == *outcome);
    let left: Vec<&Sample> =
        samples.iter().filter(|it| last_said(&said, it.speech).is_none()).collect();
    if outcomes.is_empty() || left.is_empty() {
        return Reader { said, ..Reader::default() };
    }
    let learner =
        outcomes::Learner::new(&exam.answers, &left.iter().map(|it| it.speech).collect::<Vec<_>>());
    let lesson = |set| {
        let expected = left.iter().map(|it| it.case.predict(set).outcome.filter(|it| !is_said(it)));
        learner.learn(&expected.collect::<Vec<_>>())
    };
    let fit = |set| lesson(set).fit() as f64 / left.len() as f64;
    let supposed = suppose_for_outcomes(exam, &left, &fit).unwrap_or(VariantSet::EMPTY);
    let learnt = Reader {
        said: said.clone(),
        wordings: learner.wordings(&lesson(supposed)),
        ..Reader::default()
    };

    let usual = usual_outcomes(&exam.answers).into_iter().filter(|it| !is_said(&it.name.as_str()));
    let usual = Reader { said: said.iter().cloned().chain(usual).collect(), ..Reader::default() };
    let read_by = |reader: &Reader| -> Vec<Option<&str>> {
        left.iter().map(|it| reader.outcome(&exam.answers, it.speech)).collect()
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
    let explains_more = fit(supposed) < 1.0
        && suppose_for_outcomes(exam, &left, &usual_fit)
            .is_some_and(|set| usual_fit(set) > fit(supposed));
    let readings: Vec<_> = left
        .iter()
        .zip(by_learnt)
        .zip(by_usual.iter().copied())
        .map(|((it, learnt), usual)| (it.speech, learnt, usual))
        .collect();
    if reads_more || explains_more || has_learnt_a_fault(&usual.said, &readings) {
        usual
    } else {
        learnt
    }
}

/// A fault on an odd case, such as an empty script, looks like a second wording where prompts run into
/// the verdict's line. It is a fault if that line ends as the program's own line for another outcome.
///
/// `readings` has each output with its outcome by what was learnt, and by the `usual` words.
fn has_learnt_a_fault(usual: &[Says], readings: &[(&Speech, Option<&str>, Option<&str>)]) -> bool {
    let verdict_line = |speech: &Speech| {
        let line = speech.lines().rfind(|line| usual.iter().any(|it| it.pattern.is_match(line)));
        masked(&tokens(line.unwrap_or_default()))
    };
    let (agreed, disputed): (Vec<&_>, Vec<&_>) =
        readings.iter().partition(|(_, learnt, usual)| learnt == usual);
    let is_a_fault = |&&(speech, learnt, usual): &&(&Speech, Option<&str>, Option<&str>)| {
        let count = |all: &[&(_, Option<&str>, _)]| all.iter().filter(|it| it.1 == learnt).count();
        let line = verdict_line(speech);
        count(&disputed) < count(&agreed)
            && usual.is_some()
            && agreed.iter().any(|it| it.2 == usual && line.ends_with(&verdict_line(it.0)))
    };
    !disputed.is_empty() && disputed.iter().all(is_a_fault)
}

/// The wrong rules under which nearly all the outcomes fit, if there are any.
fn suppose_for_outcomes(exam: &Exam, samples: &[&Sample], fit: &Fit) -> Option<VariantSet> {
    let changed = |set| {
        let is_changed = |it: &&&Sample| it.case.predict(set).outcome != it.right.outcome;
        samples.iter().filter(is_changed).count() as f64 / samples.len() as f64
    };
    Some(suppose(exam, &|set| fit(set) - COST_OF_A_CHANGE * changed(set)))
        .filter(|&set| fit(set) >= LEAST_FIT)
}

pub(super) fn learn_figures(exam: &Exam, says: &[Says], samples: &[Sample], reader: &mut Reader) {
    let figures = exam.answers.figures;
    let Some(sum) = figures.len().checked_sub(1) else { return };
    reader.with_figures =
        samples.iter().find(|it| it.right.figures[sum] != Some(0)).and_then(|it| it.right.outcome);
    let has_figures =
        |it: &&Sample| reader.outcome(&exam.answers, it.speech) == reader.with_figures;
    let samples: Vec<&Sample> = samples.iter().filter(has_figures).collect();
    let learner = figures::Learner::new(figures, samples.iter().map(|it| it.speech).collect());
    let answers = |set| samples.iter().map(|it| it.case.predict(set)).collect::<Vec<Answer>>();

    // If the sum is always right, no wrong rule is at work, whatever other numbers may suggest.
    let mut expected = answers(VariantSet::EMPTY);
    if !learner.is_sure(&figures::values(&expected, sum)) {
        let known: Vec<(Vec<i64>, f64)> = (0..=sum)
            .map(|it| figures::values(&expected, it))
            .map(|it| (it.clone(), learner.fit(&it)))
            .collect();
        let fit = |set| {
            let answers = answers(set);
            let fit_of = |figure: usize| match figures::values(&answers, figure) {
                values if values == known[figure].0 => known[figure].1,
                // Zeros are no evidence. They only lose what fitted well without the rule.
                values if values.iter().all(|&it| it == 0) => {
                    known[figure].1.min(1.0 - known[figure].1)
                }
                values => learner.fit(&values),
            };
            // The sum weighs as much as all its parts.
            (fit_of(sum) + (0..sum).map(fit_of).sum::<f64>() / sum.max(1) as f64)
                / if sum == 0 { 1.0 } else { 2.0 }
        };
        expected = answers(suppose(exam, &fit));
    }
    reader.figures = learner.locate(&expected).into_iter().map(Source::Learnt).collect();
    for says in says {
        take_users_word(says, figures, &samples, &expected, reader);
    }
}

/// The user says which line has a figure. Which of its numbers is which is still learnt.
fn take_users_word(
    says: &Says,
    figures: &[Figure],
    samples: &[&Sample],
    expected: &[Answer],
    reader: &mut Reader,
) {
    // A pattern for an outcome may have a group for its score.
    let has_score = reader.with_figures == Some(&says.name) && says.pattern.captures_len() > 1;
    let own: Vec<usize> =
        (0..figures.len()).filter(|&it| figures[it].name == says.name || has_score).collect();
    let agreeing = |figure: usize, is_last| {
        let right =
            samples.iter().zip(expected).filter(|(_, answer)| answer.figures[figure] != Some(0));
        right
            .filter(|(it, answer)| said_number(says, is_last, it.speech) == answer.figures[figure])
            .count()
    };
    let has_two = samples.iter().any(|it| says.numbers(it.speech).is_some_and(|it| it.len() > 1));
    let ways: &[&[(usize, bool)]] = match own[..] {
        [] => &[],
        [only] => &[&[(only, false)], &[(only, true)]],
        [quantity, cost, ..] if has_two => {
            &[&[(quantity, true), (cost, false)], &[(quantity, false), (cost, true)]]
        }
        [quantity, cost, ..] => &[&[(quantity, true)], &[(cost, true)]],
    };
    let best = ways.iter().max_by_key(|way| {
        way.iter().map(|&(figure, is_last)| agreeing(figure, is_last)).sum::<usize>()
    });
    for &figure in &own {
        reader.figures[figure] = Source::Learnt(figures::Location::default());
    }
    for &(figure, is_last) in best.copied().unwrap_or_default() {
        reader.figures[figure] = Source::Said { says: says.clone(), is_last };
    }
}
