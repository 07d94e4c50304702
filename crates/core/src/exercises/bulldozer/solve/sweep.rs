//! The routes of a window that do hang together, found by a sweep that a lower bound guides.
//!
//! A state is a frontier with a label on each of its edges. Equal labels are already linked.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::problem::Problem;
use super::route::{RouteId, UNUSED, route};
use super::tour::Tour;
use super::window::{Cost, DOWN, LEFT, RIGHT, UP, Window};
use crate::engine::search::{Budget, Stop};

/// Slot 0 is the edge between two lanes, then come the lanes, then the pieces of the tour outside
/// the window that the sweep has met and will meet again. 0 is no label.
type Labels = [u8; SLOTS];
const SLOTS: usize = 32;
pub(super) const MOST_LANES: usize = SLOTS - 1;

/// The labels once the tour is whole, when nothing may be added.
const CLOSED: Labels = [u8::MAX; SLOTS];

/// What one state and the arcs into it take, at most.
pub(super) const BYTES_PER_STATE: usize = 4 * 2 * size_of::<Arc>() + 2 * size_of::<Node>();

/// Where one square reads and writes labels.
#[derive(Clone, Default)]
struct Wiring {
    /// By the way of the sweep. `None` on a side of the boundary that is not crossed.
    slots: [Option<u8>; 4],
    /// The slots of outside pieces that no later square meets.
    released: Vec<u8>,
    is_last_contact: bool,
}

/// How the tour around a window is linked to it.
pub(super) struct Boundary {
    wirings: Vec<Wiring>,
    slots_used: usize,
}

impl Boundary {
    /// `None` if the tour does not touch the window, or does so in too many pieces.
    pub(super) fn new(
        problem: &Problem,
        tour: &Tour,
        window: &Window,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut pieces = vec![0; 2 * tour.routes.len()];
        let mut contacts: Vec<(usize, usize, u8)> = Vec::new();
        let mut count = 0;
        for (index, cell) in window.cells.iter().enumerate() {
            for way in (0..4).filter(|&way| {
                cell.is_boundary[way] && tour.route(cell.square).crossings[window.sides[way]] > 0
            }) {
                let edge = problem.edge(cell.square, window.sides[way]);
                if pieces[edge] == 0 {
                    count += 1;
                    let is_outside = |square| !window.frame.contains(problem, square);
                    tour.flood(
                        problem,
                        (cell.square, window.sides[way]),
                        (&mut pieces, count),
                        is_outside,
                        budget,
                    )?;
                }
                contacts.push((index, way, pieces[edge]));
            }
        }
        if contacts.is_empty() && !window.frame.contains(problem, problem.start) {
            return Ok(None);
        }

        let mut holders = [0; SLOTS];
        let mut boundary = Self { wirings: Vec::new(), slots_used: 1 + window.frame.lanes() };
        for (index, cell) in window.cells.iter().enumerate() {
            let mut wiring = Wiring::default();
            for (way, slot) in [(LEFT, 0), (UP, 1 + cell.lane), (RIGHT, 0), (DOWN, 1 + cell.lane)] {
                wiring.slots[way] = (!cell.is_boundary[way]).then_some(slot as u8);
            }
            let (here, later) = contacts[contacts.partition_point(|contact| contact.0 < index)..]
                .split_at(contacts.iter().filter(|contact| contact.0 == index).count());
            for &(_, way, piece) in here {
                let find = |holder| {
                    (1 + window.frame.lanes()..SLOTS).find(|&slot| holders[slot] == holder)
                };
                let Some(slot) = find(piece).or_else(|| find(0)) else { return Ok(None) };
                (holders[slot], wiring.slots[way], boundary.slots_used) =
                    (piece, Some(slot as u8), boundary.slots_used.max(slot + 1));
                wiring
                    .released
                    .extend(later.iter().all(|contact| contact.2 != piece).then_some(slot as u8));
            }
            for &slot in wiring.released.iter() {
                holders[usize::from(slot)] = 0;
            }
            wiring.is_last_contact = later.is_empty();
            boundary.wirings.push(wiring);
        }
        Ok(Some(boundary))
    }

    /// The labels after a square takes a route, unless that cuts off a piece.
    fn link(
        &self,
        window: &Window,
        index: usize,
        mut labels: Labels,
        id: RouteId,
    ) -> Option<Labels> {
        if id == UNUSED {
            return Some(labels);
        }
        if labels == CLOSED {
            return None;
        }
        let (wiring, route, is_boundary) =
            (&self.wirings[index], route(id), window.cells[index].is_boundary);
        let mut by_side = [0; 4];
        for (way, slot) in wiring
            .slots
            .iter()
            .enumerate()
            .filter_map(|(way, slot)| Some((way, usize::from((*slot)?))))
        {
            let (side, fresh) = (window.sides[way], (SLOTS + 1 + way) as u8);
            by_side[side] = match way {
                _ if is_boundary[way] && labels[slot] != 0 => labels[slot],
                LEFT | UP if !is_boundary[way] => std::mem::take(&mut labels[slot]),
                _ if route.crossings[side] > 0 => {
                    labels[slot] = fresh;
                    fresh
                }
                _ => 0,
            };
        }
        for &[one, other] in &route.passages {
            let (kept, merged) = (by_side[one], by_side[other]);
            let rename = |label: u8| if label == merged { kept } else { label };
            (labels, by_side) = (labels.map(rename), by_side.map(rename));
        }
        for &slot in wiring.released.iter() {
            labels[usize::from(slot)] = 0;
        }

        if let Some(&closed) = by_side.iter().find(|&&label| label != 0 && !labels.contains(&label))
        {
            let is_all = wiring.is_last_contact
                && labels == [0; SLOTS]
                && by_side.iter().all(|&label| label == 0 || label == closed);
            return is_all.then_some(CLOSED);
        }
        // Numbered in order of appearance, so that equal states look equal.
        let (mut numbers, mut count) = ([0; 2 * SLOTS], 0);
        for label in labels[..self.slots_used].iter_mut().filter(|label| **label != 0) {
            let number = &mut numbers[usize::from(*label)];
            if *number == 0 {
                count += 1;
                *number = count;
            }
            *label = *number;
        }
        Some(labels)
    }
}

/// A lower bound on what is left of a window.
pub(super) trait Guide {
    /// The least that the squares from `index` on can cost behind `frontier`. It may fall by no more
    /// than a square costs, from that square to the next.
    fn least_from(&self, index: usize, frontier: u64) -> Cost;

    /// Puts the likeliest first, among steps to the square at `index` whose bounds are equal.
    fn break_ties(&self, _index: usize, _steps: &mut [Step]) {}
}

/// A route taken from a state.
pub(super) struct Step {
    from: u32,
    /// The frontier after it.
    pub(super) frontier: u64,
    route: RouteId,
    cost: Cost,
}

/// How far a sweep looks.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The most that a way may cost.
    pub(super) cost: Cost,
    /// The most states after one square.
    pub(super) beam: usize,
    /// The most bytes for the ways. Past that they are forgotten, and only the least cost is found.
    pub(super) bytes: usize,
}

struct Node {
    /// The least that the squares before it cost.
    cost: Cost,
    last_arc: u32,
}

/// A route that leads from one state to another.
struct Arc {
    from: u32,
    route: RouteId,
    cost: Cost,
    /// The arc before this one into the same state.
    sibling: u32,
}

const NO_ARC: u32 = u32::MAX;

/// Every way to route a window within a cost, but for those that the beam dropped.
pub(super) struct Sweep {
    layers: Vec<(Vec<Node>, Vec<Arc>)>,
    /// No way that was dropped costs less.
    pub(super) least_dropped: Option<Cost>,
    pub(super) has_forgotten_the_ways: bool,
    /// The states after all squares together.
    pub(super) states: usize,
}

impl Sweep {
    pub(super) fn new(
        window: &Window,
        boundary: &Boundary,
        guide: &impl Guide,
        reach: Reach,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (limit, beam, mut bytes) = (reach.cost, reach.beam, 0);
        let mut sweep = Self {
            layers: vec![(vec![Node { cost: 0, last_arc: NO_ARC }], Vec::new())],
            least_dropped: None,
            has_forgotten_the_ways: false,
            states: 0,
        };
        let mut states: Vec<(u64, Labels)> = vec![(0, [0; SLOTS])];
        let mut places: FxHashMap<(u64, Labels), u32> = FxHashMap::default();
        // Steps to the next layer, by how far their best case is above the best case of all.
        let mut by_estimate: Vec<Vec<Step>> = Vec::new();
        let least = guide.least_from(0, 0);
        by_estimate.resize_with(
            usize::try_from(i32::from(limit) - i32::from(least) + 1).unwrap_or(0),
            Vec::new,
        );

        for index in 0..window.cells.len() {
            budget.spend(1 + states.len() / 4)?;
            let before = &sweep.layers[index].0;
            for (from, (&(frontier, _), node)) in (0..).zip(states.iter().zip(before)) {
                budget.tick(from as usize)?;
                for (choice, next) in window.choices(index, frontier) {
                    let rest = guide.least_from(index + 1, next);
                    let estimate = node.cost.saturating_add(choice.cost).saturating_add(rest);
                    if estimate <= limit {
                        let step =
                            Step { from, frontier: next, route: choice.route, cost: choice.cost };
                        by_estimate[(estimate - least) as usize].push(step);
                    }
                }
            }
            let (mut nodes, mut arcs, mut next_states) =
                (Vec::<Node>::new(), Vec::new(), Vec::new());
            let mut tried = 0;
            for (estimate, steps) in (least..).zip(&mut by_estimate) {
                if nodes.len() < beam && nodes.len() + steps.len() > beam {
                    guide.break_ties(index + 1, steps);
                }
                for Step { from, frontier, route, cost } in steps.drain(..) {
                    if nodes.len() == beam || arcs.len() == 4 * beam {
                        sweep.least_dropped =
                            Some(sweep.least_dropped.map_or(estimate, |least| least.min(estimate)));
                        break;
                    }
                    tried += 1;
                    budget.tick(tried)?;
                    let Some(labels) = boundary.link(window, index, states[from as usize].1, route)
                    else {
                        continue;
                    };
                    let place = *places.entry((frontier, labels)).or_insert_with(|| {
                        next_states.push((frontier, labels));
                        nodes.push(Node {
                            cost: before[from as usize].cost + cost,
                            last_arc: NO_ARC,
                        });
                        nodes.len() as u32 - 1
                    });
                    let sibling =
                        std::mem::replace(&mut nodes[place as usize].last_arc, arcs.len() as u32);
                    arcs.push(Arc { from, route, cost, sibling });
                }
            }
            places.clear();
            states = next_states;
            sweep.states += nodes.len();
            bytes += nodes.capacity() * size_of::<Node>() + arcs.capacity() * size_of::<Arc>();
            if bytes > reach.bytes {
                sweep.has_forgotten_the_ways = true;
                sweep.layers.fill_with(Default::default);
            }
            sweep.layers.push((nodes, arcs));
        }
        Ok(sweep)
    }

    /// The cost of the cheapest way. Only a closed tour gets past the last square, so one state is left.
    pub(super) fn least_cost(&self) -> Option<Cost> {
        Some(self.layers.last()?.0.first()?.cost)
    }

    /// Calls `visit` with the routes and the cost of each way that costs at most `limit`. The ways
    /// must not have been forgotten.
    pub(super) fn each_way<T>(
        &self,
        limit: Cost,
        mut visit: impl FnMut(&[RouteId], Cost) -> ControlFlow<T>,
    ) -> Option<T> {
        let cells = self.layers.len() - 1;
        let mut routes = vec![UNUSED; cells];
        // For each square from the last back: the next arc to try, and what the squares after it cost.
        let mut open = vec![(self.layers[cells].0.first()?.last_arc, 0)];
        while let Some((arc, after)) = open.pop() {
            let index = cells - 1 - open.len();
            let Some(arc) = self.layers[index + 1].1.get(arc as usize) else { continue };
            open.push((arc.sibling, after));
            let (from, cost) =
                (&self.layers[index].0[arc.from as usize], arc.cost.saturating_add(after));
            if from.cost.saturating_add(cost) <= limit {
                routes[index] = arc.route;
                if index > 0 {
                    open.push((from.last_arc, cost));
                } else if let ControlFlow::Break(found) = visit(&routes, cost) {
                    return Some(found);
                }
            }
        }
        None
    }
}
