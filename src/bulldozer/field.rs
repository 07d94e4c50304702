//! The building site.

use super::standing::Standing;
use crate::grid::{Grid, Point};
use crate::source::{Legend, ParseError, Source, read_rectangle};

/// What is on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    const ALL: [Self; 5] =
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
    pub(super) standing: Standing,
    pub(super) uncleared: u64,
}

impl Site {
    pub(super) fn parse(source: &Source) -> Result<Self, ParseError> {
        let grid: Grid<Terrain> = read_rectangle(source)?;
        let uncleared =
            grid.squares().iter().filter(|terrain| terrain.needs_clearing()).count() as u64;
        Ok(Self { standing: Standing::new(&grid), grid, uncleared })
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
}
