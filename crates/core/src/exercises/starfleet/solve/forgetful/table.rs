//! The balance of the forgetful ship's cheapest flight, from every state at every time.

use super::POINT;
use super::flight::Flight;
use super::states::{Firing, States};
use crate::engine::search::{Budget, Stop};
use crate::exercises::starfleet::rules::{MOVE_PENALTY, VOLLEY_PENALTY};
use crate::exercises::starfleet::solve::clock::Clock;
use crate::exercises::starfleet::solve::problem::Problem;

const VOLLEY: i32 = VOLLEY_PENALTY as i32 * POINT;
const MOVE: i32 = MOVE_PENALTY as i32 * POINT;

/// By clock, then by state. The ship may stop at any time, so no balance is above 0.
#[derive(Default)]
pub(super) struct Table(Vec<Vec<i32>>);

/// The actions of one step, each with the state that it leads to.
#[derive(Clone, Copy)]
enum Step {
    Move(u32),
    Fire(Firing),
    MoveThenFire(u32, Firing),
    FireThenMove(Firing, u32),
}

/// Those of `mines` that the ship has not passed before `step`.
fn in_time<'a>(
    problem: &'a Problem,
    mines: &'a [u8],
    step: usize,
) -> impl Iterator<Item = usize> + 'a {
    let mines = mines.iter().map(|&mine| usize::from(mine));
    mines.filter(move |&mine| usize::from(problem.mines[mine].depth) >= step)
}

fn volley_balance(problem: &Problem, hits: &[u8], bounties: &[i32], step: usize) -> i32 {
    VOLLEY - in_time(problem, hits, step).map(|mine| bounties[mine]).sum::<i32>()
}

fn steps_to_come(problem: &Problem) -> std::ops::RangeInclusive<usize> {
    problem.clock.step() as usize + 1..=problem.deepest() as usize
}

impl Table {
    #[inline]
    pub(super) fn balance(&self, clock: Clock, state: u32) -> i32 {
        self.0.get(clock.half_steps()).map_or(0, |row| row[state as usize])
    }

    pub(super) fn fill(
        &mut self,
        problem: &Problem,
        states: &States,
        bounties: &[i32],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let count = states.all.len();
        if self.0.first().is_none_or(|row| row.len() != count) {
            self.0.clear();
            self.0.resize(2 * problem.deepest() as usize + 1, vec![0; count]);
        }
        // The balances after a step's move, with its volley still to come. No clock stands for that.
        let mut moved = vec![0; count];
        let mut volleys = Vec::new();
        for step in steps_to_come(problem).rev() {
            budget.spend(1 + count / 100)?;
            if problem.mines.iter().any(|mine| usize::from(mine.depth) == step) {
                let balance = |hits: &Vec<u8>| volley_balance(problem, hits, bounties, step);
                volleys = states.hit_sets.iter().map(balance).collect();
            }
            let (earlier, after) = self.0.split_at_mut(2 * step);
            let (before, fired) = earlier[2 * step - 2..].split_at_mut(1);
            let (before, fired, after) = (&mut before[0][..], &mut fired[0][..], &after[0][..]);

            fired.copy_from_slice(after);
            allow_moves(states, fired, after);
            moved.copy_from_slice(after);
            before.fill(0);
            for &Firing { from, to, hits } in &states.firings {
                let (from, to, volley) = (from as usize, to as usize, volleys[hits as usize]);
                moved[from] = moved[from].min(volley + after[to]);
                before[from] = before[from].min(volley + fired[to]);
            }
            allow_moves(states, before, &moved);
        }
        Ok(())
    }

    /// Follows the table from the start. It must have been filled with the same bounties.
    pub(super) fn cheapest_flight(
        &self,
        problem: &Problem,
        states: &States,
        bounties: &[i32],
    ) -> Flight {
        let square = |state: u32| usize::from(states.all[state as usize].square);
        let mut state = States::START;
        let mut flight =
            Flight { squares: vec![square(state)], hits: vec![Vec::new(); bounties.len()] };
        for step in steps_to_come(problem) {
            let hit_set = |firing: Firing| &states.hit_sets[firing.hits as usize];
            let volley = |firing| volley_balance(problem, hit_set(firing), bounties, step);
            let onward = |state: u32| self.0[2 * step][state as usize];
            let balance = |choice: &Step| match *choice {
                Step::Move(to) => MOVE + onward(to),
                Step::Fire(firing) => volley(firing) + onward(firing.to),
                Step::MoveThenFire(_, firing) => MOVE + volley(firing) + onward(firing.to),
                Step::FireThenMove(firing, to) => volley(firing) + MOVE + onward(to),
            };
            let best = choices(states, state).min_by_key(balance);
            let Some(best) = best.filter(|best| balance(best) < 0) else { break };
            let (first_move, firing, last_move) = match best {
                Step::Move(to) => (Some(to), None, None),
                Step::Fire(firing) => (None, Some(firing), None),
                Step::MoveThenFire(to, firing) => (Some(to), Some(firing), None),
                Step::FireThenMove(firing, to) => (None, Some(firing), Some(to)),
            };
            flight.squares.extend(first_move.map(square));
            for mine in firing.iter().flat_map(|&firing| in_time(problem, hit_set(firing), step)) {
                flight.hits[mine].push(flight.squares.len() - 1);
            }
            flight.squares.extend(last_move.map(square));
            state = last_move.or(firing.map(|firing| firing.to)).or(first_move).unwrap_or(state);
        }
        flight
    }
}

/// Lowers each of `balances` to that of a move which leads to `onward`, if that is less.
fn allow_moves(states: &States, balances: &mut [i32], onward: &[i32]) {
    for (balance, moves) in balances.iter_mut().zip(&states.moves) {
        let [north, east, south, west] = moves.map(|to| onward[to as usize]);
        *balance = (MOVE + north.min(east).min(south.min(west))).min(*balance);
    }
}

fn choices(states: &States, state: u32) -> impl Iterator<Item = Step> {
    let moves = |state: u32| states.moves[state as usize].into_iter();
    let firings = |state: u32| states.firings_from(state);
    let moving_first =
        moves(state).flat_map(move |to| firings(to).map(move |then| Step::MoveThenFire(to, then)));
    let firing_first = firings(state)
        .flat_map(move |firing| moves(firing.to).map(move |to| Step::FireThenMove(firing, to)));
    let alone = moves(state).map(Step::Move).chain(firings(state).map(Step::Fire));
    alone.chain(moving_first).chain(firing_first)
}
