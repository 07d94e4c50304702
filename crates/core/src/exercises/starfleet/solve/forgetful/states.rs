//! Every state that the forgetful ship can reach, and what a move or a volley makes of it.

use rustc_hash::FxHashMap;

use super::sight::Sight;
use crate::base::grid::Heading;
use crate::engine::search::{Budget, Stop};
use crate::exercises::starfleet::Volley;
use crate::exercises::starfleet::field::MAX_DEPTH;
use crate::exercises::starfleet::solve::problem::Problem;
use crate::exercises::starfleet::solve::subsets::bits;

/// A balance for each clock, and the state itself with its actions, of an old and a new sight.
const BYTES_PER_STATE: usize = 2 * (MAX_DEPTH as usize + 1) * size_of::<i32>() + 200;
const BYTES_PER_PATTERN: usize = 2 * size_of::<u32>();
const UNREACHED: u32 = u32::MAX;

/// Where the ship is, and which of the mines in sight it knows to be gone.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) square: u16,
    gone: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Firing {
    pub(super) from: u32,
    pub(super) to: u32,
    /// An index into [`States::hit_sets`].
    pub(super) hits: u32,
}

pub(super) struct States {
    pub(super) all: Vec<State>,
    /// By state. A move out of the area leaves the state as it is.
    pub(super) moves: Vec<[u32; 4]>,
    /// In the order of the states that they lead from.
    pub(super) firings: Vec<Firing>,
    /// The sets of mines that a volley can hit.
    pub(super) hit_sets: Vec<Vec<u8>>,
    /// The number of each state, by its square and what is gone.
    numbers: Vec<Vec<u32>>,
}

impl States {
    pub(super) const START: u32 = 0;

    /// `None` if they and their table would need more than `memory`.
    pub(super) fn new(
        problem: &Problem,
        sight: &Sight,
        memory: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let Some(memory) = memory.checked_sub(BYTES_PER_PATTERN * sight.patterns()) else {
            return Ok(None);
        };
        let mut states = Self {
            all: Vec::new(),
            moves: Vec::new(),
            firings: Vec::new(),
            hit_sets: Vec::new(),
            numbers: sight.mines.iter().map(|mines| vec![UNREACHED; 1 << mines.len()]).collect(),
        };
        let Some(start) = problem.area.square_of(problem.spots[problem.start]) else {
            return Ok(None);
        };
        states.number(State { square: start as u16, gone: 0 });
        let mut hit_numbers = FxHashMap::default();
        while let Some(&state) = states.all.get(states.moves.len()) {
            if states.all.len() > memory / BYTES_PER_STATE {
                return Ok(None);
            }
            budget.tick(states.moves.len())?;
            states.add_firings(state, problem, sight, &mut hit_numbers);
            states.add_moves(state, problem, sight);
        }
        states.stand_in_for_the_unreached();
        Ok(Some(states))
    }

    /// The state on `square` that knows most of `gone` to be gone, and nothing else.
    #[inline]
    pub(super) fn nearest(&self, square: usize, gone: u16) -> u32 {
        self.numbers[square][usize::from(gone)]
    }

    pub(super) fn firings_from(&self, state: u32) -> impl Iterator<Item = Firing> {
        let first = self.firings.partition_point(|firing| firing.from < state);
        self.firings[first..].iter().copied().take_while(move |firing| firing.from == state)
    }

    fn number(&mut self, state: State) -> u32 {
        let number = &mut self.numbers[usize::from(state.square)][usize::from(state.gone)];
        if *number == UNREACHED {
            *number = self.all.len() as u32;
            self.all.push(state);
        }
        *number
    }

    fn add_moves(&mut self, state: State, problem: &Problem, sight: &Sight) {
        let ship = problem.area.point_of(state.square.into());
        let in_sight = &sight.mines[usize::from(state.square)];
        let is_gone = |mine: u8| bits(state.gone.into()).any(|bit| in_sight[bit] == mine);
        let moves = Heading::ALL.map(|heading| {
            let square = problem.area.square_of(ship.ahead(heading, 1));
            self.number(square.map_or(state, |square| State {
                square: square as u16,
                gone: sight.those(square, is_gone),
            }))
        });
        self.moves.push(moves);
    }

    fn add_firings(
        &mut self,
        state: State,
        problem: &Problem,
        sight: &Sight,
        hit_numbers: &mut FxHashMap<(u16, u16), u32>,
    ) {
        let square = usize::from(state.square);
        let ship = problem.area.point_of(square);
        let hits = Volley::ALL.map(|volley| {
            let is_hit = |mine: u8| {
                let at = problem.mines[usize::from(mine)].at;
                volley.offsets().contains(&(at.x - ship.x, at.y - ship.y))
            };
            sight.those(square, is_hit) & !state.gone
        });
        for (volley, hit) in hits.into_iter().enumerate() {
            let is_outdone_by =
                |other: usize| hit & !hits[other] == 0 && (hits[other] != hit || other < volley);
            if hit == 0 || (0..4).any(is_outdone_by) {
                continue;
            }
            let hits = *hit_numbers.entry((state.square, hit)).or_insert_with(|| {
                self.hit_sets.push(bits(hit.into()).map(|bit| sight.mines[square][bit]).collect());
                self.hit_sets.len() as u32 - 1
            });
            let from = self.number(state);
            let to = self.number(State { gone: state.gone | hit, ..state });
            self.firings.push(Firing { from, to, hits });
        }
    }

    /// A real ship knows more than this one can. Forgetting only ever lowers a balance, so a state
    /// that knows less may stand in. Flying without firing reaches the one that knows nothing.
    fn stand_in_for_the_unreached(&mut self) {
        for numbers in &mut self.numbers {
            for gone in 1..numbers.len() {
                if numbers[gone] == UNREACHED {
                    let knowing_less = bits(gone as u64).map(|bit| numbers[gone ^ 1 << bit]);
                    let knowledge = |&state: &u32| self.all[state as usize].gone.count_ones();
                    numbers[gone] = knowing_less.max_by_key(knowledge).unwrap_or(numbers[0]);
                }
            }
        }
    }
}
