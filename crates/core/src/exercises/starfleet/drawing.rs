//! The transcript's drawing of the field.

use std::io;

use super::field::Square;
use super::{Field, State};
use crate::base::grid::Point;
use crate::base::styled::{StyledWrite, Tone};

/// Draws a field around its ship.
pub(super) struct Drawing<'field> {
    field: &'field Field,
    /// The corners of a rectangle that holds every mine left. Mines only vanish, so it only
    /// shrinks, and all the drawings together search the field once.
    top_left: Point,
    bottom_right: Point,
    symbols: Vec<u8>,
}

/// The most squares drawn at once. A row can be as long as the file.
const STRETCH: i64 = 1 << 14;

impl<'field> Drawing<'field> {
    pub(super) fn new(field: &'field Field) -> Self {
        let bottom_right = field.grid.last_point();
        Self { field, top_left: Point::new(0, 0), bottom_right, symbols: Vec::new() }
    }

    pub(super) fn draw(&mut self, out: &mut impl StyledWrite, state: &State) -> io::Result<()> {
        let ship = state.ship();
        let (reach_x, reach_y) = self.reach(state);
        let mut destroyed = state.destroyed().to_vec();
        destroyed.sort_by_key(|at| at.y);
        for y in ship.y - reach_y..=ship.y + reach_y {
            let from_this_row = &destroyed[destroyed.partition_point(|at| at.y < y)..];
            for west in (ship.x - reach_x..=ship.x + reach_x).step_by(STRETCH as usize) {
                let columns = west..(west + STRETCH).min(ship.x + reach_x + 1);
                self.fill(y, columns.clone(), state.depth());
                for at in from_this_row
                    .iter()
                    .take_while(|at| at.y == y)
                    .filter(|at| columns.contains(&at.x))
                {
                    self.symbols[(at.x - west) as usize] = b'.';
                }
                out.write_symbols(&self.symbols, |index, symbol| match symbol {
                    _ if ship == Point::new(west + index as i64, y) => Tone::Vehicle,
                    b'.' => Tone::Faint,
                    b'*' | b'a'..=b'c' => Tone::Danger,
                    _ => Tone::Caution,
                })?;
            }
            out.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Sets `symbols` to a stretch of a row as it would be with no mine destroyed.
    fn fill(&mut self, y: i64, columns: std::ops::Range<i64>, ship_depth: u8) {
        self.symbols.clear();
        self.symbols.resize((columns.end - columns.start) as usize, b'.');
        let (west, east) = (columns.start.max(0), columns.end.min(self.field.width() as i64));
        if west < east
            && let Some(first) = self.field.grid.index_of(Point::new(west, y))
        {
            let squares: &[Square] = &self.field.grid.squares()[first..][..(east - west) as usize];
            for (symbol, square) in
                self.symbols[(west - columns.start) as usize..].iter_mut().zip(squares)
            {
                *symbol = square.symbol(ship_depth);
            }
        }
    }

    /// How far east or west, and north or south, of the ship the farthest mines are.
    fn reach(&mut self, state: &State) -> (i64, i64) {
        if state.destroyed().len() == self.field.mine_count() {
            return (0, 0);
        }
        let is_empty = |x, y| state.mine_at(self.field, Point::new(x, y)).is_none();
        let (low, high) = (&mut self.top_left, &mut self.bottom_right);
        while (low.x..=high.x).all(|x| is_empty(x, low.y)) {
            low.y += 1;
        }
        while (low.x..=high.x).all(|x| is_empty(x, high.y)) {
            high.y -= 1;
        }
        while (low.y..=high.y).all(|y| is_empty(low.x, y)) {
            low.x += 1;
        }
        while (low.y..=high.y).all(|y| is_empty(high.x, y)) {
            high.x -= 1;
        }
        let ship = state.ship();
        ((ship.x - low.x).max(high.x - ship.x), (ship.y - low.y).max(high.y - ship.y))
    }
}
