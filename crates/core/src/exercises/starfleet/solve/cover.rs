//! A lower bound on the volleys that a set of mines needs.
//!
//! The mines are cut into regions, and a volley that hits several regions shares its cost among
//! them. A table holds the cheapest cover of every subset of a region, so the regions' entries add
//! up to a bound. The field is cut in several ways, and the highest sum counts.

use rayon::prelude::*;

use super::problem::Problem;
use super::subsets::Groups;
use crate::engine::search::{Budget, Stop};

/// The cost of one volley. It divides evenly in many ways.
pub(super) const VOLLEY: u32 = 840;
const LARGEST_REGION: usize = 22;

pub(super) struct Cover {
    pub(super) regions: Groups,
    regions_per_cut: usize,
    tables: Vec<Vec<u16>>,
    /// For each shot, the mines that it hits in each region.
    hits: Vec<u32>,
}

impl Cover {
    pub(super) fn new(
        problem: &Problem,
        weights: &Weights,
        effort: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mines = problem.mines.len();
        let most_cuts = (1 + effort).min(DIRECTIONS.len());
        let bytes = |size: usize| (most_cuts * mines.div_ceil(size) * size_of::<u16>()) << size;
        let size = (2..=(10 + 2 * effort).min(LARGEST_REGION))
            .rfind(|&size| bytes(size) <= budget.memory / 8)
            .unwrap_or(1);
        let regions_per_cut = mines.div_ceil(size);
        let mut members = Vec::new();
        for &direction in &DIRECTIONS[..if regions_per_cut == 1 { 1 } else { most_cuts }] {
            cut(problem, (0..mines).collect(), regions_per_cut, direction, &mut members);
        }
        let tables = members
            .par_iter()
            .map(|region| table(region, weights, budget))
            .collect::<Result<_, _>>()?;
        let regions = Groups::new(&members, mines);
        let (mut hits, mut parts) = (Vec::new(), Vec::new());
        for shot in &problem.shots {
            regions.split(shot.mines.iter().map(|&mine| mine.into()), &mut parts);
            hits.extend(&parts);
        }
        Ok(Self { regions, regions_per_cut, tables, hits })
    }

    /// The bound, in parts of a [`VOLLEY`], for the mines that are split into `parts`.
    pub(super) fn needed(&self, parts: &[u32]) -> u32 {
        self.highest_sum(|region| parts[region])
    }

    /// The same, after `shot`.
    pub(super) fn needed_after(&self, parts: &[u32], shot: usize) -> u32 {
        let hits = &self.hits[shot * parts.len()..][..parts.len()];
        self.highest_sum(|region| parts[region] & !hits[region])
    }

    #[inline]
    fn highest_sum(&self, part: impl Fn(usize) -> u32) -> u32 {
        let (mut highest, mut first) = (0, 0);
        while first < self.tables.len() {
            let regions = first..first + self.regions_per_cut;
            highest = highest.max(
                regions.map(|region| u32::from(self.tables[region][part(region) as usize])).sum(),
            );
            first += self.regions_per_cut;
        }
        highest
    }
}

/// How x, y and depth weigh in the order in which mines are first cut.
type Direction = [i64; 3];
const DIRECTIONS: [Direction; 5] =
    [[0, 256, 0], [256, 0, 0], [1, 1, 256], [256, 257, 0], [256, -257, 0]];

/// Halves `mines` again and again, into `count` regions of nearly equal size.
fn cut(
    problem: &Problem,
    mut mines: Vec<usize>,
    count: usize,
    [x, y, depth]: Direction,
    regions: &mut Vec<Vec<usize>>,
) {
    mines.sort_by_key(|&mine| {
        let mine = problem.mines[mine];
        x * mine.at.x + y * mine.at.y + depth * i64::from(mine.depth)
    });
    if count == 1 {
        return regions.push(mines);
    }
    let rest = mines.split_off(mines.len() * (count / 2) / count);
    for (half, count) in [(mines, count / 2), (rest, count - count / 2)] {
        cut(problem, half, count, [y, -x, depth], regions);
    }
}

fn table(region: &[usize], weights: &Weights, budget: &Budget) -> Result<Vec<u16>, Stop> {
    let mut shares: Vec<(u16, usize)> = Vec::new();
    for volley in &weights.volleys {
        let inside = || {
            volley
                .iter()
                .filter_map(|mine| Some((region.iter().position(|member| member == mine)?, *mine)))
        };
        let weight: u32 = inside().map(|(_, mine)| weights.of_mine[mine]).sum();
        // Rounded down, so that the shares of a volley never add up to more than it costs.
        let share = VOLLEY * weight / volley.iter().map(|&mine| weights.of_mine[mine]).sum::<u32>();
        shares.push((share as u16, inside().map(|(bit, _)| 1 << bit).sum()));
    }
    shares.sort_unstable();

    let mut table = vec![u16::MAX; 1 << region.len()];
    table[0] = 0;
    for highest in (0..region.len()).map(|bit| 1 << bit) {
        // Some volley must hit the highest mine of the subset.
        let (below, with_highest) = table.split_at_mut(highest);
        let mut tried: Vec<usize> = Vec::new();
        for &(share, hits) in shares.iter().filter(|(_, hits)| hits & highest != 0) {
            let hits = hits & (highest - 1);
            if tried.iter().all(|cheaper| hits & !cheaper != 0) {
                budget.spend(1 + highest / 1000)?;
                for (subset, cost) in with_highest[..highest].iter_mut().enumerate() {
                    *cost = (*cost).min(share + below[subset & !hits]);
                }
                tried.push(hits);
            }
        }
    }
    Ok(table)
}

/// How volleys share their cost among mines. Any weights give a sound bound.
pub(super) struct Weights {
    /// The sets of mines that one volley can hit, less those that another contains.
    volleys: Vec<Vec<usize>>,
    of_mine: Vec<u32>,
}

/// Weighs each mine by its price in the fractional cover, found by iterative scaling.
pub(super) fn weights(problem: &Problem) -> Weights {
    const SMOOTHING: f64 = 0.05;
    let hit_sets = problem
        .shots
        .iter()
        .map(|shot| shot.mines.iter().map(|&mine| usize::from(mine)).collect::<Vec<_>>());
    let mut hit_sets: Vec<_> = hit_sets.filter(|mines| !mines.is_empty()).collect();
    hit_sets.sort_by_key(|mines| std::cmp::Reverse(mines.len()));
    let mut volleys: Vec<Vec<usize>> = Vec::new();
    let mut over: Vec<Vec<usize>> = vec![Vec::new(); problem.mines.len()];
    for mines in hit_sets {
        if !over[mines[0]]
            .iter()
            .any(|&larger| mines.iter().all(|mine| volleys[larger].contains(mine)))
        {
            for &mine in mines.iter() {
                over[mine].push(volleys.len());
            }
            volleys.push(mines);
        }
    }

    let mut usage = vec![(-1.0 / SMOOTHING).exp(); volleys.len()];
    let mut scales = vec![1.0_f64; over.len()];
    for _ in 0..200 {
        for (scale, over) in scales.iter_mut().zip(&over) {
            let covered: f64 = over.iter().map(|&volley| usage[volley]).sum();
            let change = (1.0 / covered).max(1.0 / *scale);
            *scale *= change;
            for &volley in over.iter() {
                usage[volley] *= change;
            }
        }
    }
    let of_mine = scales
        .iter()
        .map(|scale| 1 + (1000.0 * SMOOTHING * scale.ln()).min(1000.0) as u32)
        .collect();
    Weights { volleys, of_mine }
}
