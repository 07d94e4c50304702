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
use crate::session::lines::Lines;
use crate::session::observation::{NoAnswer, Observation, Seen};
use crate::session::printout::Printout;

/// "Nearly all", as a share: one odd case must not hide what the rest show.
const NEARLY_ALL: f64 = 0.9;

pub(super) struct Marker<'a> {
    pub(super) session: Session<'a>,
    /// How an output that lacks the statement's lines is read, if it is.
    leniency: Option<Arc<Leniency>>,
}

/// A prompt before a line is passed over, and so are other words if they could be learnt.
struct Leniency {
    own_words: Option<Reader>,
}

/// The answer, or the reason for none, by the lines that the statement fixes.
fn read_as_asked(answers: &Answers, seen: &Observation) -> Result<Answer, NoAnswer> {
    match (seen.ending.end, (answers.read_exact)(&seen.lines().plain)) {
        (End::TimedOut, _) => Err(NoAnswer::Timeout),
        (End::Flooded, _) => Err(NoAnswer::Flood),
        (End::Exited(_), Some(answer)) => Ok(answer),
        (End::Exited(Some(0)), _) if !seen.ending.has_crashed => Err(NoAnswer::Breach),
        (End::Exited(Some(_)), _) if !seen.ending.has_crashed => Err(NoAnswer::Refusal),
        _ => Err(NoAnswer::Crash),
    }
}

pub(super) fn is_nearly_all(count: usize, all: usize) -> bool {
    count > 0 && count as f64 >= NEARLY_ALL * all as f64
}

impl<'a> Marker<'a> {
    /// For the checks of one stage, of which `check` is one.
    pub(super) fn new(
        contract: &'a Contract,
        check: &Check,
        program: &'a dyn Program,
        timeout: Duration,
    ) -> Self {
        let mut session =
            Session::new(contract.exam_of(check), program, contract.seed, timeout, Clock::Cpu);
        // Which cases are run must not depend on the machine's cores, since a mark does.
        session.go_one_at_a_time();
        let mut marker = Self { session, leniency: None };
        marker.read_by(None);
        marker
    }

    fn read_by(&mut self, leniency: Option<Leniency>) {
        let leniency = leniency.map(Arc::new);
        self.leniency.clone_from(&leniency);
        let answers = &self.session.exam.answers;
        self.session.read_by(move |seen| match (read_as_asked(answers, seen), &leniency) {
            (Err(NoAnswer::Breach), Some(leniency)) => {
                (answers.read_exact)(&seen.lines().without_prompts(answers).plain)
                    .or_else(|| leniency.own_words.as_ref()?.read(answers, &seen.printout))
                    .ok_or(NoAnswer::Breach)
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
            Part::Steps | Part::Drawings => {
                matches!(seen.ending.end, End::Exited(_))
                    && seen.transcript_fault(answers, part, variants).is_none()
            }
            Part::Sequences => {
                let result = seen.case.text(variants).result;
                let are_right = |lines: &Lines| lines.sequence_mismatch(&result).is_none();
                let is_right_but_for_format = || {
                    are_right(&seen.lines().without_prompts(answers))
                        || (self.is_a_breach(seen) && self.says_in_its_own_words(seen, &result))
                };
                (seen.got.is_ok() && are_right(seen.lines()))
                    || (self.leniency.is_some() && is_right_but_for_format())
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
        let Some(reader) = self.leniency.as_ref().and_then(|it| it.own_words.as_ref()) else {
            return false;
        };
        let exam = self.session.exam;
        let given = seen.printout.lines().filter_map(|line| {
            // The wording was learnt from first sequences.
            let as_the_first = line.replace(|character: char| character.is_ascii_digit(), "1");
            reader.read(&exam.answers, &Printout::new(&as_the_first))?.outcome
        });
        let wanted =
            result.lines().filter_map(|line| usual_answer(exam, &Printout::new(line))?.outcome);
        given.collect::<Vec<_>>().ends_with(&wanted.collect::<Vec<_>>())
    }

    /// From here on, forgives a slip of format, and gives the checks' results then. That stands only if
    /// a check passes by it that is not `as_asked`.
    pub(super) fn forgive_format(
        &mut self,
        checks: &[Check],
        as_asked: &[CheckResult],
    ) -> Option<Vec<CheckResult>> {
        let passed = |results: &[CheckResult]| results.iter().filter(|check| check.passed).count();
        if passed(as_asked) == checks.len() {
            return None;
        }
        self.read_by(Some(Leniency { own_words: None }));
        if let Some(own_words) = self.learn_own_words() {
            self.read_by(Some(Leniency { own_words: Some(own_words) }));
        }
        let results = self.results(checks);
        if passed(&results) > passed(as_asked) {
            return Some(results);
        }
        self.read_by(None);
        None
    }

    /// Learns its words as `verify` would, if nearly all the outputs that need it can then be read for sure.
    fn learn_own_words(&self) -> Option<Reader> {
        let (exam, all) = (self.session.exam, self.session.observations());
        let breaches: Vec<&Seen> =
            all.iter().filter(|seen| seen.got == Err(NoAnswer::Breach)).collect();
        if breaches.is_empty() {
            return None;
        }
        let reading = AnswerReader::learn(exam, &[], &all, false).reading;
        let read = |seen: &Seen| reading.reader.read(&exam.answers, &seen.printout);
        // A transcript with no verdict tells a pass from a failure too, but does not say which it is.
        let is_sure = |seen: &Seen| {
            let by_usual_words =
                || usual_answer(exam, &seen.printout).and_then(|usual| usual.outcome);
            reading.doubts.is_empty()
                || read(seen).is_none_or(|read| read.outcome == by_usual_words())
        };
        let stands = !reading.doubts.iter().any(|doubt| doubt.is_misread)
            && all.iter().all(is_sure)
            && is_nearly_all(
                breaches.iter().filter(|seen| read(seen).is_some()).count(),
                breaches.len(),
            );
        stands.then_some(reading.reader)
    }
}
