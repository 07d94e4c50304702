//! The squares that are not cleared yet, indexed so that an advance crosses any length of cleared
//! land in constant time. Without that, a script could take commands x side steps.

use crate::base::grid::{Grid, Heading, Point};

#[derive(Clone, Debug)]
pub(super) struct UnclearedSquares {
    width: usize,
    height: usize,
    by_row: BitTree,
    by_column: BitTree,
}

impl UnclearedSquares {
    pub(super) fn new<T: Copy + PartialEq>(grid: &Grid<T>, cleared: T) -> Self {
        let (width, height) = (grid.width(), grid.height());
        let mut by_row = vec![0; (width * height).div_ceil(64)];
        let mut by_column = by_row.clone();
        for (y, row) in grid.rows().enumerate() {
            for (x, &terrain) in row.iter().enumerate() {
                let stands = u64::from(terrain != cleared);
                let (in_rows, in_columns) = (y * width + x, x * height + y);
                by_row[in_rows / 64] |= stands << (in_rows % 64);
                by_column[in_columns / 64] |= stands << (in_columns % 64);
            }
        }
        Self { width, height, by_row: BitTree::new(by_row), by_column: BitTree::new(by_column) }
    }

    /// The places of `at`, which must be on the site, in the two trees.
    fn indices(&self, at: Point) -> (usize, usize) {
        let (x, y) = (at.x as usize, at.y as usize);
        (y * self.width + x, x * self.height + y)
    }

    pub(super) fn contains(&self, at: Point) -> bool {
        self.by_row.contains(self.indices(at).0)
    }

    pub(super) fn remove(&mut self, at: Point) {
        let (in_rows, in_columns) = self.indices(at);
        self.by_row.remove(in_rows);
        self.by_column.remove(in_columns);
    }

    /// How many squares in a line are cleared, from `first` on, before one that is not or the edge.
    pub(super) fn cleared_run(&self, first: Point, heading: Heading) -> usize {
        let (in_rows, in_columns) = self.indices(first);
        let (x, y) = (first.x as usize, first.y as usize);
        let (to_uncleared, to_edge) = match heading {
            Heading::East => {
                (self.by_row.next(in_rows).map(|found| found - in_rows), self.width - x)
            }
            Heading::West => (self.by_row.previous(in_rows).map(|found| in_rows - found), x + 1),
            Heading::South => {
                (self.by_column.next(in_columns).map(|found| found - in_columns), self.height - y)
            }
            Heading::North => {
                (self.by_column.previous(in_columns).map(|found| in_columns - found), y + 1)
            }
        };
        to_uncleared.map_or(to_edge, |to_uncleared| to_uncleared.min(to_edge))
    }
}

/// A set of numbers. Each level has one bit for each word of the level below that is not zero.
#[derive(Clone, Debug)]
struct BitTree(Vec<Vec<u64>>);

impl BitTree {
    fn new(bits: Vec<u64>) -> Self {
        let summary = |words: &[u64]| {
            words.iter().rev().fold(0, |bits, &word| bits << 1 | u64::from(word != 0))
        };
        let above =
            |level: &Vec<u64>| (level.len() > 1).then(|| level.chunks(64).map(summary).collect());
        Self(std::iter::successors(Some(bits), above).collect())
    }

    fn contains(&self, number: usize) -> bool {
        self.0[0][number / 64] >> (number % 64) & 1 == 1
    }

    fn remove(&mut self, mut number: usize) {
        for level in &mut self.0 {
            level[number / 64] &= !(1 << (number % 64));
            number /= 64;
            if level[number] != 0 {
                break;
            }
        }
    }

    /// The least member that is at least `from`.
    fn next(&self, from: usize) -> Option<usize> {
        self.next_in(0, from)
    }

    fn next_in(&self, level: usize, from: usize) -> Option<usize> {
        let words = self.0.get(level)?;
        let (word, bits) = match words.get(from / 64)? & (u64::MAX << (from % 64)) {
            0 => self.next_in(level + 1, from / 64 + 1).map(|word| (word, words[word]))?,
            bits => (from / 64, bits),
        };
        Some(word * 64 + bits.trailing_zeros() as usize)
    }

    /// The greatest member that is at most `from`.
    fn previous(&self, from: usize) -> Option<usize> {
        self.previous_in(0, from)
    }

    fn previous_in(&self, level: usize, from: usize) -> Option<usize> {
        let words = self.0.get(level)?;
        let (word, bits) = match words[from / 64] & (u64::MAX >> (63 - from % 64)) {
            0 => self
                .previous_in(level + 1, (from / 64).checked_sub(1)?)
                .map(|word| (word, words[word]))?,
            bits => (from / 64, bits),
        };
        Some(word * 64 + bits.ilog2() as usize)
    }
}
