//! The turtle's verdicts, as text and as JSON.

use std::cell::Cell;
use std::io;

use serde::Serialize;

use super::describe::JOIN;
use super::drawing::{Drawing, LONGEST_SIDE};
use super::{Action, Field, Script, Turtle, Verdict};
use crate::base::json::Streamed;
use crate::base::source::Diagnostic;
use crate::base::styled::{StyledWrite, Tone};
use crate::engine::exercise::{Verdict as _, run};
use crate::engine::transcribe::{Detail, SequenceResult, Transcribe};

#[derive(Serialize)]
struct Json<'a, Sequences> {
    seed: Option<u64>,
    sequences: Sequences,
    passed: &'a Cell<bool>,
}

#[derive(Serialize)]
struct SequenceJson {
    line: usize,
    outcome: &'static str,
    passed: bool,
    actions: u64,
    x: i64,
    y: i64,
    heading: &'static str,
}

impl Transcribe for Turtle {
    fn verdict_line(verdict: &Verdict) -> String {
        verdict.outcome.to_string()
    }

    fn write_text(
        out: &mut impl StyledWrite,
        field: &Field,
        detail: Detail,
        results: impl Iterator<Item = SequenceResult<Self, impl Iterator<Item = Action>>>,
    ) -> io::Result<()> {
        let mut drawing = if wants_drawing(field, detail) { Drawing::new(field) } else { None };
        for (number, result) in (1..).zip(results) {
            write_verdict(out, number, &result.verdict)?;
            if let Some(drawing) = &mut drawing {
                drawing.walk(result.actions);
                drawing.write(out)?;
            }
        }
        Ok(())
    }

    fn json(
        field: &Field,
        results: impl Iterator<Item = SequenceResult<Self, impl Iterator<Item = Action>>>,
        all_passed: &Cell<bool>,
    ) -> impl Serialize {
        let sequences = results.map(|SequenceResult { line, verdict, .. }| SequenceJson {
            line,
            outcome: verdict.outcome_name(),
            passed: verdict.passed(),
            actions: verdict.actions,
            x: verdict.at.x,
            y: verdict.at.y,
            heading: verdict.heading.name(),
        });
        Json { seed: field.seed(), sequences: Streamed::new(sequences), passed: all_passed }
    }

    fn notes(field: &Field, script: &Script, detail: Detail) -> Vec<Diagnostic> {
        let mut notes = Vec::new();
        let (width, height, most) = (field.width, field.height, LONGEST_SIDE);
        if wants_drawing(field, detail) && width.max(height) > most {
            notes.push(Diagnostic::note(format!(
                "the field is {width} x {height}; only one up to {most} x {most} is drawn"
            )));
        }
        let any_succeeds = |script| run::<Self>(field, script).any(|verdict| verdict.passed());
        let joined = script.joined();
        if script.sequences().nth(1).is_some() && any_succeeds(&joined) && !any_succeeds(script) {
            let note = Diagnostic::note("no line succeeds alone, but the lines joined do");
            notes.push(note.with_option(format!("--{JOIN} reads the whole file as one sequence")));
        }
        notes
    }
}

fn wants_drawing(field: &Field, detail: Detail) -> bool {
    detail == Detail::Transcript && field.render
}

/// Piece by piece, since formatting would take longer than walking a short sequence.
#[inline]
fn write_verdict(out: &mut impl StyledWrite, number: u64, verdict: &Verdict) -> io::Result<()> {
    out.write_all(b"Sequence ")?;
    out.write_all(itoa::Buffer::new().format(number).as_bytes())?;
    out.write_all(b": ")?;
    out.write_symbols(verdict.outcome.words().as_bytes(), |_, _| {
        Tone::of_result(verdict.passed())
    })?;
    out.write_all(b"\n")
}
