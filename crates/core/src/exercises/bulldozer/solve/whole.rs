//! One window over the whole site, and the scripts and bounds that a sweep of it gives.

use std::ops::ControlFlow;

use super::commands::{offer_drive, offer_tour};
use super::problem::Problem;
use super::retrace;
use super::route::{RouteId, Side, UNUSED, route};
use super::sweep::{Boundary, Guide, Reach, Sweep};
use super::tour::Tour;
use super::window::{Cost, Frame, Window};
use crate::engine::search::{Budget, Search, Stop};
use crate::exercises::bulldozer::Bulldozer;

/// Keeps every cost well within a [`Cost`], and the work between looks at the clock short.
pub(super) const MOST_SQUARES: usize = 4000;

pub(super) struct Whole<'a> {
    problem: &'a Problem,
    pub(super) window: Window,
    boundary: Boundary,
}

impl<'a> Whole<'a> {
    /// `frame` must hold every square within reach.
    pub(super) fn new(
        problem: &'a Problem,
        frame: Frame,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let nothing = Tour { routes: vec![UNUSED; problem.kinds.len()] };
        let window = Window::new(problem, &nothing, frame, |_, _, credits| credits as Cost);
        let boundary = Boundary::new(problem, &nothing, &window, budget)?;
        Ok(boundary.map(|boundary| Self { problem, window, boundary }))
    }

    /// The most that a tour may cost, if it is to beat the best script.
    pub(super) fn worth_seeking(&self, search: &Search<Bulldozer>) -> Cost {
        let best = search.best().map_or(i64::MAX, |best| best as i64 - self.problem.fixed_cost);
        best.min(Cost::MAX.into()) as Cost - 1
    }

    /// Sweeps, offers the cheapest tour, and records the bound. Up to `patience` units of work go
    /// into the order of the drive.
    pub(super) fn sweep(
        &self,
        search: &mut Search<Bulldozer>,
        guide: &impl Guide,
        reach: Reach,
        patience: u64,
    ) -> Result<Swept, Stop> {
        let sweep = Sweep::new(&self.window, &self.boundary, guide, reach, search.budget)?;
        let complete_below = sweep.least_dropped.unwrap_or(reach.cost + 1);
        let least = sweep.least_cost().unwrap_or(complete_below);
        let tour = if sweep.has_forgotten_the_ways {
            None
        } else {
            sweep.each_way(least, |routes, _| ControlFlow::Break(self.tour_of(routes)))
        };
        let mut bound = least.min(complete_below);
        if let Some(tour) = &tour {
            offer_tour(search, self.problem, tour)?;
        }
        self.prove(search, bound)?;

        // The order of the drive made a tree cost more. So look for a drive of each cost in turn.
        while tour.is_some() && bound < complete_below {
            let drive = search
                .budget
                .at_most(patience, |budget| self.drive_within(&sweep, bound, budget))?;
            match drive {
                Some(Some(drive)) => offer_drive(search, self.problem, &drive)?,
                Some(None) => self.prove(search, bound + 1)?,
                None => break,
            }
            bound += 1;
        }
        Ok(Swept { tour, bound, states: sweep.states, is_complete: sweep.least_dropped.is_none() })
    }

    /// A drive that costs at most `target`.
    fn drive_within(
        &self,
        sweep: &Sweep,
        target: Cost,
        budget: &Budget,
    ) -> Result<Option<Vec<Side>>, Stop> {
        let drive = sweep.each_way(target, |routes, cost| {
            let routes: Vec<_> = self.tour_of(routes).routes.into_iter().map(route).collect();
            match retrace::within(self.problem, &routes, (target - cost).into(), budget) {
                Ok(None) => ControlFlow::Continue(()),
                other => ControlFlow::Break(other),
            }
        });
        Ok(drive.transpose()?.flatten())
    }

    fn tour_of(&self, routes: &[RouteId]) -> Tour {
        let mut tour = Tour { routes: vec![UNUSED; self.problem.kinds.len()] };
        for (cell, &route) in self.window.cells.iter().zip(routes) {
            tour.routes[cell.square] = route;
        }
        tour
    }

    fn prove(&self, search: &mut Search<Bulldozer>, cost: Cost) -> Result<(), Stop> {
        // The few drives that cross no edge are no tours, and have all been offered.
        search.prove_of_others((self.problem.fixed_cost + i64::from(cost)) as u128)
    }
}

/// What came of a sweep.
pub(super) struct Swept {
    /// The cheapest that it found.
    pub(super) tour: Option<Tour>,
    /// No drive costs less.
    pub(super) bound: Cost,
    pub(super) states: usize,
    /// Whether the beam held every state.
    pub(super) is_complete: bool,
}
