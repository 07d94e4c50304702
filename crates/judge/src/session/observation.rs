//! What a program did with one case.

use std::sync::{Arc, OnceLock};

use clearway_runner::program::{End, Output};

use super::lines::Lines;
use super::printout::Printout;
use crate::exam::Exam;
use crate::exam::case::Case;
use crate::exam::examine::Answer;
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
    /// The error's own line, without the numbers and the quotations that change from case to case.
    pub(crate) cause: Option<String>,
    pub(crate) text: String,
}

/// Why a run has no answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NoAnswer {
    Timeout,
    Crash,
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
        let cause = output.error_line().map(|line| {
            let unquoted = line.split(['"', '\'']).step_by(2).collect::<String>();
            unquoted.replace(|character: char| character.is_ascii_digit() || character == '-', "")
        });
        let has_crashed = output.has_crashed();
        let wrote_errors = !output.errors.trim().is_empty();
        Self { end: output.end, has_crashed, wrote_errors, cause, text: output.ending() }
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
            has_several_sequences: case.right_text().result.lines().count()
                > exam.answers.result_lines.len(),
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
