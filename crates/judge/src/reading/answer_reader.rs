//! Tells what each run comes to: an answer, or the reason why it has none.

use std::sync::LazyLock;

use clearway_runner::program::End;
use regex_lite::Regex;

use super::{Doubt, Reading, Sample, Says, is_in_other_words};
use crate::exam::Exam;
use crate::exam::examine::{Answer, Latitude};
use crate::exam::set::KindSet;
use crate::session::observation::{Ending, NoAnswer, Observation, Seen};
use crate::session::printout::Printout;

/// The name of an exception, or what the usual runtimes say of a bad index or a missing value.
static ERROR_TEXT: LazyLock<Result<Regex, regex_lite::Error>> = LazyLock::new(|| {
    Regex::new(
        r"\b(Index|Key|Value|Type|Attribute|Name|Range|Reference)Error\b|(Index\w*|NullPointer|NullReference|NumberFormat|NoSuchElement)Exception\b|(?i:index .*(out of|outside the) (range|bounds)|cannot read propert|object is not subscriptable|object has no attribute)",
    )
});

pub(crate) struct AnswerReader {
    pub(crate) reading: Reading,
    /// The runs whose output could be read.
    answered: Vec<Seen>,
    /// Whether it crashes even after it has answered.
    always_crashes: bool,
}

impl AnswerReader {
    pub(crate) fn learn(exam: &Exam, says: &[Says], all: &[Seen], always_crashes: bool) -> Self {
        let is_open = |&kind: &usize| matches!(exam.kinds[kind].latitude, Latitude::Any(_));
        let open: KindSet = (0..exam.kinds.len()).filter(is_open).collect();
        let spoken: Vec<&Seen> = all
            .iter()
            .filter(|seen| {
                !seen.is_timeout() && seen.ending.end != End::Flooded && !seen.printout.is_empty()
            })
            .collect();

        // Neither what comes before a crash nor an error's text must be learnt as a verdict.
        let usable = spoken.iter().filter(|seen| {
            !seen.kinds.overlaps(open)
                && (always_crashes || !seen.ending.has_crashed)
                && !is_an_error_text(&seen.printout)
        });
        let samples: Vec<Sample> = usable
            .map(|usable| Sample {
                case: &usable.case,
                right: usable.right,
                printout: &usable.printout,
            })
            .collect();
        let mut reading = super::learn(exam, says, &samples);
        // To word a move off the edge as another outcome is one reading of the statement.
        let is_free = |doubt: &Doubt| {
            let may_refuse =
                |kind: usize| matches!(exam.kinds[kind].latitude, Latitude::MayRefuse(_));
            all.iter()
                .filter(|it| it.right.outcome == Some(doubt.name))
                .all(|it| it.kinds.iter().any(may_refuse))
        };
        reading.doubts.retain(|doubt| !doubt.is_misread || !is_free(doubt));
        let is_answered = |seen: &&Seen| {
            reading.reader.read(&exam.answers, &seen.printout).is_some()
                && (always_crashes || !seen.ending.has_crashed)
        };
        let answered = spoken.into_iter().filter(is_answered).cloned().collect();
        Self { reading, answered, always_crashes }
    }

    pub(crate) fn read(&self, exam: &Exam, seen: &Observation) -> Result<Answer, NoAnswer> {
        let always_crashes = self.always_crashes;
        let Ending { end, has_crashed, wrote_errors, cause, .. } = &seen.ending;
        let Reading { reader, doubts, .. } = &self.reading;
        if doubts.iter().any(|doubt| doubt.is_misread && seen.right.outcome == Some(doubt.name))
            && !has_crashed
            && !seen.is_timeout()
        {
            return Err(NoAnswer::OtherWords);
        }
        let is_whole = |answer: &Answer| {
            !doubts.is_empty()
                || (exam.answers.is_enough)(answer)
                || answer.outcome != seen.right.outcome
        };
        let read = reader.read(&exam.answers, &seen.printout);
        let answer = read.filter(is_whole);
        let is_usual =
            |test: &dyn Fn(&Ending) -> bool| self.answered.iter().any(|seen| test(&seen.ending));
        let is_usual_crash =
            || always_crashes && (self.answered.is_empty() || is_usual(&|it| it.cause == *cause));
        let is_an_error = || {
            !is_usual(&|it| it.end == *end)
                || (*wrote_errors && !is_usual(&|it| it.wrote_errors))
                || (cause.is_some() && !is_usual(&|it| it.cause == *cause))
        };
        // A right answer has its sum in it, in whatever words.
        let sum = exam.answers.figures.len().checked_sub(1).and_then(|it| seen.right.figures[it]);
        let lacks_the_sum = || {
            doubts.is_empty() && sum.is_some_and(|sum| sum != 0 && !seen.printout.has_number(sum))
        };
        let known = self.answered.iter().map(|it| &it.printout);
        match answer {
            // A program that is cut short may have printed a running figure, which is no verdict.
            _ if seen.is_timeout() => Err(NoAnswer::Timeout),
            _ if *end == End::Flooded => Err(NoAnswer::Flood),
            Some(answer) if !has_crashed || always_crashes || exam.agree(&answer, &seen.right) => {
                Ok(answer)
            }
            _ if *has_crashed && !is_usual_crash() => Err(NoAnswer::Crash),
            _ if self.answered.is_empty() => Err(NoAnswer::OtherWords),
            // The status or the words of an error may be its way to say an outcome that is not yet known.
            _ if is_an_error() && (seen.printout.is_empty() || self.knows(exam, seen)) => {
                Err(NoAnswer::Refusal)
            }
            // A part of it was read, so the rest may be in words that were not learnt.
            _ if read.is_some_and(|read| read.outcome.is_none()) => Err(NoAnswer::OtherWords),
            _ if lacks_the_sum()
                || (self.knows(exam, seen) && !is_in_other_words(&seen.printout, known)) =>
            {
                Err(NoAnswer::NoVerdict)
            }
            _ => Err(NoAnswer::OtherWords),
        }
    }

    /// Whether the program has words that are known for the outcome that was due.
    fn knows(&self, exam: &Exam, seen: &Observation) -> bool {
        let says_it = |it: &Seen| {
            self.reading
                .reader
                .read(&exam.answers, &it.printout)
                .is_some_and(|it| it.outcome == seen.right.outcome)
        };
        self.answered.iter().filter(|it| it.right.outcome == seen.right.outcome).any(says_it)
    }

    /// All that cannot be read for sure, given the runs that no excuse covers.
    pub(crate) fn doubts(&self, exam: &Exam, unread: &[&Seen]) -> Vec<Doubt> {
        let mut doubts = self.reading.doubts.clone();
        for seen in unread {
            if doubts
                .iter()
                .any(|doubt| seen.right.outcome.is_none_or(|outcome| outcome == doubt.name))
            {
                continue;
            }
            let doubt = match (seen.right.outcome, exam.answers.figures.last()) {
                (Some(outcome), _) => Doubt::on_outcome(
                    outcome,
                    &seen.printout,
                    self.answered.iter().map(|it| &it.printout),
                ),
                (None, Some(sum)) => Doubt::on_figure(sum.name, &seen.printout),
                (None, None) => continue,
            };
            doubts.push(doubt);
        }
        doubts
    }
}

/// Whether an output ends with an exception that the program has caught and printed.
fn is_an_error_text(printout: &Printout) -> bool {
    let last_line = printout.lines().next_back().unwrap_or_default();
    ERROR_TEXT.as_ref().is_ok_and(|error| error.is_match(last_line))
}
