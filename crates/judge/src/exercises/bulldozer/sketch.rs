//! Builds a case from a drive, and lays the map under it.
//!
//! A drive is written as its commands, with spaces between them. `L` and `R` turn. An advance is the
//! squares that it enters, as a map has them; `.` is one that is outside the site, or already laid.

use clearway_core::base::grid::{Heading, Point};
use clearway_core::exercises::bulldozer::Command;
use clearway_core::exercises::bulldozer::rules::GATE;

use super::case::Case;
use super::rules::Rules;
use crate::exam::recipe::Draw;

impl Draw<'_, Rules> {
    /// One to three plain squares, so that a drive's figures differ from seed to seed.
    pub(super) fn plain(&mut self) -> String {
        "o".repeat(self.between(1..=3) as usize)
    }

    /// The drive on a square map, short of its east and south edges.
    pub(super) fn drive(&mut self, drive: &str) -> Case {
        let laid = lay(drive).1;
        let farthest = laid.iter().map(|(at, _)| at.x.max(at.y)).max().unwrap_or(1);
        let side = farthest + self.between(2..=3);
        self.drive_on(side, side, drive)
    }

    /// Off the way, the map has plain land and rock.
    pub(super) fn drive_on(&mut self, width: i64, height: i64, drive: &str) -> Case {
        let (commands, laid) = lay(drive);
        let mut row = |_| (0..width).map(|_| self.one_of(b"oor")).collect();
        let mut rows: Vec<Vec<u8>> = (0..height).map(&mut row).collect();
        for (at, symbol) in laid {
            rows[at.y as usize][at.x as usize] = symbol;
        }
        Case { rows, commands }
    }
}

/// The commands, and each square of the way with its symbol.
fn lay(drive: &str) -> (Vec<Command>, Vec<(Point, u8)>) {
    let (mut at, mut heading) = (GATE, Heading::East);
    let (mut commands, mut laid) = (Vec::new(), Vec::new());
    for word in drive.split_whitespace() {
        let command = match word {
            "L" => Command::Left,
            "R" => Command::Right,
            squares => {
                for symbol in squares.bytes() {
                    at = at.ahead(heading, 1);
                    laid.extend((symbol != b'.').then_some((at, symbol)));
                }
                commands.extend(Command::advance(squares.len() as u64));
                continue;
            }
        };
        heading = if command == Command::Left { heading.left() } else { heading.right() };
        commands.push(command);
    }
    (commands, laid)
}
