//! `run`: a script's verdicts.

use std::cell::Cell;

use serde::Serialize;

use crate::engine::exercise::{Exercise, Run, Verdict};
use crate::engine::transcribe::{SequenceResult, Transcribe};

/// A script on a field. Its results are worked out as they are read, since there may be millions.
pub struct Report<'a, E: Exercise> {
    field: &'a E::Field,
    script: &'a E::Script,
    all_passed: Cell<bool>,
}

#[derive(Serialize)]
struct Json<Members> {
    exercise: &'static str,
    #[serde(flatten)]
    members: Members,
}

impl<'a, E: Transcribe> Report<'a, E> {
    pub fn new(field: &'a E::Field, script: &'a E::Script) -> Self {
        Self { field, script, all_passed: Cell::new(true) }
    }

    pub fn results(
        &self,
    ) -> impl Iterator<Item = SequenceResult<E, impl Iterator<Item = E::Action>>> {
        E::sequences(self.script).map(|sequence| {
            let actions = sequence.actions.map(|written| written.action);
            let verdict = Run::<E>::new(self.field).finish(actions.clone());
            self.all_passed.set(self.all_passed.get() & verdict.passed());
            SequenceResult { line: sequence.line, actions, verdict }
        })
    }

    pub fn json(&self) -> impl Serialize {
        Json { exercise: E::NAME, members: E::json(self.field, self.results(), &self.all_passed) }
    }

    /// Whether every result that has been read is a pass.
    pub fn all_passed(&self) -> bool {
        self.all_passed.get()
    }
}
