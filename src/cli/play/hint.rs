//! Runs the solver on another thread, so that the screen never waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{Scope, ScopedJoinHandle};

use super::game::{Game, Hint};
use crate::engine::present::Controls;
use crate::engine::search::{Solution, Solver};

pub(super) struct Hints<'scope, 'env, E: Controls> {
    scope: &'scope Scope<'scope, 'env>,
    solver: Solver<'static>,
    options: &'env E::Options,
    job: Option<(ScopedJoinHandle<'scope, Solution<E>>, Arc<AtomicBool>)>,
}

impl<'scope, 'env, E: Controls> Hints<'scope, 'env, E> {
    pub(super) fn new(
        scope: &'scope Scope<'scope, 'env>,
        solver: Solver<'static>,
        options: &'env E::Options,
    ) -> Self {
        Self { scope, solver, options, job: None }
    }

    /// Whether a search has ended, and waits to be served.
    pub(super) fn is_ready(&self) -> bool {
        self.job.as_ref().is_some_and(|(thread, _)| thread.is_finished())
    }

    /// Starts, stops or delivers a search, as the game's hint calls for. One runs at a time.
    pub(super) fn serve(&mut self, game: &mut Game<'env, E>) {
        if !matches!(game.hint, Hint::Thinking) {
            self.stop();
        }
        if let Some((thread, _)) = self.job.take_if(|(thread, _)| thread.is_finished()) {
            let solution = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            if matches!(game.hint, Hint::Thinking) {
                game.take_hint(solution);
            }
        }
        if matches!(game.hint, Hint::Wanted) && self.job.is_none() {
            let stop = Arc::new(AtomicBool::new(false));
            let (flag, solver, run, options) =
                (Arc::clone(&stop), self.solver.clone(), game.run.clone(), self.options);
            self.job =
                Some((self.scope.spawn(move || solver.stop_on(&flag).solve(&run, options)), stop));
            game.hint = Hint::Thinking;
        }
    }

    fn stop(&self) {
        self.job.iter().for_each(|(_, stop)| stop.store(true, Ordering::Relaxed));
    }
}

impl<E: Controls> Drop for Hints<'_, '_, E> {
    fn drop(&mut self) {
        self.stop();
    }
}
