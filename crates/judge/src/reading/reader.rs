//! Reads an answer out of a program's output, in the way that was learnt.

use super::figures::Location;
use super::outcomes::{Wording, features};
use super::places::places;
use super::says::{Says, last_said};
use crate::exam::examine::{Answer, Answers};
use crate::session::printout::Printout;

#[derive(Default)]
pub(crate) struct Reader {
    /// Whether the program prints Clearway's own lines, so that nothing was learnt.
    pub(super) is_exact: bool,
    /// Outcomes in words that were known beforehand. These come before those that were learnt.
    pub(super) said: Vec<Says>,
    pub(super) wordings: Vec<Wording>,
    /// One for each figure.
    pub(super) figures: Vec<Source>,
    /// The outcome with which there are figures, if there are outcomes.
    pub(super) with_figures: Option<&'static str>,
}

#[derive(Clone)]
pub(super) enum Source {
    Learnt(Location),
    /// The first or the last number of a line that the user has described.
    Said {
        says: Says,
        is_last: bool,
    },
}

pub(super) fn said_number(says: &Says, is_last: bool, printout: &Printout) -> Option<i64> {
    let numbers = says.numbers(printout)?;
    if is_last { numbers.last() } else { numbers.first() }.copied()
}

impl Reader {
    pub fn exact() -> Self {
        Self { is_exact: true, ..Self::default() }
    }

    pub(super) fn outcome(&self, answers: &Answers, printout: &Printout) -> Option<&'static str> {
        if let Some(says) = last_said(&self.said, printout) {
            return answers.outcomes.iter().map(|it| it.outcome).find(|&it| it == says.name);
        }
        let features = (!self.wordings.is_empty()).then(|| features(answers, printout))?;
        Some(self.wordings.iter().find(|wording| wording.fits(&features))?.outcome)
    }

    pub fn read(&self, answers: &Answers, printout: &Printout) -> Option<Answer> {
        if self.is_exact {
            return printout.exact_answer(answers);
        }
        let mut answer = Answer { outcome: self.outcome(answers, printout), ..Answer::default() };
        if answer.outcome.is_none() && !answers.outcomes.is_empty() {
            return None;
        }
        if answer.outcome != self.with_figures || self.figures.is_empty() {
            return answer.outcome.map(|_| answer);
        }
        let numbers = places(printout);
        let mut has_any = answer.outcome.is_some();
        for (figure, source) in answer.figures.iter_mut().zip(&self.figures) {
            *figure = match source {
                Source::Learnt(location) => location.read(&numbers),
                Source::Said { says, is_last } => said_number(says, *is_last, printout),
            };
            // A 0 may stand for a row that is left out, which alone is no answer.
            has_any |= match source {
                Source::Learnt(location) => location.find(&numbers).is_some(),
                Source::Said { .. } => figure.is_some(),
            };
        }
        has_any.then_some(answer)
    }
}
