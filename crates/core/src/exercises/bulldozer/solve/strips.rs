//! A stronger bound: strips of the site are solved exactly, with prices only on the seams between them.
//!
//! Under [`prices`](super::prices), each square picks its route alone, and a mix of half routes can
//! be cheaper than any whole ones. Within a strip, a sweep over the frontier rules that out.

use std::ops::Range;

use super::frontier::{self, Weights};
use super::outlook::Tolls;
use super::prices::{PARTS, Prices, ends_the_drive};
use super::problem::{Kind, Problem};
use crate::engine::search::{Budget, Search, Stop};
use crate::exercises::bulldozer::Bulldozer;

/// What a square costs, in parts, by the crossings into it and out of it: 3 x across + along.
type Costs = [[i64; 9]; 9];

/// Stands for the cost of entering a blocked square. Being too low can only weaken the bound.
const BLOCKED: i64 = 1000 * PARTS as i64;
/// While prices are sought, a route that costs this much more than a square's cheapest is left out.
const FAR_DEARER: i64 = 7 * PARTS as i64;
/// Going past the price at which two strips agree converges faster.
const OVERSHOOT: f64 = 1.5;
const PASSES: usize = 12;
/// The smoothing of the first pass and of the last, in credits.
const HOTTEST: f64 = 0.2;
const COLDEST: f64 = 0.03;

pub(super) struct Strips {
    /// The squares rank by rank, and each rank lane by lane. Strips run along the longer side.
    squares: Vec<(Kind, Costs)>,
    /// The part of those costs that each square is paid by the one in the lane before.
    received: Vec<[i64; 3]>,
    lanes: usize,
    ranks: usize,
    /// The first lane of each strip, and then the number of lanes.
    seams: Vec<usize>,
    end_price: i64,
    fixed_cost: i64,
}

impl Strips {
    /// The fewest strips that a round can afford. `None` if they would be too narrow to help.
    pub(super) fn count_in_round(
        problem: &Problem,
        round: usize,
        budget: &Budget,
    ) -> Option<usize> {
        let (width, height) = (problem.width - 2, problem.height - 2);
        // The widest strips take seconds, so the search for scripts has several rounds first.
        let affordable = match round {
            0 => 0,
            1 => 1_000_000,
            2..=5 => 8_000_000,
            _ => usize::MAX,
        };
        let most_states = (budget.memory / 2 / size_of::<f64>()).min(affordable);
        let widest = (most_states / (width * height)).checked_ilog(3)?.checked_sub(1)? as usize;
        (widest >= 4).then(|| width.min(height).div_ceil(widest))
    }

    /// Starts from `prices`.
    pub(super) fn new(
        problem: &Problem,
        prices: &Prices,
        count: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (width, height) = (problem.width - 2, problem.height - 2);
        let (lanes, ranks) = (width.min(height), width.max(height));
        let mut blocked = [[BLOCKED; 9]; 9];
        blocked[0][0] = 0;
        let mut squares = vec![(Kind::Blocked, blocked); lanes * ranks];
        prices.each_square_exactly(budget, |square, offers| {
            let (x, y) = (square % problem.width - 1, square / problem.width - 1);
            let (kind, costs) =
                &mut squares[if width <= height { y * lanes + x } else { x * lanes + y }];
            *kind = problem.kinds[square];
            for offer in offers {
                let (across, along) = if width <= height {
                    (offer.row, offer.column)
                } else {
                    (offer.column, offer.row)
                };
                costs[3 * (across / 3) + along / 3][3 * (across % 3) + along % 3] = offer.cost;
            }
        })?;
        let seams = (0..=count).map(|strip| strip * lanes / count).collect();
        let axis = usize::from(width > height);
        let received = |square| prices.received(axis, square / lanes + 1, square % lanes + 1);
        Ok(Self {
            squares,
            received: (0..lanes * ranks).map(received).collect(),
            lanes,
            ranks,
            seams,
            end_price: prices.end_price_in_parts(),
            fixed_cost: problem.fixed_cost,
        })
    }

    /// Improves the prices on the seams, and records the bounds that they prove.
    pub(super) fn prove(&mut self, search: &mut Search<Bulldozer>) -> Result<(), Stop> {
        for pass in 1..=PASSES {
            self.refine(pass - 1, search.budget)?;
            if pass.is_multiple_of(4) {
                // The few drives that cross no edge are no tours, and have all been offered.
                search.prove_of_others(self.bound(search.budget)?.into())?;
            }
        }
        Ok(())
    }

    pub(super) fn into_tolls(self) -> Tolls {
        Tolls { strips: self.strips(), received: self.received, end_price: self.end_price }
    }

    fn strips(&self) -> Vec<Range<usize>> {
        self.seams.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// A square's costs with the price of the end.
    fn priced(&self, square: usize) -> Costs {
        let (kind, costs) = &self.squares[square];
        std::array::from_fn(|way_in| {
            std::array::from_fn(|way_out| {
                let ends = *kind != Kind::Blocked && ends_the_drive(*kind, way_in, way_out);
                costs[way_in][way_out] + if ends { self.end_price } else { 0 }
            })
        })
    }

    /// No tour costs fewer credits. It is summed in whole numbers, and holds for any prices.
    fn bound(&self, budget: &Budget) -> Result<u64, Stop> {
        const NO_WAY: i64 = i64::MAX / 4;
        // A tour pays for its one end, and is paid back here.
        let mut parts = self.fixed_cost * PARTS as i64 - self.end_price;
        for strip in self.strips() {
            let mut least = frontier::uncrossed(strip.len(), 0, NO_WAY);
            for rank in 0..self.ranks {
                for lane in strip.clone() {
                    budget.spend(1 + least.len() / 100)?;
                    let costs = self.priced(rank * self.lanes + lane).map(|costs| costs.map(Some));
                    least = frontier::forward(&least, &costs, NO_WAY, |least, so_far, cost| {
                        least.min(so_far + cost)
                    });
                }
                frontier::forget_seam(&mut least, i64::min);
            }
            parts += least[0];
        }
        Ok(u64::try_from(parts).unwrap_or(0).div_ceil(PARTS as u64))
    }

    /// Makes neighbouring strips agree better. A frontier's likelihood falls with its cost, and
    /// more steeply in each pass.
    fn refine(&mut self, pass: usize, budget: &Budget) -> Result<(), Stop> {
        let smoothing =
            f64::from(PARTS) * HOTTEST * (COLDEST / HOTTEST).powf(pass as f64 / PASSES as f64);
        let strips = self.strips();
        let onward = self.onward(smoothing, budget)?;
        let mut so_far: Vec<_> =
            strips.iter().map(|strip| frontier::uncrossed(strip.len(), 1.0, 0.0)).collect();
        let counts_ends = pass.is_multiple_of(3);
        let mut ends = 0.0;
        for rank in 0..self.ranks {
            for (number, strip) in strips.iter().enumerate() {
                for square in strip.clone().map(|lane| rank * self.lanes + lane) {
                    budget.spend(1 + so_far[number].len() / 200)?;
                    let weights = self.weights(square, smoothing);
                    let after = frontier::spread(&so_far[number], &weights);
                    if counts_ends {
                        let ending =
                            frontier::spread(&so_far[number], &self.only_ends(square, weights));
                        ends += frontier::overlap(&ending, &onward[square])
                            / frontier::overlap(&after, &onward[square]);
                    }
                    so_far[number] = frontier::scaled(after);
                }
                if number + 1 < strips.len() {
                    let square = rank * self.lanes + strip.end - 1;

                    let before_next =
                        frontier::gather(&onward[square + 1], &self.weights(square + 1, smoothing));
                    let wants = [
                        frontier::by_seam(&so_far[number], &onward[square]),
                        frontier::by_seam(&so_far[number + 1], &before_next),
                    ];
                    let tolls = self.agree(square, wants, smoothing);
                    frontier::reweigh_seam(
                        &mut so_far[number],
                        tolls.map(|toll| (-toll as f64 / smoothing).exp()),
                    );
                }
                frontier::forget_seam(&mut so_far[number], |one, other| one + other);
            }
        }
        if counts_ends && ends.is_finite() {
            self.end_price += (smoothing * ends.clamp(0.05, 20.0).ln()) as i64;
        }
        Ok(())
    }

    /// For each square, how likely each frontier after it is to lead on cheaply.
    fn onward(&self, smoothing: f64, budget: &Budget) -> Result<Vec<Vec<f64>>, Stop> {
        let mut onward = vec![Vec::new(); self.squares.len()];
        for strip in self.strips() {
            let mut after = frontier::uncrossed(strip.len(), 1.0, 0.0);
            for rank in (0..self.ranks).rev() {
                for square in strip.clone().rev().map(|lane| rank * self.lanes + lane) {
                    budget.spend(1 + after.len() / 200)?;
                    let before = frontier::scaled(frontier::gather(
                        &after,
                        &self.weights(square, smoothing),
                    ));
                    onward[square] = std::mem::replace(&mut after, before);
                }
                frontier::forget_seam(&mut after, |one, other| one + other);
            }
        }
        Ok(onward)
    }

    fn weights(&self, square: usize, smoothing: f64) -> Weights<f64> {
        let costs = self.priced(square);
        let cheapest = costs.into_iter().flatten().min().unwrap_or_default();
        let weight = |above: i64| (above < FAR_DEARER).then(|| (-above as f64 / smoothing).exp());
        costs.map(|costs| costs.map(|cost| weight(cost - cheapest)))
    }

    fn only_ends(&self, square: usize, mut weights: Weights<f64>) -> Weights<f64> {
        let kind = self.squares[square].0;
        for (way_in, weights) in weights.iter_mut().enumerate() {
            for (way_out, weight) in weights.iter_mut().enumerate() {
                if kind == Kind::Blocked || !ends_the_drive(kind, way_in, way_out) {
                    *weight = None;
                }
            }
        }
        weights
    }

    /// Has `square` pay the one across the seam for each number of crossings, so that both strips
    /// want them alike. Returns these tolls.
    fn agree(&mut self, square: usize, [ours, theirs]: [[f64; 3]; 2], smoothing: f64) -> [i64; 3] {
        if self.squares[square].0 == Kind::Blocked || self.squares[square + 1].0 == Kind::Blocked {
            return [0; 3];
        }
        let excess = |times: usize| (ours[times] / theirs[times]).ln();
        let tolls = [0, 1, 2].map(|times| {
            let toll = OVERSHOOT * smoothing * (excess(times) - excess(0)) / 2.0;
            toll.clamp(-f64::from(PARTS), f64::from(PARTS)) as i64
        });
        for way_in in 0..9 {
            for way_out in 0..9 {
                self.squares[square].1[way_in][way_out] += tolls[way_out / 3];
                self.squares[square + 1].1[way_in][way_out] -= tolls[way_in / 3];
            }
        }
        for (received, toll) in self.received[square + 1].iter_mut().zip(tolls) {
            *received += toll;
        }
        tolls
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::base::source::Source;
    use crate::engine::exercise::{Exercise, Run};
    use crate::engine::search::{Solver, Status};
    use crate::exercises::bulldozer::{Command, Options};

    /// The proofs that it is compared with are tested against exhaustive search.
    #[test]
    fn strips_of_any_width_never_pass_the_proven_best_and_often_meet_it() {
        let (mut random, solver) = (Random::new(1), Solver::new().time_limit(None));
        let (mut tried, mut met) = (0, 0);
        for _ in 0..400 {
            let (width, height) = (2 + random.below(5), 2 + random.below(5));
            let mut row =
                || (0..width).map(|_| char::from(b"ooooorrtcT"[random.below(10)])).collect();
            let rows: Vec<String> = (0..height).map(|_| row()).collect();
            let options = Options { clear_all: random.below(2) == 0 };
            let site =
                Bulldozer::parse_field(&Source::new("", rows.join("\n")), &options).unwrap().value;
            let (run, budget) = (Run::<Bulldozer>::new(&site), Budget::new(&solver));
            let best = solver.solve(&run, &options);
            let squares = |command: &Command| {
                if let Command::Advance(squares) = command { squares.get() } else { 0 }
            };
            let is_a_tour = best.actions.iter().flatten().map(squares).sum::<u64>() > 1;
            if best.status != Status::Optimal || !is_a_tour {
                continue;
            }
            let problem = Problem::new(&run, options.clear_all, &budget).unwrap();
            let count = 1 + random.below(width.min(height));
            let mut strips = Strips::new(&problem, &Prices::new(&problem), count, &budget).unwrap();
            let mut bound = 0;
            for pass in 0..PASSES {
                strips.refine(pass, &budget).unwrap();
                bound = u128::from(strips.bound(&budget).unwrap());
                assert!(Some(bound) <= best.value, "{rows:?} in {count} strips");
            }
            tried += 1;
            met += usize::from(Some(bound) == best.value);
        }
        assert!(tried > 200 && 2 * met > tried, "{met} of {tried}");
    }
}
