//! Feedback for Starfleet.

use super::rules::{MOVE_PENALTY, VOLLEY_PENALTY};
use super::{Event, Field, Options, Outcome, Starfleet, Step};
use crate::base::text::{counted, some_of};
use crate::engine::coach::{Coach, Feedback, Remark};
use crate::engine::exercise::{Run, Written};

impl Coach for Starfleet {
    fn goal(_: &Options) -> &'static str {
        "clear the field"
    }

    fn feedback(
        field: &Field,
        _: &Options,
        mut steps: impl Iterator<Item = Written<Step>>,
    ) -> Feedback<Self> {
        let mut run = Run::<Self>::new(field);
        let mut remarks = Vec::new();
        let mut last = None;
        while !run.is_over()
            && let Some(written) = steps.next()
        {
            remarks.extend(step_and_spot_a_miss(&mut run, &written));
            last = Some(written);
        }
        if let Some(Written { action: Step::FireThenMove(_, heading), span }) = &last
            && run.verdict().mines_left == 0
        {
            let text = format!(
                "`{heading}` comes after the last mine is gone; a move costs {MOVE_PENALTY} points"
            );
            remarks.push(Remark::mistake("moved after the last mine", text).at(span.clone()));
        }

        let before_spare_steps = run.verdict();
        let spare = steps.next();
        if let Some(spare) = &spare {
            run.step(spare.action);
        }
        let verdict = run.verdict();
        let last_span = last.map(|last| last.span);
        let ending = match (verdict.outcome, spare) {
            (Outcome::PassedMine, _) => passed_mines(&run).at(last_span),
            (Outcome::MinesRemaining, _) => mines_remaining(&run).at(last_span),
            (_, Some(spare)) => spare_steps(spare, steps, before_spare_steps.score),
            (_, None) => Remark::new(format!(
                "the field is cleared with {} and {}, for a score of {}",
                counted(verdict.volleys, "volley"),
                counted(verdict.moves, "move"),
                verdict.score
            )),
        };
        Feedback { verdict, done: verdict.steps as usize, ending, remarks }
    }
}

fn step_and_spot_a_miss(run: &mut Run<Starfleet>, written: &Written<Step>) -> Option<Remark> {
    let mut miss = None;
    run.step_observed(written.action, |event| match event {
        Event::Fired(volley, from) => miss = Some((volley, from)),
        Event::Destroyed(_) => miss = None,
        Event::Moved(_) => {}
    });
    let (volley, from) = miss?;
    let text =
        format!("`{volley}` from {from} hits nothing; a volley costs {VOLLEY_PENALTY} points");
    Some(Remark::mistake("a volley hit nothing", text).at(written.span.clone()))
}

fn passed_mines(run: &Run<Starfleet>) -> Remark {
    let depth = run.state().depth();
    let passed = || run.state().mines_left(run.field()).filter(|mine| mine.depth == depth);
    let count = passed().count() as u64;
    let noun = if count == 1 { "mine" } else { "mines" };
    let mines = format!("the {noun} at {}", some_of(passed().map(|mine| mine.at), count));
    let text = match depth {
        0 => format!("the field starts with {mines} already passed"),
        _ => format!("the ship passes {mines}, {depth} km down, in step {depth}"),
    };
    Remark::mistake("passed a mine", text)
}

fn mines_remaining(run: &Run<Starfleet>) -> Remark {
    let count = run.verdict().mines_left;
    let places = some_of(run.state().mines_left(run.field()).map(|mine| mine.at), count);
    let text = format!("the script ends with {} left, at {places}", counted(count, "mine"));
    Remark::mistake("ended with mines left", text)
}

fn spare_steps(
    first: Written<Step>,
    others: impl Iterator<Item = Written<Step>>,
    full_score: u64,
) -> Remark {
    let mut count = 1;
    let mut are_blank = first.action == Step::Drop;
    for other in others {
        count += 1;
        are_blank &= other.action == Step::Drop;
    }
    let (kind, noun) = if are_blank {
        ("blank lines at the end", "blank line")
    } else {
        ("lines after the last mine", "line")
    };
    let lines = counted(count, noun);
    let text = format!(
        "the field is already clear; with {lines} left over, the score is 1 instead of {full_score}"
    );
    Remark::mistake(kind, text).at(first.span)
}
