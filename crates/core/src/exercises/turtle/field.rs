//! The minefield. Nothing here grows with its area.

use super::scatter::Scatter;
use crate::base::grid::{Heading, Point};

/// What a move onto a square meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    /// Nothing.
    Empty,
    /// A mine.
    Mine,
    /// The exit.
    Exit,
    /// One end of a portal, with its other end.
    Portal(Point),
    /// The square is not in the field.
    Outside,
}

/// A minefield, with the turtle's start.
#[derive(Clone, Debug)]
pub struct Field {
    pub(super) width: i64,
    pub(super) height: i64,
    pub(super) start: Point,
    pub(super) heading: Heading,
    pub(super) exit: Point,
    pub(super) landmarks: Landmarks,
    pub(super) scatter: Option<Scatter>,
    pub(super) render: bool,
}

impl Field {
    /// The number of columns.
    pub fn width(&self) -> i64 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> i64 {
        self.height
    }

    /// The square on which the turtle starts.
    pub fn start(&self) -> Point {
        self.start
    }

    /// The square that the turtle must reach.
    pub fn exit(&self) -> Point {
        self.exit
    }

    /// The seed that placed the mines, if they are random.
    pub fn seed(&self) -> Option<u64> {
        self.scatter.as_ref().map(Scatter::seed)
    }

    /// What a move onto `at` meets.
    pub fn square(&self, at: Point) -> Square {
        if !self.contains(at) {
            Square::Outside
        } else if let Some(landmark) = self.landmarks.get(at) {
            landmark
        } else if self.scatter.as_ref().is_some_and(|scatter| scatter.has_mine(at)) {
            Square::Mine
        } else {
            Square::Empty
        }
    }

    /// All the mines, listed or random, in no useful order.
    pub(super) fn mines(&self) -> impl Iterator<Item = Point> {
        let listed =
            self.landmarks.iter().filter(|&(_, square)| square == Square::Mine).map(|(at, _)| at);
        listed.chain(self.scatter.iter().flat_map(Scatter::mines))
    }

    pub(super) fn mine_count(&self) -> u128 {
        self.scatter.as_ref().map_or_else(|| self.mines().count() as u128, Scatter::count)
    }

    /// The exit and the ends of the portals.
    pub(super) fn gates(&self) -> impl Iterator<Item = Point> {
        self.landmarks.iter().filter(|&(_, square)| square != Square::Mine).map(|(at, _)| at)
    }

    /// A quick test that most empty squares pass, and no other square does.
    #[inline]
    pub(super) fn is_surely_empty(&self, at: Point) -> bool {
        self.contains(at) && !self.landmarks.may_hold(at) && self.scatter.is_none()
    }

    #[inline]
    pub(super) fn contains(&self, at: Point) -> bool {
        // A negative coordinate wraps to more than any side.
        (at.x as u64) < self.width as u64 && (at.y as u64) < self.height as u64
    }
}

/// The exit, the portals and the listed mines, behind a Bloom filter.
#[derive(Clone, Debug)]
pub(super) struct Landmarks {
    sorted: Vec<(Point, Square)>,
    filter: Vec<u64>,
    /// Shifts a hash down to an index into `filter`.
    shift: u32,
}

impl Landmarks {
    /// Of several entries for one square, the first counts.
    pub(super) fn new(mut sorted: Vec<(Point, Square)>) -> Self {
        sorted.sort_by_key(|&(at, _)| at);
        sorted.dedup_by_key(|&mut (at, _)| at);
        let words = sorted.len().saturating_mul(2).next_power_of_two().max(64);
        let mut landmarks =
            Self { sorted, filter: vec![0; words], shift: u64::BITS - words.ilog2() };
        for index in 0..landmarks.sorted.len() {
            let (word, bit) = landmarks.slot(landmarks.sorted[index].0);
            landmarks.filter[word] |= 1 << bit;
        }
        landmarks
    }

    #[inline]
    fn slot(&self, at: Point) -> (usize, u64) {
        let hash = (at.x as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            ^ (at.y as u64).wrapping_mul(0xD1B5_4A32_D192_ED03);
        ((hash >> self.shift) as usize, (hash >> 30) % 64)
    }

    #[inline]
    fn may_hold(&self, at: Point) -> bool {
        let (word, bit) = self.slot(at);
        self.filter[word] >> bit & 1 == 1
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Point, Square)> {
        self.sorted.iter().copied()
    }

    pub(super) fn get(&self, at: Point) -> Option<Square> {
        if !self.may_hold(at) {
            return None;
        }
        self.sorted.binary_search_by_key(&at, |&(at, _)| at).ok().map(|index| self.sorted[index].1)
    }
}
