//! Which mines the forgetful ship keeps in mind, square by square.

use super::flight::Repeats;
use crate::exercises::starfleet::solve::problem::Problem;

/// The mines in sight from a square are the bits of a `u16`.
const MOST_IN_SIGHT: usize = 16;

#[derive(Clone)]
pub(super) struct Sight {
    /// For each square of the area. A mine is in sight from all the squares that can hit it.
    pub(super) mines: Vec<Vec<u8>>,
}

impl Sight {
    pub(super) fn new(problem: &Problem) -> Self {
        let mut mines = vec![Vec::new(); problem.area.squares()];
        for mine in 0..problem.mines.len() {
            let spots = problem.spots_around(mine).map(|spot| problem.spots[spot]);
            for square in spots.filter_map(|at| problem.area.square_of(at)) {
                mines[square].push(mine as u8);
            }
        }
        Self { mines }
    }

    /// The mines in sight from `square` that pass `test`, as bits.
    #[inline]
    pub(super) fn those(&self, square: usize, test: impl Fn(u8) -> bool) -> u16 {
        self.mines[square].iter().rev().fold(0, |those, &mine| those << 1 | u16::from(test(mine)))
    }

    /// The sets of mines that may be gone, summed over the squares.
    pub(super) fn patterns(&self) -> usize {
        self.mines.iter().map(|mines| 1 << mines.len()).sum()
    }

    /// A longer sight, with about twice the patterns, that rules out the repeats which are commonest
    /// for their cost. `None` if it can rule out none.
    pub(super) fn preventing(&self, repeats: Repeats) -> Option<Self> {
        let mut repeats = Vec::from_iter(repeats.0);
        let mut sight = self.clone();
        while sight.patterns() < 2 * self.patterns() {
            let merits =
                repeats.iter().enumerate().filter_map(|(index, ((mine, squares), times))| {
                    Some((index, *times as f32 / sight.patterns_added(*mine, squares)? as f32))
                });
            let Some((best, _)) = merits.max_by(|one, other| one.1.total_cmp(&other.1)) else {
                break;
            };
            let ((mine, squares), _) = repeats.swap_remove(best);
            for square in squares {
                if !sight.mines[square].contains(&mine) {
                    sight.mines[square].push(mine);
                }
            }
        }
        (sight.mines != self.mines).then_some(sight)
    }

    /// What it costs to see `mine` from all of `squares`. `None` if it is seen so, or cannot be.
    fn patterns_added(&self, mine: u8, squares: &[usize]) -> Option<usize> {
        let blind = squares.iter().map(|&square| &self.mines[square]);
        let blind = blind.filter(|mines| !mines.contains(&mine));
        let added = blind.map(|mines| (mines.len() < MOST_IN_SIGHT).then(|| 1 << mines.len()));
        added.sum::<Option<usize>>().filter(|&added| added > 0)
    }
}
