//! The Turtle exercise on the command line.

use std::io::{self, Write};
use std::thread;

use serde_json::json;

use super::transcript::{Drawing, LONGEST_SIDE};
use super::{Field, Options, Script, Turtle, Verdict};
use crate::base::random::MAX_SEED;
use crate::base::source::Diagnostic;
use crate::engine::exercise::{Exercise, Run, Verdict as _, run};
use crate::engine::present::{Flag, Manual, Present, Printer, Scope, Setting, Tone, View};

/// The bytes in a file of actions that is worth a second thread.
const LONG_FILE: usize = 1 << 20;

impl Present for Turtle {
    const MANUAL: Manual = Manual {
        about: "The Turtle minefield: walk to the exit without stepping on a mine",
        field: "SETTINGS",
        script: "ACTIONS",
        value: "actions",
        value_phrase: ["", " actions"],
        example_files: ["settings.json", "actions.txt"],
        field_format: r#"{"FieldWidth": 5, "FieldHeight": 4, "ExitCoordinate": {"X": 4, "Y": 2},
 "InitCoordinate": {"X": 0, "Y": 1}, "InitDirection": "N",
 "MineCoordinates": [{"X": 1, "Y": 1}]}
Other keys: RandomMines, NumberOfMines, Seed, PortalCoordinates, RenderField."#,
        script_format: "\
One sequence a line, of `m` (move) and `r` (turn right). `#` starts a comment.",
    };

    const FLAGS: &[Flag<Options>] = &[
        Flag {
            name: "seed",
            help: "Lay random mines from this seed, instead of the settings' own",
            scope: Scope::Field,
            setting: Setting::Number {
                most: MAX_SEED,
                set: |options, seed| options.seed = Some(seed),
            },
        },
        Flag {
            name: "join",
            help: "Read the whole file of actions as one sequence",
            scope: Scope::Script,
            setting: Setting::Switch(|options| options.join = true),
        },
    ];

    fn lend_seed(options: &mut Options, seed: u64) {
        options.fallback_seed = Some(seed);
    }

    fn json_facts(field: &Field) -> Vec<(&'static str, serde_json::Value)> {
        vec![("seed", json!(field.seed()))]
    }

    fn report(
        out: &mut Printer,
        view: View,
        field: &Field,
        script: &Script,
        notes: &mut Vec<Diagnostic>,
    ) -> io::Result<bool> {
        let wants_drawing = view == View::Full && field.render;
        let drawing = wants_drawing.then(|| Drawing::new(field)).flatten();
        if wants_drawing && drawing.is_none() {
            let (width, height, most) = (field.width, field.height, LONGEST_SIDE);
            notes.push(Diagnostic::note(format!(
                "the field is {width} x {height}; only one up to {most} x {most} is drawn"
            )));
        }
        let passes_joined = || run::<Self>(field, &script.joined()).all(|verdict| verdict.passed());
        thread::scope(|scope| {
            // Walked afterwards, a long file's joined lines would add half to the time.
            let walker = (script.bytes() > LONG_FILE && script.sequences().nth(1).is_some())
                .then(|| thread::Builder::new().spawn_scoped(scope, passes_joined).ok())
                .flatten();
            let (sequences, successes) = write_sequences(out, view, field, script, drawing)?;
            if successes == 0
                && sequences > 1
                && walker.and_then(|walker| walker.join().ok()).unwrap_or_else(passes_joined)
            {
                let note = Diagnostic::note("no line succeeds alone, but the lines joined do");
                notes
                    .push(note.with_help("--join reads the whole file as one sequence".to_owned()));
            }
            Ok(successes == sequences)
        })
    }
}

/// Returns the number of sequences, and of those that succeed.
fn write_sequences(
    out: &mut Printer,
    view: View,
    field: &Field,
    script: &Script,
    mut drawing: Option<Drawing>,
) -> io::Result<(u64, u64)> {
    if view == View::Json {
        write!(
            out,
            r#"{{"exercise":"{}","seed":{},"sequences":["#,
            Turtle::NAME,
            json!(field.seed())
        )?;
    }
    // Each verdict is written as it comes, since a file may hold millions of sequences.
    let (mut sequences, mut successes) = (0_u64, 0);
    for sequence in script.sequences() {
        let actions = sequence.actions.map(|written| written.action);
        let verdict = match &mut drawing {
            Some(drawing) => drawing.walk(actions),
            None => Run::<Turtle>::new(field).finish(actions),
        };
        sequences += 1;
        successes += u64::from(verdict.passed());
        if view == View::Json {
            write_json(out, if sequences == 1 { "" } else { "," }, sequence.line, &verdict)?;
        } else {
            write_verdict(out, sequences, &verdict)?;
        }
        drawing.iter().try_for_each(|drawing| drawing.write(out))?;
    }
    if view == View::Json {
        writeln!(out, r#"],"passed":{}}}"#, successes == sequences)?;
    }
    Ok((sequences, successes))
}

/// Piece by piece, since formatting would take longer than walking a short sequence.
fn write_verdict(out: &mut Printer, number: u64, verdict: &Verdict) -> io::Result<()> {
    out.write_all(b"Sequence ")?;
    out.write_all(itoa::Buffer::new().format(number).as_bytes())?;
    out.write_all(b": ")?;
    out.write_symbols(verdict.outcome.words().as_bytes(), |_, _| Tone::of_verdict(verdict))?;
    out.write_all(b"\n")
}

fn write_json(
    out: &mut Printer,
    separator: &str,
    line: usize,
    verdict: &Verdict,
) -> io::Result<()> {
    let Verdict { actions, at, heading, .. } = verdict;
    write!(
        out,
        r#"{separator}{{"line":{line},"outcome":"{}","passed":{},"actions":{actions},"x":{},"y":{},"heading":"{heading}"}}"#,
        verdict.outcome_name(),
        verdict.passed(),
        at.x,
        at.y,
    )
}
