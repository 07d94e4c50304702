//! A lower bound on the penalty for volleys and moves together.
//!
//! A forgetful ship need not clear the field. It earns a bounty for each mine that it hits, and a
//! mine comes back once it is out of sight. A real script earns every bounty once, so it costs at
//! least all the bounties plus the balance of that ship's cheapest flight. This holds for any
//! bounties and any sight. They are tuned until the cheapest flights hit each mine about once.

mod flight;
mod sight;
mod states;
mod table;

use flight::Repeats;
use sight::Sight;
use states::States;
use table::Table;

use super::clock::Clock;
use super::problem::Problem;
use crate::base::grid::Point;
use crate::engine::search::{Budget, Stop};

/// One point of penalty, in the units of bounties and balances.
pub(super) const POINT: i32 = 1024;

/// How bounties are tuned: for how many rounds, and how far the first round moves them.
struct Tuning {
    rounds: usize,
    pace: f32,
}

const FROM_SCRATCH: Tuning = Tuning { rounds: 120, pace: 0.2 };
const AFTER_A_CHANGE: Tuning = Tuning { rounds: 40, pace: 0.06 };

pub(super) struct Forgetful<'p> {
    problem: &'p Problem,
    bounties: Vec<i32>,
    sight: Sight,
    states: States,
    table: Table,
    /// Those of the latest tuning.
    repeats: Repeats,
    memory: usize,
}

impl<'p> Forgetful<'p> {
    /// `None` if even the shortest sight needs more than `memory`.
    pub(super) fn new(
        problem: &'p Problem,
        memory: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let sight = Sight::new(problem);
        let Some(states) = States::new(problem, &sight, memory, budget)? else { return Ok(None) };
        let mut ship = Self {
            problem,
            bounties: vec![2 * POINT; problem.mines.len()],
            sight,
            states,
            table: Table::default(),
            repeats: Repeats::default(),
            memory,
        };
        ship.tune(FROM_SCRATCH, budget)?;
        Ok(Some(ship))
    }

    /// Lengthens the ship's sight until it has this many states, or no more fit or help.
    pub(super) fn grow_to(&mut self, states: usize, budget: &Budget) -> Result<(), Stop> {
        while self.states.all.len() < states {
            let repeats = std::mem::take(&mut self.repeats);
            let Some(sight) = self.sight.preventing(repeats) else { break };
            let Some(states) = States::new(self.problem, &sight, self.memory, budget)? else {
                break;
            };
            (self.sight, self.states) = (sight, states);
            self.tune(AFTER_A_CHANGE, budget)?;
        }
        Ok(())
    }

    /// Raises the bounty on mines that the cheapest flights miss, lowers it on those that they hit
    /// again and again, and keeps the bounties that gave the highest bound.
    fn tune(&mut self, Tuning { rounds, pace }: Tuning, budget: &Budget) -> Result<(), Stop> {
        // One flight sees only a part of the field, so the last few are averaged.
        const NEWEST: f32 = 0.15;
        let mut shortfalls = vec![0.0; self.bounties.len()];
        let mut best = (i32::MIN, Vec::new());
        for round in 0..rounds {
            self.table.fill(self.problem, &self.states, &self.bounties, budget)?;
            if self.bound_from_the_start() > best.0 {
                best = (self.bound_from_the_start(), self.bounties.clone());
            }
            let flight = self.table.cheapest_flight(self.problem, &self.states, &self.bounties);
            let to_go = 1.0 - round as f32 / rounds as f32;
            if to_go <= 0.5 {
                self.repeats.count(&flight);
            }
            let pace = pace * (to_go * to_go + 0.05) * POINT as f32;
            for (mine, shortfall) in shortfalls.iter_mut().enumerate() {
                *shortfall += NEWEST * (1.0 - flight.hits[mine].len() as f32 - *shortfall);
                self.bounties[mine] = (self.bounties[mine] + (pace * *shortfall) as i32).max(0);
            }
        }
        self.bounties = best.1;
        self.table.fill(self.problem, &self.states, &self.bounties, budget)
    }

    fn bound_from_the_start(&self) -> i32 {
        let balance = self.table.balance(self.problem.clock, States::START);
        self.bounty_on(0..self.bounties.len()) + balance
    }

    pub(super) fn bounty_on(&self, mines: impl Iterator<Item = usize>) -> i32 {
        mines.map(|mine| self.bounties[mine]).sum()
    }

    /// The least that a flight from `at` can cost, less its bounties. Add the bounty on the mines
    /// that are left for a bound. `None` outside the area, where no script gains by going.
    #[inline]
    pub(super) fn balance(
        &self,
        at: Point,
        clock: Clock,
        is_left: impl Fn(u8) -> bool,
    ) -> Option<i32> {
        let square = self.problem.area.square_of(at)?;
        let state = self.states.nearest(square, self.sight.those(square, |mine| !is_left(mine)));
        Some(self.table.balance(clock, state))
    }
}
