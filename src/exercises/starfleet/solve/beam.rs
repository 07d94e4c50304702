//! One sweep of the search. States are taken in layers, by the number of mines left, and a layer
//! that is wider than the beam drops its least promising states.

use rayon::prelude::*;

use super::clock::Clock;
use super::cover::{Cover, VOLLEY};
use super::problem::{Problem, on_the_way};
use super::subsets::Mines;
use super::travel::{SpotBounds, Travel};
use crate::engine::search::{Budget, Stop};
use crate::exercises::starfleet::field::MAX_DEPTH;
use crate::exercises::starfleet::rules::{MOVE_PENALTY, VOLLEY_PENALTY};

/// How many states one thread expands at a time, and how many all do before their results merge.
const TASK: usize = 128;
const BATCH: usize = 32 * TASK;

/// The ship just after a volley.
#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    left: Mines<WORDS>,
    link: Link,
    clock: Clock,
    volleys: u8,
    moves: u8,
    /// No way on from here has a lower penalty.
    bound: u16,
    /// The lowest are kept.
    rank: u16,
}

/// The last shot, and where in the history the state before it is.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
struct Link {
    parent: u32,
    shot: u16,
}

impl<const WORDS: usize> Node<WORDS> {
    fn spot(&self) -> usize {
        usize::from(self.link.shot) / 4
    }

    /// The penalty so far, without the caps.
    fn cost(&self) -> u32 {
        VOLLEY_PENALTY as u32 * u32::from(self.volleys)
            + MOVE_PENALTY as u32 * u32::from(self.moves)
    }
}

/// The widest beam that fits in `memory`, and whose layers sort in a moment.
pub(super) fn widest<const WORDS: usize>(problem: &Problem, memory: usize) -> usize {
    // Four layers fill at once, each to twice the beam, in vectors that may be half empty.
    let per_state = problem.mines.len() * size_of::<Link>() + 20 * size_of::<Node<WORDS>>();
    (memory / per_state).clamp(1, 1 << 18)
}

/// Which states a narrow beam keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Priority {
    Score,
    /// Those with the most time to spare, for a field that is hard to clear at all.
    Haste,
}

pub(super) struct Beam<'a> {
    pub(super) problem: &'a Problem,
    pub(super) cover: &'a Cover,
    pub(super) travel: &'a Travel,
    pub(super) width: usize,
    pub(super) priority: Priority,
    /// Only a lower penalty than this is of interest.
    pub(super) to_beat: Option<u32>,
}

pub(super) struct Found {
    /// The shots of the best script found.
    pub(super) plan: Option<Vec<usize>>,
    /// The lowest bound of a dropped state. With none dropped, the sweep was exhaustive.
    pub(super) least_dropped: Option<u32>,
}

/// The states with one number of mines left.
#[derive(Clone)]
struct Layer<const WORDS: usize> {
    nodes: Vec<Node<WORDS>>,
    /// The rank from which states are dropped.
    cutoff: u16,
}

/// Which of the two caps may yet matter, and so which states can be compared.
#[derive(Clone, Copy)]
struct Caps {
    on_volleys: bool,
    on_moves: bool,
}

impl Beam<'_> {
    pub(super) fn sweep<const WORDS: usize>(&self, budget: &Budget) -> Result<Found, Stop> {
        let problem = self.problem;
        let mines = problem.mines.len();
        let hits: Vec<Mines<WORDS>> = problem
            .shots
            .iter()
            .map(|shot| Mines::of(shot.mines.iter().map(|&mine| mine.into())))
            .collect();
        let caps = self.caps();
        let mut layers = vec![Layer { nodes: Vec::new(), cutoff: u16::MAX }; mines + 1];
        layers[mines].nodes.push(Node {
            left: Mines::of(0..mines),
            link: Link { parent: 0, shot: 4 * problem.start as u16 },
            clock: problem.clock,
            volleys: problem.volleys as u8,
            moves: problem.moves as u8,
            bound: 0,
            rank: 0,
        });
        let mut history: Vec<Link> = Vec::new();
        let mut least_dropped = u16::MAX;

        for left in (1..=mines).rev() {
            self.thin(&mut layers[left], caps, &mut least_dropped, budget)?;
            for batch in
                std::mem::take(&mut layers[left].nodes).chunks(BATCH.min(self.width.max(TASK)))
            {
                let cutoffs =
                    std::array::from_fn(|hit| layers[left.saturating_sub(hit + 1)].cutoff);
                let expand = |(task, nodes): (usize, &[Node<WORDS>])| {
                    budget.spend(3 * nodes.len())?;
                    let mut expansion = Expansion::new(self, &hits, cutoffs);
                    expansion.expand_all(nodes, history.len() + task * TASK);
                    Ok((expansion.children, expansion.least_dropped))
                };
                let results: Vec<_> =
                    batch.par_chunks(TASK).enumerate().map(expand).collect::<Result<_, _>>()?;
                history.extend(batch.iter().map(|node| node.link));
                for (children, dropped) in results {
                    least_dropped = least_dropped.min(dropped);
                    for (layer, children) in layers[..left].iter_mut().rev().zip(children) {
                        layer.nodes.extend(children);
                        if layer.nodes.len() > 2 * self.width {
                            self.thin(layer, caps, &mut least_dropped, budget)?;
                        }
                    }
                }
            }
        }

        let best = layers[0].nodes.iter().min_by_key(|node| (node.bound, node.clock));
        let plan = best.map(|node| {
            let links = std::iter::successors(Some(node.link), |link| {
                (link.parent != 0).then(|| history[link.parent as usize])
            });
            links.map(|link| usize::from(link.shot)).collect::<Vec<_>>().into_iter().rev().collect()
        });
        Ok(Found {
            plan,
            least_dropped: (least_dropped < u16::MAX).then_some(least_dropped.into()),
        })
    }

    fn caps(&self) -> Caps {
        let Problem { penalties, volleys, moves, ref mines, .. } = *self.problem;
        let mut parts = Vec::new();
        self.cover.regions.split(0..mines.len(), &mut parts);
        let fewest_volleys = volleys + self.cover.needed(&parts).div_ceil(VOLLEY);
        let longest_flight = moves + u32::from(MAX_DEPTH);
        let with_free_moves = penalties.penalty(fewest_volleys, u32::MAX);
        Caps {
            on_volleys: u64::from(volleys) + mines.len() as u64 > penalties.mines,
            on_moves: penalties.penalty(fewest_volleys, longest_flight) == with_free_moves
                && self.to_beat.is_none_or(|best| with_free_moves < best),
        }
    }

    /// Removes the states that another makes needless, then all that do not fit in the beam.
    /// Leaves those with the same mines together.
    fn thin<const WORDS: usize>(
        &self,
        layer: &mut Layer<WORDS>,
        caps: Caps,
        least_dropped: &mut u16,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let nodes = &mut layer.nodes;
        budget.spend(nodes.len() / 16)?;
        nodes.par_sort_unstable_by_key(|node| {
            (node.left, node.cost(), node.clock, node.link.shot, node.link.parent)
        });
        let (mut kept, mut same_mines) = (0, 0);
        for index in 0..nodes.len() {
            let node = nodes[index];
            if nodes[same_mines].left != node.left {
                same_mines = kept;
            }
            let distances = self.problem.distances_from(node.spot());
            let is_outdone_by = |other: &Node<WORDS>| {
                let km = u32::from(distances[other.spot()]);
                other.cost() + MOVE_PENALTY as u32 * km <= node.cost()
                    && other.clock.leads(node.clock, km)
                    && (!caps.on_moves || other.volleys <= node.volleys)
                    && (!caps.on_volleys || u32::from(other.moves) + km <= node.moves.into())
            };
            if !nodes[same_mines..kept].iter().any(is_outdone_by) {
                nodes[kept] = node;
                kept += 1;
            }
        }
        nodes.truncate(kept);

        if nodes.len() > self.width {
            let mut ranks: Vec<u16> = nodes.iter().map(|node| node.rank).collect();
            let (better, &mut cutoff, _) = ranks.select_nth_unstable(self.width);
            let mut room_for_ties = better.iter().filter(|&&rank| rank == cutoff).count();
            layer.cutoff = cutoff;
            nodes.retain(|node| {
                let is_lucky = node.rank == cutoff && room_for_ties > 0;
                room_for_ties -= usize::from(is_lucky);
                let is_kept = node.rank < cutoff || is_lucky;
                *least_dropped =
                    if is_kept { *least_dropped } else { node.bound.min(*least_dropped) };
                is_kept
            });
        }
        Ok(())
    }
}

/// Makes the children of states.
struct Expansion<'a, const WORDS: usize> {
    beam: &'a Beam<'a>,
    hits: &'a [Mines<WORDS>],
    /// These two are indexed by the number of mines hit, less one.
    cutoffs: [u16; 4],
    children: [Vec<Node<WORDS>>; 4],
    least_dropped: u16,
    spot_bounds: SpotBounds,
    parts: Vec<u32>,
}

impl<'a, const WORDS: usize> Expansion<'a, WORDS> {
    fn new(beam: &'a Beam<'a>, hits: &'a [Mines<WORDS>], cutoffs: [u16; 4]) -> Self {
        Self {
            beam,
            hits,
            cutoffs,
            children: Default::default(),
            least_dropped: u16::MAX,
            spot_bounds: SpotBounds::default(),
            parts: Vec::new(),
        }
    }

    fn expand_all(&mut self, nodes: &[Node<WORDS>], mut place_in_history: usize) {
        let Beam { problem, cover, travel, .. } = *self.beam;
        for same_mines in nodes.chunk_by(|one, other| one.left == other.left) {
            let left = same_mines[0].left;
            travel.fill_bounds(left.iter(), problem.spots.len(), &mut self.spot_bounds);
            cover.regions.split(left.iter(), &mut self.parts);
            let volleys_needed = cover.needed(&self.parts).div_ceil(VOLLEY).max(1);
            let shallowest = left.iter().next().map_or(0, |mine| problem.mines[mine].depth.into());
            for node in same_mines {
                self.expand(node, place_in_history as u32, volleys_needed, shallowest);
                place_in_history += 1;
            }
        }
    }

    fn expand(&mut self, node: &Node<WORDS>, parent: u32, volleys_needed: u32, shallowest: u32) {
        let Beam { problem, cover, to_beat, .. } = *self.beam;
        let to_beat = to_beat.unwrap_or(u32::MAX);
        let deepest = problem.mines.last().map_or(0, |mine| u32::from(mine.depth));
        let volleys = u32::from(node.volleys);
        for (spot, &km) in problem.distances_from(node.spot()).iter().enumerate() {
            let km = u32::from(km);
            let (moves, flight) =
                (u32::from(node.moves) + km, u32::from(self.spot_bounds.flight[spot]));
            if problem.penalties.penalty(volleys + volleys_needed, moves + flight) >= to_beat {
                continue;
            }
            let clock = node.clock.after_volley(km);
            let lateness = clock.moves_gone() + u32::from(self.spot_bounds.urgency[spot]);
            if clock.step() > shallowest || lateness > MAX_DEPTH.into() {
                continue;
            }
            let way = on_the_way(problem.spots[node.spot()], problem.spots[spot]);
            let lefts: [_; 4] =
                std::array::from_fn(|volley| node.left.without(self.hits[4 * spot + volley]));
            for (volley, &left) in lefts.iter().enumerate().filter(|&(_, &left)| left != node.left)
            {
                let shot = 4 * spot + volley;
                let targets = problem.shots[shot].mines.iter().rev();
                let hit = targets
                    .fold(0_usize, |hit, &mine| hit << 1 | usize::from(node.left.contains(mine)));
                let is_outdone_by = |other: usize| {
                    lefts[other].is_subset_of(left) && (lefts[other] != left || other < volley)
                };
                if problem.shots[shot].also_from[hit] & way != 0 || (0..4).any(is_outdone_by) {
                    continue;
                }
                // One volley lowers the need by one at most.
                let at_least = ((volleys_needed - 1) * VOLLEY).saturating_sub(VOLLEY - 1);
                let needed = cover.needed_after(&self.parts, shot).max(at_least);
                let bound = problem
                    .penalties
                    .penalty(volleys + 1 + needed.div_ceil(VOLLEY), moves + flight)
                    .max(node.bound.into());
                if bound >= to_beat || clock.step() + needed.div_ceil(VOLLEY) > deepest {
                    continue;
                }
                let rank = self.rank((volleys + 1) * VOLLEY + needed, moves + flight, lateness);
                let layer = hit.count_ones() as usize - 1;
                if rank >= self.cutoffs[layer] {
                    self.least_dropped = self.least_dropped.min(bound as u16);
                    continue;
                }
                let link = Link { parent, shot: shot as u16 };
                self.children[layer].push(Node {
                    left,
                    link,
                    clock,
                    volleys: node.volleys + 1,
                    moves: moves as u8,
                    bound: bound as u16,
                    rank,
                });
            }
        }
    }

    /// Unlike the bound, the rank counts fractions of a volley.
    fn rank(&self, volley_parts: u32, moves: u32, lateness: u32) -> u16 {
        let for_volleys = 32 * VOLLEY_PENALTY as u32 * volley_parts / VOLLEY;
        let rank = match self.beam.priority {
            Priority::Score => {
                for_volleys + 32 * self.beam.problem.penalties.penalty(0, moves) + 4 * lateness
            }
            Priority::Haste => for_volleys / 2 + 32 * moves + 128 * lateness,
        };
        rank.min((u16::MAX - 1).into()) as u16
    }
}
