//! Solves from points along one script, to find where it lost its chance.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clearway_core::engine::exercise::{Run, Written};
use clearway_core::engine::search::{Progress, Solution, Solve, Solver, Status};
use web_time::Instant;

pub(super) struct Probe<'a, E: Solve, Actions> {
    field: &'a E::Field,
    options: &'a E::Options,
    best: &'a Solution<E>,
    solver: &'a Solver<'a>,
    actions: Actions,
    began: Instant,
    time: Duration,
}

/// What is known of whether a run can still reach some target.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prospect {
    Open,
    Lost,
    Unknown,
}

/// What a search along a script established.
pub(super) struct TurningPoint {
    /// The most actions after which the target is known to be open.
    pub(super) open: Option<usize>,
    /// The fewest actions after which it is proven lost.
    pub(super) lost: Option<usize>,
}

/// Actions that finish a run, and the value that they lead to.
pub(super) struct Way<Action> {
    pub(super) actions: Vec<Action>,
    pub(super) value: u128,
}

impl<'a, E: Solve, Actions: Iterator<Item = Written<E::Action>> + Clone> Probe<'a, E, Actions> {
    /// `best` is the field solved from its start. The `time` for all searches starts now.
    pub(super) fn new(
        field: &'a E::Field,
        options: &'a E::Options,
        best: &'a Solution<E>,
        solver: &'a Solver<'a>,
        actions: Actions,
        time: Duration,
    ) -> Self {
        Self { field, options, best, solver, actions, began: Instant::now(), time }
    }

    /// Bisects the script's first `done` actions. A run that has lost its target never regains it.
    ///
    /// `target` is a value to match, or `None` to meet the goal at all.
    pub(super) fn turning_point(&self, done: usize, target: Option<u128>) -> TurningPoint {
        let mut point = TurningPoint { open: self.best.value.map(|_| 0), lost: None };
        let (mut low, mut high) = (0, done + 1);
        // Most scripts that fail are lost by their last action.
        let mut first_tries = [done, done.saturating_sub(1)].into_iter();
        while low + 1 < high && self.began.elapsed() < self.time {
            let count = first_tries.next().unwrap_or(low.midpoint(high));
            match self.prospect(count, target) {
                Prospect::Lost => (high, point.lost) = (count, Some(count)),
                Prospect::Open => (low, point.open) = (count, Some(count)),
                Prospect::Unknown => low = count,
            }
        }
        point
    }

    fn prospect(&self, count: usize, target: Option<u128>) -> Prospect {
        let falls_short = |value: u128| target.is_some_and(|target| E::beats(target, value));
        let judge = |Progress { value, bound }| match (value, bound) {
            (Some(value), _) if !falls_short(value) => Prospect::Open,
            (_, Some(bound)) if falls_short(bound) => Prospect::Lost,
            _ => Prospect::Unknown,
        };
        let is_settled = AtomicBool::new(false);
        let watch =
            |progress| is_settled.store(judge(progress) != Prospect::Unknown, Ordering::Relaxed);
        let solver = self.solver(4).stop_on(&is_settled).on_progress(&watch);
        let Solution { status, value, bound, .. } =
            solver.solve(&self.run_after(count), self.options);
        if status == Status::Unsolvable { Prospect::Lost } else { judge(Progress { value, bound }) }
    }

    /// The best way on after `count` actions.
    pub(super) fn way_on(&self, count: usize) -> Option<Way<E::Action>> {
        if let (0, Some(actions)) = (count, &self.best.actions) {
            return Some(Way { actions: actions.clone(), value: self.best.value? });
        }
        let solution = self.solver(1).solve(&self.run_after(count), self.options);
        Some(Way { actions: solution.actions?, value: solution.value? })
    }

    /// A solver with one of so many `parts` of the time that is left.
    fn solver(&self, parts: u32) -> Solver<'_> {
        self.solver.clone().time_limit(self.time.saturating_sub(self.began.elapsed()) / parts)
    }

    fn run_after(&self, count: usize) -> Run<'_, E> {
        let mut run = Run::new(self.field);
        for written in self.actions.clone().take(count) {
            run.step(written.action);
        }
        run
    }

    /// The place of the action with this number, from 1.
    pub(super) fn span(&self, number: usize) -> Option<Range<usize>> {
        self.actions.clone().nth(number - 1).map(|written| written.span)
    }
}
