//! A field as the search sees it: numbered mines, and the spots from which they can be hit.

use super::area::Area;
use super::clock::Clock;
use crate::base::grid::{Heading, Point};
use crate::engine::exercise::Run;
use crate::exercises::starfleet::rules::{MINE_REWARD, full_score};
use crate::exercises::starfleet::{Mine, Starfleet, Step, Volley};

/// The nine squares from which some volley hits `at`, or that one can hit from it.
pub(super) fn around(at: Point) -> impl Iterator<Item = Point> + Clone {
    (0..9).map(move |place| at.offset((place % 3 - 1, place / 3 - 1)))
}

pub(super) fn km(from: Point, to: Point) -> u32 {
    from.distance(to).try_into().unwrap_or(u32::MAX)
}

/// The two capped penalties.
#[derive(Clone, Copy)]
pub(super) struct Penalties {
    /// The mines that the field began with.
    pub(super) mines: u64,
}

impl Penalties {
    #[inline]
    pub(super) fn penalty(self, volleys: u32, moves: u32) -> u32 {
        (MINE_REWARD * self.mines - full_score(self.mines, volleys.into(), moves.into())) as u32
    }
}

/// A volley from a spot. Its number is `4 * spot + volley`.
#[derive(Default)]
pub(super) struct Shot {
    /// The mines that it would hit.
    pub(super) mines: Vec<u8>,
    /// For each subset of those, the other spots that can hit all of it in one volley, as bits of
    /// the 5 x 5 block around this spot.
    pub(super) also_from: [u32; 16],
}

pub(super) struct Problem {
    /// The shallowest first.
    pub(super) mines: Vec<Mine>,
    pub(super) spots: Vec<Point>,
    pub(super) area: Area,
    /// For each square of the area, its number as a spot.
    spot_on: Vec<Option<u16>>,
    pub(super) shots: Vec<Shot>,
    /// For each spot, the km to every spot.
    distances: Vec<u8>,
    pub(super) start: usize,
    pub(super) clock: Clock,
    pub(super) volleys: u32,
    pub(super) moves: u32,
    pub(super) penalties: Penalties,
}

impl Problem {
    pub(super) fn new(run: &Run<Starfleet>, mines: Vec<Mine>) -> Self {
        let (ship, so_far) = (run.state().ship(), run.verdict());
        let mut spots: Vec<Point> =
            mines.iter().flat_map(|mine| around(mine.at)).chain([ship]).collect();
        spots.sort_unstable();
        spots.dedup();
        let shots = spots
            .iter()
            .flat_map(|&spot| Volley::ALL.map(|volley| Shot::new(spot, volley, &mines)))
            .collect();
        let distances = spots
            .iter()
            .flat_map(|&from| spots.iter().map(move |&to| km(from, to).min(255) as u8))
            .collect();
        let area = Area::around(&spots);
        let spot_on = (0..area.squares())
            .map(|square| spots.binary_search(&area.point_of(square)).ok().map(|spot| spot as u16))
            .collect();
        Self {
            start: spots.partition_point(|&spot| spot < ship),
            clock: Clock::after_steps(run.state().depth()),
            volleys: so_far.volleys as u32,
            moves: so_far.moves as u32,
            penalties: Penalties { mines: so_far.mines },
            mines,
            spots,
            area,
            spot_on,
            shots,
            distances,
        }
    }

    pub(super) fn deepest(&self) -> u32 {
        self.mines.last().map_or(0, |mine| mine.depth.into())
    }

    #[inline]
    pub(super) fn spot_at(&self, at: Point) -> Option<usize> {
        self.spot_on[self.area.square_of(at)?].map(usize::from)
    }

    pub(super) fn distances_from(&self, spot: usize) -> &[u8] {
        &self.distances[spot * self.spots.len()..][..self.spots.len()]
    }

    pub(super) fn spots_around(&self, mine: usize) -> impl Iterator<Item = usize> + Clone {
        around(self.mines[mine].at).map(|at| self.spots.partition_point(|&spot| spot < at))
    }

    /// The script that fires the shots of `plan` in turn, each as early as can be.
    pub(super) fn steps(&self, plan: &[usize]) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        let mut ship = self.spots[self.start];
        for &shot in plan {
            let spot = self.spots[shot / 4];
            let leg = |km: i64, ahead: Heading| {
                std::iter::repeat_n(
                    Step::Move(if km > 0 { ahead } else { ahead.turned(2) }),
                    km.unsigned_abs() as usize,
                )
            };
            let flight =
                leg(spot.x - ship.x, Heading::East).chain(leg(spot.y - ship.y, Heading::South));
            for word in flight.chain([Step::Fire(Volley::ALL[shot % 4])]) {
                match steps.last_mut().and_then(|last| Some((last.then(word)?, last))) {
                    Some((both, last)) => *last = both,
                    None => steps.push(word),
                }
            }
            ship = spot;
        }
        steps
    }
}

impl Shot {
    fn new(spot: Point, volley: Volley, mines: &[Mine]) -> Self {
        let mut shot = Self::default();
        let mut offsets = Vec::new();
        for &offset in volley.offsets() {
            if let Some(mine) = mines.iter().position(|mine| mine.at == spot.offset(offset)) {
                shot.mines.push(mine as u8);
                offsets.push(offset);
            }
        }
        for other in Volley::ALL {
            let sources = |&(x, y): &(i64, i64)| {
                other.offsets().iter().fold(0, |bits, (dx, dy)| bits | block_bit(x - dx, y - dy))
            };
            let mut common = [!block_bit(0, 0); 16];
            for subset in 1..1_usize << offsets.len() {
                common[subset] = common[subset & (subset - 1)]
                    & sources(&offsets[subset.trailing_zeros() as usize]);
                shot.also_from[subset] |= common[subset];
            }
        }
        shot
    }
}

fn block_bit(dx: i64, dy: i64) -> u32 {
    1 << (5 * (dy + 2) + dx + 2)
}

/// The squares of the 5 x 5 block around `to` that lie on a shortest flight from `from`, but for
/// `from` itself.
#[inline]
pub(super) fn on_the_way(from: Point, to: Point) -> u32 {
    const COLUMNS: [u32; 5] = [0b00111, 0b00110, 0b00100, 0b01100, 0b11100];
    const ROWS: [u32; 5] = [
        1 | 1 << 5 | 1 << 10,
        1 << 5 | 1 << 10,
        1 << 10,
        1 << 10 | 1 << 15,
        1 << 10 | 1 << 15 | 1 << 20,
    ];
    let (dx, dy) = (from.x - to.x, from.y - to.y);
    let rectangle = COLUMNS[(dx.clamp(-2, 2) + 2) as usize] * ROWS[(dy.clamp(-2, 2) + 2) as usize];
    if dx.abs().max(dy.abs()) <= 2 { rectangle & !block_bit(dx, dy) } else { rectangle }
}
