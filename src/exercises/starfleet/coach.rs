//! Feedback and marks for Starfleet.

use super::present::score_without_trailing_blanks;
use super::rules::{MOVE_PENALTY, VOLLEY_PENALTY};
use super::{Event, Field, Options, Outcome, Script, Starfleet, Step, Verdict};
use crate::base::text::counted;
use crate::engine::exercise::{Run, Written};
use crate::engine::present::{Coach, Feedback, Remark, some_of};

impl Coach for Starfleet {
    fn goal(_: &Options) -> &'static str {
        "clear the field"
    }

    fn account(
        field: &Field,
        _: &Options,
        mut steps: impl Iterator<Item = Written<Step>>,
    ) -> Feedback<Self> {
        let mut run = Run::<Self>::new(field);
        let (mut last, mut remarks) = (None, Vec::new());
        while let Some(written) = (!run.is_over()).then(|| steps.next()).flatten() {
            let mut miss = None;
            run.step_observed(written.action, |event| match event {
                Event::Fired(volley, from) => miss = Some((volley, from)),
                Event::Destroyed(_) => miss = None,
                Event::Moved(_) => {}
            });
            remarks.extend(miss.map(|(volley, from)| {
                let text = format!(
                    "`{volley}` from {from} hits nothing; a volley costs {VOLLEY_PENALTY} points"
                );
                Remark::mistake("a volley hit nothing", text).at(written.span.clone())
            }));
            last = Some(written);
        }
        let full_score = run.verdict().score;
        if let Some(Written { action: Step::FireThenMove(_, heading), span }) =
            last.clone().filter(|_| run.verdict().mines_left == 0)
        {
            let text = format!(
                "`{heading}` comes after the last mine is gone; a move costs {MOVE_PENALTY} points"
            );
            remarks.push(Remark::mistake("moved after the last mine", text).at(span));
        }

        let spare = steps.next().inspect(|spare| _ = run.step(spare.action));
        let (verdict, state) = (run.verdict(), run.state());
        let ending = match (verdict.outcome, spare) {
            (Outcome::PassedMine, _) => {
                let passed = || {
                    state
                        .mines_left(field)
                        .filter(|mine| mine.depth == state.depth())
                        .map(|mine| mine.at)
                };
                let count = passed().count() as u64;
                let mines = format!(
                    "the {} at {}",
                    if count == 1 { "mine" } else { "mines" },
                    some_of(passed(), count)
                );
                let text = match state.depth() {
                    0 => format!("the field starts with {mines} already passed"),
                    depth => format!("the ship passes {mines}, {depth} km down, in step {depth}"),
                };
                Remark::mistake("passed a mine", text).at(last.map(|last| last.span))
            }
            (Outcome::MinesRemaining, _) => {
                let places =
                    some_of(state.mines_left(field).map(|mine| mine.at), verdict.mines_left);
                let text = format!(
                    "the script ends with {} left, at {places}",
                    counted(verdict.mines_left, "mine")
                );
                Remark::mistake("ended with mines left", text).at(last.map(|last| last.span))
            }
            (_, Some(spare)) => {
                let (count, are_blank) = steps
                    .fold((1, spare.action == Step::Drop), |(count, are_blank), step| {
                        (count + 1, are_blank && step.action == Step::Drop)
                    });
                let lines = counted(count, if are_blank { "blank line" } else { "line" });
                let text = format!(
                    "the field is already clear; with {lines} left over, the score is 1 instead of {full_score}"
                );
                Remark::mistake(
                    if are_blank { "blank lines at the end" } else { "lines after the last mine" },
                    text,
                )
                .at(spare.span)
            }
            (_, None) => {
                let (volleys, moves) =
                    (counted(verdict.volleys, "volley"), counted(verdict.moves, "move"));
                Remark::new(format!(
                    "the field is cleared with {volleys} and {moves}, for a score of {full_score}"
                ))
            }
        };
        remarks.insert(0, ending);
        Feedback { verdict, done: verdict.steps as usize, remarks }
    }

    fn share(_: &Field, score: u128, best: u128) -> (u128, u128) {
        (score, best)
    }

    fn review_flag(field: &Field, script: &Script, verdict: &Verdict) -> Option<&'static str> {
        score_without_trailing_blanks(field, script, verdict)
            .filter(|&score| score > verdict.score)
            .map(|_| "trailing-blanks")
    }
}
