//! Settles how figures are read: from the lines that the user names, or from learnt places.

use super::figures;
use super::reader::{Reader, Source, said_number};
use super::sample::Sample;
use super::says::Says;
use super::suppose::suppose;
use crate::exam::Exam;
use crate::exam::examine::{Answer, Figure};
use crate::exam::set::VariantSet;

pub(super) fn learn_figures(exam: &Exam, says: &[Says], samples: &[Sample], reader: &mut Reader) {
    let figures = exam.answers.figures;
    let Some(sum) = figures.len().checked_sub(1) else { return };
    reader.with_figures = samples
        .iter()
        .find(|sample| sample.right.figures[sum] != Some(0))
        .and_then(|it| it.right.outcome);
    let has_figures =
        |sample: &&Sample| reader.outcome(&exam.answers, sample.printout) == reader.with_figures;
    let samples: Vec<&Sample> = samples.iter().filter(has_figures).collect();
    let learner = figures::Learner::new(figures, samples.iter().map(|it| it.printout).collect());
    let answers =
        |set| samples.iter().map(|sample| sample.case.predict(set)).collect::<Vec<Answer>>();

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
                values if values.iter().all(|&value| value == 0) => {
                    known[figure].1.min(1.0 - known[figure].1)
                }
                values => learner.fit(&values),
            };
            // The sum weighs as much as all its parts.
            (fit_of(sum) + (0..sum).map(fit_of).sum::<f64>() / sum.max(1) as f64)
                / if sum == 0 { 1.0 } else { 2.0 }
        };
        expected = answers(suppose(exam, &fit, &|_| 0.0));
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
            .filter(|(it, answer)| {
                said_number(says, is_last, it.printout) == answer.figures[figure]
            })
            .count()
    };
    let has_two = samples
        .iter()
        .any(|sample| says.numbers(sample.printout).is_some_and(|number| number.len() > 1));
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
