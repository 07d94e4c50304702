//! Runs a program on a contract's cases, and says which checks it passes.

use std::time::Duration;

use clearway_core::base::source::Diagnostic;
use serde::{Deserialize, Serialize};

use super::Contract;
use super::findings::{self, Shown};
use crate::check::Part;
use crate::result::CheckResult;
use crate::verify::answer_reader::AnswerReader;
use crate::verify::case::Case;
use crate::verify::checks::Check;
use crate::verify::observation::{NoAnswer, Observation, Seen};
use crate::verify::reading::{Printout, is_a_verdict, usual_answer};
use crate::verify::session::Session;
use crate::verify::set::VariantSet;
use crate::verify::{End, Plan, Program, Showing, Templates, survey};

/// "Nearly all", as a share: one odd case must not hide what the rest show.
const NEARLY_ALL: f64 = 0.9;

/// All that the runs came to. No weight goes into it, so a change of weights needs no new runs.
#[derive(Serialize, Deserialize)]
pub struct Checked {
    /// In the order of the contract's.
    pub checks: Vec<CheckResult>,
    /// For each of them, how many open cases pass.
    open_passed: Vec<usize>,
    pub findings: Vec<Shown>,
    /// Whether checks pass only because its own wording was read.
    pub breaks_the_format: bool,
    pub has_classic_rules: bool,
}

pub fn mark_program(
    contract: &Contract,
    program: &dyn Program,
    timeout: Duration,
) -> Result<Checked, Diagnostic> {
    let Contract { exam, checks, .. } = contract;
    let plan = plan(contract, timeout);
    let mut session = Session::new(exam, program, &plan);
    survey::run_all(&session, checks)?;
    let breaks_the_format = read_its_own_wording(&mut session, checks);
    let has_classic_rules = has_classic_rules(&session);
    let open_passed = |check: &Check| {
        check.cases[..check.open].iter().filter(|case| passes(&session, check.part, case)).count()
    };
    let open_passed = checks.iter().map(open_passed).collect();
    // The mark is settled before the diagnosis makes runs of its own.
    let results = results(&session, checks);
    session.keep_unseen(checks);
    let findings = findings::of(&session, checks, &results, has_classic_rules)?;
    Ok(Checked { checks: results, findings, open_passed, breaks_the_format, has_classic_rules })
}

fn results(session: &Session, checks: &[Check]) -> Vec<CheckResult> {
    checks.iter().map(|check| check.result(|case| passes(session, check.part, case))).collect()
}

/// A case that was not run, after a timeout, has not passed.
pub(super) fn passes(session: &Session, part: Part, case: &Case) -> bool {
    session.seen(case).is_some_and(|seen| does_as(session, &seen, part, VariantSet::EMPTY))
}

/// Whether a run did, in one part, as a program with these variants would.
pub(super) fn does_as(
    session: &Session,
    seen: &Observation,
    part: Part,
    variants: VariantSet,
) -> bool {
    let answers = &session.exam.answers;
    match part {
        Part::Transcript => {
            let transcript = seen.case.text(variants).transcript;
            matches!(seen.ending.end, End::Exited(_))
                && seen.lines.transcript_mismatch(answers, &transcript).is_none()
        }
        Part::Sequences => {
            let result = seen.case.text(variants).result;
            let is_exact = seen.got.is_ok() && seen.lines.sequence_mismatch(&result).is_none();
            is_exact || (seen.breach.is_some() && says_in_its_own_words(session, seen, &result))
        }
        // In its own words, a program need not give the score of a failure.
        Part::Result if seen.breach.is_some() && seen.right.outcome.is_some() => {
            seen.got.is_ok_and(|got| {
                (answers.is_enough)(&got) && session.exam.agree(&got, &seen.expected(variants))
            })
        }
        _ => seen.got.is_ok_and(|got| part.is_right(&got, &seen.expected(variants)) == Some(true)),
    }
}

/// Whether the last outcomes that it words, a line to each, are those of `result`.
fn says_in_its_own_words(session: &Session, seen: &Observation, result: &str) -> bool {
    let Some(AnswerReader { reading, .. }) = &session.answer_reader else { return false };
    let answers = &session.exam.answers;
    let given = seen.printout.lines().filter_map(|line| {
        // The wording was learnt from first sequences.
        let as_the_first = line.replace(|character: char| character.is_ascii_digit(), "1");
        reading.reader.read(answers, &Printout::new(&as_the_first))?.outcome
    });
    let wanted =
        result.lines().filter_map(|line| usual_answer(session.exam, &Printout::new(line))?.outcome);
    given.collect::<Vec<_>>().ends_with(&wanted.collect::<Vec<_>>())
}

/// If outputs lack the contract's lines, reads them as `verify` would. That stands only if nearly all
/// of them can be read for sure, and a check passes by it.
fn read_its_own_wording(session: &mut Session, checks: &[Check]) -> bool {
    let breaches = |session: &Session| {
        session.observations().iter().filter(|seen| seen.got == Err(NoAnswer::Breach)).count()
    };
    let passed =
        |session: &Session| results(session, checks).iter().filter(|check| check.passed).count();
    let (breaches_before, passed_before) = (breaches(session), passed(session));
    if breaches_before == 0 {
        return false;
    }
    let reader = AnswerReader::learn(session.exam, session.plan, &session.observations(), false);
    let doubts = &reader.reading.doubts;
    // A transcript with no verdict tells a pass from a failure too, but does not say which it is.
    let is_sure = |seen: &Seen| {
        let read = reader.reading.reader.read(&session.exam.answers, &seen.printout);
        let by_usual_words =
            usual_answer(session.exam, &seen.printout).and_then(|usual| usual.outcome);
        doubts.is_empty() || read.is_none_or(|read| read.outcome == by_usual_words)
    };
    if doubts.iter().any(|doubt| doubt.is_misread) || !session.observations().iter().all(is_sure) {
        return false;
    }
    session.read_by(Some(reader));
    let read = breaches_before - breaches(session);
    let stands = is_nearly_all(read, breaches_before) && passed(session) > passed_before;
    if !stands {
        session.read_by(None);
    }
    stands
}

fn is_nearly_all(count: usize, all: usize) -> bool {
    count > 0 && count as f64 >= NEARLY_ALL * all as f64
}

impl Checked {
    /// Whether it passes the open cases that the kit has, and yet fails most checks.
    pub fn knows_only_open_cases(&self, contract: &Contract) -> bool {
        let (mut open, mut open_passed, mut passed, mut failed) = (0, 0, 0, 0);
        for (index, check) in contract.checks.iter().enumerate() {
            if check.weight > 0.0 && check.is_of_the_answer() {
                open += check.open;
                open_passed += self.open_passed[index];
                *(if self.checks[index].passed { &mut passed } else { &mut failed }) += 1;
            }
        }
        is_nearly_all(open_passed, open) && failed > passed
    }
}

/// Whether it gives the classic answer wherever that is not the right one.
fn has_classic_rules(session: &Session) -> bool {
    let mut telling = session.observations();
    telling.retain(|seen| seen.case.classic_answer() != seen.right);
    let is_classic = |seen: &Observation| seen.got == Ok(seen.case.classic_answer());
    let classic: Vec<_> = telling.iter().filter(|seen| is_classic(seen)).collect();
    // A program that always fails agrees with the classic rules on some cases too.
    let others = session.observations().into_iter().filter(|seen| !is_classic(seen)).count();
    is_nearly_all(classic.len(), telling.len()) && others <= classic.len()
}

/// How a program does on the simplest open case.
pub fn probe(
    contract: &Contract,
    program: &dyn Program,
    timeout: Duration,
) -> Result<Showing, Diagnostic> {
    let plan = plan(contract, timeout);
    let session = Session::new(&contract.exam, program, &plan);
    let seen = session.observe(&contract.checks[0].cases[0])?;
    Ok(match seen.got {
        Ok(got) if got == seen.right => Showing::Right,
        Ok(_) => Showing::Answers,
        Err(NoAnswer::Breach) if is_a_verdict(&contract.exam, &seen.printout) => Showing::Answers,
        Err(NoAnswer::Breach) if seen.printout.is_empty() => Showing::Nothing,
        Err(_) => Showing::Tries,
    })
}

fn plan(contract: &Contract, timeout: Duration) -> Plan {
    let (templates, says) = (Templates::default(), Vec::new());
    Plan {
        seed: contract.seed,
        cases: None,
        timeout: Some(timeout),
        is_strict: true,
        templates,
        says,
    }
}
