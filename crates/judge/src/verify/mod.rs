//! `verify`: tests anyone's program for an exercise, and names the rule that it gets wrong.
//!
//! It finds how to talk to the program (`calibrate`), runs the cases, learns its words, and has its
//! answers diagnosed.

mod calibrate;
mod driven;
mod export;

mod verdict;

use std::sync::Arc;
use std::time::Duration;

use clearway_core::base::source::Diagnostic;
use clearway_runner::program::{Clock, Output, ProbeResult, Program};
pub use driven::Input;
pub use export::export;
pub use verdict::{Status, Verification};

use crate::diagnosis::Judgement;
use crate::exam::{Exam, checks};
use crate::reading::answer_reader::AnswerReader;
pub use crate::reading::{Doubt, Says};
use crate::result::FindingKind;
use crate::session::observation::Seen;
use crate::session::{Session, Templates, survey};
use crate::{diagnosis, reading};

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

impl Plan {
    fn session<'a>(&self, exam: &'a Exam, program: &'a dyn Program) -> Session<'a> {
        let timeout = self.timeout.unwrap_or(calibrate::FIRST_TIMEOUT);
        let mut session = Session::new(exam, program, self.seed, timeout, Clock::Wall);
        session.templates = self.templates.clone();
        session
    }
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
    /// Its answers do not change with this input, so it may not be getting it.
    Ignores(Input),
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
    let mut session = plan.session(exam, program);
    let checks = checks::for_verify(exam, plan.seed, plan.cases);
    calibrate::find_layout(&mut session, &checks, plan.timeout.is_some())?;
    loop {
        survey::run_all(&session, &checks)?;
        if is_constant(&session) {
            return Err(Unjudged::Ignores(Input::Field));
        }
        let reader = Arc::new(AnswerReader::learn(
            exam,
            &plan.says,
            &session.observations(),
            session.always_crashes,
        ));
        let shared = Arc::clone(&reader);
        session.read_by(move |seen| shared.read(exam, seen));
        let mut judgement = diagnosis::diagnose(&session)?;
        let unread: Vec<&Seen> = judgement.unread.iter().collect();
        let doubts = reader.doubts(exam, &unread);
        let results_repeat = judgement.confirm(&session)?;
        let may_disturb = !session.is_one_at_a_time();
        if may_disturb
            && !(results_repeat && (doubts.is_empty() || outputs_repeat(&session, &judgement)?))
        {
            session.go_one_at_a_time();
            continue;
        }
        let has_no_fault =
            judgement.evidence.iter().all(|found| found.finding.kind == FindingKind::Choice);
        if !doubts.is_empty() && (has_no_fault || has_learnt_nothing(&session)) {
            return Err(Unjudged::Doubtful(doubts));
        }
        if !has_no_fault && let Some(input) = driven::ignored_input(&session, checks[0].part)? {
            return Err(Unjudged::Ignores(input));
        }
        let mut verification = Verification::new(&session, &checks, judgement, plan.is_strict);
        verification.reading.clone_from(&reader.reading.account);
        verification.notes.extend(doubts.iter().map(|doubt| doubt.warning()));
        return Ok(verification);
    }
}

/// Whether a program answers on the simplest cases, in some layout.
pub fn probe(exam: &Exam, program: &dyn Program, plan: &Plan) -> Result<ProbeResult, Diagnostic> {
    let mut session = plan.session(exam, program);
    match calibrate::find_layout(
        &mut session,
        &checks::for_verify(exam, plan.seed, Some(0))[..1],
        plan.timeout.is_some(),
    ) {
        Ok(()) => Ok(ProbeResult::Answers),
        Err(Unjudged::Refused(error)) => Err(error),
        Err(Unjudged::Unreadable(output)) => Ok(output.probe_result()),
        Err(_) => Ok(ProbeResult::Tries),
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

/// Whether the program prints the same on every case, so that there are no words to learn.
fn is_constant(session: &Session) -> bool {
    let all = session.observations();
    all.iter().all(|seen| seen.printout == all[0].printout && seen.ending.is_clean())
}

/// Whether some of the outputs that cannot be read are the same when they are made again, alone.
fn outputs_repeat(session: &Session, judgement: &Judgement) -> Result<bool, Diagnostic> {
    let all = session.observations();
    let unread = judgement.unread.iter().take(UNREAD_REPEATED);
    for seen in unread.chain(all.iter().rev().take(UNREAD_REPEATED)) {
        if session.again(seen)?.printout != seen.printout {
            return Ok(false);
        }
    }
    Ok(true)
}
