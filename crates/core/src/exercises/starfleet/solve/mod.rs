//! The highest score: a search from volley to volley, repeated with a wider beam and better bounds
//! until it drops nothing. `docs/solvers.md` argues that its bounds and pruning are sound.

mod area;
mod beam;
mod clock;
mod cover;
mod expansion;
mod forgetful;
mod node;
mod obstacle;
mod problem;
mod subsets;
#[cfg(test)]
mod tests;
mod travel;

use beam::{Beam, Caps, Found};
use cover::Cover;
use expansion::{Guide, Priority};
use forgetful::Forgetful;
use problem::Problem;
use travel::Travel;

use super::rules::MINE_REWARD;
use super::{Starfleet, Step};
use crate::base::grid::Heading;
use crate::engine::search::{Search, Solve, Stop};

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
            ..=64 => widen::<1>(search, &problem, forgetful_states),
            65..=128 => widen::<2>(search, &problem, forgetful_states),
            _ => widen::<4>(search, &problem, forgetful_states),
        }
    }
}

/// How many states the forgetful ship is worth after this sweep. They take about as long to tune as
/// the next sweep takes. After a short sweep, or one that all but ended in a proof, it is not worth any.
fn forgetful_states(last: &Found, to_beat: Option<u32>) -> Option<usize> {
    let is_nearly_proven =
        last.least_dropped.zip(to_beat).is_some_and(|(bound, best)| bound + 1 >= best);
    (last.states_expanded >= 30_000 && !is_nearly_proven).then_some(last.states_expanded / 10)
}

/// `WORDS` is the size of a set of mines.
fn widen<const WORDS: usize>(
    search: &mut Search<Starfleet>,
    problem: &Problem,
    forgetful_states: fn(&Found, Option<u32>) -> Option<usize>,
) -> Result<(), Stop> {
    let budget = search.budget;
    let reward = MINE_REWARD * problem.penalties.mines;
    let score = |penalty: u32| u128::from(reward.saturating_sub(penalty.into()));
    let to_beat = |search: &Search<_>| search.best().map(|best| (u128::from(reward) - best) as u32);
    let fewest_volleys = problem.volleys + problem.mines.len().div_ceil(4) as u32;
    search.prove(score(problem.penalties.penalty(fewest_volleys, problem.moves)))?;

    let weights = cover::weights(problem);
    let widest = beam::widest::<WORDS>(problem, budget.memory / 8 * 3);
    let mut cover = Cover::new(problem, &weights, 0, budget)?;
    let (mut forgetful, mut last) = (None, Found::default());
    for effort in 0..=MOST_EFFORT {
        // The forgetful ship pays in full for every volley and move, so it knows of no cap.
        if let Some(states) = forgetful_states(&last, to_beat(search))
            && !Caps::new(problem, &cover, to_beat(search)).may_matter()
        {
            if forgetful.is_none() {
                forgetful = Forgetful::new(problem, budget.memory / 6, budget)?;
            }
            if let Some(ship) = &mut forgetful {
                ship.grow_to(states, budget)?;
            }
        }
        // Beside that ship, larger covers add next to nothing.
        if effort > 0 && forgetful.is_none() {
            cover = Cover::new(problem, &weights, effort, budget)?;
        }
        let travel = Travel::new(problem, effort, budget)?;
        let width = (4_usize << (2 * effort)).min(widest);

        for priority in [Priority::Score, Priority::Haste] {
            let to_beat = to_beat(search);
            if priority == Priority::Haste && to_beat.is_some() {
                break;
            }
            let guide = Guide {
                problem,
                cover: &cover,
                travel: &travel,
                forgetful: forgetful.as_ref().filter(|_| priority == Priority::Score),
                priority,
                to_beat: to_beat.unwrap_or(u32::MAX),
            };
            let beam = Beam { guide, caps: Caps::new(problem, &cover, to_beat), width };
            last = beam.sweep::<WORDS>(budget)?;
            if let Some(plan) = &last.plan {
                search.offer(problem.steps(plan))?;
            }
            match last.least_dropped {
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
