//! What a program did with one case.

use std::sync::Arc;

use super::exam::{Case, Exam};
use super::set::{KindSet, VariantSet};
use crate::base::text::quoted;
use crate::engine::examine::Answer;

pub(super) type Seen = Arc<Observation>;

pub(super) struct Observation {
    pub(super) case: Case,
    /// By the real rules.
    pub(super) right: Answer,
    pub(super) got: Result<Answer, NoAnswer>,
    pub(super) kinds: KindSet,
    /// The first line of a transcript that is not as the statement has it.
    pub(super) transcript_fault: Option<TranscriptFault>,
}

pub(super) struct NoAnswer {
    pub(super) is_timeout: bool,
    /// Whether it may have answered in words that are not known.
    pub(super) is_clean: bool,
    pub(super) ending: String,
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

    pub(super) fn is_timeout(&self) -> bool {
        self.got.as_ref().is_err_and(|it| it.is_timeout)
    }
}

pub(super) fn first_difference(expected: &str, got: &str) -> Option<TranscriptFault> {
    let (mut expected, mut got) = (expected.lines(), got.trim_end().lines());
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
