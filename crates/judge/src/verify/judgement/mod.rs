//! Turns a diagnosis into findings, each with a small case that the program has really been run on.

mod judge;
mod named;
mod unnamed;

use clearway_core::base::source::Diagnostic;
use judge::Judge;

use super::diagnose::Diagnosis;
use super::finding::Evidence;
use super::observation::Seen;
use super::session::Session;
use super::set::{KindSet, VariantSet};

/// The most runs for testing names and shrinking cases. It keeps a wrong program to about twice the
/// time of a right one.
const FURTHER_RUNS: usize = 180;
/// The most times that a new case may upset the diagnosis.
const MOST_ROUNDS: usize = 4;

pub(super) struct Judgement {
    pub(super) evidence: Vec<Evidence>,
    /// The wrong rules and the choices that have a name. The rest is judged under these.
    pub(super) variants: VariantSet,
    /// The kinds of case on which any answer is allowed.
    pub(super) open: KindSet,
    /// The runs whose words are not known, on cases where the statement is clear.
    pub(super) unread: Vec<Seen>,
}

pub(super) fn judge(session: &Session) -> Result<Judgement, Diagnostic> {
    let last_run = session.runs() + FURTHER_RUNS;
    let mut round = 0;
    loop {
        round += 1;
        let mut all = session.observations();
        all.sort_by_cached_key(|seen| session.is_unseen(&seen.case));
        let diagnosis = Diagnosis::new(session.exam, &all);
        let mut judge = Judge { exam: session.exam, session, all, diagnosis, last_run };
        let doubted = named::test_on_fresh_cases(&judge)?;
        if !doubted.is_empty() && round < MOST_ROUNDS {
            continue;
        }
        judge.diagnosis.variants = judge.diagnosis.variants.minus(doubted);

        let (mut evidence, are_borne_out) = named::evidence(&judge)?;
        if are_borne_out || round == MOST_ROUNDS {
            let (unanswered, unread) = unnamed::unanswered(&judge)?;
            evidence.extend(unnamed::wrong_answers(&judge)?);
            evidence.extend(unanswered);
            return Ok(Judgement {
                evidence,
                variants: judge.diagnosis.variants,
                open: judge.diagnosis.open,
                unread,
            });
        }
    }
}
