//! The record of one search. No script enters it without passing under the real rules.

use super::{Budget, Progress, Solution, Solve, Status, Stop};
use crate::engine::exercise::{Run, Verdict};

/// Hears of each improvement, with the best script so far if that can be spelt out.
pub(crate) type Observer<'a, Action> = &'a (dyn Fn(Progress, Option<&[Action]>) + Sync);

/// Each method that records something fails with [`Stop`] once value and bound have met, so that
/// a solver stops by `?` alone.
pub struct Search<'a, E: Solve> {
    pub(crate) run: &'a Run<'a, E>,
    pub(crate) options: &'a E::Options,
    pub(crate) budget: &'a Budget<'a>,
    pub(crate) remark: Option<String>,
    on_progress: Observer<'a, E::Action>,
    progress: Progress,
    actions: Option<Vec<E::Action>>,
    is_unsolvable: bool,
}

impl<'a, E: Solve> Search<'a, E> {
    pub(crate) fn new(
        run: &'a Run<'a, E>,
        options: &'a E::Options,
        budget: &'a Budget<'a>,
        on_progress: Observer<'a, E::Action>,
    ) -> Self {
        Self {
            run,
            options,
            budget,
            remark: None,
            on_progress,
            progress: Progress::default(),
            actions: None,
            is_unsolvable: false,
        }
    }

    pub(crate) fn best(&self) -> Option<u128> {
        self.progress.value
    }

    /// Runs `actions`, and keeps them if they are the best so far.
    pub(crate) fn offer(&mut self, actions: Vec<E::Action>) -> Result<(), Stop> {
        let mut run = self.run.clone();
        for (done, &action) in actions.iter().enumerate() {
            self.budget.tick(done)?;
            run.step(action);
        }
        let verdict = run.verdict();
        if E::meets_goal(run.field(), self.options, &verdict) {
            self.record(verdict.value().into(), Some(actions))
        } else {
            Ok(())
        }
    }

    /// Records the value of a script that is too long to spell out.
    pub(crate) fn offer_unwritten(&mut self, value: u128) -> Result<(), Stop> {
        self.record(value, None)
    }

    fn record(&mut self, value: u128, actions: Option<Vec<E::Action>>) -> Result<(), Stop> {
        if self.best().is_some_and(|best| !E::beats(value, best)) {
            return Ok(());
        }
        (self.progress.value, self.actions) = (Some(value), actions);
        self.publish()
    }

    /// Records a proof that no script beats `bound`.
    pub(crate) fn prove(&mut self, bound: u128) -> Result<(), Stop> {
        if self.progress.bound.is_some_and(|known| !E::beats(known, bound)) {
            return Ok(());
        }
        self.progress.bound = Some(bound);
        self.publish()
    }

    /// Like [`prove`](Self::prove), for a bound that covers every script but those already offered.
    pub(crate) fn prove_of_others(&mut self, bound: u128) -> Result<(), Stop> {
        self.prove(self.best().filter(|&best| E::beats(best, bound)).unwrap_or(bound))
    }

    /// Records a proof that nothing beats the best so far, or that nothing passes if there is none.
    pub(crate) fn prove_exhausted(&mut self) -> Result<(), Stop> {
        self.is_unsolvable = self.best().is_none();
        self.progress.bound = self.best();
        self.publish()
    }

    pub(crate) fn prove_unsolvable(&mut self, reason: String) -> Result<(), Stop> {
        self.remark = Some(reason);
        self.prove_exhausted()
    }

    /// Solves a run that is over. All that is left to choose is whether the script is too.
    pub(super) fn conclude(&mut self) -> Result<(), Stop> {
        self.offer(Vec::new())?;
        self.offer(vec![E::SPARE_ACTION])?;
        if self.best().is_none() {
            self.remark =
                Some(format!("the run has already ended in {}", self.run.verdict().outcome_name()));
        }
        self.prove_exhausted()
    }

    fn publish(&self) -> Result<(), Stop> {
        let Progress { value, bound } = self.progress;
        debug_assert!(
            value.zip(bound).is_none_or(|(value, bound)| !E::beats(value, bound)),
            "an unsound bound"
        );
        (self.on_progress)(self.progress, self.actions.as_deref());
        if value == bound { Err(Stop) } else { Ok(()) }
    }

    pub(crate) fn into_solution(self) -> Solution<E> {
        let Progress { value, bound } = self.progress;
        let status = match value {
            Some(_) if value == bound => Status::Optimal,
            Some(_) => Status::Feasible,
            None if self.is_unsolvable => Status::Unsolvable,
            None => Status::Unknown,
        };
        Solution { status, value, bound, actions: self.actions, remark: self.remark }
    }
}
