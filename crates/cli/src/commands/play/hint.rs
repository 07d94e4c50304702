//! Runs the solver on another thread, so that the screen never waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use clearway_core::engine::bounds::Playable;
use clearway_core::engine::exercise::OwnedRun;
use clearway_core::engine::search::{Solution, Solver};
use clearway_practice::game::{Game, Hint};

use super::session::Session;

/// A search on its own thread. Dropping it stops the search.
pub(super) struct BackgroundSearch<E: Playable> {
    thread: Option<JoinHandle<Solution<E>>>,
    stop: Arc<AtomicBool>,
}

impl<E: Playable> BackgroundSearch<E> {
    pub(super) fn start(solver: Solver<'static>, run: OwnedRun<E>, options: E::Options) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&stop);
        let thread = thread::spawn(move || solver.stop_on(&flag).solve(&run.run(), &options));
        Self { thread: Some(thread), stop }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.thread.as_ref().is_some_and(JoinHandle::is_finished)
    }

    /// The solution, once, when the search has ended.
    pub(super) fn take(&mut self) -> Option<Solution<E>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<E: Playable> Drop for BackgroundSearch<E> {
    /// Waits for the thread, so that two searches never share the memory limit.
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

pub(super) struct Hints<E: Playable> {
    solver: Solver<'static>,
    search: Option<BackgroundSearch<E>>,
    /// From the start, to tell a win and to set it beside the best.
    best_search: Option<BackgroundSearch<E>>,
}

impl<E: Playable> Hints<E> {
    pub(super) fn new(solver: Solver<'static>) -> Self {
        Self { solver, search: None, best_search: None }
    }

    /// Whether a search has ended, and waits to be served.
    pub(super) fn is_ready(&self) -> bool {
        self.search.iter().chain(&self.best_search).any(BackgroundSearch::is_finished)
    }

    /// Starts, stops or delivers a search, as the game's hint calls for.
    pub(super) fn serve(&mut self, session: &mut Session<E>) {
        let game = &mut session.game;
        if !matches!(game.hint, Hint::Thinking) {
            self.search = None;
        }
        if matches!(game.hint, Hint::Wanted) {
            self.search = Some(BackgroundSearch::start(
                self.solver.clone(),
                game.run.clone(),
                game.options.clone(),
            ));
            game.hint = Hint::Thinking;
        }
        if let Some(solution) = self.search.as_mut().and_then(BackgroundSearch::take) {
            session.take_hint(solution);
        }
        self.serve_best(&mut session.game);
    }

    fn serve_best(&mut self, game: &mut Game<E>) {
        if game.best.is_some() || self.search.is_some() || !game.passes() {
            self.best_search = None;
            return;
        }
        let search = self.best_search.get_or_insert_with(|| {
            let mut run = game.run.clone();
            run.restart(|_| {});
            BackgroundSearch::start(self.solver.clone(), run, game.options.clone())
        });
        game.best = search.take();
        if game.best.is_some() {
            self.best_search = None;
        }
    }
}
