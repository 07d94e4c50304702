//! One sweep of the search. States are taken in layers, by the number of mines left, and a layer
//! that is wider than the beam drops its least promising states.

use rayon::prelude::*;

use super::cover::{Cover, VOLLEY};
use super::expansion::{Expansion, Guide};
use super::node::{Link, Node};
use super::problem::Problem;
use super::subsets::Mines;
use crate::engine::search::{Budget, Stop};
use crate::exercises::starfleet::rules::MOVE_PENALTY;

/// How many states one thread expands at a time, and how many all do before their results merge.
const TASK: usize = 128;
const BATCH: usize = 32 * TASK;

/// The widest beam that fits in `memory`, and whose layers sort in a moment.
pub(super) fn widest<const WORDS: usize>(problem: &Problem, memory: usize) -> usize {
    // Four layers fill at once, each to twice the beam, in vectors that may be half empty.
    let per_state = problem.mines.len() * size_of::<Link>() + 20 * size_of::<Node<WORDS>>();
    (memory / per_state).clamp(1, 1 << 18)
}

pub(super) struct Beam<'a> {
    pub(super) guide: Guide<'a>,
    pub(super) caps: Caps,
    pub(super) width: usize,
}

#[derive(Default)]
pub(super) struct Found {
    /// The shots of the best script found.
    pub(super) plan: Option<Vec<usize>>,
    /// The lowest bound of a dropped state. With none dropped, the sweep was exhaustive.
    pub(super) least_dropped: Option<u32>,
    pub(super) states_expanded: usize,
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
pub(super) struct Caps {
    on_volleys: bool,
    on_moves: bool,
}

impl Caps {
    pub(super) fn new(problem: &Problem, cover: &Cover, to_beat: Option<u32>) -> Self {
        let Problem { penalties, volleys, moves, ref mines, .. } = *problem;
        let mut parts = Vec::new();
        cover.regions.split(0..mines.len(), &mut parts);
        let fewest_volleys = volleys + cover.needed(&parts).div_ceil(VOLLEY);
        let longest_flight = moves + problem.deepest();
        let with_free_moves = penalties.penalty(fewest_volleys, u32::MAX);
        Self {
            on_volleys: u64::from(volleys) + mines.len() as u64 > penalties.mines,
            on_moves: penalties.penalty(fewest_volleys, longest_flight) == with_free_moves
                && to_beat.is_none_or(|best| with_free_moves < best),
        }
    }

    pub(super) fn may_matter(self) -> bool {
        self.on_volleys || self.on_moves
    }
}

impl Beam<'_> {
    pub(super) fn sweep<const WORDS: usize>(&self, budget: &Budget) -> Result<Found, Stop> {
        let problem = self.guide.problem;
        let mines = problem.mines.len();
        let hits: Vec<Mines<WORDS>> = problem
            .shots
            .iter()
            .map(|shot| Mines::of(shot.mines.iter().map(|&mine| mine.into())))
            .collect();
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
            self.thin(&mut layers[left], &mut least_dropped, budget)?;
            for batch in
                std::mem::take(&mut layers[left].nodes).chunks(BATCH.min(self.width.max(TASK)))
            {
                let cutoffs =
                    std::array::from_fn(|hit| layers[left.saturating_sub(hit + 1)].cutoff);
                let expand = |(task, nodes): (usize, &[Node<WORDS>])| {
                    budget.spend(3 * nodes.len())?;
                    let mut expansion = Expansion::new(self.guide, &hits, cutoffs);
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
                            self.thin(layer, &mut least_dropped, budget)?;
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
            states_expanded: history.len(),
        })
    }

    /// Removes the states that another makes needless, then all that do not fit in the beam.
    /// Leaves those with the same mines together.
    fn thin<const WORDS: usize>(
        &self,
        layer: &mut Layer<WORDS>,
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
            let distances = self.guide.problem.distances_from(node.spot());
            let is_outdone_by = |other: &Node<WORDS>| {
                let km = u32::from(distances[other.spot()]);
                other.cost() + MOVE_PENALTY as u32 * km <= node.cost()
                    && other.clock.leads(node.clock, km)
                    && (!self.caps.on_moves || other.volleys <= node.volleys)
                    && (!self.caps.on_volleys || u32::from(other.moves) + km <= node.moves.into())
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
