//! A lower bound by Lagrangian relaxation.
//!
//! Each edge has a price for being crossed once and one for twice, which the square on one side
//! pays to the square on the other. The payments cancel in any tour, so no tour costs less than
//! the sum of what each square pays for its own cheapest route. Any prices give a bound; good ones
//! are found by making neighbours agree, under a smoothing that is slowly taken away.

use std::ops::{Add, Sub};

use rayon::prelude::*;

use super::problem::{Kind, Problem};
use super::repair::Traffic;
use super::route::{CODES, code};
use crate::engine::search::{Budget, Search, Stop};
use crate::exercises::bulldozer::Bulldozer;

/// Stands for the cost of what is not allowed. Being too low can only weaken the bound.
const FORBIDDEN: f32 = 1000.0;
/// The bound is summed in whole numbers, of this many to a credit.
pub(super) const PARTS: f32 = 4096.0;

/// By the times that an edge is crossed. The first is always 0.
type Price = [f32; 3];
/// By the crossings of two opposite sides: 3 x the earlier + the later.
type Pairs = [f32; 9];

/// Floats serve to find prices, and whole numbers to sum a bound exactly.
trait Number: Copy + PartialOrd + Add<Output = Self> + Sub<Output = Self> {}
impl Number for f32 {}
impl Number for i64 {}

/// What a square pays for the [`Pairs`] of crossings along its column and its row.
pub(super) struct Offer<T> {
    pub(super) column: usize,
    pub(super) row: usize,
    ends: bool,
    pub(super) cost: T,
}

/// The rows, or the columns.
#[derive(Clone, Copy)]
struct Axis {
    lines: usize,
    length: usize,
    /// From one square to the next along a line, and from one line to the next.
    strides: [usize; 2],
}

pub(super) struct Prices<'a> {
    problem: &'a Problem,
    axes: [Axis; 2],
    /// For each axis, line by line, the price that each square pays to the next.
    prices: [Vec<Price>; 2],
    /// For each axis and kind, the cheapest route by its crossings across and along the axis.
    costs: [Vec<[Pairs; 9]>; 2],
    /// What ending the drive costs, set so that one square wants to.
    end_price: f32,
}

impl<'a> Prices<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        let (width, height) = (problem.width, problem.height);
        let axes = [
            Axis { lines: height, length: width, strides: [1, width] },
            Axis { lines: width, length: height, strides: [width, 1] },
        ];
        let prices = axes.map(|axis| {
            let squares = (0..axis.lines)
                .flat_map(|line| (0..axis.length).map(move |place| axis.square(line, place)));
            let is_open =
                |square| problem.kinds.get(square).is_some_and(|&kind| kind != Kind::Blocked);
            let toll = |square| {
                FORBIDDEN
                    * (f32::from(is_open(square)) - f32::from(is_open(square + axis.strides[0])))
            };
            squares.map(|square| [0.0, toll(square), toll(square)]).collect()
        });
        let table = |kind, is_by_rows: bool| -> [Pairs; 9] {
            let cheapest = |[west, east, north, south]: [usize; 4]| {
                let routes: &[_; CODES] = &problem.route_costs(kind).by_code;
                routes[code([north, east, south, west].map(|times| times as u8))]
                    .first()
                    .map_or(FORBIDDEN, |&(cost, _)| cost as f32)
            };
            std::array::from_fn(|across| {
                std::array::from_fn(|along| {
                    let (row, column) = if is_by_rows { (along, across) } else { (across, along) };
                    cheapest([row / 3, row % 3, column / 3, column % 3])
                })
            })
        };
        let costs = [true, false]
            .map(|is_by_rows| Kind::ALL.iter().map(|&kind| table(kind, is_by_rows)).collect());
        Self { problem, axes, prices, costs, end_price: 4.0 }
    }

    /// Improves the prices, roughly in the first round and finely in the second, and
    /// records the bounds that they prove.
    pub(super) fn refine(
        &mut self,
        search: &mut Search<Bulldozer>,
        round: usize,
    ) -> Result<(), Stop> {
        let quick = (60_000 / self.problem.kinds.len()).clamp(24, 100);
        let (sweeps, hottest, coldest): (_, f32, f32) = match round {
            0 => (quick, 0.5, 0.05),
            1 => (4 * quick, 0.1, 0.01),
            _ => return Ok(()),
        };
        for sweep in 0..sweeps {
            let smoothing = hottest * (coldest / hottest).powf(sweep as f32 / (sweeps - 1) as f32);
            if sweep % 8 == 0 {
                self.record_bound(search)?;
                self.set_end_price(smoothing, search.budget)?;
            }
            for axis in 0..2 {
                self.sweep(axis, smoothing, sweep % 2 == 1, search.budget)?;
            }
        }
        self.record_bound(search)
    }

    /// Makes the squares along each line of one axis agree better, in parallel.
    fn sweep(
        &mut self,
        axis: usize,
        smoothing: f32,
        backwards: bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut along = std::mem::take(&mut self.prices[axis]);
        let length = self.axes[axis].length;
        let lines = along.par_chunks_mut(length).enumerate().with_min_len(200 / length + 1);
        let result = lines.try_for_each(|(line, prices)| {
            let mut before: Option<(usize, Pairs)> = None;
            for step in 0..length {
                if step % 256 == 0 {
                    budget.spend(length.min(256) / 4)?;
                }
                let place = if backwards { length - 1 - step } else { step };
                let here =
                    self.along_only(axis, line, place, smoothing).map(|costs| (place, costs));
                if let Some((one, other)) = before.zip(here) {
                    let ((first, earlier), (_, later)) =
                        if backwards { (other, one) } else { (one, other) };
                    prices[first] = agreed(
                        &earlier,
                        &later,
                        [prices[first - 1], prices[first], prices[first + 1]],
                        smoothing,
                    );
                }
                before = here;
            }
            Ok(())
        });
        self.prices[axis] = along;
        result
    }

    /// What an open square pays by its crossings along the axis, before the prices of those.
    fn along_only(&self, axis: usize, line: usize, place: usize, smoothing: f32) -> Option<Pairs> {
        let kind = Some(self.problem.kinds[self.axes[axis].square(line, place)])
            .filter(|&kind| kind != Kind::Blocked)?;
        let tolls = self.tolls(1 - axis, place, line, |price| price);
        let mut costs = self.costs[axis][kind as usize];
        for (across, row) in costs.iter_mut().enumerate() {
            for (along, cost) in row.iter_mut().enumerate() {
                *cost += tolls[across]
                    + if ends_the_drive(kind, across, along) { self.end_price } else { 0.0 };
            }
        }
        Some(soft_minima(&costs, smoothing))
    }

    /// What a square pays for its two sides along one axis. `number` converts each price.
    fn tolls<T: Number>(
        &self,
        axis: usize,
        line: usize,
        place: usize,
        number: impl Fn(f32) -> T,
    ) -> [T; 9] {
        let index = line * self.axes[axis].length + place;
        let [received, paid] =
            [index - 1, index].map(|index| self.prices[axis][index].map(&number));
        std::array::from_fn(|pair| paid[pair % 3] - received[pair / 3])
    }

    /// Calls `visit` with each open square and what it pays for each of its crossings, apart from
    /// the end price. `number` converts each cost and price.
    fn each_square<T: Number>(
        &self,
        number: impl Fn(f32) -> T,
        budget: &Budget,
        mut visit: impl FnMut(usize, &[Offer<T>; CODES]),
    ) -> Result<(), Stop> {
        let costs: Vec<_> =
            self.costs[0].iter().map(|table| table.map(|row| row.map(&number))).collect();
        for (round, square) in
            (0..self.problem.kinds.len()).filter(|&square| self.problem.is_open(square)).enumerate()
        {
            if round % 256 == 0 {
                budget.spend(64)?;
            }
            let (x, y, kind) = (
                square % self.problem.width,
                square / self.problem.width,
                self.problem.kinds[square],
            );
            let (rows, columns) = (self.tolls(0, y, x, &number), self.tolls(1, x, y, &number));
            let offer = |code: usize| {
                let (column, row) = (code / 9, code % 9);
                let cost = costs[kind as usize][column][row] + columns[column] + rows[row];
                Offer { column, row, ends: ends_the_drive(kind, column, row), cost }
            };
            visit(square, &std::array::from_fn(offer));
        }
        Ok(())
    }

    /// The same, with the prices rounded to whole parts.
    pub(super) fn each_square_exactly(
        &self,
        budget: &Budget,
        visit: impl FnMut(usize, &[Offer<i64>; CODES]),
    ) -> Result<(), Stop> {
        self.each_square(in_parts, budget, visit)
    }

    /// What the square at a place on a row (axis 0) or a column is paid by the one before, in parts.
    pub(super) fn received(&self, axis: usize, line: usize, place: usize) -> [i64; 3] {
        self.prices[axis][line * self.axes[axis].length + place - 1].map(in_parts)
    }

    pub(super) fn end_price_in_parts(&self) -> i64 {
        in_parts(self.end_price)
    }

    fn set_end_price(&mut self, smoothing: f32, budget: &Budget) -> Result<(), Stop> {
        let mut gains = Vec::new();
        self.each_square(
            |cost| cost,
            budget,
            |_, offers| {
                let [passing, ending] = cheapest(offers, f32::MAX);
                gains.push(passing - ending);
            },
        )?;
        let ends: f32 = gains
            .iter()
            .map(|gain| 1.0 / (1.0 + ((self.end_price - gain) / smoothing).exp()))
            .sum();
        self.end_price += smoothing * ends.max(1e-3).ln();
        Ok(())
    }

    /// Sums the bound exactly, from the prices rounded to whole parts.
    fn record_bound(&self, search: &mut Search<Bulldozer>) -> Result<(), Stop> {
        let (mut sum, mut cheapest_end) = (0, i64::MAX);
        self.each_square_exactly(search.budget, |_, offers| {
            let [passing, ending] = cheapest(offers, i64::MAX);
            sum += passing;
            cheapest_end = cheapest_end.min(ending - passing);
        })?;
        let parts =
            u64::try_from(self.problem.fixed_cost * PARTS as i64 + sum + cheapest_end).unwrap_or(0);
        // The few drives that cross no edge are no tours, and have all been offered.
        search.prove_of_others(parts.div_ceil(PARTS as u64).into())
    }

    /// Lets each square in turn take its cheapest crossings that suit the squares before it.
    pub(super) fn rounded(&self, budget: &Budget) -> Result<Traffic, Stop> {
        let problem = self.problem;
        let mut traffic = vec![0; 2 * problem.kinds.len()];
        self.each_square(
            |cost| cost,
            budget,
            |square, offers| {
                let [north, east, south, west] =
                    [0, 1, 2, 3].map(|side| problem.edge(square, side));
                let settled = (usize::from(traffic[north]), usize::from(traffic[west]));
                let stays_on_site =
                    |side, times| times == 0 || problem.is_open(problem.beyond(square, side));
                let suits = |Offer { column, row, .. }: &&Offer<f32>| {
                    (column / 3, row / 3) == settled
                        && stays_on_site(1, row % 3)
                        && stays_on_site(2, column % 3)
                };
                // Each loose end will have to be repaired, so it costs more than its price.
                let cost = |offer: &Offer<f32>| {
                    offer.cost + if offer.ends { self.end_price + 2.0 } else { 0.0 }
                };
                if let Some(Offer { column, row, .. }) = offers
                    .iter()
                    .filter(suits)
                    .min_by(|one, other| cost(one).total_cmp(&cost(other)))
                {
                    (traffic[east], traffic[south]) = ((row % 3) as u8, (column % 3) as u8);
                }
            },
        )?;
        Ok(traffic)
    }
}

impl Axis {
    fn square(self, line: usize, place: usize) -> usize {
        place * self.strides[0] + line * self.strides[1]
    }
}

fn in_parts(credits: f32) -> i64 {
    (credits.clamp(-1e6, 1e6) * PARTS) as i64
}

/// A pair's number has the parity of its crossings. An odd total means an end, but for the start.
pub(super) fn ends_the_drive(kind: Kind, one_pair: usize, other_pair: usize) -> bool {
    ((one_pair + other_pair) % 2 == 1) != (kind == Kind::Start)
}

/// The least that a square pays if the drive does not end on it, and if it does.
fn cheapest<T: Number>(offers: &[Offer<T>], most: T) -> [T; 2] {
    let mut least = [most; 2];
    for offer in offers {
        let least = &mut least[usize::from(offer.ends)];
        *least = if offer.cost < *least { offer.cost } else { *least };
    }
    least
}

/// The price of an edge at which the squares on its two sides would want the same.
fn agreed(
    earlier: &Pairs,
    later: &Pairs,
    [before, now, after]: [Price; 3],
    smoothing: f32,
) -> Price {
    // Going past the mark converges faster.
    const OVERSHOOT: f32 = 1.5;
    let wants: [[f32; 6]; 3] = std::array::from_fn(|other| {
        std::array::from_fn(|index| match index {
            0..3 => earlier[3 * other + index] - before[other],
            _ => later[3 * (index - 3) + other] + after[other],
        })
    });
    let wants = soft_minima(&wants, smoothing);
    let even = |times: usize| (wants[3 + times] - wants[times]) / 2.0;
    std::array::from_fn(|times| now[times] + OVERSHOOT * (even(times) - even(0) - now[times]))
}

/// The smoothed minimum of each column.
#[inline]
fn soft_minima<const ROWS: usize, const COLUMNS: usize>(
    rows: &[[f32; COLUMNS]; ROWS],
    smoothing: f32,
) -> [f32; COLUMNS] {
    let mut least = rows[0];
    for row in rows {
        least = std::array::from_fn(|column| {
            if row[column] < least[column] { row[column] } else { least[column] }
        });
    }
    // (1 - x / 32)^32 is near enough to e^-x, and vectorises.
    let slope = 1.0 / (32.0 * smoothing);
    let mut sums = [0.0_f32; COLUMNS];
    for row in rows {
        for column in 0..COLUMNS {
            let base = 1.0 - (row[column] - least[column]) * slope;
            sums[column] +=
                (0..5).fold(if base > 0.25 { base } else { 0.0 }, |power, _| power * power);
        }
    }
    std::array::from_fn(|column| least[column] - smoothing * sums[column].ln())
}
