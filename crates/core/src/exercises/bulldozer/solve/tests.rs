//! Strips and the sweeps that they guide, forced on for sites that a table would prove.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroU64;

use super::*;
use crate::base::grid::Point;
use crate::base::random::Random;
use crate::base::source::Source;
use crate::engine::exercise::{Exercise, Run};
use crate::engine::search::{Budget, Solution, Solver, Status};
use crate::exercises::bulldozer::Terrain;

fn random_site(width: usize, height: usize, terrain: &[u8], random: &mut Random) -> Site {
    let mut row = || Vec::from_iter((0..width).map(|_| terrain[random.below(terrain.len())]));
    let mut rows: Vec<Vec<u8>> = (0..height).map(|_| row()).collect();
    rows[0][0] = b'o';
    let text = String::from_utf8(rows.join(&b'\n')).unwrap();
    Bulldozer::parse_field(&Source::new("", text), &Options::default()).unwrap().value
}

fn all_commands(site: &Site) -> Vec<Command> {
    let lengths = (1..=site.width().max(site.height()) as u64).filter_map(NonZeroU64::new);
    lengths.map(Command::Advance).chain([Command::Left, Command::Right]).collect()
}

/// Up to three random commands into a run that is not over.
fn under_way<'a>(site: &'a Site, random: &mut Random) -> Run<'a, Bulldozer> {
    let (mut run, commands) = (Run::new(site), all_commands(site));
    for _ in 0..random.below(4) {
        let mut next = run.clone();
        next.step(commands[random.below(commands.len())]);
        if !next.is_over() {
            run = next;
        }
    }
    run
}

/// Tries every command from every state, the cheapest first.
fn lowest_bill(start: &Run<Bulldozer>, options: &Options) -> Option<u128> {
    let (site, commands) = (start.field(), all_commands(start.field()));
    let (mut open, mut seen) = (BTreeMap::from([(0, vec![start.clone()])]), HashSet::new());
    let mut bills = Vec::new();
    while let Some((_, runs)) = open.pop_first() {
        for run in runs {
            let state = run.state();
            let cleared = (0..site.width() * site.height()).fold(0_u64, |bits, square| {
                let at = Point::new((square % site.width()) as i64, (square / site.width()) as i64);
                bits << 1 | u64::from(state.terrain(site, at) == Some(Terrain::Cleared))
            });
            if run.is_over() || !seen.insert((state.at(), state.heading(), cleared)) {
                continue;
            }
            if Bulldozer::meets_goal(site, options, &run.verdict()) {
                bills.push(run.verdict().bill.total().into());
            }
            for &command in &commands {
                let mut next = run.clone();
                next.step(command);
                let bill = next.verdict().bill;
                open.entry(bill.total() - bill.cost(Item::Uncleared)).or_default().push(next);
            }
        }
    }
    bills.into_iter().min()
}

/// Solves with nothing but `count` strips, and sweeps for the bound.
fn solve_in_strips(
    run: &Run<Bulldozer>,
    options: &Options,
    count: usize,
    memory: usize,
) -> Solution<Bulldozer> {
    let solver = Solver::new().time_limit(None).memory_limit(memory);
    let budget = Budget::new(&solver);
    let mut search = Search::new(run, options, &budget, &|_, _| {});
    let mut solve = || {
        let problem = Problem::new(run, options.clear_all, &budget)?;
        search.offer(vec![Command::Quit])?;
        offer_drive(&mut search, &problem, &[])?;
        if !problem.has_room_to_drive() {
            return search.prove_exhausted();
        }
        let mut strips = Strips::new(&problem, &Prices::new(&problem), count, &budget)?;
        strips.prove(&mut search)?;
        let Some(mut prover) = WideProver::new(&problem, strips.into_tolls(), &budget)? else {
            return Ok(());
        };
        (0..20).try_for_each(|round| prover.raise_bound(&mut search, round))
    };
    let _ = solve();
    search.into_solution()
}

#[test]
fn strips_of_any_width_prove_what_exhaustive_search_finds() {
    let mut random = Random::new(1);
    for case in 0..300 {
        let (width, height) = [(4, 3), (3, 4), (2, 6), (3, 3)][case % 4];
        let site = random_site(width, height, b"ooorrtttcT", &mut random);
        let (run, options) = (under_way(&site, &mut random), Options { clear_all: case % 3 == 0 });
        let count = 1 + random.below(width.min(height));
        let solution = solve_in_strips(&run, &options, count, 100_000_000);
        let best = lowest_bill(&run, &options);
        assert_eq!((solution.value, solution.bound), (best, best), "case {case}");
    }
}

/// Short of memory, a sweep forgets its ways or drops states.
#[test]
fn strips_agree_with_the_table_on_larger_sites_in_any_memory() {
    let (mut random, solver) = (Random::new(2), Solver::new().time_limit(None));
    for case in 0..60 {
        let (width, height) = (5 + random.below(4), 5 + random.below(4));
        let site = random_site(width, height, b"ooooooorrrttcT", &mut random);
        let (run, options) = (under_way(&site, &mut random), Options { clear_all: case % 2 == 0 });
        let (best, count) = (solver.solve(&run, &options).value, 2 + random.below(2));
        let solution = solve_in_strips(&run, &options, count, 100_000_000);
        assert_eq!((solution.status, solution.value), (Status::Optimal, best), "case {case}");
        for memory in [10_000, 12_000, 16_000].map(|bytes| bytes * width * height) {
            let bound = solve_in_strips(&run, &options, count, memory).bound;
            assert!(bound <= best, "case {case} in {memory} bytes");
        }
    }
}
