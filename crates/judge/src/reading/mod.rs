//! Learns how a program speaks, from cases whose answers are known. The usual words only check what
//! was learnt, or stand in where nothing was.

mod account;
pub(crate) mod answer_reader;
mod figures;
mod learn_figures;
mod learn_outcomes;
mod outcomes;
mod places;
mod reader;
mod sample;
mod says;
mod suppose;

pub use account::Doubt;
pub(crate) use account::{Reading, is_in_other_words};
use learn_figures::learn_figures;
use learn_outcomes::learn_outcomes;
pub(crate) use reader::Reader;
pub(crate) use sample::Sample;
pub use says::Says;
use says::{last_said, usual_outcomes};

use crate::exam::Exam;
use crate::exam::examine::Answer;
pub(crate) use crate::session::printout::Printout;

pub(crate) fn learn(exam: &Exam, says: &[Says], samples: &[Sample]) -> Reading {
    let samples = &samples[..samples.len().min(outcomes::MOST_OUTPUTS)];
    let exact = samples
        .iter()
        .filter(|sample| says.is_empty() && sample.printout.exact_answer(&exam.answers).is_some())
        .count();
    if exact == samples.len() {
        return Reading::exact();
    }
    let mut reader = learn_outcomes(exam, says, samples);
    learn_figures(exam, says, samples, &mut reader);
    // Where a few outputs lack Clearway's lines and nothing more was learnt, the lines are the surer.
    let read = samples
        .iter()
        .filter(|sample| reader.read(&exam.answers, sample.printout).is_some())
        .count();
    if exact >= read.max(1) {
        Reading::exact()
    } else {
        account::review(&exam.answers, reader, samples)
    }
}

/// Whether a program that always prints this says what would usually be a verdict.
pub(crate) fn is_a_verdict(exam: &Exam, printout: &Printout) -> bool {
    let sums =
        exam.answers.figures.last().and_then(|figure| Says::usual(figure.name, figure.pattern));
    last_said(&usual_outcomes(&exam.answers), printout).is_some()
        || sums.is_some_and(|sum| sum.numbers(printout).is_some())
}

/// As much of an answer as Clearway's own lines or the usual words give.
pub(crate) fn usual_answer(exam: &Exam, printout: &Printout) -> Option<Answer> {
    let usual = Reader { said: usual_outcomes(&exam.answers), ..Reader::default() };
    printout.exact_answer(&exam.answers).or_else(|| usual.read(&exam.answers, printout))
}
