//! An index of parallel stretches of track, which finds those that a turn would reach more cheaply.
//!
//! Ten thousand mines make hundreds of millions of crossings, but a turn improves on few of them.
//! A k-d tree skips every branch that the turning track misses, or whose nodes are all reached
//! cheaply enough already.

use crate::base::grid::{Heading, Point};
use crate::engine::search::{Budget, Stop};

/// The coordinate that changes in `heading`.
pub(super) fn along(heading: Heading, at: Point) -> i64 {
    if matches!(heading, Heading::East | Heading::West) { at.x } else { at.y }
}

/// The coordinate that stays the same in `heading`.
pub(super) fn across(heading: Heading, at: Point) -> i64 {
    along(heading.right(), at)
}

/// How far `at` lies in two headings together. Between two squares that a way with one turn
/// joins, the difference in this is the number of moves.
fn progress(at: Point, headings: [Heading; 2]) -> i128 {
    headings
        .iter()
        .map(|heading| i128::from(at.x * heading.offset().0 + at.y * heading.offset().1))
        .sum()
}

/// The squares that lead straight on to a node.
pub(super) struct Stretch {
    node: u32,
    end: Point,
    /// Its line, and its lowest and highest places.
    key: [i64; 3],
    /// The node's cost, as far as is known here. It is never too low.
    cost: i128,
}

impl Stretch {
    pub(super) fn new(node: usize, heading: Heading, start: Point, end: Point) -> Self {
        let (from, to) = (along(heading, start), along(heading, end));
        Self {
            node: node as u32,
            end,
            key: [across(heading, end), from.min(to), from.max(to)],
            cost: UNREACHED,
        }
    }
}

const UNREACHED: i128 = i128::MAX / 2;
const LEAF: usize = 8;

#[derive(Clone, Copy, Default)]
struct Branch {
    lines: [i64; 2],
    places: [i64; 2],
    /// The highest cost less progress among its stretches, for a right turn and for a left turn.
    worst: [i128; 2],
}

pub(super) struct Crossings {
    heading: Heading,
    stretches: Vec<Stretch>,
    /// A binary heap's layout: the halves of branch i are 2i and 2i + 1.
    branches: Vec<Branch>,
}

/// A track from which to turn.
struct Query<'a> {
    lines: [i64; 2],
    place: i64,
    /// The heading before the turn, and after it.
    headings: [Heading; 2],
    /// The index into [`Branch::worst`].
    turn: usize,
    /// The cost after the turn, less progress.
    base: i128,
    lower: &'a mut dyn FnMut(usize, u128) -> u128,
}

impl Crossings {
    pub(super) fn new(
        heading: Heading,
        stretches: Vec<Stretch>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let branches =
            vec![Branch::default(); 2 * stretches.len().div_ceil(LEAF).next_power_of_two()];
        let mut crossings = Self { heading, stretches, branches };
        crossings.build(1, 0..crossings.stretches.len(), budget)?;
        Ok(crossings)
    }

    fn build(
        &mut self,
        branch: usize,
        range: std::ops::Range<usize>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let stretches = &mut self.stretches[range.clone()];
        if stretches.len() >= 512 {
            budget.spend(stretches.len() / 64)?;
        }
        let extent = |axis: usize| {
            stretches.iter().fold([i64::MAX, 0], |[low, high], stretch| {
                [low.min(stretch.key[axis]), high.max(stretch.key[axis])]
            })
        };
        let extents = [0, 1, 2].map(extent);
        self.branches[branch] = Branch {
            lines: extents[0],
            places: [extents[1][0], extents[2][1]],
            worst: [UNREACHED; 2],
        };
        if stretches.len() > LEAF {
            // The axes take turns, but one in which all the stretches agree is no use.
            let axis = (0..3)
                .map(|skip| (branch.ilog2() as usize + skip) % 3)
                .find(|&axis| extents[axis][0] < extents[axis][1])
                .unwrap_or(0);
            let middle = range.start + range.len() / 2;
            stretches.select_nth_unstable_by_key(range.len() / 2, |stretch| {
                (stretch.key[axis], stretch.node)
            });
            self.build(2 * branch, range.start..middle, budget)?;
            self.build(2 * branch + 1, middle..range.end, budget)?;
        }
        Ok(())
    }

    /// For a way that goes from `from` in `heading` as far as `to` at most, and then turns: calls
    /// `lower` with each node that it may reach more cheaply, and the cost. `cost` is that at `from`
    /// plus the turn. `lower` returns the node's cost.
    pub(super) fn improve(
        &mut self,
        from: Point,
        to: Point,
        heading: Heading,
        cost: u128,
        lower: &mut dyn FnMut(usize, u128) -> u128,
    ) {
        let (first, last, headings) =
            (along(heading, from), along(heading, to), [heading, self.heading]);
        let mut query = Query {
            lines: [first.min(last), first.max(last)],
            place: across(heading, from),
            headings,
            turn: usize::from(heading.right() != self.heading),
            base: cost as i128 - progress(from, headings),
            lower,
        };
        self.visit(1, 0..self.stretches.len(), &mut query);
    }

    fn visit(&mut self, branch: usize, range: std::ops::Range<usize>, query: &mut Query) {
        let Query { lines: [first, last], place, turn, .. } = *query;
        let is_crossed = |lines: [i64; 2], places: [i64; 2]| {
            first <= lines[1] && lines[0] <= last && places[0] <= place && place <= places[1]
        };
        let Branch { lines, places, worst } = self.branches[branch];
        if worst[turn] <= query.base || !is_crossed(lines, places) {
            return;
        }
        self.branches[branch].worst[turn] = if range.len() > LEAF {
            let middle = range.start + range.len() / 2;
            self.visit(2 * branch, range.start..middle, query);
            self.visit(2 * branch + 1, middle..range.end, query);
            self.branches[2 * branch].worst[turn].max(self.branches[2 * branch + 1].worst[turn])
        } else {
            self.stretches[range].iter_mut().fold(i128::MIN, |worst, stretch| {
                let ([line, low, high], progress) =
                    (stretch.key, progress(stretch.end, query.headings));
                if is_crossed([line, line], [low, high]) && query.base + progress < stretch.cost {
                    stretch.cost =
                        (query.lower)(stretch.node as usize, (query.base + progress) as u128)
                            as i128;
                }
                worst.max(stretch.cost - progress)
            })
        };
    }
}
