//! Each solver against a plain exhaustive search over the real step function.
//!
//! `CLEARWAY_STRESS=N` tries N times as many fields.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::Hash;

use clearway_core::bulldozer::{self, Command, Terrain};
use clearway_core::starfleet::{Step, Volley};
use clearway_core::turtle::Action;
use clearway_core::{
    Bulldozer, Heading, Point, Run, Solve, Solver, Starfleet, Status, Turtle, Verdict,
};
use proptest::prelude::*;

use crate::support::{drawn, field, grid, seeded, settings, squares};
use crate::turtle_model::Layout;

/// Calls `visit` with every run that `actions` can make of `start`, in order of `cost`, once for
/// each `key`, until it returns `false`.
fn explore<'f, E: Solve, K: Eq + Hash>(
    start: &Run<'f, E>,
    actions: &[E::Action],
    cost: impl Fn(&Run<E>) -> u64,
    key: impl Fn(&Run<E>) -> K,
    mut visit: impl FnMut(&Run<E>) -> bool,
) {
    let (mut runs, mut seen) = (vec![start.clone()], HashSet::new());
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, index))) = queue.pop() {
        let run = runs[index].clone();
        if !seen.insert(key(&run)) {
            continue;
        }
        if !visit(&run) {
            return;
        }
        for &action in actions.iter().filter(|_| !run.is_over()) {
            let mut next = run.clone();
            next.step(action);
            if !seen.contains(&key(&next)) {
                queue.push(Reverse((cost(&next), runs.len())));
                runs.push(next);
            }
        }
    }
}

fn under_way<'f, E: Solve>(field: &'f E::Field, actions: &[E::Action]) -> Run<'f, E> {
    let mut run = Run::new(field);
    for &action in actions {
        let mut next = run.clone();
        next.step(action);
        if !next.is_over() {
            run = next;
        }
    }
    run
}

fn solver(work: u64) -> Solver<'static> {
    Solver::new().time_limit(None).work_limit(work)
}

/// Checks a full solve, and solves that are cut short, against the true best value.
fn check<E: Solve>(
    run: &Run<E>,
    options: &E::Options,
    best: Option<u64>,
) -> Result<(), TestCaseError> {
    let best = best.map(u128::from);
    let is_no_better =
        |one: u128, other: u128| if E::HIGHEST_IS_BEST { one <= other } else { one >= other };
    const ENOUGH: u64 = 2_000_000;
    for work in [0, 10, 40, 150, 600, 3000, ENOUGH] {
        let solution = solver(work).solve(run, options);
        prop_assert_eq!(solution.actions.is_some(), solution.value.is_some());
        if let Some(actions) = &solution.actions {
            let verdict = run.clone().finish(actions.iter().copied());
            prop_assert!(verdict.passed() && Some(verdict.value().into()) == solution.value);
        }
        match (best, solution.bound) {
            (Some(best), Some(bound)) => {
                prop_assert!(is_no_better(best, bound), "bound {bound}, best {best}")
            }
            (Some(_), None) => prop_assert!(false, "no bound"),
            (None, _) => prop_assert_eq!(solution.value, None),
        }
        if matches!(solution.status, Status::Optimal | Status::Unsolvable) {
            prop_assert_eq!(solution.value, best);
            break;
        }
        prop_assert!(work < ENOUGH, "no proof: {:?} {:?} {best:?}", solution.value, solution.bound);
    }
    Ok(())
}

fn all_steps() -> Vec<Step> {
    let both = Volley::ALL.into_iter().flat_map(|volley| {
        Heading::ALL.map(|heading| {
            [Step::FireThenMove(volley, heading), Step::MoveThenFire(heading, volley)]
        })
    });
    both.flatten()
        .chain(Volley::ALL.map(Step::Fire))
        .chain(Heading::ALL.map(Step::Move))
        .chain([Step::Drop])
        .collect()
}

fn highest_score(run: &Run<Starfleet>) -> Option<u64> {
    let key = |run: &Run<Starfleet>| {
        let (state, verdict) = (run.state(), run.verdict());
        let destroyed: u128 = state.destroyed().iter().map(|at| 1 << (at.y * 11 + at.x)).sum();
        (state.ship(), destroyed, verdict.steps, verdict.volleys, verdict.moves)
    };
    let mut best = None;
    explore(
        run,
        &all_steps(),
        |run| run.verdict().steps,
        key,
        |run| {
            let verdicts = [run.verdict(), run.clone().finish([Step::Drop])];
            best = best.max(
                verdicts
                    .iter()
                    .filter(|verdict| verdict.passed())
                    .map(|verdict| verdict.score)
                    .max(),
            );
            true
        },
    );
    best
}

/// A few mines, shallow enough that every script can be tried.
fn minefield(side: usize, mines: usize, depths: &'static str) -> impl Strategy<Value = String> {
    let mine = (0..side * side, prop::sample::select(depths.chars().collect::<Vec<_>>()));
    prop::collection::vec(mine, 0..=mines).prop_map(move |mines| {
        let mut rows = vec![vec!['.'; side]; side];
        mines.into_iter().for_each(|(square, depth)| rows[square / side][square % side] = depth);
        drawn(&rows)
    })
}

fn fewest_actions(run: &Run<Turtle>) -> Option<u64> {
    let mut best = None;
    let key = |run: &Run<Turtle>| (run.state().at(), run.state().heading(), run.verdict().outcome);
    explore(
        run,
        &[Action::Move, Action::Rotate],
        |run| run.verdict().actions,
        key,
        |run| {
            best = run.verdict().passed().then(|| run.verdict().actions);
            best.is_none()
        },
    );
    best
}

/// A field with so few mines and portals that it is solved along tracks. Mines come in short walls.
fn sparse_field() -> impl Strategy<Value = String> {
    let place = || (0..9_i64, 0..9_i64);
    let walls = prop::collection::vec((place(), 0..3_usize, 1..7_i64), 0..6);
    (place(), place(), walls, prop::collection::hash_set(place(), 0..6), 0..4_usize).prop_map(
        |(start, exit, walls, mut ends, heading)| {
            let mines = walls.iter().flat_map(|&((x, y), slant, length)| {
                (0..length).map(move |n| [(x + n, y), (x, y + n), (x + n, (y - n).abs())][slant])
            });
            ends.remove(&exit);
            let mut ends = Vec::from_iter(ends);
            ends.sort_by_key(|&(x, y)| (x * 5 + y * 7) % 11 * 100 + x * 9 + y);
            let portals: Vec<_> = ends.chunks_exact(2).map(|pair| squares(pair.to_vec())).collect();
            let more = format!(
                r#""MineCoordinates": {}, "PortalCoordinates": [{}]"#,
                squares(mines),
                portals.join(",")
            );
            settings((25, 25), start, b"NESW"[heading].into(), exit, &more)
        },
    )
}

fn all_commands() -> Vec<Command> {
    (1..=6).filter_map(Command::advance).chain([Command::Left, Command::Right]).collect()
}

/// The lowest bill of all, and the lowest of those that leave the fewest squares.
fn lowest_bills(run: &Run<Bulldozer>) -> [u64; 2] {
    let site = run.field();
    let points: Vec<_> = (0..site.height() as i64)
        .flat_map(|y| (0..site.width() as i64).map(move |x| Point::new(x, y)))
        .collect();
    let key = |run: &Run<Bulldozer>| {
        let cleared = points.iter().fold(0_u64, |bits, &at| {
            bits << 1 | u64::from(run.state().terrain(site, at) == Some(Terrain::Cleared))
        });
        (!run.is_over()).then_some((run.state().at(), run.state().heading(), cleared))
    };
    let spent = |run: &Run<Bulldozer>| {
        run.verdict().bill.total() - run.verdict().bill.cost(bulldozer::Item::Uncleared)
    };
    let (mut cheapest, mut most_thorough) = (u64::MAX, (u64::MAX, 0));
    explore(run, &all_commands(), spent, key, |run| {
        let bill = run.verdict().bill;
        if run.verdict().passed() {
            cheapest = cheapest.min(bill.total());
            most_thorough =
                most_thorough.min((bill.quantity(bulldozer::Item::Uncleared), bill.total()));
        }
        true
    });
    [cheapest, most_thorough.1]
}

fn check_bulldozer(run: &Run<Bulldozer>) -> Result<(), TestCaseError> {
    for (best, clear_all) in lowest_bills(run).into_iter().zip([false, true]) {
        let options = bulldozer::Options { clear_all };
        check(run, &options, Some(best))?;
    }
    Ok(())
}

fn cases(usual: u32) -> ProptestConfig {
    seeded(usual * std::env::var("CLEARWAY_STRESS").map_or(1, |times| times.parse().unwrap()))
}

proptest! {
    #![proptest_config(cases(1000))]

    #[test]
    fn starfleet_in_a_crowd(
        text in minefield(5, 7, "abbccccddd"),
        begun in prop::collection::vec(prop::sample::select(all_steps()), 0..2),
    ) {
        let field = field::<Starfleet>(text);
        let run = under_way::<Starfleet>(&field, &begun);
        check(&run, &Default::default(), highest_score(&run))?;
    }

    /// Far apart, the cap on the move penalty matters; after wasted volleys, so does theirs.
    #[test]
    fn starfleet_far_apart(
        text in minefield(7, 3, "cddeee"),
        begun in prop::collection::vec(prop::sample::select(all_steps()), 0..4),
    ) {
        let field = field::<Starfleet>(text);
        let run = under_way::<Starfleet>(&field, &begun);
        check(&run, &Default::default(), highest_score(&run))?;
    }

    #[test]
    fn turtle_in_a_maze(
        layout in Layout::any(".......###H", 8),
        begun in prop::collection::vec(prop::sample::select(&[Action::Move, Action::Rotate][..]), 0..4),
    ) {
        let field = field::<Turtle>(layout.settings());
        let run = under_way::<Turtle>(&field, &begun);
        check(&run, &Default::default(), fewest_actions(&run))?;
    }

    #[test]
    fn turtle_along_tracks(
        text in sparse_field(),
        begun in prop::collection::vec(prop::sample::select(&[Action::Move, Action::Rotate][..]), 0..4),
    ) {
        let field = field::<Turtle>(text);
        let run = under_way::<Turtle>(&field, &begun);
        check(&run, &Default::default(), fewest_actions(&run))?;
    }

    #[test]
    fn turtle_among_random_mines(
        mines in 0..120_u32,
        seed in 0..1000_u32,
        exit in (0..20_i64, 0..20_i64),
    ) {
        let more = format!(r#""RandomMines": true, "NumberOfMines": {}, "Seed": {seed}"#, mines * mines / 80);
        let field = field::<Turtle>(settings((20, 20), (3, 4), 'W', exit, &more));
        let run = Run::new(&field);
        check(&run, &Default::default(), fewest_actions(&run))?;
    }

    #[test]
    fn bulldozer_from_the_gate(
        rows in prop_oneof![grid("ooorrtttcTT", 4, 3), grid("ootttT", 3, 4), grid("oooortcT", 6, 2)],
    ) {
        check_bulldozer(&Run::new(&field::<Bulldozer>(drawn(&rows))))?;
    }

    #[test]
    fn bulldozer_under_way(
        rows in grid("oooorrttcT", 4, 3),
        begun in prop::collection::vec(prop::sample::select(all_commands()), 1..8),
    ) {
        check_bulldozer(&under_way::<Bulldozer>(&field::<Bulldozer>(drawn(&rows)), &begun))?;
    }
}

/// The highest score on a field with no hurry, from a table of every spot and set of mines
/// left, once with the moves paid and once with their cap paid instead.
fn highest_score_at_leisure(mines: &[Point], ship: Point, side: i64) -> u64 {
    let spots: Vec<Point> =
        (-1..=side).flat_map(|y| (-1..=side).map(move |x| Point::new(x, y))).collect();
    let hits = |at: Point, volley: Volley| -> usize {
        let is_hit = |mine: &usize| {
            volley.offsets().contains(&(mines[*mine].x - at.x, mines[*mine].y - at.y))
        };
        (0..mines.len()).filter(is_hit).map(|mine| 1 << mine).sum()
    };
    let shots: Vec<_> =
        spots.iter().map(|&at| Volley::ALL.map(|volley| hits(at, volley))).collect();
    let least_penalty = |per_move: u64| {
        // By the mines left, then by the ship's spot. Every volley leads to a smaller set.
        let mut table = vec![vec![0; spots.len()]];
        for left in 1..1_usize << mines.len() {
            let firing = |spot: usize| {
                shots[spot]
                    .iter()
                    .filter(|&&hit| hit & left != 0)
                    .map(|hit| 5 + table[left & !hit][spot])
                    .min()
            };
            let firings: Vec<(Point, u64)> =
                (0..spots.len()).filter_map(|spot| Some((spots[spot], firing(spot)?))).collect();
            let flying = |from: &Point| {
                firings
                    .iter()
                    .map(|(to, rest)| {
                        per_move * (from.x.abs_diff(to.x) + from.y.abs_diff(to.y)) + rest
                    })
                    .min()
            };
            table.push(spots.iter().filter_map(flying).collect());
        }
        table[table.len() - 1][spots.iter().position(|&spot| spot == ship).unwrap()]
    };
    10 * mines.len() as u64 - least_penalty(2).min(least_penalty(0) + 3 * mines.len() as u64)
}

proptest! {
    #![proptest_config(cases(25))]

    /// Enough mines that the bound's tables each see only some of them.
    #[test]
    fn starfleet_with_many_mines(
        squares in prop::sample::subsequence(Vec::from_iter(0..36), 11..=13),
    ) {
        let symbol = |x, y| if squares.contains(&(6 * y + x)) { 'Z' } else { '.' };
        let rows: Vec<Vec<char>> = (0..6).map(|y| (0..6).map(|x| symbol(x, y)).collect()).collect();
        let field = field::<Starfleet>(drawn(&rows));
        let mines: Vec<_> = field.mines().map(|mine| mine.at).collect();
        let best = highest_score_at_leisure(&mines, field.middle(), 6);
        check(&Run::<Starfleet>::new(&field), &Default::default(), Some(best))?;
    }

    /// Too many random mines to list, so they are found as ways meet them.
    #[test]
    fn turtle_among_unlisted_mines(seed in 0..1000_u32, exit in (0..45_i64, 0..45_i64)) {
        let more = format!(r#""RandomMines": true, "NumberOfMines": 6e16, "Seed": {seed}"#);
        let field = field::<Turtle>(settings((1_000_000_000, 1_000_000_000), (3, 4), 'W', exit, &more));
        let run = Run::new(&field);
        check(&run, &Default::default(), fewest_actions(&run))?;
    }
}

proptest! {
    #![proptest_config(cases(150))]

    /// With no memory for a proof, the prices give the bound and small windows the script, as on a large site.
    #[test]
    fn bulldozer_prices_and_windows_agree_with_proofs(
        rows in grid("oooooorrtcT", 8, 8),
        clear_all: bool,
        begun in prop::collection::vec(prop::sample::select(all_commands()), 0..4),
    ) {
        let site = field::<Bulldozer>(drawn(&rows));
        let (run, mut options) = (under_way::<Bulldozer>(&site, &begun), bulldozer::Options::default());
        options.clear_all = clear_all;
        let exact = solver(1_000_000).solve(&run, &options);
        let rough = solver(30_000).memory_limit(13_000).solve(&run, &options);
        prop_assert!(rough.bound <= exact.value && exact.bound <= rough.value, "{rough:?} {exact:?}");
        prop_assert!(rough.value.unwrap() * 100 <= exact.value.unwrap() * 110, "{rough:?} {exact:?}");
        // This is enough for strips, but on the wider sites not for a proof.
        let in_strips = solver(100_000).memory_limit(400_000).solve(&run, &options);
        prop_assert!(in_strips.bound <= exact.value, "{in_strips:?} {exact:?}");
    }
}

/// In these mazes, the order in which trees are met costs three credits or more.
#[test]
fn bulldozer_in_a_forest() {
    for map in ["otTT/Tttt/tttT/tTtt/Tttt", "otttT/TttTT/Ttttt/TtTtt/tTtTt"] {
        check_bulldozer(&Run::new(&field::<Bulldozer>(map.replace('/', "\n")))).unwrap();
    }
}

/// More listed mines than are taken into account at once: a wall across the way, and many far off.
#[test]
fn turtle_among_many_listed_mines() {
    for wall in [5, 900] {
        let mines =
            (0..wall).map(|y| (10, y)).chain((0..21_000).map(|n| (2000 + n, 2000 + n * 7 % 1000)));
        let more = format!(r#""MineCoordinates": {}"#, squares(mines));
        let field = field::<Turtle>(settings((1_000_000, 1_000_000), (0, 0), 'S', (11, 0), &more));
        // South past the wall, left, east, left, and north again.
        let way_round = wall as u64 + 3 + 11 + 3 + wall as u64;
        check(&Run::<Turtle>::new(&field), &Default::default(), Some(way_round)).unwrap();
    }
}

fn is_repeatable<E: Solve>(text: &str, work: u64) {
    let field = field::<E>(text);
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let solution =
            pool.install(|| solver(work).solve(&Run::<E>::new(&field), &Default::default()));
        (solution.value, solution.bound, solution.actions.unwrap())
    };
    assert_eq!(on_threads(1), on_threads(5));
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    is_repeatable::<Starfleet>(
        include_str!("../../../../benches/problems/starfleet/loose-40.txt"),
        u64::MAX,
    );
    is_repeatable::<Starfleet>(
        include_str!("../../../../benches/problems/starfleet/loose-60.txt"),
        200_000,
    );
    is_repeatable::<Bulldozer>(
        include_str!("../../../../benches/problems/bulldozer/site-20x20.txt"),
        300_000,
    );
}
