//! Squares, headings and grids.

use std::fmt;

/// A square, counted from the top-left one. North is up, so it lowers `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// Squares east of the first column.
    pub x: i64,
    /// Squares south of the first row.
    pub y: i64,
}

impl Point {
    /// The square at (`x`, `y`).
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub fn offset(self, (dx, dy): (i64, i64)) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    pub fn ahead(self, heading: Heading, squares: i64) -> Self {
        let (dx, dy) = heading.offset();
        self.offset((dx * squares, dy * squares))
    }

    /// The fewest moves to `other` on an empty grid.
    #[inline]
    pub fn distance(self, other: Self) -> u128 {
        u128::from(self.x.abs_diff(other.x)) + u128::from(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// One of the four ways to face or move. It displays as a lower-case word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Heading {
    /// Up: y - 1.
    North,
    /// Right: x + 1.
    East,
    /// Down: y + 1.
    South,
    /// Left: x - 1.
    West,
}

impl Heading {
    /// The four headings, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(crate) const OFFSETS: [(i64, i64); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

    /// The heading after a quarter turn clockwise.
    pub fn right(self) -> Self {
        self.turned(1)
    }

    /// The heading after a quarter turn anticlockwise.
    pub fn left(self) -> Self {
        self.turned(3)
    }

    #[inline]
    pub fn turned(self, quarters_clockwise: usize) -> Self {
        match (self as usize + quarters_clockwise) % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    /// The quarter turns clockwise that lead to `other`: 0 to 3.
    pub(crate) fn right_turns_to(self, other: Self) -> usize {
        (4 + other as usize - self as usize) % 4
    }

    #[inline]
    pub fn offset(self) -> (i64, i64) {
        Self::OFFSETS[self as usize]
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::North => "north",
            Self::East => "east",
            Self::South => "south",
            Self::West => "west",
        }
    }

    pub fn arrow(self) -> u8 {
        match self {
            Self::North => b'^',
            Self::East => b'>',
            Self::South => b'v',
            Self::West => b'<',
        }
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A rectangle of squares, stored row by row.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    width: usize,
    height: usize,
    squares: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub(crate) fn from_rows(width: usize, squares: Vec<T>) -> Self {
        debug_assert!(width > 0 && squares.len().is_multiple_of(width));
        Self { width, height: squares.len() / width, squares }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn squares(&self) -> &[T] {
        &self.squares
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.squares.chunks_exact(self.width)
    }

    /// The place of `point` in [`squares`](Self::squares), if it is inside.
    pub(crate) fn index_of(&self, point: Point) -> Option<usize> {
        let (x, y) = (usize::try_from(point.x).ok()?, usize::try_from(point.y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    pub fn point_at(&self, index: usize) -> Point {
        Point::new((index % self.width) as i64, (index / self.width) as i64)
    }

    /// The grid as a file, one row a line.
    pub fn text(&self, symbol: impl Fn(Point, T) -> u8) -> String {
        let mut text = String::new();
        for (index, &square) in self.squares.iter().enumerate() {
            text.push(char::from(symbol(self.point_at(index), square)));
            if (index + 1) % self.width == 0 {
                text.push('\n');
            }
        }
        text
    }

    pub(crate) fn last_point(&self) -> Point {
        self.point_at(self.squares.len() - 1)
    }

    pub fn get(&self, point: Point) -> Option<T> {
        self.index_of(point).map(|index| self.squares[index])
    }
}
