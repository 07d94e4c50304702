//! `verify`: tests anyone's program for an exercise, and names the rule that it gets wrong.
//!
//! It finds how to talk to the program ([`calibrate`]), runs the cases ([`survey`]), works out which
//! known variants explain the answers ([`diagnose`]), and shrinks each finding to a small case
//! ([`judgement`]). A front end runs the program, as a [`Program`].

mod calibrate;
mod diagnose;
mod exam;
mod export;
mod finding;
mod judgement;
mod layout;
mod observation;
mod program;
mod reader;
pub(crate) mod report;
mod session;
mod set;
mod solver;
pub(crate) mod student;
mod survey;
#[cfg(test)]
pub(crate) mod testing;
mod verdict;

use std::time::Duration;

use crate::base::source::Diagnostic;
pub(crate) use exam::Exam;
pub(crate) use export::export;
pub(crate) use layout::Templates;
pub(crate) use program::{End, Job, Output, Program};
pub(crate) use reader::Says;
use session::Session;
pub(crate) use solver::mark_solver;
pub(crate) use verdict::{Status, Verification};

/// How a program is to be tested.
pub(crate) struct Plan {
    pub(crate) seed: u64,
    /// How many random cases, or fields for a solver. `None` for the usual number.
    pub(crate) cases: Option<usize>,
    /// `None` to go by how long the program takes on the simplest cases.
    pub(crate) timeout: Option<Duration>,
    /// Whether an open choice, or a transcript that differs, counts as wrong.
    pub(crate) is_strict: bool,
    pub(crate) templates: Templates,
    pub(crate) says: Vec<Says>,
}

/// Why a program could not be judged at all.
pub(crate) enum Unjudged {
    /// The plan is at fault, or the program cannot be started.
    Refused(Diagnostic),
    /// No verdict could be read, even for the simplest case. This is what the program did.
    Unreadable(Box<Output>),
}

impl From<Diagnostic> for Unjudged {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(diagnostic)
    }
}

pub(crate) fn verify(
    exam: &Exam,
    program: &dyn Program,
    plan: &Plan,
) -> Result<Verification, Unjudged> {
    let mut session = Session::new(exam, program, plan)?;
    let checks = survey::checks(exam, plan);
    calibrate::find_layout(&mut session, &checks[0].cases)?;
    survey::run_all(&session, &checks)?;
    let judgement = judgement::judge(&session)?;
    Ok(Verification::new(&session, &checks, judgement))
}
