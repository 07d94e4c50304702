//! A rectangle of squares whose routes are chosen anew, while those around it stay.
//!
//! Its squares are taken in lanes, one at a time. The frontier between those done and those to
//! come cuts one edge of each lane, and one between two lanes. For every way of crossing the
//! frontier, a table holds the least that the squares to come can cost if they need not hang together.

use super::problem::{Kind, Problem};
use super::route::{RouteId, Side, code, route};
use super::tour::Tour;
use crate::engine::search::{Budget, Stop};

/// A cost within a window. The highest value means that there is no way.
pub(super) type Cost = i16;

/// The sides of a square by the order of the sweep: two towards squares done, and two onwards.
pub(super) const LEFT: usize = 0;
pub(super) const UP: usize = 1;
pub(super) const RIGHT: usize = 2;
pub(super) const DOWN: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) corner: (usize, usize),
    pub(super) size: (usize, usize),
}

impl Frame {
    pub(super) fn lanes(self) -> usize {
        self.size.0.min(self.size.1)
    }

    /// The number of entries in the window's table.
    pub(super) fn table_size(self) -> Option<usize> {
        3_usize
            .checked_pow(u32::try_from(self.lanes() + 1).ok()?)?
            .checked_mul(self.size.0 * self.size.1 + 1)
    }

    pub(super) fn contains(self, problem: &Problem, square: usize) -> bool {
        (square % problem.width).wrapping_sub(self.corner.0) < self.size.0
            && (square / problem.width).wrapping_sub(self.corner.1) < self.size.1
    }
}

/// A route that a square may take.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) route: RouteId,
    pub(super) cost: Cost,
    right: u8,
    down: u8,
    ends: bool,
}

pub(super) struct Cell {
    pub(super) square: usize,
    pub(super) lane: usize,
    /// Which of [`LEFT`], [`UP`], [`RIGHT`] and [`DOWN`] lead out of the window.
    pub(super) is_boundary: [bool; 4],
    /// By 3 x left + up, the crossings of the frontier, in which a side on the boundary counts as 0.
    choices: [Vec<Choice>; 9],
    /// Whether the crossings of the boundary after this square, and the start, add up to an odd number.
    is_odd_after: bool,
}

pub(super) struct Window {
    pub(super) frame: Frame,
    /// The sides that [`LEFT`], [`UP`], [`RIGHT`] and [`DOWN`] are.
    pub(super) sides: [Side; 4],
    pub(super) cells: Vec<Cell>,
    /// A frontier is numbered in base 3: left, up, then the other lanes in the order of the sweep.
    /// This is the number of ways to cross those others.
    others: usize,
    table: Vec<Cost>,
}

impl Window {
    /// `weigh` turns the credits for a route on a square into its cost here. `table` is only for its
    /// memory.
    pub(super) fn new(
        problem: &Problem,
        tour: &Tour,
        frame: Frame,
        weigh: impl Fn(usize, RouteId, i32) -> Cost,
        table: Vec<Cost>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let is_by_rows = frame.size.0 <= frame.size.1;
        let (lanes, length) = (frame.lanes(), frame.size.0.max(frame.size.1));
        let sides = if is_by_rows { [3, 0, 1, 2] } else { [0, 3, 2, 1] };
        let (mut cells, mut is_odd) = (Vec::new(), false);
        for (rank, lane) in
            (0..length).rev().flat_map(|rank| (0..lanes).rev().map(move |lane| (rank, lane)))
        {
            let (x, y) = if is_by_rows { (lane, rank) } else { (rank, lane) };
            let square = (frame.corner.1 + y) * problem.width + frame.corner.0 + x;
            let is_boundary = [lane == 0, rank == 0, lane + 1 == lanes, rank + 1 == length];
            let is_fixed = |way: usize| {
                is_boundary[way] || !problem.is_open(problem.beyond(square, sides[way]))
            };
            let now = tour.route(square).crossings;
            let mut choices: [Vec<Choice>; 9] = Default::default();
            for frontier in
                (0..81).map(|number: u8| [number / 27, number / 9 % 3, number / 3 % 3, number % 3])
            {
                if (0..4).any(|way| is_fixed(way) && frontier[way] > 0) {
                    continue;
                }
                let mut crossings = now;
                for way in (0..4).filter(|&way| !is_boundary[way]) {
                    crossings[sides[way]] = frontier[way];
                }
                let routes =
                    problem.route_costs(problem.kinds[square]).by_code[code(crossings)].iter();
                choices[usize::from(3 * frontier[LEFT] + frontier[UP])].extend(routes.map(
                    |&(credits, id)| Choice {
                        route: id,
                        cost: weigh(square, id, credits),
                        right: frontier[RIGHT],
                        down: frontier[DOWN],
                        ends: route(id).last.is_some(),
                    },
                ));
            }
            cells.push(Cell { square, lane, is_boundary, choices, is_odd_after: is_odd });
            let on_boundary: u8 =
                (0..4).filter(|&way| is_boundary[way]).map(|way| now[sides[way]]).sum();
            is_odd ^= (on_boundary % 2 == 1) != (problem.kinds[square] == Kind::Start);
        }
        cells.reverse();
        if !is_odd {
            // The drive ends elsewhere.
            for choices in cells.iter_mut().flat_map(|cell| &mut cell.choices) {
                choices.retain(|choice| !choice.ends);
            }
        }
        let mut window = Self { frame, sides, cells, others: 3_usize.pow(lanes as u32 - 1), table };
        window.fill_table(budget)?;
        Ok(window)
    }

    /// Fills the table from the last square back, which is the order that it is stored in.
    fn fill_table(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (others, frontiers) = (self.others, 9 * self.others);
        self.table.clear();
        self.table.reserve_exact(frontiers * (self.cells.len() + 1));
        self.table.resize(frontiers, Cost::MAX);
        self.table[0] = 0;
        // The entries after a square, for one way out of it, side by side so that they vectorise.
        let mut onward = vec![0; others];
        for cell in self.cells.iter().rev() {
            budget.spend(2 + frontiers / 1000)?;
            let filled = self.table.len();
            self.table.resize(filled + frontiers, Cost::MAX);
            let (after, before) = self.table[filled - frontiers..].split_at_mut(frontiers);
            let mut cheapest = [[[Cost::MAX; 9]; 2]; 9];
            for (way_in, choice) in
                cell.choices.iter().enumerate().flat_map(|(way_in, choices)| {
                    choices.iter().map(move |choice| (way_in, choice))
                })
            {
                let least = &mut cheapest[usize::from(3 * choice.right + choice.down)]
                    [usize::from(choice.ends)][way_in];
                *least = choice.cost.min(*least);
            }
            for (way_out, [passing, ending]) in
                cheapest.iter().enumerate().filter(|(_, costs)| **costs != [[Cost::MAX; 9]; 2])
            {
                let (right, down) = (way_out / 3, way_out % 3);
                let triples = after[3 * others * right..][..3 * others].as_chunks::<3>().0;
                for (entry, triple) in onward.iter_mut().zip(triples) {
                    *entry = triple[down];
                }
                relax(before, &onward, passing);
                if *ending != [Cost::MAX; 9] {
                    // The drive ends once: no frontier after this may call for another end.
                    let first_odd = (right + down + usize::from(cell.is_odd_after) + 1) % 2;
                    for entry in onward.iter_mut().skip(first_odd).step_by(2) {
                        *entry = Cost::MAX;
                    }
                    relax(before, &onward, ending);
                }
            }
        }
        Ok(())
    }

    pub(super) fn into_table(self) -> Vec<Cost> {
        self.table
    }

    /// The least that the whole window can cost.
    pub(super) fn least_cost(&self) -> Cost {
        self.table[self.cells.len() * 9 * self.others]
    }

    /// The choices for the square at `index` behind `frontier`: each with the next frontier, and the
    /// least that the squares after it can cost.
    #[inline]
    pub(super) fn choices(
        &self,
        index: usize,
        frontier: usize,
    ) -> impl Iterator<Item = (Choice, usize, Cost)> {
        let cell = &self.cells[index];
        let after = &self.table[(self.cells.len() - 1 - index) * 9 * self.others..];
        let rest = frontier % self.others;
        cell.choices[frontier / self.others].iter().filter_map(move |&choice| {
            let next =
                3 * (usize::from(choice.right) * self.others + rest) + usize::from(choice.down);
            let is_second_end = choice.ends && (next % 2 == 1) != cell.is_odd_after;
            (!is_second_end).then_some((choice, next, after[next]))
        })
    }
}

fn relax(before: &mut [Cost], onward: &[Cost], costs: &[Cost; 9]) {
    for (block, &cost) in
        before.chunks_exact_mut(onward.len()).zip(costs).filter(|&(_, &cost)| cost < Cost::MAX)
    {
        for (least, &rest) in block.iter_mut().zip(onward) {
            *least = rest.saturating_add(cost).min(*least);
        }
    }
}
