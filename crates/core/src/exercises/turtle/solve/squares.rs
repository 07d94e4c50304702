//! A* from square to square, which looks only at the part of the field that it reaches.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::CUT_OFF;
use super::path::{self, Heuristic, Path};
use crate::base::grid::{Heading, Point};
use crate::engine::search::{Search, Stop};
use crate::exercises::turtle::{Field, Square, Turtle};

/// The bound's weight in each pass, in sixteenths. A greedy pass finds a way early; the last is exact.
const WEIGHTS: [u128; 4] = [48, 22, 18, EXACT];
const EXACT: u128 = 16;
/// A greedy pass leaves a trail of states that it will hardly come back to, and forgets the oldest.
const MOST_QUEUED: usize = 1 << 14;

/// Makes a brief, greedy try, so that there is a script while a slow search runs.
pub(super) fn greedy_pass(search: &mut Search<Turtle>, heuristic: &Heuristic) -> Result<(), Stop> {
    let state = search.run.state();
    let most_rounds = 4096 + 8 * heuristic.least_actions(state.at(), state.heading());
    pass(search, heuristic, WEIGHTS[0], most_rounds).map(drop)
}

pub(super) fn search(search: &mut Search<Turtle>, heuristic: &Heuristic) -> Result<(), Stop> {
    for weight in WEIGHTS {
        // With a way in hand, a greedy pass that stalls should make room for the exact one.
        let most_rounds = match search.best() {
            Some(best) if weight > EXACT => 64 * best,
            _ => u128::MAX,
        };
        let has_ended = pass(search, heuristic, weight, most_rounds)?;
        if !has_ended && search.best().is_none() {
            // The later passes need more memory still, so only a proof is still worth a try.
            prove_if_exit_is_shut(search, (search.budget.memory / 128).min(1 << 20))?;
            break;
        }
    }
    search
        .remark
        .get_or_insert_with(|| "a further search would not fit in the memory limit".to_owned());
    Ok(())
}

/// Floods back from the exit over up to `most_squares`, to see if the turtle is outside its yard.
pub(super) fn prove_if_exit_is_shut(
    search: &mut Search<Turtle>,
    most_squares: usize,
) -> Result<(), Stop> {
    let (field, turtle) = (search.run.field(), search.run.state().at());
    let (mut seen, mut targets) = (FxHashSet::default(), VecDeque::from([field.exit]));
    while let Some(target) = targets.pop_front() {
        for from in Heading::ALL.map(|heading| target.ahead(heading, 1)) {
            if from == turtle || seen.len() >= most_squares {
                return Ok(());
            }
            match field.square(from) {
                Square::Empty if seen.insert(from) => targets.push_back(from),
                // To stand on one end, the turtle moves onto the other.
                Square::Portal(other_end) if seen.insert(from) => targets.push_back(other_end),
                _ => continue,
            }
            search.budget.tick(seen.len())?;
        }
    }
    search.prove_unsolvable("the exit is walled in".to_owned())
}

const SIDE: i64 = 8;
const UNREACHED: u32 = u32::MAX;
const BY_MOVE: u32 = 1;
const EXPANDED: u32 = 2;

/// For each heading on each square of a block: four times the cost, plus the two flags above.
type Tile = [[u32; 4]; (SIDE * SIDE) as usize];

/// The labels of the squares reached so far.
#[derive(Default)]
struct Atlas {
    places: FxHashMap<Point, u32>,
    tiles: Vec<(Point, Tile)>,
}

impl Atlas {
    /// The number of a square with a heading, which gets a label if it has none.
    fn state(&mut self, at: Point, heading: Heading, near: u32) -> u32 {
        let corner = Point::new(at.x & -SIDE, at.y & -SIDE);
        let tile = match self.tiles.get(near as usize >> 8) {
            Some(tile) if tile.0 == corner => near >> 8,
            _ => *self.places.entry(corner).or_insert_with(|| {
                self.tiles.push((corner, [[UNREACHED; 4]; _]));
                self.tiles.len() as u32 - 1
            }),
        };
        tile << 8 | (((at.y - corner.y) * SIDE + at.x - corner.x) as u32) << 2 | heading as u32
    }

    fn place(&self, state: u32) -> (Point, Heading) {
        let square = i64::from(state >> 2) % (SIDE * SIDE);
        (
            self.tiles[state as usize >> 8].0.offset((square % SIDE, square / SIDE)),
            Heading::ALL[state as usize % 4],
        )
    }

    fn label(&mut self, state: u32) -> &mut u32 {
        &mut self.tiles[state as usize >> 8].1[(state as usize >> 2) % (SIDE * SIDE) as usize]
            [state as usize % 4]
    }

    /// The way to `last`, and one move more.
    fn path(&mut self, field: &Field, last: u32) -> Path {
        let (mut state, mut headings) = (last, vec![self.place(last).1]);
        while *self.label(state) >> 2 > 0 {
            let (at, heading) = self.place(state);
            state = if *self.label(state) & BY_MOVE == 0 {
                self.state(at, heading.left(), state)
            } else {
                headings.push(heading);
                self.state(through_portal(field, at).ahead(heading, -1), heading, state)
            };
        }
        let (mut at, heading) = self.place(state);
        let mut path = Path::new(heading);
        for &heading in headings.iter().rev() {
            path.push(at, heading, 1);
            at = through_portal(field, at.ahead(heading, 1));
        }
        path
    }
}

fn through_portal(field: &Field, at: Point) -> Point {
    if let Some(Square::Portal(other_end)) = field.landmarks.get(at) { other_end } else { at }
}

/// One search, with the bound weighed by `weight`. Returns whether it ran to its end.
fn pass(
    search: &mut Search<Turtle>,
    heuristic: &Heuristic,
    weight: u128,
    most_rounds: u128,
) -> Result<bool, Stop> {
    let (field, start, budget) = (search.run.field(), search.run.state(), search.budget);
    let to_beat =
        search.best().map_or(u128::MAX, |best| best - u128::from(search.run.verdict().actions));
    // A tile, its places in the index and the queue, and its part of the way. States have 32 bits.
    let most_tiles = (budget.memory / (3 * size_of::<Tile>() / 2)).min(1 << 22);
    if heuristic.least_actions(start.at(), start.heading()) > most_tiles as u128 * 2 * SIDE as u128
    {
        return Ok(false);
    }
    let mut atlas = Atlas::default();
    // By estimate. Within one, the newest goes first, which dives towards the exit.
    let mut queue: BTreeMap<u128, Vec<u32>> = BTreeMap::new();
    let start = atlas.state(start.at(), start.heading(), 0);
    *atlas.label(start) = 0;
    queue.insert(0, vec![start]);

    let (mut round, mut has_dropped) = (0_usize, false);
    while let Some(mut first) = queue.first_entry() {
        let estimate = *first.key();
        let Some(state) = first.get_mut().pop() else {
            first.remove();
            continue;
        };
        let label = *atlas.label(state);
        if label & EXPANDED != 0 {
            continue;
        }
        *atlas.label(state) |= EXPANDED;
        round += 1;
        budget.tick(round)?;
        if weight == EXACT && round.is_multiple_of(1 << 14) {
            path::prove(search, estimate / EXACT)?;
        }
        if atlas.tiles.len() > most_tiles || round as u128 > most_rounds {
            return Ok(false);
        }
        while weight > EXACT && queue.len() > MOST_QUEUED {
            has_dropped |= queue.pop_last().is_some();
        }

        let ((at, heading), cost) = (atlas.place(state), (label >> 2) + 1);
        let next = at.ahead(heading, 1);
        let landing = match field.square(next) {
            Square::Empty => Some(next),
            Square::Portal(other_end) => Some(other_end),
            Square::Mine | Square::Outside => None,
            Square::Exit => {
                atlas.path(field, state).offer(search)?;
                return if weight == EXACT {
                    search.prove_exhausted().map(|()| true)
                } else {
                    Ok(true)
                };
            }
        };
        for (at, heading, flag) in
            [(at, heading.right(), 0)].into_iter().chain(landing.map(|at| (at, heading, BY_MOVE)))
        {
            let to_go = heuristic.least_actions(at, heading);
            if u128::from(cost) + to_go < to_beat {
                let next = atlas.state(at, heading, state);
                let label = atlas.label(next);
                if *label == UNREACHED || (*label & EXPANDED == 0 && cost < *label >> 2) {
                    *label = cost << 2 | flag;
                    queue.entry(EXACT * u128::from(cost) + weight * to_go).or_default().push(next);
                }
            }
        }
    }
    match search.best() {
        None if !has_dropped => search.prove_unsolvable(CUT_OFF.to_owned())?,
        Some(_) if weight == EXACT => search.prove_exhausted()?,
        _ => {}
    }
    Ok(true)
}
