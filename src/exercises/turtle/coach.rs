//! Feedback and marks for the turtle.

use super::{Action, Field, Options, Outcome, Script, Turtle, Verdict};
use crate::base::text::counted;
use crate::engine::exercise::{Run, Written};
use crate::engine::present::{Coach, Feedback, Remark};

impl Coach for Turtle {
    fn goal(_: &Options) -> &'static str {
        "reach the exit"
    }

    fn account(
        field: &Field,
        _: &Options,
        mut actions: impl Iterator<Item = Written<Action>>,
    ) -> Feedback<Self> {
        let mut run = Run::<Self>::new(field);
        let (mut last, mut turns, mut spin) = (None, 0, None);
        while let Some(Written { action, span }) =
            (!run.is_over()).then(|| actions.next()).flatten()
        {
            run.step(action);
            turns = if action == Action::Rotate { turns + 1 } else { 0 };
            if turns == 4 {
                spin.get_or_insert(span.clone());
            }
            last = Some(span);
        }
        let verdict = run.verdict();
        let Verdict { actions: done, at, heading, .. } = verdict;
        let ending = match verdict.outcome {
            Outcome::Success => {
                Remark::new(format!("the turtle reaches the exit in {}", counted(done, "action")))
            }
            Outcome::MineHit => Remark::mistake(
                "stepped on a mine",
                format!("action {done} steps on the mine at {at}"),
            )
            .at(last),
            Outcome::OutOfBounds => Remark::mistake(
                "walked off the field",
                format!("action {done} walks off the {heading} edge of the field, from {at}"),
            )
            .at(last),
            Outcome::StillInDanger => {
                let text = format!(
                    "the actions end at {at}, facing {heading}; the exit is at {}",
                    field.exit
                );
                Remark::mistake("stopped short of the exit", text).at(last)
            }
        };
        let spin = spin.map(|span| {
            Remark::mistake("turned in a full circle", "four turns in a row change nothing")
                .at(span)
        });
        let ignored = actions.next().filter(|_| verdict.outcome == Outcome::Success);
        let ignored = ignored.map(|ignored| {
            Remark::new("the actions from here on come after the exit, and are ignored")
                .at(ignored.span)
        });
        Feedback {
            verdict,
            done: done as usize,
            remarks: [Some(ending), spin, ignored].into_iter().flatten().collect(),
        }
    }

    fn spell(actions: &[Action]) -> String {
        let words =
            actions.chunk_by(PartialEq::eq).map(|same| same[0].to_string().repeat(same.len()));
        words.collect::<Vec<_>>().join(" ")
    }

    fn prepare_to_mark(options: &mut Options) {
        options.join = true;
    }

    fn share(_: &Field, actions: u128, fewest: u128) -> (u128, u128) {
        (fewest, actions)
    }

    fn review_flag(_: &Field, script: &Script, _: &Verdict) -> Option<&'static str> {
        script.has_several_lines().then_some("joined-lines")
    }
}
