//! What a program did with one case.

use std::sync::{Arc, OnceLock};

use clearway_runner::errors::Place;
use clearway_runner::program::{End, Output};

use super::lines::Lines;
use super::printout::Printout;
use super::transcript::{Comparison, Departure};
use crate::exam::Exam;
use crate::exam::case::Case;
use crate::exam::examine::{Answer, Answers};
use crate::exam::recipe::Part;
use crate::exam::set::{KindSet, VariantSet};

pub(crate) type Seen = Arc<Observation>;

#[derive(Clone)]
pub(crate) struct Observation {
    pub(crate) case: Case,
    /// By the real rules.
    pub(crate) right: Answer,
    pub(crate) kinds: KindSet,
    /// Such a case has an answer for each, and `right` and `got` are only the first.
    pub(crate) has_several_sequences: bool,
    pub(crate) printout: Printout,
    /// All that it printed, if it ended by itself.
    pub(crate) output: String,
    lines: OnceLock<Lines>,
    pub(crate) ending: Ending,
    pub(crate) got: Result<Answer, NoAnswer>,
}

/// How a run ended.
#[derive(Clone)]
pub(crate) struct Ending {
    pub(crate) end: End,
    pub(crate) has_crashed: bool,
    pub(crate) wrote_errors: bool,
    pub(crate) error: Option<String>,
    pub(crate) place: Option<Place>,
    /// The error's own line, with `N` for each number and no quotations, since those change from case to case.
    pub(crate) cause: Option<String>,
    pub(crate) text: String,
}

/// Why a run has no answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NoAnswer {
    Timeout,
    Crash,
    /// It printed more than a run may.
    Flood,
    /// It stopped with an error of its own.
    Refusal,
    /// It printed nothing that could be the answer.
    NoVerdict,
    /// It ended well, without the lines that its contract asks for.
    Breach,
    /// It may have answered, in words that are not known. That is never held against it.
    OtherWords,
}

impl Ending {
    /// Whether it ended with status 0, and named no error.
    pub(crate) fn is_clean(&self) -> bool {
        self.end == End::Exited(Some(0)) && self.cause.is_none()
    }

    pub(crate) fn of(output: &Output) -> Self {
        let error = output.error();
        let cause = error.as_ref().map(|line| {
            let unquoted = line.split(['"', '\'']).step_by(2).collect::<String>();
            let mut signs = Vec::from_iter(unquoted.replace('-', "").chars());
            signs.dedup_by(|one, other| one.is_ascii_digit() && other.is_ascii_digit());
            let words = String::from_iter(signs).replace(|it: char| it.is_ascii_digit(), "N");
            words.split_whitespace().collect::<Vec<_>>().join(" ")
        });
        let place = error.as_ref().and_then(|_| Place::named_in(&output.errors));
        let has_crashed = output.has_crashed();
        let wrote_errors = !output.errors.trim().is_empty();
        Self {
            end: output.end,
            has_crashed,
            wrote_errors,
            error,
            place,
            cause,
            text: output.ending(),
        }
    }
}

impl Observation {
    /// A run whose output is still to be read.
    pub(crate) fn new(exam: &Exam, case: &Case, output: &Output, printout: Printout) -> Self {
        let has_ended = matches!(output.end, End::Exited(_) | End::StoppedEarly);
        Self {
            case: case.clone(),
            right: case.right_answer(),
            kinds: case.kinds(),
            has_several_sequences: exam.answers.has_several_sequences(&case.right_text().result),
            printout,
            output: if has_ended { output.out.clone() } else { String::new() },
            lines: OnceLock::new(),
            ending: Ending::of(output),
            got: Err(NoAnswer::OtherWords),
        }
    }

    pub(crate) fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::of(&self.output))
    }

    /// Its transcript beside that of a program with these variants.
    pub(crate) fn transcript(&self, answers: &Answers, variants: VariantSet) -> Comparison {
        let wanted = self.case.text(variants).transcript;
        Comparison::new(self.lines().before_the_result(answers), &wanted, &self.case.files().script)
    }

    pub(crate) fn transcript_fault(
        &self,
        answers: &Answers,
        part: Part,
        variants: VariantSet,
    ) -> Option<Departure> {
        let comparison = self.transcript(answers, variants);
        if part == Part::Steps { comparison.steps() } else { comparison.drawings() }
    }

    /// Whether two runs with no answer have none for the same reason.
    pub(crate) fn fails_like(&self, other: &Self) -> bool {
        let has_no_error =
            matches!(self.got, Err(NoAnswer::Timeout | NoAnswer::Flood | NoAnswer::Breach));
        self.got == other.got && (has_no_error || self.ending.cause == other.ending.cause)
    }

    /// What a program with these variants would answer.
    pub(crate) fn expected(&self, set: VariantSet) -> Answer {
        if set.is_empty() { self.right } else { self.case.predict(set) }
    }

    /// The parts of its answer that these variants do not account for.
    pub(crate) fn unexplained(&self, exam: &Exam, set: VariantSet) -> Vec<&'static str> {
        match &self.got {
            Ok(got) => exam.differences(got, &self.expected(set)),
            Err(_) => vec!["any answer"],
        }
    }

    /// Whether it ran until it met a limit, so that each such run costs much.
    pub(crate) fn is_runaway(&self) -> bool {
        matches!(self.ending.end, End::TimedOut | End::Exceeded(_))
    }

    pub(crate) fn is_timeout(&self) -> bool {
        self.ending.end == End::TimedOut
    }
}
