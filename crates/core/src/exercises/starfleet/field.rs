//! The box of mines.

use crate::base::grid::{Grid, Point};
use crate::base::source::{Diagnostic, Legend, ParseError, Source, read_rectangle};
use crate::engine::exercise::Parsed;

/// The depth of `Z`, in km. No run has more steps than this.
pub const MAX_DEPTH: u8 = 52;

/// The depth of the mine on a square, or [`Square::EMPTY`]. One byte, as in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Square(u8);

impl Square {
    pub(super) const EMPTY: Self = Self(u8::MAX);

    pub(super) fn mine(depth: u8) -> Self {
        Self(depth)
    }

    pub(super) fn depth(self) -> Option<u8> {
        (self != Self::EMPTY).then_some(self.0)
    }

    /// How the square is drawn from a ship that is `ship_depth` km down.
    #[inline]
    pub(super) fn symbol(self, ship_depth: u8) -> u8 {
        // Selects rather than a table, so that whole rows vectorise.
        let distance = self.0.saturating_sub(ship_depth);
        let letter = distance.wrapping_add(if distance > 26 { b'A' - 27 } else { b'a' - 1 });
        let mine = if distance == 0 { b'*' } else { letter };
        if self == Self::EMPTY { b'.' } else { mine }
    }
}

impl Legend for Square {
    const FILE: &'static str = "field";
    const EXPECTED: &'static str = "`.`, `a` to `z`, `A` to `Z` or `*`";

    fn from_symbol(symbol: u8) -> Option<Self> {
        match symbol {
            b'.' => Some(Self::EMPTY),
            b'*' => Some(Self(0)),
            b'a'..=b'z' => Some(Self(symbol - b'a' + 1)),
            b'A'..=b'Z' => Some(Self(symbol - b'A' + 27)),
            _ => None,
        }
    }

    fn meant_by(stray: char) -> Option<&'static str> {
        match stray {
            '…' => Some("..."),
            '-' | '_' | '0' | '·' | '•' => Some("."),
            _ => None,
        }
    }
}

/// A mine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mine {
    /// Its square.
    pub at: Point,
    /// How many km below the ship's start it is: 1 to 52, or 0 for one already passed.
    pub depth: u8,
}

/// A rectangle of mines.
#[derive(Clone, Debug)]
pub struct Field {
    pub(super) grid: Grid<Square>,
    pub(super) mines_by_depth: [usize; MAX_DEPTH as usize + 1],
    mine_count: usize,
}

impl Field {
    pub fn parse(source: &Source) -> Result<Parsed<Self>, ParseError> {
        let grid: Grid<Square> = read_rectangle(source)?;
        let mut mines_by_depth = [0; MAX_DEPTH as usize + 1];
        for depth in grid.squares().iter().filter_map(|square| square.depth()) {
            mines_by_depth[usize::from(depth)] += 1;
        }
        let field = Self { grid, mines_by_depth, mine_count: mines_by_depth.iter().sum() };
        let (width, height) = (field.width(), field.height());
        let mut notes = Vec::new();
        if width.is_multiple_of(2) || height.is_multiple_of(2) {
            notes.push(Diagnostic::note(format!(
                "the field is {width} x {height}, and an even side has no middle square; the ship starts over {}",
                field.middle()
            )));
        }
        Ok(Parsed { notes, ..Parsed::new(field) })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.grid.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.grid.height()
    }

    /// The square over which the ship starts.
    pub fn middle(&self) -> Point {
        Point::new((self.width() / 2) as i64, (self.height() / 2) as i64)
    }

    /// The number of mines.
    pub fn mine_count(&self) -> usize {
        self.mine_count
    }

    /// The mine on a square, if there is one.
    pub fn mine_at(&self, at: Point) -> Option<Mine> {
        Some(Mine { at, depth: self.grid.get(at)?.depth()? })
    }

    /// All the mines, row by row.
    pub fn mines(&self) -> impl Iterator<Item = Mine> {
        let squares = self.grid.squares().iter().enumerate();
        squares.filter_map(|(index, square)| {
            square.depth().map(|depth| Mine { at: self.grid.point_at(index), depth })
        })
    }
}
