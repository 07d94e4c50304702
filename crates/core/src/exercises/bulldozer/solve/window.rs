//! A rectangle of squares whose routes are chosen anew, while those around it stay.
//!
//! Its squares are taken in lanes, one at a time. The frontier between those done and those to
//! come cuts one edge of each lane, and one between two lanes.

use super::problem::{Kind, Problem};
use super::route::{RouteId, Side, code, route};
use super::tour::Tour;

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

    pub(super) fn length(self) -> usize {
        self.size.0.max(self.size.1)
    }

    pub(super) fn squares(self) -> usize {
        self.size.0 * self.size.1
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
    pub(super) right: u8,
    down: u8,
    pub(super) ends: bool,
}

impl Choice {
    /// The crossings out of the square, numbered as those into it are.
    pub(super) fn way_out(self) -> usize {
        usize::from(3 * self.right + self.down)
    }
}

pub(super) struct Cell {
    pub(super) square: usize,
    pub(super) lane: usize,
    /// Which of [`LEFT`], [`UP`], [`RIGHT`] and [`DOWN`] lead out of the window.
    pub(super) is_boundary: [bool; 4],
    /// By 3 x left + up, the crossings of the frontier, in which a side on the boundary counts as 0.
    pub(super) choices: [Vec<Choice>; 9],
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
    others: u64,
}

impl Window {
    /// `weigh` turns the credits for a route on a square into its cost here.
    pub(super) fn new(
        problem: &Problem,
        tour: &Tour,
        frame: Frame,
        weigh: impl Fn(usize, RouteId, i32) -> Cost,
    ) -> Self {
        let is_by_rows = frame.size.0 <= frame.size.1;
        let (lanes, length) = (frame.lanes(), frame.length());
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
        Self { frame, sides, cells, others: 3_u64.pow(lanes as u32 - 1) }
    }

    /// The choices for the square at `index` behind `frontier`, each with the next frontier.
    #[inline]
    pub(super) fn choices(
        &self,
        index: usize,
        frontier: u64,
    ) -> impl Iterator<Item = (Choice, u64)> {
        let cell = &self.cells[index];
        let rest = frontier % self.others;
        cell.choices[(frontier / self.others) as usize].iter().filter_map(move |&choice| {
            let next = 3 * (u64::from(choice.right) * self.others + rest) + u64::from(choice.down);
            let is_second_end = choice.ends && cell.leaves_an_end(next);
            (!is_second_end).then_some((choice, next))
        })
    }
}

impl Cell {
    /// Whether the drive must end on a later square, given the frontier after this one.
    #[inline]
    pub(super) fn leaves_an_end(&self, frontier: u64) -> bool {
        (frontier % 2 == 1) != self.is_odd_after
    }
}
