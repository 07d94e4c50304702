//! Lower bounds on the flight that a set of mines needs.
//!
//! For a few groups of far-flung mines, a table holds the shortest flight from every spot that
//! comes within firing range of every mine of every subset. A second table does the same with the
//! mines' depths as deadlines. The highest entry over the groups is the bound.

use rayon::prelude::*;

use super::problem::{Problem, km};
use super::subsets::{Groups, bits};
use crate::engine::search::{Budget, Stop};
use crate::exercises::starfleet::field::MAX_DEPTH;

const LARGEST_GROUP: usize = 17;

pub(super) struct Travel {
    groups: Groups,
    flights: Vec<Vec<u8>>,
    /// Empty if all the mines are equally deep, when the flights tell the same.
    urgencies: Vec<Vec<u8>>,
    /// The urgency of the deepest mine, from its own square.
    least_urgency: u8,
}

/// The bounds for one set of mines, spot by spot.
#[derive(Default)]
pub(super) struct SpotBounds {
    /// The km still to fly.
    pub(super) flight: Vec<u8>,
    /// How many moves before step 52 the ship must be there.
    pub(super) urgency: Vec<u8>,
    parts: Vec<u32>,
}

impl Travel {
    pub(super) fn new(problem: &Problem, effort: usize, budget: &Budget) -> Result<Self, Stop> {
        let (mines, spots) = (problem.mines.len(), problem.spots.len());
        let urgency = |mine: usize| MAX_DEPTH - problem.mines[mine].depth;
        let least_urgency = urgency(mines - 1);
        let has_deadlines = urgency(0) > least_urgency;
        let count = |size: usize| if size >= mines { 1 } else { (2 * mines).div_ceil(size) };
        let bytes = |size: usize| ((1 + usize::from(has_deadlines)) * count(size) * spots) << size;
        let wanted = (5 + 3 * effort / 2).min(LARGEST_GROUP).min(mines);
        let size = (1..=wanted).rfind(|&size| bytes(size) <= budget.memory / 3).unwrap_or(1);

        let members = far_flung_groups(problem, size, count(size));
        let tables = |floor: &(dyn Fn(usize) -> u8 + Sync)| {
            members
                .par_iter()
                .map(|group| table(problem, group, floor, budget))
                .collect::<Result<Vec<_>, _>>()
        };
        let urgencies = if has_deadlines { tables(&urgency)? } else { Vec::new() };
        Ok(Self {
            groups: Groups::new(&members, mines),
            flights: tables(&|_| 0)?,
            urgencies,
            least_urgency,
        })
    }

    pub(super) fn fill_bounds(
        &self,
        mines: impl Iterator<Item = usize>,
        spots: usize,
        spot_bounds: &mut SpotBounds,
    ) {
        let SpotBounds { flight, urgency, parts } = spot_bounds;
        self.groups.split(mines, parts);
        let raise = |row: &mut [u8], tables: &[Vec<u8>]| {
            for (table, &part) in tables.iter().zip(parts.iter()) {
                for (most, &entry) in row.iter_mut().zip(&table[part as usize * spots..]) {
                    *most = entry.max(*most);
                }
            }
        };
        flight.clear();
        flight.resize(spots, 0);
        raise(flight, &self.flights);
        urgency.clear();
        urgency.extend(flight.iter().map(|km| km.saturating_add(self.least_urgency)));
        raise(urgency, &self.urgencies);
    }
}

/// Each group takes the mine that is farthest from those it has, favouring mines in few groups.
fn far_flung_groups(problem: &Problem, size: usize, count: usize) -> Vec<Vec<usize>> {
    let mut uses = vec![0; problem.mines.len()];
    let mut group = || {
        let mut apart: Vec<u32> = problem
            .mines
            .iter()
            .map(|mine| 1 + km(mine.at, problem.spots[problem.start]))
            .collect();
        let mut members = Vec::new();
        while members.len() < size
            && let Some(next) =
                (0..uses.len()).max_by_key(|&mine| apart[mine] * 120 / (1 + uses[mine]))
        {
            members.push(next);
            uses[next] += 1;
            for (apart, mine) in apart.iter_mut().zip(&problem.mines) {
                *apart = km(mine.at, problem.mines[next].at).min(*apart);
            }
        }
        members
    };
    (0..count).map(|_| group()).collect()
}

/// For each subset of `group` and each spot, the shortest flight past the subset, where passing a
/// mine raises the length still to come to at least its `floor`.
fn table(
    problem: &Problem,
    group: &[usize],
    floor: &dyn Fn(usize) -> u8,
    budget: &Budget,
) -> Result<Vec<u8>, Stop> {
    let spots = problem.spots.len();
    let mut in_range = vec![0_usize; spots];
    let mut stops = Vec::new();
    for (bit, &mine) in group.iter().enumerate() {
        for spot in problem.spots_around(mine) {
            in_range[spot] |= 1 << bit;
        }
        stops.push(problem.spots_around(mine).collect::<Vec<_>>());
    }
    let floors: Vec<u8> = group.iter().map(|&mine| floor(mine)).collect();

    let mut table = Vec::with_capacity(spots << group.len());
    table.resize(spots, 0);
    for subset in 1..1_usize << group.len() {
        if subset % 64 == 1 {
            budget.spend(spots / 4)?;
        }
        table.resize((subset + 1) * spots, u8::MAX);
        let (smaller, row) = table.split_at_mut(subset * spots);
        let floor = bits(subset as u64).map(|bit| floors[bit]).fold(0, u8::max);
        for &stop in bits(subset as u64).flat_map(|bit| &stops[bit]) {
            let onward: u8 = smaller[(subset & !in_range[stop]) * spots + stop].max(floor);
            if onward < row[stop] {
                for (best, km) in row.iter_mut().zip(problem.distances_from(stop)) {
                    *best = km.saturating_add(onward).min(*best);
                }
            }
        }
    }
    Ok(table)
}
