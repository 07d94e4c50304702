//! A* over the few straight tracks that a shortest way needs, whatever the area.
//!
//! Any straight stretch of a way can be slid sideways, at no cost, until it grazes an obstacle. So
//! it is enough to stop at the posts beside obstacles, and to go from post to post straight or with
//! one turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::crossings::{Crossings, Stretch, across, along};
use super::path::{self, Heuristic, Path, turns};
use crate::base::grid::{Heading, Point};
use crate::engine::search::{Budget, Search, Stop};
use crate::exercises::turtle::{Field, Square, Turtle};

/// Up to sixteen nodes, with their places in the index of crossings and in the queue.
pub(super) const BYTES_PER_OBSTACLE: usize = 3000;

/// The posts on the tracks of one axis, in order of line and then of place.
struct Posts {
    /// The heading in which places rise: east or south.
    rising: Heading,
    /// Each one's line and place.
    spots: Vec<(i64, i64)>,
    /// How far each can go backwards and forwards: to the next post, or to the last free square.
    reaches: Vec<[i64; 2]>,
}

impl Posts {
    /// `gates` are the squares that a way may begin or end on: the start, the exit and the portals.
    fn new(
        field: &Field,
        rising: Heading,
        obstacles: &[Point],
        gates: &[Point],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let spot = |at: Point| (across(rising, at), along(rising, at));
        let mut blocked: Vec<_> = obstacles.iter().chain(gates).map(|&at| spot(at)).collect();
        blocked.par_sort_unstable();
        let grazing = obstacles
            .iter()
            .flat_map(|at| [at.ahead(rising.left(), 1), at.ahead(rising.right(), 1)]);
        let beside_gates =
            gates.iter().flat_map(|at| Heading::ALL.map(|heading| at.ahead(heading, 1)));
        let mut spots: Vec<_> =
            grazing.chain(beside_gates).filter(|&at| field.contains(at)).map(spot).collect();
        budget.spend(spots.len() / 8)?;
        spots.par_sort_unstable();
        spots.dedup();
        spots.retain(|spot| blocked.binary_search(spot).is_err());
        budget.spend(spots.len() / 8)?;

        let last = along(rising, Point::new(field.width - 1, field.height - 1));
        let reach = |(index, &(line, place)): (usize, &(i64, i64))| {
            let on_line = |list: &[(i64, i64)], index: usize| {
                list.get(index).filter(|spot| spot.0 == line).map(|spot| spot.1)
            };
            let next = blocked.partition_point(|&spot| spot < (line, place));
            let backwards = on_line(&blocked, next.wrapping_sub(1)).map_or(0, |place| place + 1);
            let forwards = on_line(&blocked, next).map_or(last, |place| place - 1);
            [
                on_line(&spots, index.wrapping_sub(1)).unwrap_or(0).max(backwards),
                on_line(&spots, index + 1).unwrap_or(last).min(forwards),
            ]
        };
        let reaches = spots.iter().enumerate().map(reach).collect();
        Ok(Self { rising, spots, reaches })
    }

    fn point(&self, (line, place): (i64, i64)) -> Point {
        if self.rising == Heading::East { Point::new(place, line) } else { Point::new(line, place) }
    }
}

/// A node is a place with a heading, numbered `4 * place + heading`. The places are the posts of
/// the heading's axis, and after those the gates.
struct Network {
    /// By the heading modulo 2: the columns' posts, then the rows'.
    posts: [Posts; 2],
    gates: Vec<Point>,
    first_gate: usize,
}

fn heading_of(node: usize) -> Heading {
    Heading::ALL[node % 4]
}

impl Network {
    fn new(
        field: &Field,
        start: Point,
        obstacles: &[Point],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut gates: Vec<Point> = field.gates().chain([start]).collect();
        gates.sort_unstable();
        gates.dedup();
        let posts = [
            Posts::new(field, Heading::South, obstacles, &gates, budget)?,
            Posts::new(field, Heading::East, obstacles, &gates, budget)?,
        ];
        Ok(Self { first_gate: posts[0].spots.len().max(posts[1].spots.len()), posts, gates })
    }

    fn is_gate(&self, node: usize) -> bool {
        node / 4 >= self.first_gate
    }

    fn at(&self, node: usize) -> Point {
        let posts = &self.posts[node % 2];
        if self.is_gate(node) {
            self.gates[node / 4 - self.first_gate]
        } else {
            posts.point(posts.spots[node / 4])
        }
    }

    fn post_node(&self, at: Point, heading: Heading) -> Option<usize> {
        let post = self.posts[heading as usize % 2]
            .spots
            .binary_search(&(across(heading, at), along(heading, at)))
            .ok()?;
        Some(4 * post + heading as usize)
    }

    fn gate_node(&self, at: Point, heading: Heading) -> usize {
        4 * (self.first_gate + self.gates.partition_point(|&gate| gate < at)) + heading as usize
    }

    /// The farthest square that a post's node reaches in a heading along its track.
    fn reach(&self, node: usize, heading: Heading) -> Point {
        let posts = &self.posts[node % 2];
        posts.point((
            posts.spots[node / 4].0,
            posts.reaches[node / 4][usize::from(heading == posts.rising)],
        ))
    }

    /// The stretches that lead straight on to the posts' nodes of one heading.
    fn approaches(&self, heading: Heading, budget: &Budget) -> Result<Crossings, Stop> {
        let nodes = (0..self.posts[heading as usize % 2].spots.len())
            .map(|post| 4 * post + heading as usize);
        let stretches = nodes.map(|node| {
            Stretch::new(node, heading, self.reach(node, heading.turned(2)), self.at(node))
        });
        Crossings::new(heading, stretches.collect(), budget)
    }
}

/// The state of the A* search.
struct Labels<'a> {
    network: &'a Network,
    heuristic: &'a Heuristic,
    costs: Vec<u128>,
    parents: Vec<u32>,
    /// The most promising first, and of those the farthest along.
    queue: BinaryHeap<(Reverse<u128>, u128, u32)>,
    /// The cost of the best way onto the exit, and the node from which it makes its last move.
    finish: Option<(u128, usize)>,
}

impl Labels<'_> {
    fn lower(&mut self, node: usize, cost: u128, parent: usize) {
        if cost < self.costs[node] {
            (self.costs[node], self.parents[node]) = (cost, parent as u32);
            let estimate =
                cost + self.heuristic.least_actions(self.network.at(node), heading_of(node));
            self.queue.push((Reverse(estimate), cost, node as u32));
        }
    }

    /// Follows every way on from `node`.
    fn expand(&mut self, field: &Field, node: usize, crossings: &mut [Crossings]) {
        let (network, cost, heading) = (self.network, self.costs[node], heading_of(node));
        let at = network.at(node);
        let next = at.ahead(heading, 1);
        match field.square(next) {
            Square::Exit if self.finish.is_none_or(|(best, _)| cost + 1 < best) => {
                self.finish = Some((cost + 1, node))
            }
            Square::Portal(other_end) => {
                self.lower(network.gate_node(other_end, heading), cost + 1, node)
            }
            _ => {}
        }
        let (end, turn) =
            if network.is_gate(node) { (next, 1) } else { (network.reach(node, heading), 2) };
        self.lower(node - node % 4 + heading.turned(turn) as usize, cost + turn as u128, node);
        if let Some(ahead) = network.post_node(end, heading) {
            self.lower(ahead, cost + at.distance(end), node);
        }
        let sideways =
            if network.is_gate(node) { &[][..] } else { &[heading.right(), heading.left()] };
        for &onward in sideways {
            crossings[onward as usize].improve(
                at,
                end,
                heading,
                cost + u128::from(turns(heading, onward)),
                &mut |other, cost| {
                    self.lower(other, cost, node);
                    self.costs[other]
                },
            );
        }
    }

    /// The way that ends with a move from `last`.
    fn path(&self, last: usize) -> Path {
        let parent =
            |&node: &usize| Some(self.parents[node] as usize).filter(|&parent| parent != node);
        let mut nodes: Vec<usize> = std::iter::successors(Some(last), parent).collect();
        nodes.reverse();
        let mut path = Path::new(heading_of(nodes[0]));
        for pair in nodes.windows(2) {
            let [(from, heading), (to, onward)] =
                [pair[0], pair[1]].map(|node| (self.network.at(node), heading_of(node)));
            if self.network.is_gate(pair[1]) {
                // A move into a portal keeps the heading. Otherwise it is a turn on the spot.
                path.push(from, heading, u64::from(heading == onward));
            } else {
                let moves = along(heading, from).abs_diff(along(heading, to));
                let corner = from.ahead(heading, moves as i64);
                path.push(from, heading, moves);
                path.push(corner, onward, corner.distance(to) as u64);
            }
        }
        path.push(self.network.at(last), heading_of(last), 1);
        path
    }
}

/// The shortest way to the exit if the field had no mines but those among `obstacles`.
pub(super) fn shortest(
    search: &mut Search<Turtle>,
    heuristic: &Heuristic,
    obstacles: &[Point],
) -> Result<Option<Path>, Stop> {
    let (field, state, budget) = (search.run.field(), search.run.state(), search.budget);
    let network = Network::new(field, state.at(), obstacles, budget)?;
    let mut crossings: Vec<_> = Heading::ALL
        .into_par_iter()
        .map(|heading| network.approaches(heading, budget))
        .collect::<Result<_, _>>()?;
    let nodes = 4 * (network.first_gate + network.gates.len());
    let mut labels = Labels {
        network: &network,
        heuristic,
        costs: vec![u128::MAX; nodes],
        parents: vec![0; nodes],
        queue: BinaryHeap::new(),
        finish: None,
    };
    let start = network.gate_node(state.at(), state.heading());
    labels.lower(start, 0, start);

    let mut expanded = 0_usize;
    while let Some((Reverse(estimate), cost, node)) = labels.queue.pop() {
        if labels.finish.is_some_and(|(best, _)| best <= estimate) {
            break;
        }
        if cost > labels.costs[node as usize] {
            continue;
        }
        expanded += 1;
        budget.spend(4)?;
        if expanded.is_multiple_of(1024) {
            path::prove(search, estimate)?;
        }
        labels.expand(field, node as usize, &mut crossings);
        if labels.queue.len() > 2 * nodes {
            labels.queue.retain(|&(_, cost, node)| cost == labels.costs[node as usize]);
        }
    }
    Ok(labels.finish.map(|(_, last)| labels.path(last)))
}
