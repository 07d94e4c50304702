//! What a program did with one case.

use std::sync::Arc;

use clearway_core::base::text::quoted;

use super::case::Case;
use super::exam::Exam;
use super::lines::{Lines, Mismatch};
use super::program::{End, Output};
use super::reading::Printout;
use super::set::{KindSet, VariantSet};
use crate::examine::{Answer, Answers};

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
    /// Kept only under a contract.
    pub(super) lines: Lines,
    pub(super) ending: Ending,
    pub(super) got: Result<Answer, NoAnswer>,
    /// How its output breaks a contract.
    pub(super) breach: Option<Mismatch>,
    /// The first line of a transcript that is not as the statement has it.
    pub(super) transcript_fault: Option<TranscriptFault>,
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

#[derive(Clone)]
pub(super) struct TranscriptFault {
    pub(super) line: usize,
    pub(super) expected: String,
    pub(super) got: String,
}

impl Observation {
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

    /// The answer, or the reason for none, by the lines that a contract fixes.
    pub(super) fn read_by_contract(&self, answers: &Answers) -> Result<Answer, NoAnswer> {
        match (self.ending.end, (answers.read_exact)(&self.lines.plain)) {
            (End::TimedOut, _) => Err(NoAnswer::Timeout),
            (End::Exited(_), Some(answer)) => Ok(answer),
            (End::Exited(Some(0)), _) if !self.ending.has_crashed => Err(NoAnswer::Breach),
            _ => Err(NoAnswer::Crash),
        }
    }

    pub(super) fn is_timeout(&self) -> bool {
        self.ending.end == End::TimedOut
    }
}

pub(super) fn first_difference(expected: &str, got: &str) -> Option<TranscriptFault> {
    let mut expected = expected.lines();
    let mut got = got.trim_end().lines();
    (1..)
        .map(|line| (line, expected.next(), got.next()))
        .take_while(|it| it.1.or(it.2).is_some())
        .find_map(|(line, expected, got)| {
            let text = |line: Option<&str>| line.map_or("the end".to_owned(), quoted);
            (expected != got).then(|| TranscriptFault {
                line,
                expected: text(expected),
                got: text(got),
            })
        })
}
