//! The drawing that follows each verdict.

use std::io;

use super::{Action, Event, Field, Square, Turtle};
use crate::base::grid::Point;
use crate::base::styled::{StyledWrite, Tone};
use crate::engine::exercise::Run;

/// The longest side that is drawn.
pub(super) const LONGEST_SIDE: i64 = 100;

/// A field small enough to draw, with one walk on it.
pub(super) struct Drawing<'field> {
    field: &'field Field,
    untrodden: Vec<u8>,
    symbols: Vec<u8>,
}

impl<'field> Drawing<'field> {
    pub(super) fn new(field: &'field Field) -> Option<Self> {
        if field.width.max(field.height) > LONGEST_SIDE {
            return None;
        }
        let squares =
            (0..field.height).flat_map(|y| (0..field.width).map(move |x| Point::new(x, y)));
        let untrodden = squares.map(|at| match field.square(at) {
            Square::Exit => b'O',
            Square::Mine => b'#',
            Square::Portal(_) => b'H',
            Square::Empty | Square::Outside => b'-',
        });
        Some(Self { field, untrodden: untrodden.collect(), symbols: Vec::new() })
    }

    /// Walks `actions` on a fresh drawing.
    pub(super) fn walk(&mut self, actions: impl Iterator<Item = Action>) {
        self.symbols.clone_from(&self.untrodden);
        self.visit(self.field.start);
        let mut run = Run::<Turtle>::new(self.field);
        for action in actions {
            if !run.step_observed(action, |(Event::Entered(at) | Event::Teleported(at))| {
                self.visit(at)
            }) {
                break;
            }
        }
        let verdict = run.verdict();
        *self.symbol(verdict.at) = verdict.heading.arrow();
    }

    fn visit(&mut self, at: Point) {
        let symbol = self.symbol(at);
        if *symbol == b'-' {
            *symbol = b'*';
        }
    }

    fn symbol(&mut self, at: Point) -> &mut u8 {
        &mut self.symbols[(at.y * self.field.width + at.x) as usize]
    }

    pub(super) fn write(&self, out: &mut impl StyledWrite) -> io::Result<()> {
        for row in self.symbols.chunks(self.field.width as usize) {
            out.write_symbols(row, |_, symbol| match symbol {
                b'-' => Tone::Faint,
                b'*' => Tone::Plain,
                b'#' => Tone::Danger,
                b'O' => Tone::Good,
                b'H' => Tone::Caution,
                _ => Tone::Vehicle,
            })?;
            out.write_all(b"\n")?;
        }
        Ok(())
    }
}
