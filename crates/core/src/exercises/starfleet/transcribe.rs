//! Starfleet's transcript and JSON.

use std::cell::Cell;
use std::io;

use serde::Serialize;

use super::describe::IGNORE_TRAILING_BLANKS;
use super::drawing::Drawing;
use super::{Field, Outcome, Script, Starfleet, Step, Verdict};
use crate::base::source::Diagnostic;
use crate::base::styled::{StyledWrite, Tone};
use crate::base::text::counted;
use crate::engine::exercise::{Run, Verdict as _, run};
use crate::engine::transcribe::{Detail, SequenceResult, Transcribe};

#[derive(Serialize)]
struct Json {
    outcome: &'static str,
    passed: bool,
    score: u64,
    steps: u64,
    volleys: u64,
    moves: u64,
    mines: u64,
    mines_left: u64,
}

impl Transcribe for Starfleet {
    fn verdict_line(verdict: &Verdict) -> String {
        verdict.to_string()
    }

    fn write_text(
        out: &mut impl StyledWrite,
        field: &Field,
        detail: Detail,
        results: impl Iterator<Item = SequenceResult<Self, impl Iterator<Item = Step>>>,
    ) -> io::Result<()> {
        for SequenceResult { actions, verdict, .. } in results {
            if detail == Detail::Transcript {
                write_steps(out, field, actions.take(verdict.steps as usize))?;
            }
            out.write_line_in(Tone::of_result(verdict.passed()), verdict)?;
        }
        Ok(())
    }

    fn json(
        _: &Field,
        mut results: impl Iterator<Item = SequenceResult<Self, impl Iterator<Item = Step>>>,
        _: &Cell<bool>,
    ) -> impl Serialize {
        results.next().map(|SequenceResult { verdict, .. }| {
            let Verdict { score, steps, volleys, moves, mines, mines_left, .. } = verdict;
            let (outcome, passed) = (verdict.outcome_name(), verdict.passed());
            Json { outcome, passed, score, steps, volleys, moves, mines, mines_left }
        })
    }

    fn notes(field: &Field, script: &Script, _: Detail) -> Vec<Diagnostic> {
        let Some(score) = score_without_trailing_blanks(field, script) else { return Vec::new() };
        let blanks = counted(script.trailing_blanks(), "blank line");
        let note = Diagnostic::note(format!(
            "the script ends in {blanks}, and a blank line is a step; without that it scores {score}"
        ));
        vec![note.with_option(format!("--{IGNORE_TRAILING_BLANKS} drops blank lines at the end"))]
    }
}

fn write_steps(
    out: &mut impl StyledWrite,
    field: &Field,
    steps: impl Iterator<Item = Step>,
) -> io::Result<()> {
    let mut run = Run::<Starfleet>::new(field);
    let mut drawing = Drawing::new(field);
    for (number, step) in (1..).zip(steps) {
        out.write_line_in(Tone::Strong, format_args!("Step {number}"))?;
        writeln!(out)?;
        drawing.draw(out, run.state())?;
        write!(out, "\n{step}\n\n")?;
        run.step(step);
        drawing.draw(out, run.state())?;
        writeln!(out)?;
    }
    Ok(())
}

/// The full score that the script would have, if only blank lines at its end keep it from that.
pub(super) fn score_without_trailing_blanks(field: &Field, script: &Script) -> Option<u64> {
    if script.trailing_blanks() == 0 {
        return None;
    }
    let trimmed = run::<Starfleet>(field, &script.without_trailing_blanks()).next()?;
    (trimmed.outcome == Outcome::Cleared).then_some(trimmed.score)
}
