//! The questions that need the solver, which the page puts to a worker.

use std::time::Duration;

use clearway_core::base::source::Source;
use clearway_core::engine::bounds::Teachable;
use clearway_core::engine::exercise::Run;
use clearway_core::engine::search::{Progress, Solver};
use clearway_practice::explain::{Advice, Adviser};
use clearway_practice::game::{Hint, Input, NoHint};
use clearway_practice::page_terms::{Goal, LONGEST_TEXT};
use clearway_practice::solve::{describe_progress, why_none};
use serde::Serialize;
use serde_json::json;

use super::check::read_script;
use super::puzzle::{Puzzle, Refusal};
use super::steer::{self, Steered};

/// A small laptop's browser can give a tab this much.
const MEMORY_LIMIT: usize = 400_000_000;

fn time(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

fn solver<'a>(seconds: f64) -> Solver<'a> {
    Solver::new().time_limit(time(seconds)).memory_limit(MEMORY_LIMIT)
}

#[derive(Serialize)]
pub(super) struct Searched {
    status: String,
    goal: Option<Goal>,
    /// Why there is no goal.
    reason: String,
}

/// Tells `on_progress` of each better script as it is found, since stopping a worker ends it at once.
pub(super) fn solve<E: Teachable>(
    Puzzle { field, options }: &Puzzle<E>,
    seconds: f64,
    on_progress: &(dyn Fn(&str) + Sync),
) -> Searched {
    let tell = |progress, actions: Option<&[E::Action]>| {
        let text = describe_progress::<E>(progress);
        let goal = goal::<E>(progress, actions);
        on_progress(&json!({ "text": text, "goal": goal }).to_string());
    };
    let solution = solver(seconds).solve_observed(&Run::<E>::new(field), options, &tell);
    let progress = Progress::from(&solution);
    Searched {
        status: solution.status.to_string(),
        goal: goal::<E>(progress, solution.actions.as_deref()),
        reason: why_none(&solution),
    }
}

fn goal<E: Teachable>(progress: Progress, actions: Option<&[E::Action]>) -> Option<Goal> {
    let (value, bound) = progress.value.zip(progress.bound)?;
    Some(Goal {
        value: value.try_into().ok()?,
        bound: bound.try_into().ok()?,
        phrase: E::MANUAL.phrase(value),
        script: actions.filter(|action| action.len() <= LONGEST_TEXT).map(E::script_text),
    })
}

/// A nudge: what went wrong and where, but no action.
pub(super) fn explain<E: Teachable>(
    Puzzle { field, options }: &Puzzle<E>,
    source: &Source,
    seconds: f64,
) -> Result<Vec<String>, Refusal> {
    let script =
        read_script::<E>(source, options)?.ok_or(Refusal::new("there is no script yet"))?;
    let best = solver(seconds / 2.0).solve(&Run::<E>::new(field), options);
    let solver = solver(seconds);
    let time = time(seconds / 2.0);
    let adviser = Adviser { field, options, best: &best, solver, time, level: Advice::Nudge };
    let feedbacks = adviser.advise(&script);
    let remarks = feedbacks.iter().flat_map(|feedback| feedback.all_remarks());
    Ok(remarks.map(|remark| remark.one_line(source)).collect())
}

pub(super) fn hint<E: Teachable>(
    puzzle: Puzzle<E>,
    source: &Source,
    seconds: f64,
) -> Result<Steered, Refusal> {
    let mut game = steer::game_after(puzzle, source)?;
    game.handle(Input::AskForHint).map_err(steer::reason_for)?;
    let solution = solver(seconds).solve(&game.run.run(), &game.options);
    let message = match (game.take_hint(solution), &game.hint) {
        (Ok(()), Hint::Way { actions, outlook }) => {
            let first: Vec<_> = actions.iter().copied().take(1).collect();
            format!("hint: `{}` leads to {outlook}", E::MANUAL.spell(&first))
        }
        (Ok(()), _) => "nothing is left to do".to_owned(),
        (Err(NoHint::Unsolvable(_)), _) => {
            format!("from here, no script can {}; undo a step", E::goal(&game.options))
        }
        (Err(NoHint::NoneFound(_)), _) => "the solver found no way in the time".to_owned(),
    };
    Ok(Steered { script: None, draft: steer::draft_of(&game), message: Some(message) })
}
