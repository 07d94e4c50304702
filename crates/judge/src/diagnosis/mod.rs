//! Turns a diagnosis into findings, each with a small case that the program has really been run on.

mod diagnoser;
mod named;
mod search;
mod unnamed;

use clearway_core::base::source::Diagnostic;
use clearway_runner::program::Clock;
use diagnoser::Diagnoser;
use search::Diagnosis;

use crate::exam::set::{KindSet, VariantSet};
use crate::session::Session;
use crate::session::evidence::Evidence;
use crate::session::observation::Seen;

/// The most runs for testing names and shrinking cases. It keeps a wrong program to about twice the
/// time of a right one.
const FURTHER_RUNS: usize = 180;
/// The most times that a new case may upset the diagnosis.
const MOST_ROUNDS: usize = 4;

pub(crate) struct Judgement {
    pub(crate) evidence: Vec<Evidence>,
    /// The wrong rules and the choices that have a name. The rest is judged under these.
    pub(crate) variants: VariantSet,
    /// The kinds of case on which any answer is allowed.
    pub(crate) open: KindSet,
    /// The runs whose words are not known, on cases where the statement is clear.
    pub(crate) unread: Vec<Seen>,
}

impl Judgement {
    /// Runs each finding's case again, alone, and says so in a finding whose result does not repeat.
    /// Returns whether all do.
    pub(crate) fn confirm(&mut self, session: &Session) -> Result<bool, Diagnostic> {
        let mut all_repeat = true;
        for found in &mut self.evidence {
            let was_repeated = session.clock == Clock::Cpu && found.example.is_runaway();
            if !was_repeated && session.again(&found.example)?.got != found.example.got {
                found.finding.summary += ", though not every time";
                all_repeat = false;
            }
        }
        Ok(all_repeat)
    }
}

pub(crate) fn diagnose(session: &Session) -> Result<Judgement, Diagnostic> {
    let last_run = session.runs() + FURTHER_RUNS;
    let mut round = 0;
    loop {
        round += 1;
        let mut all = session.observations();
        all.sort_by_cached_key(|seen| session.is_unseen(&seen.case));
        let diagnosis = Diagnosis::new(session.exam, &all);
        let mut diagnoser = Diagnoser { exam: session.exam, session, all, diagnosis, last_run };
        let doubted = named::test_on_fresh_cases(&diagnoser)?;
        if !doubted.is_empty() && round < MOST_ROUNDS {
            continue;
        }
        // A choice that is in doubt loses only its name, since it still excuses answers.
        let dropped = doubted.minus(diagnoser.choices());
        diagnoser.diagnosis.variants = diagnoser.diagnosis.variants.minus(dropped);

        let (mut evidence, are_borne_out) = named::evidence(&diagnoser)?;
        if are_borne_out || round == MOST_ROUNDS {
            let (unanswered, unread) = unnamed::unanswered(&diagnoser)?;
            evidence.extend(unnamed::wrong_answers(&diagnoser)?);
            evidence.extend(unanswered);
            // A narrow fault may only follow from a broad one, so the broad one leads.
            evidence.sort_by_key(|found| std::cmp::Reverse(found.cases.len()));
            return Ok(Judgement {
                evidence,
                variants: diagnoser.diagnosis.variants,
                open: diagnoser.diagnosis.open,
                unread,
            });
        }
    }
}
