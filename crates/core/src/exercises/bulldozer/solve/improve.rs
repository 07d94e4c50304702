//! Large-neighbourhood search: routes one window after another anew.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::commands::offer_tour;
use super::problem::{Kind, Problem};
use super::route::{RouteId, route};
use super::sweep::{Boundary, Guide, Reach, Sweep};
use super::table::Table;
use super::tour::Tour;
use super::window::{Cost, Frame, Window};
use crate::base::random::{Random, mix};
use crate::engine::search::{Budget, Search, Stop};
use crate::exercises::bulldozer::Bulldozer;

/// The parts of a credit in a window's costs, which leaves room for noise.
const CREDIT: i32 = 16;
/// The windows routed at once. It is fixed, so that the result does not depend on the cores.
const BATCH: usize = 8;

/// The share of the memory limit that each table stands for. The largest takes 8 MB of it.
const BYTES_PER_TABLE: usize = 48_000_000;

/// New routes for some squares: each square, its route before and its route after.
type Patch = Vec<(usize, RouteId, RouteId)>;

/// How hard each window tries.
#[derive(Clone, Copy)]
struct Effort {
    fewest_lanes: usize,
    beam: usize,
    /// Up to so many parts of a credit are added to each route's cost.
    noise: u64,
}

pub(super) struct Improver {
    tour: Tour,
    cost: i64,
    windows: u64,
    /// One for each window that may be routed at a time. They are kept, since an allocator holds on
    /// to what each thread frees, and that would grow with the number of threads.
    tables: Vec<Vec<Cost>>,
}

impl Improver {
    pub(super) fn new(tour: Tour, problem: &Problem, budget: &Budget) -> Self {
        let most = BATCH.min(rayon::current_num_threads());
        let tables = vec![Vec::new(); (budget.memory / BYTES_PER_TABLE).clamp(1, most)];
        Self { cost: tour.cost(problem), tour, windows: 0, tables }
    }

    /// Goes on from `tour`, if it is the cheaper.
    pub(super) fn consider(&mut self, tour: Tour, problem: &Problem) {
        let cost = tour.cost(problem);
        if cost < self.cost {
            (self.tour, self.cost) = (tour, cost);
        }
    }

    /// The first round descends quickly. Each later one anneals: the noise that lets a window take
    /// a dearer way starts high and fades.
    pub(super) fn improve(
        &mut self,
        search: &mut Search<Bulldozer>,
        problem: &Problem,
        round: usize,
    ) -> Result<(), Stop> {
        let budget = search.budget;
        let batches = (problem.kinds.len() / 40).max(16) << (2 * round).min(4);
        for batch in 0..batches {
            if search.best().is_none_or(|best| i128::from(self.cost) < best as i128) {
                offer_tour(search, problem, &self.tour)?;
            }
            let effort = match round {
                0 => Effort { fewest_lanes: 4, beam: 48, noise: 2 },
                _ => Effort {
                    fewest_lanes: 5,
                    beam: 100,
                    noise: 2 + (32 * (batches - batch) / batches) as u64,
                },
            };
            let mut is_untouched = true;
            for patch in self.reroute_batch(problem, effort, budget)?.into_values() {
                self.apply(problem, &patch, is_untouched, budget)?;
                is_untouched = false;
            }
        }
        offer_tour(search, problem, &self.tour)
    }

    /// The patches that the next windows give, by their seeds.
    fn reroute_batch(
        &mut self,
        problem: &Problem,
        effort: Effort,
        budget: &Budget,
    ) -> Result<BTreeMap<u64, Patch>, Stop> {
        let next_seed = AtomicU64::new(self.windows);
        self.windows += BATCH as u64;
        let work = |table: &mut Vec<Cost>| {
            let mut patches = Vec::new();
            loop {
                let seed = next_seed.fetch_add(1, Ordering::Relaxed);
                if seed >= self.windows {
                    return Ok(patches);
                }
                patches.push((seed, reroute(problem, &self.tour, seed, effort, table, budget)?));
            }
        };
        let patches: Vec<_> = self.tables.par_iter_mut().map(work).collect::<Result<_, _>>()?;
        Ok(patches.into_iter().flatten().filter(|(_, patch)| !patch.is_empty()).collect())
    }

    /// Takes a patch, unless the patches since it was made have spoilt it.
    fn apply(
        &mut self,
        problem: &Problem,
        patch: &Patch,
        is_untouched: bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if patch.iter().any(|&(square, before, _)| self.tour.routes[square] != before) {
            return Ok(());
        }
        let cost = |tour: &Tour| {
            patch.iter().map(|&(square, ..)| tour.cost_on(problem, square)).sum::<i64>()
        };
        let cost_before = cost(&self.tour);
        for &(square, _, after) in patch {
            self.tour.routes[square] = after;
        }
        if is_untouched || self.tour.hangs_together(problem, budget)? {
            self.cost += cost(&self.tour) - cost_before;
        } else {
            for &(square, before, _) in patch {
                self.tour.routes[square] = before;
            }
        }
        Ok(())
    }
}

fn random_frame(problem: &Problem, fewest_lanes: usize, random: &mut Random) -> Frame {
    let lanes = fewest_lanes + random.below(4);
    let length = lanes + random.below(18);
    let (width, height) = if random.below(2) == 0 { (lanes, length) } else { (length, lanes) };
    // Overhanging windows are pushed in, so that the edges of the site get their share.
    let mut place = |size: usize, side: usize| {
        let (size, side) = (size.min(side - 2), side - 2);
        (
            1 + random
                .below(side - size + 1 + size / 2 * 2)
                .saturating_sub(size / 2)
                .min(side - size),
            size,
        )
    };
    let ((x, width), (y, height)) = (place(width, problem.width), place(height, problem.height));
    Frame { corner: (x, y), size: (width, height) }
}

/// The best routes for a random window, under noise.
fn reroute(
    problem: &Problem,
    tour: &Tour,
    seed: u64,
    effort: Effort,
    entries: &mut Vec<Cost>,
    budget: &Budget,
) -> Result<Patch, Stop> {
    let mut random = Random::new(seed);
    let (frame, key) = (random_frame(problem, effort.fewest_lanes, &mut random), random.bits());
    let weigh = |square: usize, id: RouteId, credits: i32| {
        // The order of the drive may well make such a tree cost one more.
        let risk = if problem.kinds[square] == Kind::Tree && route(id).is_mixed() {
            CREDIT * 3 / 4
        } else {
            0
        };
        (CREDIT * credits + risk) as Cost
            + (((mix(key ^ ((square as u64) << 16 | u64::from(id))) >> 32) * effort.noise) >> 32)
                as Cost
    };
    let window = Window::new(problem, tour, frame, weigh);
    let table = Table::new(&window, std::mem::take(entries), budget)?;
    let now = window.cells.iter().map(|cell| {
        weigh(cell.square, tour.routes[cell.square], tour.cost_on(problem, cell.square) as i32)
    });
    let reach =
        Reach { cost: now.fold(0, Cost::saturating_add) - 1, beam: effort.beam, bytes: usize::MAX };
    let patch = best_patch(problem, tour, &window, &table, reach, budget);
    *entries = table.into_entries();
    patch
}

/// The cheapest routes within a window that are within `reach`.
fn best_patch(
    problem: &Problem,
    tour: &Tour,
    window: &Window,
    table: &Table,
    reach: Reach,
    budget: &Budget,
) -> Result<Patch, Stop> {
    if table.least_from(0, 0) > reach.cost {
        return Ok(Patch::new());
    }
    let Some(boundary) = Boundary::new(problem, tour, window, budget)? else {
        return Ok(Patch::new());
    };
    let sweep = Sweep::new(window, &boundary, table, reach, budget)?;
    let changes = |routes: &[RouteId], _| {
        let routes = window
            .cells
            .iter()
            .zip(routes)
            .map(|(cell, &after)| (cell.square, tour.routes[cell.square], after));
        ControlFlow::Break(routes.filter(|(_, before, after)| before != after).collect())
    };
    Ok(sweep.least_cost().and_then(|cost| sweep.each_way(cost, changes)).unwrap_or_default())
}
