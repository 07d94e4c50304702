//! What a program did with one case.

use std::sync::{Arc, OnceLock};

use super::case::Case;
use super::exam::Exam;
use super::lines::Lines;
use super::program::{End, Output};
use super::reading::Printout;
use super::set::{KindSet, VariantSet};
use crate::examine::Answer;

pub(super) type Seen = Arc<Observation>;

#[derive(Clone)]
pub(super) struct Observation {
    pub(super) case: Case,
    /// By the real rules.
    pub(super) right: Answer,
    pub(super) kinds: KindSet,
    /// Such a case has an answer for each, and `right` and `got` are only the first.
    pub(super) has_several_sequences: bool,
    pub(super) printout: Printout,
    /// All that it printed, if it ended by itself.
    pub(super) output: String,
    lines: OnceLock<Lines>,
    pub(super) ending: Ending,
    pub(super) got: Result<Answer, NoAnswer>,
}

/// How a run ended.
#[derive(Clone)]
pub(super) struct Ending {
    pub(super) end: End,
    pub(super) has_crashed: bool,
    pub(super) wrote_errors: bool,
    /// The error's own line, without the numbers and the quotations that change from case to case.
    pub(super) cause: Option<String>,
    pub(super) text: String,
}

/// Why a run has no answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NoAnswer {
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
    pub(super) fn is_clean(&self) -> bool {
        self.end == End::Exited(Some(0)) && self.cause.is_none()
    }

    pub(super) fn of(output: &Output) -> Self {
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
    pub(super) fn new(exam: &Exam, case: &Case, output: &Output, printout: Printout) -> Self {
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

    pub(super) fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::of(&self.output))
    }

    /// What a program with these variants would answer.
    pub(super) fn expected(&self, set: VariantSet) -> Answer {
        if set.is_empty() { self.right } else { self.case.predict(set) }
    }

    /// The parts of its answer that these variants do not account for.
    pub(super) fn unexplained(&self, exam: &Exam, set: VariantSet) -> Vec<&'static str> {
        match &self.got {
            Ok(got) => exam.differences(got, &self.expected(set)),
            Err(_) => vec!["any answer"],
        }
    }

    /// Whether it ran until it met a limit, so that each such run costs much.
    pub(super) fn is_runaway(&self) -> bool {
        matches!(self.ending.end, End::TimedOut | End::Exceeded(_))
    }

    pub(super) fn is_timeout(&self) -> bool {
        self.ending.end == End::TimedOut
    }
}
