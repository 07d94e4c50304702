//! The rectangle that no script gains by leaving.

use crate::base::grid::Point;

/// Its squares are numbered in rows.
pub(super) struct Area {
    corner: Point,
    width: i64,
    height: i64,
}

impl Area {
    /// The smallest that holds all of `points`.
    pub(super) fn around(points: &[Point]) -> Self {
        let span = |along: fn(&Point) -> i64| {
            let least = points.iter().map(along).min().unwrap_or(0);
            (least, points.iter().map(along).max().unwrap_or(0) - least + 1)
        };
        let ((x, width), (y, height)) = (span(|at| at.x), span(|at| at.y));
        Self { corner: Point::new(x, y), width, height }
    }

    pub(super) fn squares(&self) -> usize {
        (self.width * self.height) as usize
    }

    #[inline]
    pub(super) fn square_of(&self, at: Point) -> Option<usize> {
        let (x, y) = (at.x - self.corner.x, at.y - self.corner.y);
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| (y * self.width + x) as usize)
    }

    pub(super) fn point_of(&self, square: usize) -> Point {
        self.corner.offset((square as i64 % self.width, square as i64 / self.width))
    }
}

/// Asks `may_pass` of `from`, then of each square for which it held all along every shortest way
/// there.
#[inline]
pub(super) fn fly_out(from: Point, mut may_pass: impl FnMut(Point) -> bool) {
    // How far a row reaches to the west and to the east: never farther than the row before it.
    let mut reach = |dy: i64, [west, east]: [usize; 2]| {
        may_pass(from.offset((0, dy))).then(|| {
            [(-1, west), (1, east)].map(|(way, most)| {
                (1..).take(most).take_while(|km| may_pass(from.offset((way * km, dy)))).count()
            })
        })
    };
    let Some(own_row) = reach(0, [usize::MAX; 2]) else { return };
    for way in [-1, 1] {
        let (mut dy, mut row) = (way, own_row);
        while let Some(next_row) = reach(dy, row) {
            (dy, row) = (dy + way, next_row);
        }
    }
}
