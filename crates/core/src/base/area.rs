//! Rectangles of squares, and views onto them.

use super::grid::Point;

/// A rectangle of squares, with both corners in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub low: Point,
    pub high: Point,
}

/// A width and a height, in squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u64,
    pub height: u64,
}

impl Area {
    /// A field whose bottom-right square is `last`.
    pub fn up_to(last: Point) -> Self {
        Self { low: Point::new(0, 0), high: last }
    }

    /// The smallest area that holds both squares.
    pub fn between(one: Point, other: Point) -> Self {
        Self { low: one, high: one }.with(other)
    }

    /// The smallest area that also holds `at`.
    pub fn with(self, at: Point) -> Self {
        Self {
            low: Point::new(self.low.x.min(at.x), self.low.y.min(at.y)),
            high: Point::new(self.high.x.max(at.x), self.high.y.max(at.y)),
        }
    }

    pub fn contains(self, at: Point) -> bool {
        self.with(at) == self
    }

    /// The squares that lie in both areas, row by row.
    pub fn squares_within(self, other: Self) -> impl Iterator<Item = Point> {
        let columns = other.low.x.max(self.low.x)..=other.high.x.min(self.high.x);
        let rows = other.low.y.max(self.low.y)..=other.high.y.min(self.high.y);
        rows.flat_map(move |y| columns.clone().map(move |x| Point::new(x, y)))
    }

    pub fn squares(self) -> impl Iterator<Item = Point> {
        self.squares_within(self)
    }

    pub fn size(self) -> Size {
        Size {
            width: self.high.x.abs_diff(self.low.x) + 1,
            height: self.high.y.abs_diff(self.low.y) + 1,
        }
    }

    /// A view of at most `size` squares onto this area. It moves from `corner`, its top-left square,
    /// only as far as keeps `focus` clear of its edges.
    pub fn view(self, size: Size, corner: Point, focus: Option<Point>) -> Self {
        let along = |axis: fn(Point) -> i64, squares: u64| {
            let (low, high) = (i128::from(axis(self.low)), i128::from(axis(self.high)));
            let span = (i128::from(squares.max(1)) - 1).min(high - low);
            let mut start = i128::from(axis(corner));
            if let Some(focus) = focus {
                let focus = i128::from(axis(focus));
                start = start.clamp(focus - span + span / 4, focus - span / 4);
            }
            start = start.clamp(low, high - span);
            (start as i64, (start + span) as i64)
        };
        let (left, right) = along(|point| point.x, size.width);
        let (top, bottom) = along(|point| point.y, size.height);
        Self { low: Point::new(left, top), high: Point::new(right, bottom) }
    }
}
