//! Says whether each run passes its check, by that run's own output.

use std::sync::Arc;
use std::time::Duration;

use clearway_runner::program::{Clock, End, Program};

use super::Contract;
use crate::exam::case::Case;
use crate::exam::checks::Check;
use crate::exam::examine::{Answer, Answers};
use crate::exam::recipe::Part;
use crate::exam::set::VariantSet;
use crate::reading::answer_reader::AnswerReader;
use crate::reading::{Reader, usual_answer};
use crate::result::CheckResult;
use crate::session::Session;
use crate::session::observation::{NoAnswer, Observation, Seen};
use crate::session::printout::Printout;

/// "Nearly all", as a share: one odd case must not hide what the rest show.
const NEARLY_ALL: f64 = 0.9;

pub(super) struct Marker<'a> {
    pub(super) session: Session<'a>,
    /// It reads an output that lacks the statement's lines.
    own_words: Option<Arc<Reader>>,
}

/// The answer, or the reason for none, by the lines that the statement fixes.
fn read_as_asked(answers: &Answers, seen: &Observation) -> Result<Answer, NoAnswer> {
    match (seen.ending.end, (answers.read_exact)(&seen.lines().plain)) {
        (End::TimedOut, _) => Err(NoAnswer::Timeout),
        (End::Exited(_), Some(answer)) => Ok(answer),
        (End::Exited(Some(0)), _) if !seen.ending.has_crashed => Err(NoAnswer::Breach),
        _ => Err(NoAnswer::Crash),
    }
}

pub(super) fn is_nearly_all(count: usize, all: usize) -> bool {
    count > 0 && count as f64 >= NEARLY_ALL * all as f64
}

impl<'a> Marker<'a> {
    pub(super) fn new(contract: &'a Contract, program: &'a dyn Program, timeout: Duration) -> Self {
        let mut session = Session::new(&contract.exam, program, contract.seed, timeout, Clock::Cpu);
        // Which cases are run must not depend on the machine's cores, since a mark does.
        session.go_one_at_a_time();
        let mut marker = Self { session, own_words: None };
        marker.read_by(None);
        marker
    }

    fn read_by(&mut self, own_words: Option<Arc<Reader>>) {
        self.own_words.clone_from(&own_words);
        let answers = &self.session.exam.answers;
        self.session.read_by(move |seen| match (read_as_asked(answers, seen), &own_words) {
            (Err(NoAnswer::Breach), Some(reader)) => {
                reader.read(answers, &seen.printout).ok_or(NoAnswer::Breach)
            }
            (read, _) => read,
        });
    }

    /// Whether it ended well, without the lines that the statement asks for.
    pub(super) fn is_a_breach(&self, seen: &Observation) -> bool {
        read_as_asked(&self.session.exam.answers, seen) == Err(NoAnswer::Breach)
    }

    pub(super) fn results(&self, checks: &[Check]) -> Vec<CheckResult> {
        checks.iter().map(|check| check.result(|case| self.passes(check.part, case))).collect()
    }

    /// A case that was not run, after a timeout, has not passed.
    pub(super) fn passes(&self, part: Part, case: &Case) -> bool {
        self.session.seen(case).is_some_and(|seen| self.does_as(&seen, part, VariantSet::EMPTY))
    }

    /// Whether a run did, in one part, as a program with these variants would.
    pub(super) fn does_as(&self, seen: &Observation, part: Part, variants: VariantSet) -> bool {
        let exam = self.session.exam;
        let answers = &exam.answers;
        match part {
            Part::Transcript => {
                let transcript = seen.case.text(variants).transcript;
                matches!(seen.ending.end, End::Exited(_))
                    && seen.lines().transcript_mismatch(answers, &transcript).is_none()
            }
            Part::Sequences => {
                let result = seen.case.text(variants).result;
                let is_exact =
                    seen.got.is_ok() && seen.lines().sequence_mismatch(&result).is_none();
                is_exact || (self.is_a_breach(seen) && self.says_in_its_own_words(seen, &result))
            }
            // In its own words, a program need not give the score of a failure.
            Part::Result if self.is_a_breach(seen) && seen.right.outcome.is_some() => {
                seen.got.is_ok_and(|got| {
                    (answers.is_enough)(&got) && exam.agree(&got, &seen.expected(variants))
                })
            }
            _ => seen
                .got
                .is_ok_and(|got| part.is_right(&got, &seen.expected(variants)) == Some(true)),
        }
    }

    /// Whether the last outcomes that it words, a line to each, are those of `result`.
    fn says_in_its_own_words(&self, seen: &Observation, result: &str) -> bool {
        let (Some(reader), exam) = (&self.own_words, self.session.exam) else { return false };
        let given = seen.printout.lines().filter_map(|line| {
            // The wording was learnt from first sequences.
            let as_the_first = line.replace(|character: char| character.is_ascii_digit(), "1");
            reader.read(&exam.answers, &Printout::new(&as_the_first))?.outcome
        });
        let wanted =
            result.lines().filter_map(|line| usual_answer(exam, &Printout::new(line))?.outcome);
        given.collect::<Vec<_>>().ends_with(&wanted.collect::<Vec<_>>())
    }

    /// If outputs lack the statement's lines, reads them as `verify` would. That stands only if nearly
    /// all of them can be read for sure, and a check passes by it.
    pub(super) fn read_its_own_wording(&mut self, checks: &[Check]) -> bool {
        let breaches = |marker: &Self| {
            marker
                .session
                .observations()
                .iter()
                .filter(|seen| seen.got == Err(NoAnswer::Breach))
                .count()
        };
        let passed =
            |marker: &Self| marker.results(checks).iter().filter(|check| check.passed).count();
        let (breaches_before, passed_before) = (breaches(self), passed(self));
        if breaches_before == 0 {
            return false;
        }
        let (exam, all) = (self.session.exam, self.session.observations());
        let reading = AnswerReader::learn(exam, &[], &all, false).reading;
        // A transcript with no verdict tells a pass from a failure too, but does not say which it is.
        let is_sure = |seen: &Seen| {
            let read = reading.reader.read(&exam.answers, &seen.printout);
            let by_usual_words = usual_answer(exam, &seen.printout).and_then(|usual| usual.outcome);
            reading.doubts.is_empty() || read.is_none_or(|read| read.outcome == by_usual_words)
        };
        if reading.doubts.iter().any(|doubt| doubt.is_misread) || !all.iter().all(is_sure) {
            return false;
        }
        self.read_by(Some(Arc::new(reading.reader)));
        let read = breaches_before - breaches(self);
        let stands = is_nearly_all(read, breaches_before) && passed(self) > passed_before;
        if !stands {
            self.read_by(None);
        }
        stands
    }
}
