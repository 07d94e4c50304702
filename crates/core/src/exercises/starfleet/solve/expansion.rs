//! The states that follow from others by one flight and one volley, with their bounds and ranks.

use super::area::fly_out;
use super::cover::{Cover, VOLLEY};
use super::forgetful::{Forgetful, POINT};
use super::node::{Link, Node};
use super::problem::{Problem, km, on_the_way};
use super::subsets::Mines;
use super::travel::{SpotBounds, Travel};
use crate::exercises::starfleet::field::MAX_DEPTH;
use crate::exercises::starfleet::rules::{MOVE_PENALTY, VOLLEY_PENALTY};

/// One point of penalty, in a rank.
const RANK: u32 = 32;

/// Which states a narrow beam keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Priority {
    Score,
    /// Those with the most time to spare, for a field that is hard to clear at all.
    Haste,
}

/// What states are judged by.
#[derive(Clone, Copy)]
pub(super) struct Guide<'a> {
    pub(super) problem: &'a Problem,
    pub(super) cover: &'a Cover,
    pub(super) travel: &'a Travel,
    /// Where there is one, its bound is the rank.
    pub(super) forgetful: Option<&'a Forgetful<'a>>,
    pub(super) priority: Priority,
    /// Only a lower penalty than this is of interest.
    pub(super) to_beat: u32,
}

pub(super) struct Expansion<'a, const WORDS: usize> {
    guide: Guide<'a>,
    hits: &'a [Mines<WORDS>],
    /// These two are indexed by the number of mines hit, less one.
    cutoffs: [u16; 4],
    pub(super) children: [Vec<Node<WORDS>>; 4],
    pub(super) least_dropped: u16,
    needs: Needs,
}

/// What is known of one set of mines, wherever the ship is.
#[derive(Default)]
struct Needs {
    by_spot: SpotBounds,
    /// The set's part in each region of the cover.
    parts: Vec<u32>,
    volleys: u32,
    shallowest: u32,
    bounty: i32,
}

fn whole_points(parts: i32) -> u32 {
    parts.max(0).cast_unsigned().div_ceil(POINT.cast_unsigned())
}

fn rank_of(parts: i32) -> u32 {
    parts.max(0).cast_unsigned() / (POINT.cast_unsigned() / RANK)
}

impl<'a, const WORDS: usize> Expansion<'a, WORDS> {
    pub(super) fn new(guide: Guide<'a>, hits: &'a [Mines<WORDS>], cutoffs: [u16; 4]) -> Self {
        let (children, needs) = Default::default();
        Self { guide, hits, cutoffs, children, least_dropped: u16::MAX, needs }
    }

    pub(super) fn expand_all(&mut self, nodes: &[Node<WORDS>], mut place_in_history: usize) {
        let mut spots = Vec::new();
        for same_mines in nodes.chunk_by(|one, other| one.left == other.left) {
            self.find_needs(same_mines[0].left);
            for node in same_mines {
                self.find_spots(node, &mut spots);
                for &spot in &spots {
                    self.fire_from(spot, node, place_in_history as u32);
                }
                place_in_history += 1;
            }
        }
    }

    fn find_needs(&mut self, left: Mines<WORDS>) {
        let Guide { problem, cover, travel, forgetful, .. } = self.guide;
        let needs = &mut self.needs;
        travel.fill_bounds(left.iter(), problem.spots.len(), &mut needs.by_spot);
        cover.regions.split(left.iter(), &mut needs.parts);
        needs.volleys = cover.needed(&needs.parts).div_ceil(VOLLEY).max(1);
        needs.shallowest = left.iter().next().map_or(0, |mine| problem.mines[mine].depth.into());
        needs.bounty = forgetful.map_or(0, |ship| ship.bounty_on(left.iter()));
    }

    /// Lists the spots that may be worth the flight. The ship could take any shortest way to a spot,
    /// so one square with too high a bound rules out all that lie behind it.
    fn find_spots(&mut self, node: &Node<WORDS>, spots: &mut Vec<usize>) {
        let Guide { problem, forgetful, to_beat, .. } = self.guide;
        spots.clear();
        let Some(ship) = forgetful else { return spots.extend(0..problem.spots.len()) };
        let from = problem.spots[node.spot()];
        let cutoff = self.cutoffs.into_iter().max().map_or(u32::MAX, u32::from);
        fly_out(from, |at| {
            let km = km(from, at);
            let clock = node.clock.after_flight(km);
            let Some(balance) = ship.balance(at, clock, |mine| node.left.contains(mine)) else {
                return false;
            };
            let cost = node.cost() + MOVE_PENALTY as u32 * km;
            let parts = cost as i32 * POINT + self.needs.bounty + balance;
            if whole_points(parts) >= to_beat || clock.step() > self.needs.shallowest {
                return false;
            }
            if rank_of(parts) >= cutoff {
                let bound = node.bound.max(whole_points(parts) as u16);
                self.least_dropped = self.least_dropped.min(bound);
                return false;
            }
            spots.extend(problem.spot_at(at));
            true
        });
    }

    #[inline]
    fn fire_from(&mut self, spot: usize, node: &Node<WORDS>, parent: u32) {
        let Guide { problem, cover, forgetful, to_beat, .. } = self.guide;
        let needs = &self.needs;
        let km = u32::from(problem.distances_from(node.spot())[spot]);
        let (volleys, moves) = (u32::from(node.volleys), u32::from(node.moves) + km);
        let fewest_moves = moves + u32::from(needs.by_spot.flight[spot]);
        if problem.penalties.penalty(volleys + needs.volleys, fewest_moves) >= to_beat {
            return;
        }
        let clock = node.clock.after_volley(km);
        let lateness = clock.moves_gone() + u32::from(needs.by_spot.urgency[spot]);
        if clock.step() > needs.shallowest || lateness > MAX_DEPTH.into() {
            return;
        }
        let way = on_the_way(problem.spots[node.spot()], problem.spots[spot]);
        let lefts: [_; 4] =
            std::array::from_fn(|volley| node.left.without(self.hits[4 * spot + volley]));
        for (volley, &left) in lefts.iter().enumerate().filter(|&(_, &left)| left != node.left) {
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
            let link = Link { parent, shot: shot as u16 };
            let (volleys, moves) = (node.volleys + 1, moves as u8);
            let mut child = Node { left, link, clock, volleys, moves, bound: node.bound, rank: 0 };

            let joint = forgetful.and_then(|ship| {
                let balance =
                    ship.balance(problem.spots[spot], clock, |mine| left.contains(mine))?;
                let earned = ship.bounty_on(node.left.without(left).iter());
                Some(child.cost() as i32 * POINT + needs.bounty - earned + balance)
            });
            let joint_bound = joint.map_or(0, whole_points);
            if joint_bound >= to_beat {
                continue;
            }
            // One volley lowers the need by one at most.
            let at_least = ((needs.volleys - 1) * VOLLEY).saturating_sub(VOLLEY - 1);
            let needed = cover.needed_after(&needs.parts, shot).max(at_least);
            let volley_parts = u32::from(volleys) * VOLLEY + needed;
            let apart = problem.penalties.penalty(volley_parts.div_ceil(VOLLEY), fewest_moves);
            let bound = apart.max(joint_bound).max(node.bound.into());
            if bound >= to_beat || clock.step() + needed.div_ceil(VOLLEY) > problem.deepest() {
                continue;
            }
            let rank = match joint {
                Some(joint) => rank_of(joint).max(self.guide.rank(volley_parts, fewest_moves, 0)),
                None => self.guide.rank(volley_parts, fewest_moves, lateness),
            };
            (child.bound, child.rank) = (bound as u16, rank.min((u16::MAX - 1).into()) as u16);
            let layer = hit.count_ones() as usize - 1;
            if child.rank < self.cutoffs[layer] {
                self.children[layer].push(child);
            } else {
                self.least_dropped = self.least_dropped.min(child.bound);
            }
        }
    }
}

impl Guide<'_> {
    /// Unlike the bound, the rank counts fractions of a volley.
    #[inline]
    fn rank(&self, volley_parts: u32, moves: u32, lateness: u32) -> u32 {
        let for_volleys = RANK * VOLLEY_PENALTY as u32 * volley_parts / VOLLEY;
        match self.priority {
            Priority::Score => {
                for_volleys + RANK * self.problem.penalties.penalty(0, moves) + RANK / 8 * lateness
            }
            Priority::Haste => for_volleys / 2 + RANK * moves + 4 * RANK * lateness,
        }
    }
}
