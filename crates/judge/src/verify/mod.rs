//! `verify`: tests anyone's program for an exercise, and names the rule that it gets wrong.
//!
//! It finds how to talk to the program (`calibrate`), runs the cases (`survey`), learns its words
//! (`reading`), works out which known variants explain the answers (`diagnose`), shrinks each
//! finding to a small case (`judgement`) and runs that again. A front end runs the program, as a
//! [`Program`].

mod answer_reader;
mod calibrate;
mod case;
mod checks;
pub mod contract;
mod diagnose;
mod exam;
mod export;
mod finding;
mod judgement;
mod layout;
mod lines;
mod observation;
mod program;
mod reading;
mod session;
mod set;

pub mod survey;
#[cfg(test)]
mod tests;
mod verdict;

use std::time::Duration;

use clearway_core::base::source::Diagnostic;
pub use exam::Exam;
pub use export::export;
use finding::{Evidence, FindingKind};
use judgement::Judgement;
pub use layout::Templates;
use observation::Seen;
pub use program::{Clock, EarlyStop, End, Job, Output, Program, Resource, Showing, Typing};
pub use reading::{Doubt, Says};
use session::Session;
pub use verdict::{Status, Verification};

/// How a program is to be tested.
#[derive(Clone, Default)]
pub struct Plan {
    pub seed: u64,
    /// How many random cases, or fields for a solver. `None` for the usual number.
    pub cases: Option<usize>,
    /// `None` to go by how long the program takes on the simplest cases.
    pub timeout: Option<Duration>,
    /// Whether an open choice, or a transcript that differs, counts as wrong.
    pub is_strict: bool,
    pub templates: Templates,
    pub says: Vec<Says>,
}

/// Why a program could not be judged at all.
pub enum Unjudged {
    /// The plan is at fault, or the program cannot be started.
    Refused(Diagnostic),
    /// With what the build printed.
    DoesNotBuild(String),
    /// No verdict could be read, even for the simplest case. This is what the program did.
    Unreadable(Box<Output>),
    /// No fault was found, but some of what it prints cannot be read for sure.
    Doubtful(Vec<Doubt>),
}

impl From<Diagnostic> for Unjudged {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(diagnostic)
    }
}

/// How many outputs that cannot be read are made again, to see if other runs had disturbed them.
const UNREAD_REPEATED: usize = 4;

pub fn verify(exam: &Exam, program: &dyn Program, plan: &Plan) -> Result<Verification, Unjudged> {
    plan.says.iter().try_for_each(|says| says.check(&exam.answers))?;
    let mut session = Session::new(exam, program, plan);
    let checks = checks::for_verify(exam, plan);
    calibrate::find_layout(&mut session, &checks)?;
    loop {
        survey::run_all(&session, &checks)?;
        if let Some(seen) = constant(&session) {
            return Ok(Verification::of_a_constant(&session, &checks, &seen));
        }
        session.learn();
        let mut judgement = judgement::judge(&session)?;
        let unread: Vec<&Seen> = judgement.unread.iter().collect();
        let doubts = session
            .answer_reader
            .as_ref()
            .map(|answer_reader| answer_reader.doubts(exam, &unread))
            .unwrap_or_default();
        if !confirm(&session, &mut judgement, !doubts.is_empty())? {
            session.go_one_at_a_time();
            continue;
        }
        let has_no_fault =
            judgement.evidence.iter().all(|found| found.finding.kind == FindingKind::Choice);
        if !doubts.is_empty() && (has_no_fault || has_learnt_nothing(&session)) {
            return Err(Unjudged::Doubtful(doubts));
        }
        let mut verification = Verification::new(&session, &checks, judgement);
        verification.notes.extend(doubts.iter().map(|doubt| doubt.warning()));
        return Ok(verification);
    }
}

/// Whether a program answers on the simplest cases, in some layout.
pub fn probe(exam: &Exam, program: &dyn Program, plan: &Plan) -> Result<Showing, Diagnostic> {
    let mut session = Session::new(exam, program, plan);
    match calibrate::find_layout(&mut session, &checks::for_verify(exam, plan)[..1]) {
        Ok(()) => Ok(Showing::Answers),
        Err(Unjudged::Refused(error)) => Err(error),
        Err(Unjudged::Unreadable(output)) => Ok(output.showing()),
        Err(_) => Ok(Showing::Tries),
    }
}

/// Whether every output is read as the same answer, and by words that are not the usual ones for it.
fn has_learnt_nothing(session: &Session) -> bool {
    let all = session.observations();
    let mut answered = all.iter().filter(|seen| seen.got.is_ok());
    answered.next().is_some_and(|first| {
        !reading::is_a_verdict(session.exam, &first.printout)
            && answered.all(|seen| seen.got == first.got)
    })
}

/// If the program prints the same on every case, one on which that is not the answer.
fn constant(session: &Session) -> Option<Seen> {
    let all = session.observations();
    let is_constant =
        all.iter().all(|seen| seen.printout == all[0].printout && !seen.ending.has_crashed);
    let usual = reading::usual_answer(session.exam, &all[0].printout);
    all.into_iter()
        .filter(|_| is_constant)
        .find(|seen| usual.is_none_or(|usual| !session.exam.agree(&usual, &seen.right)))
}

/// Runs each finding's case again, alone. Returns false if a result does not repeat, and other runs
/// may have been the cause.
fn confirm(
    session: &Session,
    judgement: &mut Judgement,
    has_doubts: bool,
) -> Result<bool, Diagnostic> {
    // Under a contract, a run that met a limit has been made again already.
    let is_to_repeat =
        |found: &&mut Evidence| !(session.exam.is_contract && found.example.is_runaway());
    for found in judgement.evidence.iter_mut().filter(is_to_repeat) {
        if session.again(&found.example)?.got != found.example.got {
            // A contract's runs are made one at a time from the start.
            if !session.is_one_at_a_time() && !session.exam.is_contract {
                return Ok(false);
            }
            found.finding.summary += ", though not every time";
        }
    }
    if has_doubts && !session.is_one_at_a_time() {
        let all = session.observations();
        for seen in judgement
            .unread
            .iter()
            .take(UNREAD_REPEATED)
            .chain(all.iter().rev().take(UNREAD_REPEATED))
        {
            if session.again(seen)?.printout != seen.printout {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
