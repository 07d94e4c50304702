//! The fewest actions. `docs/solvers.md` argues that its bounds are sound.
//!
//! Where mines are few for the area, the search runs along [`tracks`] that graze them. Where they
//! are dense it goes from square to square ([`squares`]).

mod crossings;
mod path;
mod squares;
mod tracks;

use super::{Action, Turtle};
use crate::grid::Point;
use crate::search::{Search, Solve, Spent};
use path::{Compass, Path};

/// With fewer squares than this for each landmark, there are more tracks than squares.
const SPARSE: u128 = 16;
/// The most random mines that are worth listing.
const MOST_LISTED: u128 = 20_000;
/// With more mines than this on an average straight way to the exit, few ways are clear.
const MOST_IN_THE_WAY: f64 = 6.0;

const CUT_OFF: &str = "mines cut the turtle off from the exit";

impl Solve for Turtle {
    const HIGHEST_IS_BEST: bool = false;
    const SPARE_ACTION: Action = Action::Rotate;

    fn search(search: &mut Search<Self>) -> Result<(), Spent> {
        let (field, state) = (search.run.field(), search.run.state());
        let compass = Compass::new(field);
        path::prove(search, compass.least_actions(state.at(), state.heading()))?;
        squares::prove_if_exit_is_shut(search, 1 << 15)?;

        let area = field.width as u128 * field.height as u128;
        let random_mines = field.scatter.as_ref().map_or(0, |scatter| scatter.count());
        let mut obstacles: Vec<Point> = field.landmarks.iter().map(|(at, _)| at).collect();
        let in_the_way =
            random_mines as f64 / area as f64 * path::distance(state.at(), field.exit) as f64;
        let is_sparse = area / SPARSE >= obstacles.len() as u128 + random_mines;
        if is_sparse && random_mines <= MOST_LISTED {
            obstacles.extend(field.scatter.iter().flat_map(|scatter| scatter.mines()));
            by_tracks(search, &compass, obstacles, |_| Ok(Vec::new()))?;
        } else if is_sparse && in_the_way <= MOST_IN_THE_WAY {
            let budget = search.budget;
            by_tracks(search, &compass, obstacles, |path| path.random_mines_met(field, budget))?;
        }
        squares::search(search, &compass)
    }

    fn script_text(actions: &[Action]) -> String {
        let letters =
            actions.iter().map(|&action| if action == Action::Move { b'm' } else { b'r' });
        String::from_utf8(letters.chain([b'\n']).collect()).unwrap_or_default()
    }
}

/// Solves the field with only `obstacles` on it, adds the mines that this way meets, and repeats.
/// Fewer mines make no way longer, so each answer is a bound, and the first clear one is the best.
fn by_tracks(
    search: &mut Search<Turtle>,
    compass: &Compass,
    mut obstacles: Vec<Point>,
    mines_met: impl Fn(&Path) -> Result<Vec<Point>, Spent>,
) -> Result<(), Spent> {
    const MOST_TRIES: usize = 200;
    for _ in 0..MOST_TRIES {
        if obstacles.len() > search.budget.memory / tracks::BYTES_PER_OBSTACLE {
            break;
        }
        let Some(path) = tracks::shortest(search, compass, &obstacles)? else {
            return search.prove_unsolvable(CUT_OFF.to_owned());
        };
        path::prove(search, path.actions())?;
        match mines_met(&path)? {
            met if met.is_empty() => return path.offer(search),
            met => obstacles.extend(met),
        }
    }
    Ok(())
}
