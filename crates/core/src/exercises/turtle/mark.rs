//! Marks for the turtle.

use std::collections::HashSet;

use super::{Action, Field, Options, Script, Turtle, Verdict};
use crate::engine::exercise::Run;
use crate::engine::mark::{Fraction, Mark};
use crate::engine::search::Solver;

/// The limits on working out how near a failed script came to the exit.
const WORK_FOR_EACH_SQUARE: u64 = 100_000;
const MOST_PLACES_TRIED: usize = 2000;

impl Mark for Turtle {
    fn mark_fraction(_: &Field, actions: u128, fewest: u128) -> Fraction {
        Fraction { part: fewest, whole: actions }
    }

    fn progress(field: &Field, actions: impl Iterator<Item = Action>, fewest: u128) -> Fraction {
        // A count of work, unlike a time, gives the same mark on every machine.
        let solver = Solver::new().time_limit(None).work_limit(WORK_FOR_EACH_SQUARE);
        let mut run = Run::<Self>::new(field);
        let mut nearest = fewest;
        let mut tried = HashSet::new();
        // An action brings the exit at most one nearer, so after a far place some need no solve.
        let mut to_skip = 0;
        for action in actions {
            run.step(action);
            if run.is_over() || tried.len() == MOST_PLACES_TRIED {
                break;
            }
            if to_skip > 0 {
                to_skip -= 1;
            } else if tried.insert((run.state().at(), run.state().heading()))
                && let Some(total) = solver.solve(&run, &Options::default()).value
            {
                let to_go = total - u128::from(run.verdict().actions);
                nearest = nearest.min(to_go);
                to_skip = to_go - nearest;
            }
        }
        Fraction { part: fewest - nearest, whole: fewest.max(1) }
    }

    fn review_flag(_: &Field, script: &Script, _: &Verdict) -> Option<&'static str> {
        script.has_several_lines().then_some("joined-lines")
    }
}
