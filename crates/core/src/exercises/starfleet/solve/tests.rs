//! The forgetful ship, forced on for fields that are solved long before it would be used.

use std::collections::HashMap;

use super::*;
use crate::base::grid::Point;
use crate::base::random::Random;
use crate::base::source::Source;
use crate::engine::exercise::{Exercise, Run};
use crate::engine::search::{Budget, Progress, Solver};
use crate::exercises::starfleet::rules::full_score;
use crate::exercises::starfleet::{Field, Mine, Volley};

fn random_field(side: usize, mines: usize, depths: &[u8], random: &mut Random) -> Field {
    let mut rows = vec![vec![b'.'; side]; side];
    for _ in 0..mines {
        rows[random.below(side)][random.below(side)] = depths[random.below(depths.len())];
    }
    let text = String::from_utf8(rows.join(&b'\n')).unwrap();
    Starfleet::parse_field(&Source::new("", text), &Default::default()).unwrap().value
}

/// Tries every step from every state. A state is the ship, the mines left and the volleys.
fn highest_score_of_all(run: &Run<Starfleet>) -> Option<u128> {
    let mines: Vec<Mine> = run.state().mines_left(run.field()).collect();
    let those = |test: &dyn Fn(&Mine) -> bool| -> u32 {
        (0..mines.len()).filter(|&mine| test(&mines[mine])).map(|mine| 1 << mine).sum()
    };
    let so_far = run.verdict();
    let start = (run.state().ship(), those(&|_| true), so_far.volleys);
    let (mut fewest_moves, mut best) = (HashMap::from([(start, so_far.moves)]), None);
    for depth in run.state().depth() + 1..=mines.iter().map(|mine| mine.depth).max()? {
        let passed = those(&|mine| mine.depth <= depth);
        for ((ship, left, volleys), moves) in std::mem::take(&mut fewest_moves) {
            for to in Heading::ALL.map(|way| ship.ahead(way, 1)).into_iter().chain([ship]) {
                let hits = |from: Point, volley: Volley| {
                    those(&|mine| volley.offsets().iter().any(|&by| from.offset(by) == mine.at))
                };
                let volleys_fired =
                    Volley::ALL.map(|volley| [hits(ship, volley), hits(to, volley)]);
                for hit in volleys_fired.into_iter().flatten().chain([0]) {
                    let (left, volleys) = (left & !hit, volleys + u64::from(hit & left != 0));
                    let moves = moves + u64::from(to != ship);
                    if left == 0 {
                        best = best.max(Some(full_score(so_far.mines, volleys, moves).into()));
                    } else if left & passed == 0 {
                        let fewest = fewest_moves.entry((to, left, volleys)).or_insert(moves);
                        *fewest = moves.min(*fewest);
                    }
                }
            }
        }
    }
    best
}

/// Checks every bound on the way, and the result. Tells whether the forgetful ship took part.
fn check(run: &Run<Starfleet>, best: Option<u128>) -> bool {
    let Ok(mines) = obstacle::mines_within_reach(run) else {
        assert_eq!(best, None);
        return false;
    };
    let problem = Problem::new(run, mines);
    let (solver, options) = (Solver::new().time_limit(None), Default::default());
    let budget = Budget::new(&solver);
    let observe = |progress: Progress, _: Option<&[_]>| {
        assert!(progress.bound >= best, "{progress:?}, {best:?}")
    };
    let mut search = Search::new(run, &options, &budget, &observe);
    let more_each_time = |last: &Found, _| Some(400 + 4 * last.states_expanded);
    assert!(widen::<1>(&mut search, &problem, more_each_time).is_err(), "no proof");
    assert_eq!(search.best(), best);
    let cover = Cover::new(&problem, &cover::weights(&problem), 0, &budget).unwrap();
    best.is_some() && !Caps::new(&problem, &cover, None).may_matter()
}

fn under_way<'f>(field: &'f Field, random: &mut Random) -> Run<'f, Starfleet> {
    let mut run = Run::new(field);
    if random.below(3) == 0 {
        run.step(Step::Move(Heading::ALL[random.below(4)]));
    }
    run
}

#[test]
fn with_the_forgetful_ship_solvers_agree_with_exhaustive_search() {
    let (mut random, mut took_part) = (Random::new(1), 0);
    for _ in 0..150 {
        let field = random_field(5, 7 + random.below(4), b"cdeeffggg", &mut random);
        let run = under_way(&field, &mut random);
        took_part += usize::from(check(&run, highest_score_of_all(&run)));
    }
    assert!(took_part > 50, "{took_part}");
}

/// Here flights are long enough to come back to a mine, so the ship's sight grows.
#[test]
fn with_the_forgetful_ship_and_without_solvers_agree_on_larger_fields() {
    let (mut random, mut took_part) = (Random::new(2), 0);
    for _ in 0..40 {
        let field = random_field(7, 22 + random.below(12), b"kmoprstuvwxxxx", &mut random);
        let run = under_way(&field, &mut random);
        let without = Solver::new().time_limit(None).solve(&run, &Default::default());
        took_part += usize::from(check(&run, without.value));
    }
    assert!(took_part > 20, "{took_part}");
}
