//! Proofs for narrow sites: one window over everything.

use std::ops::ControlFlow;

use super::commands::{offer_drive, offer_tour};
use super::problem::Problem;
use super::retrace;
use super::route::{RouteId, UNUSED, route};
use super::sweep::{BYTES_PER_STATE, Boundary, Sweep};
use super::tour::Tour;
use super::window::{Cost, Frame, Window};
use crate::engine::search::{Budget, Search, Stop};
use crate::exercises::bulldozer::Bulldozer;

/// The largest table that is worth making before any other search.
const QUICK_TABLE: usize = 20_000_000;
/// Keeps every cost well within a [`Cost`], and the work between looks at the clock short.
const MOST_SQUARES: usize = 4000;

pub(super) struct Prover<'a> {
    problem: &'a Problem,
    frame: Frame,
    table_size: usize,
    window: Option<Window>,
    /// Whether a wider beam would find nothing more.
    is_finished: bool,
}

impl<'a> Prover<'a> {
    /// `None` if the squares within reach are too many for the memory.
    pub(super) fn new(problem: &'a Problem, budget: &Budget) -> Option<Self> {
        let open = || (0..problem.kinds.len()).filter(|&square| problem.is_open(square));
        let (top, bottom) = (open().next()? / problem.width, open().next_back()? / problem.width);
        let columns = || open().map(|square| square % problem.width);
        let (left, right) = (columns().min()?, columns().max()?);
        let frame = Frame { corner: (left, top), size: (right - left + 1, bottom - top + 1) };
        let table_size =
            frame.table_size().filter(|&size| size <= budget.memory / 3 * 2 / size_of::<Cost>())?;
        (frame.size.0 * frame.size.1 <= MOST_SQUARES).then_some(Self {
            problem,
            frame,
            table_size,
            window: None,
            is_finished: false,
        })
    }

    /// Sweeps with a beam that is wider in each round.
    pub(super) fn attempt(
        &mut self,
        search: &mut Search<Bulldozer>,
        round: usize,
    ) -> Result<(), Stop> {
        let (problem, budget) = (self.problem, search.budget);
        if self.is_finished || (round == 0 && self.table_size > QUICK_TABLE) {
            return Ok(());
        }
        let nothing = Tour { routes: vec![UNUSED; problem.kinds.len()] };
        let window = match &mut self.window {
            Some(window) => window,
            none => none.insert(Window::new(
                problem,
                &nothing,
                self.frame,
                |_, _, credits| credits as Cost,
                Vec::new(),
                budget,
            )?),
        };
        let Some(boundary) = Boundary::new(problem, &nothing, window, budget)? else {
            return Ok(());
        };
        let room = budget.memory / 12 * 11 - self.table_size * size_of::<Cost>();
        let widest = (room / BYTES_PER_STATE / (window.cells.len() + 8)).max(1);
        for beam in [64, 1024].map(|beam: usize| (beam << (4 * round).min(16)).min(widest)) {
            let to_beat = search
                .best()
                .map_or(i64::MAX, |best| best as i64 - problem.fixed_cost)
                .min(Cost::MAX.into()) as Cost;
            let sweep = Sweep::new(window, &boundary, to_beat - 1, beam, budget)?;
            conclude(search, problem, window, &sweep, to_beat)?;
            self.is_finished = sweep.least_dropped.is_none() || beam == widest;
            if self.is_finished {
                break;
            }
        }
        Ok(())
    }
}

/// Draws the scripts and the bounds from a sweep of all the tours that cost less than `to_beat`.
fn conclude(
    search: &mut Search<Bulldozer>,
    problem: &Problem,
    window: &Window,
    sweep: &Sweep,
    to_beat: Cost,
) -> Result<(), Stop> {
    let tour_of = |routes: &[RouteId]| {
        let mut tour = Tour { routes: vec![UNUSED; problem.kinds.len()] };
        for (cell, &route) in window.cells.iter().zip(routes) {
            tour.routes[cell.square] = route;
        }
        tour
    };
    let prove = |search: &mut Search<Bulldozer>, cost: Cost| {
        search.prove_of_others((problem.fixed_cost + i64::from(cost)) as u128)
    };
    let complete_below = sweep.least_dropped.unwrap_or(to_beat);
    let Some(least) = sweep.least_cost() else { return prove(search, complete_below) };
    if let Some(tour) = sweep.each_way(least, |routes, _| ControlFlow::Break(tour_of(routes))) {
        offer_tour(search, problem, &tour)?;
    }
    prove(search, least.min(complete_below))?;

    // The order of the drive made a tree cost more. So look for a drive of each cost in turn.
    for target in least..complete_below {
        let drive = sweep.each_way(target, |routes, cost| {
            let routes: Vec<_> = tour_of(routes).routes.into_iter().map(route).collect();
            match retrace::within(problem, &routes, (target - cost).into(), search.budget) {
                Ok(None) => ControlFlow::Continue(()),
                other => ControlFlow::Break(other),
            }
        });
        match drive.transpose()?.flatten() {
            Some(drive) => offer_drive(search, problem, &drive)?,
            None => prove(search, target + 1)?,
        }
    }
    Ok(())
}
