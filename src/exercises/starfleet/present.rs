//! Starfleet on the command line.

use std::io::{self, Write};

use serde_json::json;

use super::{Field, Options, Outcome, Script, Starfleet, Verdict, transcript};
use crate::base::source::{Diagnostic, Source};
use crate::base::text::counted;
use crate::engine::exercise::{Exercise, Run, Verdict as _};
use crate::engine::present::{Flag, Manual, Present, Printer, Scope, Setting, Tone, View};

impl Present for Starfleet {
    const MANUAL: Manual = Manual {
        about: "Starfleet mine clearing: destroy every mine before the ship falls past one",
        field: "FIELD",
        script: "SCRIPT",
        value: "score",
        value_phrase: ["a score of ", ""],
        example_files: ["field.txt", "script.txt"],
        field_format: "\
Rows of `.` (empty), `a`-`z` (a mine 1-26 km down) and `A`-`Z` (27-52 km).
The ship starts over the middle square.",
        script_format: "\
One step a line: at most one volley (alpha, beta, gamma, delta) and one move
(north, south, east, west). A blank line only drops. `#` starts a comment.",
    };

    const FLAGS: &[Flag<Options>] = &[Flag {
        name: "ignore-trailing-blanks",
        help: "Do not count blank lines at the end of a script as steps",
        scope: Scope::Script,
        setting: Setting::Switch(|options| options.ignore_trailing_blanks = true),
    }];

    fn is_unmistakable_field(source: &Source) -> bool {
        // Any misspelt word is a valid row of mines.
        source.text().contains("..")
    }

    fn report(
        out: &mut Printer,
        view: View,
        field: &Field,
        script: &Script,
        notes: &mut Vec<Diagnostic>,
    ) -> io::Result<bool> {
        let verdict = match view {
            View::Full => transcript::write_steps(out, field, steps(script))?,
            View::Quiet | View::Json => Run::<Self>::new(field).finish(steps(script)),
        };
        match view {
            View::Json => out.write_json(&json!({
                "exercise": Self::NAME,
                "outcome": verdict.outcome_name(),
                "passed": verdict.passed(),
                "score": verdict.score,
                "steps": verdict.steps,
                "volleys": verdict.volleys,
                "moves": verdict.moves,
                "mines": verdict.mines,
                "mines_left": verdict.mines_left,
            }))?,
            View::Full | View::Quiet => {
                writeln!(out, "{}", out.paint(Tone::of_verdict(&verdict), verdict))?
            }
        }
        notes.extend(score_without_trailing_blanks(field, script, &verdict).map(|score| {
            let blanks = counted(script.trailing_blanks(), "blank line");
            let message = format!("the script ends in {blanks}, and a blank line is a step; without that it scores {score}");
            Diagnostic::note(message).with_help("--ignore-trailing-blanks drops blank lines at the end".to_owned())
        }));
        Ok(verdict.passed())
    }
}

fn steps(script: &Script) -> impl Iterator<Item = super::Step> {
    script.sequence().actions.map(|written| written.action)
}

/// The full score that the script would have, if only blank lines at its end keep it from that.
pub(super) fn score_without_trailing_blanks(
    field: &Field,
    script: &Script,
    verdict: &Verdict,
) -> Option<u64> {
    if verdict.outcome != Outcome::StepsRemaining {
        return None;
    }
    let trimmed = Run::<Starfleet>::new(field).finish(steps(&script.without_trailing_blanks()));
    (trimmed.outcome == Outcome::Cleared).then_some(trimmed.score)
}
