//! How an exercise words the result of a run. The defaults give the outcome and the value.

use std::cell::Cell;
use std::io;

use serde::Serialize;

use super::exercise::{Exercise, Verdict};
use crate::base::json::Streamed;
use crate::base::source::Diagnostic;
use crate::base::styled::{StyledWrite, Tone};

pub trait Transcribe: Exercise {
    /// The verdict in a few words.
    fn verdict_line(verdict: &Self::Verdict) -> String {
        format!("{} ({})", verdict.outcome_name(), verdict.value())
    }

    /// Writes the results as the exercise's classic program does.
    fn write_text(
        out: &mut impl StyledWrite,
        _field: &Self::Field,
        _detail: Detail,
        results: impl Iterator<Item = SequenceResult<Self, impl Iterator<Item = Self::Action>>>,
    ) -> io::Result<()> {
        for SequenceResult { verdict, .. } in results {
            out.write_line_in(Tone::of_result(verdict.passed()), Self::verdict_line(&verdict))?;
        }
        Ok(())
    }

    /// The members of the JSON object. `all_passed` is final once `results` has ended.
    fn json(
        _field: &Self::Field,
        results: impl Iterator<Item = SequenceResult<Self, impl Iterator<Item = Self::Action>>>,
        all_passed: &Cell<bool>,
    ) -> impl Serialize {
        #[derive(Serialize)]
        struct Members<'a, Sequences> {
            sequences: Sequences,
            passed: &'a Cell<bool>,
        }
        #[derive(Serialize)]
        struct Sequence {
            outcome: &'static str,
            value: u64,
        }
        let sequences = results.map(|SequenceResult { verdict, .. }| Sequence {
            outcome: verdict.outcome_name(),
            value: verdict.value(),
        });
        Members { sequences: Streamed::new(sequences), passed: all_passed }
    }

    /// What else the script's author should know, such as that an option would change the verdict.
    fn notes(_field: &Self::Field, _script: &Self::Script, _detail: Detail) -> Vec<Diagnostic> {
        Vec::new()
    }
}

/// How much of a run is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Transcript,
    Verdict,
}

/// How one of a script's sequences ended.
pub struct SequenceResult<E: Exercise, Actions> {
    /// The line of the file on which it begins.
    pub line: usize,
    /// From the start, and perhaps past the run's end.
    pub actions: Actions,
    pub verdict: E::Verdict,
}
