//! Feedback for the turtle.

use super::{Action, Field, Options, Outcome, Turtle, Verdict};
use crate::base::text::counted;
use crate::engine::coach::{Coach, Feedback, Remark};
use crate::engine::exercise::{Run, Written};

impl Coach for Turtle {
    fn goal(_: &Options) -> &'static str {
        "reach the exit"
    }

    fn feedback(
        field: &Field,
        _: &Options,
        mut actions: impl Iterator<Item = Written<Action>>,
    ) -> Feedback<Self> {
        let mut run = Run::<Self>::new(field);
        let mut remarks = Vec::new();
        let mut last_span = None;
        let mut turns_in_a_row = 0;
        while !run.is_over()
            && let Some(Written { action, span }) = actions.next()
        {
            run.step(action);
            turns_in_a_row = if action == Action::Rotate { turns_in_a_row + 1 } else { 0 };
            if turns_in_a_row == 4 && remarks.is_empty() {
                let text = "four turns in a row change nothing";
                remarks.push(Remark::mistake("turned in a full circle", text).at(span.clone()));
            }
            last_span = Some(span);
        }
        let verdict = run.verdict();
        let mut ending = ending(field, &verdict);
        if verdict.outcome != Outcome::Success {
            ending = ending.at(last_span);
        } else if let Some(ignored) = actions.next() {
            let text = "the actions from here on come after the exit, and are ignored";
            remarks.push(Remark::new(text).at(ignored.span));
        }
        Feedback { verdict, done: verdict.actions as usize, ending, remarks }
    }
}

fn ending(field: &Field, verdict: &Verdict) -> Remark {
    let Verdict { actions, at, heading, .. } = *verdict;
    match verdict.outcome {
        Outcome::Success => {
            Remark::new(format!("the turtle reaches the exit in {}", counted(actions, "action")))
        }
        Outcome::MineHit => Remark::mistake(
            "stepped on a mine",
            format!("action {actions} steps on the mine at {at}"),
        ),
        Outcome::OutOfBounds => Remark::mistake(
            "walked off the field",
            format!("action {actions} walks off the {heading} edge of the field, from {at}"),
        ),
        Outcome::StillInDanger => Remark::mistake(
            "stopped short of the exit",
            format!("the actions end at {at}, facing {heading}; the exit is at {}", field.exit),
        ),
    }
}
