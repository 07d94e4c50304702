//! The highest score: a search from volley to volley, repeated with a wider beam and larger tables
//! until it drops nothing. `docs/solvers.md` argues that its bounds and pruning are sound.

mod beam;
mod clock;
mod cover;
mod obstacle;
mod problem;
mod subsets;
mod travel;

use super::rules::MINE_REWARD;
use super::{Starfleet, Step};
use crate::base::grid::Heading;
use crate::engine::search::{Search, Solve, Stop};
use beam::{Beam, Priority};
use cover::Cover;
use problem::Problem;
use travel::Travel;

/// The effort at which the beam and the tables have their largest size.
const MOST_EFFORT: usize = 9;

impl Solve for Starfleet {
    const HIGHEST_IS_BEST: bool = true;
    const SPARE_ACTION: Step = Step::Move(Heading::North);

    fn search(search: &mut Search<Self>) -> Result<(), Stop> {
        let mines = match obstacle::mines_within_reach(search.run) {
            Ok(mines) => mines,
            Err(reason) => return search.prove_unsolvable(reason),
        };
        let problem = Problem::new(search.run, mines);
        match problem.mines.len() {
            ..=64 => widen::<1>(search, &problem),
            65..=128 => widen::<2>(search, &problem),
            _ => widen::<4>(search, &problem),
        }
    }
}

/// `WORDS` is the size of a set of mines.
fn widen<const WORDS: usize>(
    search: &mut Search<Starfleet>,
    problem: &Problem,
) -> Result<(), Stop> {
    let budget = search.budget;
    let reward = MINE_REWARD * problem.penalties.mines;
    let score = |penalty: u32| u128::from(reward.saturating_sub(penalty.into()));
    search.prove(score(
        problem
            .penalties
            .penalty(problem.volleys + problem.mines.len().div_ceil(4) as u32, problem.moves),
    ))?;

    let weights = cover::weights(problem);
    let widest = beam::widest::<WORDS>(problem, budget.memory / 2);
    for effort in 0..=MOST_EFFORT {
        let width = (4_usize << (2 * effort)).min(widest);
        let cover = Cover::new(problem, &weights, effort, budget)?;
        let travel = Travel::new(problem, effort, budget)?;
        for priority in [Priority::Score, Priority::Haste] {
            let to_beat = search.best().map(|best| (u128::from(reward) - best) as u32);
            if priority == Priority::Haste && to_beat.is_some() {
                break;
            }
            let beam = Beam { problem, cover: &cover, travel: &travel, width, priority, to_beat };
            let found = beam.sweep::<WORDS>(budget)?;
            if let Some(plan) = found.plan {
                search.offer(problem.steps(&plan))?;
            }
            match found.least_dropped {
                Some(penalty) => search.prove_of_others(score(penalty))?,
                None if search.best().is_some() => return search.prove_exhausted(),
                None => {
                    return search
                        .prove_unsolvable("no flight reaches all the mines in time".to_owned());
                }
            }
        }
    }
    Ok(())
}
