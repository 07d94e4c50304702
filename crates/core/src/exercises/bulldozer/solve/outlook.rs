//! The least that the rest of a wide site can cost behind any frontier: the sum of what each strip can.

use std::cmp::Reverse;
use std::ops::Range;

use super::frontier::{self, Weights};
use super::prices::PARTS;
use super::sweep::{Guide, Step};
use super::window::{Cost, Frame, Window};
use crate::engine::search::{Budget, Stop};

/// More than any way costs, and small enough that one for each strip can be added up.
const NO_WAY: i64 = i64::MAX / 64;

/// The prices that stand in for what ties strips together, in parts of a credit.
pub(super) struct Tolls {
    /// The lanes of each strip.
    pub(super) strips: Vec<Range<usize>>,
    /// What each square is paid by the one in the lane before, by the crossings between them.
    pub(super) received: Vec<[i64; 3]>,
    pub(super) end_price: i64,
}

pub(super) struct Outlook {
    tolls: Tolls,
    lanes: usize,
    /// For each square, the least that its strip costs from there on, by the strip's own frontier.
    tables: Vec<Vec<i64>>,
    /// For each square, whether an odd frontier before it leaves the drive's end to come.
    odd_leaves_end: Vec<bool>,
    powers_of_three: Vec<u64>,
}

impl Outlook {
    pub(super) fn bytes(tolls: &Tolls, frame: Frame) -> usize {
        let per_rank =
            tolls.strips.iter().map(|strip| strip.len() * 3_usize.pow(strip.len() as u32 + 1));
        per_rank.sum::<usize>() * (frame.length() + 1) * size_of::<i64>()
    }

    /// `window` must be the whole site, in credits.
    pub(super) fn new(window: &Window, tolls: Tolls, budget: &Budget) -> Result<Self, Stop> {
        let (lanes, squares) = (window.frame.lanes(), window.cells.len());
        // One more rank stands for the far side of the site.
        let mut tables = vec![Vec::new(); squares + lanes];
        for strip in &tolls.strips {
            let mut least = frontier::uncrossed(strip.len(), 0, NO_WAY);
            tables[squares + strip.start].clone_from(&least);
            for rank in (0..squares / lanes).rev() {
                frontier::forget_seam(&mut least, i64::min);
                for square in strip.clone().rev().map(|lane| rank * lanes + lane) {
                    budget.spend(1 + least.len() / 100)?;
                    let costs = tolls.costs(window, square, strip);
                    least = frontier::backward(&least, &costs, NO_WAY, |least, rest, cost| {
                        least.min(rest + cost)
                    });
                    tables[square].clone_from(&least);
                }
            }
        }
        // Before the first square, the frontier is even and the end is to come.
        let after_each = window.cells.iter().map(|cell| cell.leaves_an_end(1));
        let odd_leaves_end = [false].into_iter().chain(after_each).collect();
        let powers_of_three = (0..=lanes as u32).map(|power| 3_u64.pow(power)).collect();
        Ok(Self { tolls, lanes, tables, odd_leaves_end, powers_of_three })
    }

    fn least_parts(&self, index: usize, frontier: u64) -> u64 {
        let strips = self.tolls.strips.iter();
        let parts: i64 = strips.map(|strip| self.least_of_strip(strip, index, frontier)).sum();
        let is_end_to_come = (frontier % 2 == 1) == self.odd_leaves_end[index];
        u64::try_from(parts - if is_end_to_come { self.tolls.end_price } else { 0 }).unwrap_or(0)
    }

    /// The least that a strip costs from the square at `index` on, behind the whole site's `frontier`.
    fn least_of_strip(&self, strip: &Range<usize>, index: usize, frontier: u64) -> i64 {
        let (lane, powers) = (index % self.lanes, &self.powers_of_three);
        // The digits for some lanes, which must all be before `lane` or all from it on.
        let digits = |lanes: Range<usize>| {
            let lower = if lanes.start < lane { lane } else { lane + self.lanes } - lanes.end;
            (frontier / powers[lower] % powers[lanes.len()]) as usize
        };
        let per_seam = powers[strip.len()] as usize;
        if !strip.contains(&lane) {
            let rank = index / self.lanes + usize::from(strip.start < lane);
            let (table, state) =
                (&self.tables[rank * self.lanes + strip.start], digits(strip.clone()));
            return table[state].min(table[per_seam + state]).min(table[2 * per_seam + state]);
        }
        let across = (frontier / powers[self.lanes]) as usize;
        let to_come = digits(lane..strip.end) * powers[lane - strip.start] as usize;
        let least = |done: usize| self.tables[index][across * per_seam + to_come + done];
        if lane > strip.start {
            least(digits(strip.start..lane))
        } else if across > 0 {
            // The square that would pay this toll is done, so nothing cancels it.
            least(0) + self.tolls.received[index][across]
        } else {
            least(0)
        }
    }
}

impl Guide for Outlook {
    fn least_from(&self, index: usize, frontier: u64) -> Cost {
        let credits = self.least_parts(index, frontier).div_ceil(PARTS as u64);
        Cost::try_from(credits).unwrap_or(Cost::MAX)
    }

    /// Those that were rounded up the most come first.
    fn break_ties(&self, index: usize, steps: &mut [Step]) {
        steps.sort_by_cached_key(|step| {
            let parts = self.least_parts(index, step.frontier);
            Reverse(parts.next_multiple_of(PARTS as u64) - parts)
        });
    }
}

impl Tolls {
    /// What a square costs, with the tolls of its strip's seams and the price of the end.
    fn costs(&self, window: &Window, square: usize, strip: &Range<usize>) -> Weights<i64> {
        let cell = &window.cells[square];
        let mut costs: Weights<i64> = [[None; 9]; 9];
        for (way_in, choices) in cell.choices.iter().enumerate() {
            for choice in choices {
                let mut cost = i64::from(choice.cost) * PARTS as i64;
                if choice.ends {
                    cost += self.end_price;
                }
                if cell.lane == strip.start && way_in / 3 > 0 {
                    cost -= self.received[square][way_in / 3];
                }
                if cell.lane + 1 == strip.end && choice.right > 0 {
                    cost += self.received[square + 1][usize::from(choice.right)];
                }
                let least = &mut costs[way_in][choice.way_out()];
                *least = Some(least.map_or(cost, |least| least.min(cost)));
            }
        }
        costs
    }
}
