//! The fewest actions. `docs/solvers.md` argues that its bounds are sound.
//!
//! Where mines are few for the area, the search runs along [`tracks`] that graze them. Where they
//! are dense it goes from square to square ([`squares`]).

mod crossings;
mod path;
mod squares;
mod tracks;

use path::Heuristic;

use super::{Action, Turtle};
use crate::base::grid::Point;
use crate::engine::search::{Search, Solve, Stop};

/// With fewer squares than this for each landmark, there are more tracks than squares.
const SPARSE: u128 = 16;
/// With no more mines than this, it is quickest to take them all into account at once.
const FEW: u128 = 20_000;
/// With more mines than this on an average straight way to the exit, few ways are clear.
const MOST_IN_THE_WAY: f64 = 6.0;

const CUT_OFF: &str = "mines cut the turtle off from the exit";

impl Solve for Turtle {
    const HIGHEST_IS_BEST: bool = false;
    const SPARE_ACTION: Action = Action::Rotate;

    fn search(search: &mut Search<Self>) -> Result<(), Stop> {
        let (field, state) = (search.run.field(), search.run.state());
        let heuristic = Heuristic::new(field);
        path::prove(search, heuristic.least_actions(state.at(), state.heading()))?;
        squares::prove_if_exit_is_shut(search, 1 << 15)?;

        let (area, mines) = (field.width as u128 * field.height as u128, field.mine_count());
        if area / SPARSE >= mines + field.gates().count() as u128 {
            let in_the_way = mines as f64 / area as f64 * state.at().distance(field.exit) as f64;
            if mines > FEW && in_the_way <= MOST_IN_THE_WAY {
                by_tracks(search, &heuristic, Vec::new())?;
            }
            if mines <= (search.budget.memory / tracks::BYTES_PER_OBSTACLE) as u128 {
                if mines > FEW {
                    squares::greedy_pass(search, &heuristic)?;
                }
                by_tracks(search, &heuristic, field.mines().collect())?;
            }
        }
        squares::search(search, &heuristic)
    }

    fn script_text(actions: &[Action]) -> String {
        let letters =
            actions.iter().map(|&action| if action == Action::Move { b'm' } else { b'r' });
        String::from_utf8(letters.chain([b'\n']).collect()).unwrap_or_default()
    }
}

/// Solves the field with only the `known` mines on it, adds those that this way meets, and repeats.
/// Fewer mines make no way longer, so each answer is a bound, and the first clear one is the best.
fn by_tracks(
    search: &mut Search<Turtle>,
    heuristic: &Heuristic,
    mut known: Vec<Point>,
) -> Result<(), Stop> {
    const MOST_TRIES: usize = 200;
    let (field, budget) = (search.run.field(), search.budget);
    let knows_all = known.len() as u128 == field.mine_count();
    known.extend(field.gates());
    for _ in 0..MOST_TRIES {
        if known.len() > budget.memory / tracks::BYTES_PER_OBSTACLE {
            break;
        }
        let Some(path) = tracks::shortest(search, heuristic, &known)? else {
            return search.prove_unsolvable(CUT_OFF.to_owned());
        };
        path::prove(search, path.actions())?;
        let met = if knows_all { Vec::new() } else { path.mines_met(field, budget)? };
        if met.is_empty() {
            return path.offer(search);
        }
        known.extend(met);
    }
    Ok(())
}
