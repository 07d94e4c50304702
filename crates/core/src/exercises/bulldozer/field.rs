//! The building site.

use std::collections::VecDeque;
use std::sync::OnceLock;

use memchr::{memchr, memrchr};

use super::uncleared::UnclearedSquares;
use crate::base::grid::{Grid, Heading, Point};
use crate::base::source::{Legend, ParseError, Source, read_rectangle};

/// What is on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// `o`: plain land.
    Plain,
    /// `r`: rock.
    Rock,
    /// `t`: a tree to remove.
    Tree,
    /// `T`: a protected tree.
    ProtectedTree,
    /// `c`: cleared land.
    Cleared,
}

impl Terrain {
    pub const ALL: [Self; 5] =
        [Self::Plain, Self::Rock, Self::Tree, Self::ProtectedTree, Self::Cleared];

    pub(super) fn symbol(self) -> u8 {
        b"ortTc"[self as usize]
    }

    /// Whether the square is billed if it is left as it is.
    pub(super) fn needs_clearing(self) -> bool {
        matches!(self, Self::Plain | Self::Rock | Self::Tree)
    }

    /// The fuel that entering the square burns.
    pub(super) fn fuel(self) -> u64 {
        match self {
            Self::Plain | Self::Cleared => 1,
            Self::Rock | Self::Tree => 2,
            Self::ProtectedTree => 0,
        }
    }
}

impl Legend for Terrain {
    const FILE: &'static str = "map";
    const EXPECTED: &'static str = "`o`, `r`, `t`, `T` or `c`";

    fn from_symbol(symbol: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|terrain| terrain.symbol() == symbol)
    }

    fn meant_by(stray: char) -> Option<&'static str> {
        match stray {
            'O' | '0' | '.' => Some("o"),
            'R' => Some("r"),
            'C' => Some("c"),
            _ => None,
        }
    }
}

/// A building site, as its map shows it.
#[derive(Clone, Debug)]
pub struct Site {
    pub(super) grid: Grid<Terrain>,
    pub(super) not_cleared: UnclearedSquares,
    pub(super) uncleared: u64,
    walled_in: OnceLock<u64>,
}

impl Site {
    pub fn parse(source: &Source) -> Result<Self, ParseError> {
        let grid: Grid<Terrain> = read_rectangle(source)?;
        let uncleared =
            grid.squares().iter().filter(|terrain| terrain.needs_clearing()).count() as u64;
        Ok(Self {
            not_cleared: UnclearedSquares::new(&grid, Terrain::Cleared),
            grid,
            uncleared,
            walled_in: OnceLock::new(),
        })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.grid.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.grid.height()
    }

    /// What is on a square before any work, or `None` outside the site.
    pub fn terrain(&self, at: Point) -> Option<Terrain> {
        self.grid.get(at)
    }

    /// The number of squares that need clearing, but that protected trees keep out of reach.
    pub fn walled_in(&self) -> u64 {
        *self.walled_in.get_or_init(|| self.uncleared - self.uncleared_within_reach())
    }

    /// Fills whole stretches of a row at a time, which is far quicker than a survey.
    fn uncleared_within_reach(&self) -> u64 {
        let (squares, width) = (self.grid.squares(), self.width());
        let mut is_open: Vec<u8> =
            squares.iter().map(|&terrain| u8::from(terrain != Terrain::ProtectedTree)).collect();
        let (mut seeds, mut count) = (vec![0], 0);
        while let Some(seed) = seeds.pop() {
            if is_open[seed] == 0 {
                continue;
            }
            let row = seed - seed % width;
            let start = memrchr(0, &is_open[row..seed]).map_or(row, |wall| row + wall + 1);
            let end = memchr(0, &is_open[seed..row + width]).map_or(row + width, |it| seed + it);
            is_open[start..end].fill(0);
            count += squares[start..end].iter().filter(|it| it.needs_clearing()).count() as u64;

            let below = Some(start + width).filter(|&below| below < squares.len());
            for mut from in [start.checked_sub(width), below].into_iter().flatten() {
                let to = from + (end - start);
                while let Some(gap) = memchr(1, &is_open[from..to]) {
                    let first = from + gap;
                    seeds.push(first);
                    from = memchr(0, &is_open[first..to]).map_or(to, |length| first + length);
                }
            }
        }
        count
    }

    /// Calls `visit` with each square within reach, and counts the squares that are walled in.
    pub(super) fn survey<Stop>(
        &self,
        mut visit: impl FnMut(Point) -> Result<(), Stop>,
    ) -> Result<u64, Stop> {
        let mut is_open: Vec<bool> =
            self.grid.squares().iter().map(|&terrain| terrain != Terrain::ProtectedTree).collect();
        let (mut queue, mut walled_in) = (VecDeque::from([Point::new(0, 0)]), self.uncleared);
        while let Some(at) = queue.pop_front() {
            if let Some(index) =
                self.grid.index_of(at).filter(|&index| std::mem::take(&mut is_open[index]))
            {
                visit(at)?;
                walled_in -= u64::from(self.grid.squares()[index].needs_clearing());
                queue.extend(Heading::ALL.map(|heading| at.ahead(heading, 1)));
            }
        }
        Ok(*self.walled_in.get_or_init(|| walled_in))
    }
}
