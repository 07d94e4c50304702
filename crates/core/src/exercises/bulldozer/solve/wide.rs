//! Proofs for sites too wide for a table: sweeps of the whole site, guided by its strips.

use super::outlook::{Outlook, Tolls};
use super::problem::Problem;
use super::sweep::{BYTES_PER_STATE, Guide, MOST_LANES, Reach};
use super::tour::Tour;
use super::whole::{MOST_SQUARES, Whole};
use super::window::{Cost, Frame};
use crate::engine::search::{Budget, Search, Stop};
use crate::exercises::bulldozer::Bulldozer;

/// The states that a round may spend on the bound, for each square and in all. The rest of the
/// round goes to scripts.
const STATES_PER_SQUARE: usize = 1500;
const STATES_PER_ROUND: usize = 1_400_000;
/// About how many times more states a sweep has, for each credit more that it allows.
const GROWTH: usize = 4;
/// What a square's choices take, at most.
const BYTES_PER_SQUARE: usize = 4096;
/// What a state takes while the frontier is at it, with its place in the map and the steps from it.
const BYTES_PER_LIVE_STATE: usize = 512;
/// The work that may go into the order of the drive after one sweep, in the first round.
const PATIENCE: u64 = 50_000;

pub(super) struct WideProver<'a> {
    whole: Whole<'a>,
    outlook: Outlook,
    /// Half for the ways, and half for the states at the frontier.
    room: usize,
    /// The beam of the last sweep for a script.
    beam: usize,
    /// The cost that the next sweep for a bound allows. `None` once the memory is too small.
    next_cost: Option<Cost>,
    /// The states that this sweep is expected to have, and those that the rounds have saved for it.
    expected_states: usize,
    saved_states: usize,
}

impl<'a> WideProver<'a> {
    /// `None` if the site is too large.
    pub(super) fn new(
        problem: &'a Problem,
        tolls: Tolls,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let frame = Frame { corner: (1, 1), size: (problem.width - 2, problem.height - 2) };
        let squares = frame.squares();
        // The last quarter of the memory is for the windows.
        let room = (budget.memory / 4 * 3)
            .saturating_sub(Outlook::bytes(&tolls, frame) + squares * BYTES_PER_SQUARE);
        if frame.lanes() > MOST_LANES || squares > MOST_SQUARES || room == 0 {
            return Ok(None);
        }
        let Some(whole) = Whole::new(problem, frame, budget)? else { return Ok(None) };
        let outlook = Outlook::new(&whole.window, tolls, budget)?;
        let next_cost = Some(outlook.least_from(0, 0));
        Ok(Some(Self {
            whole,
            outlook,
            room,
            beam: 0,
            next_cost,
            expected_states: 0,
            saved_states: 0,
        }))
    }

    /// Sweeps for any cheaper tour, with a beam that is wider in each round while memory allows.
    pub(super) fn seek_tour(
        &mut self,
        search: &mut Search<Bulldozer>,
        round: usize,
    ) -> Result<Option<Tour>, Stop> {
        let most_states =
            (self.room / 2 / BYTES_PER_STATE).min(STATES_PER_ROUND / 2 * round.min(16));
        let widest = most_states / self.whole.window.cells.len();
        let beam = (64 << (2 * round).min(16)).min(widest);
        if beam <= self.beam {
            return Ok(None);
        }
        self.beam = beam;
        let reach = Reach { cost: self.whole.worth_seeking(search), beam, bytes: self.room / 2 };
        Ok(self.whole.sweep(search, &self.outlook, reach, 0)?.tour)
    }

    /// Rules out one cost after another, for as long as the round can afford.
    pub(super) fn raise_bound(
        &mut self,
        search: &mut Search<Bulldozer>,
        round: usize,
    ) -> Result<(), Stop> {
        let earned = (STATES_PER_SQUARE * self.whole.window.cells.len()).min(STATES_PER_ROUND);
        self.saved_states = self.saved_states.saturating_add(earned);
        while let Some(cost) = self.next_cost
            && cost <= self.whole.worth_seeking(search)
            && self.expected_states <= self.saved_states
        {
            let beam = self.room / 2 / BYTES_PER_LIVE_STATE;
            let reach = Reach { cost, beam: beam.max(1), bytes: self.room / 2 };
            let swept =
                self.whole.sweep(search, &self.outlook, reach, PATIENCE << round.min(20))?;
            self.saved_states = self.saved_states.saturating_sub(swept.states);
            if swept.bound <= cost {
                // Only the order of the drive is left to try again, with more patience.
                self.next_cost = swept.tour.filter(|_| swept.is_complete).map(|_| cost);
                self.expected_states = swept.states;
                break;
            }
            (self.next_cost, self.expected_states) =
                (Some(swept.bound), GROWTH.saturating_mul(swept.states));
        }
        Ok(())
    }
}
