//! One Starfleet case, and how it shrinks.

use clearway_core::base::grid::{Heading, Point};
use clearway_core::exercises::starfleet::Step;
use clearway_core::exercises::starfleet::field::MAX_DEPTH;

use crate::exam::examine::shorter_lists;

#[derive(Clone, PartialEq, Eq)]
pub struct Case {
    pub(super) rows: Vec<Vec<u8>>,
    pub(super) lines: Vec<Line>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Line {
    pub(super) step: Step,
    pub(super) has_two_spaces: bool,
}

impl From<Step> for Line {
    fn from(step: Step) -> Self {
        Self { step, has_two_spaces: false }
    }
}

pub(super) fn heading_of(step: Step) -> Option<Heading> {
    match step {
        Step::Move(heading) | Step::FireThenMove(_, heading) | Step::MoveThenFire(heading, _) => {
            Some(heading)
        }
        Step::Drop | Step::Fire(_) => None,
    }
}

pub(super) fn has_two_words(step: Step) -> bool {
    matches!(step, Step::FireThenMove(..) | Step::MoveThenFire(..))
}

/// The letter of a mine so many km below the ship, or `*` if it has been passed.
pub(super) fn mine_symbol(depth: i64) -> u8 {
    let symbols = b"*abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    symbols[depth.clamp(0, i64::from(MAX_DEPTH)) as usize]
}

impl Case {
    pub(super) fn width(&self) -> usize {
        self.rows[0].len()
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        self.lines.iter().map(|line| line.step)
    }

    pub(super) fn script(&self) -> String {
        let text = |line: &Line| {
            format!("{}\n", line.step).replace(' ', if line.has_two_spaces { "  " } else { " " })
        };
        self.lines.iter().map(text).collect()
    }

    pub(super) fn leaves_the_field(&self) -> bool {
        let (width, height) = (self.width() as i64, self.height() as i64);
        let mut ship = Point::new(width / 2, height / 2);
        self.steps().any(|step| {
            if let Some(heading) = heading_of(step) {
                ship = ship.ahead(heading, 1);
            }
            !(0..width).contains(&ship.x) || !(0..height).contains(&ship.y)
        })
    }

    pub(super) fn smaller(&self) -> Vec<Self> {
        let with_rows = |rows: Vec<Vec<u8>>| Self { rows, lines: self.lines.clone() };
        let with_lines = |lines: Vec<Line>| Self { rows: self.rows.clone(), lines };
        // The ship starts in the middle, so both sides go together.
        let lower = |rows: &[Vec<u8>]| rows.get(1..rows.len() - 1).unwrap_or_default().to_vec();
        let narrower = |rows: &[Vec<u8>]| {
            rows.iter()
                .map(|row| row.get(1..row.len() - 1).unwrap_or_default().to_vec())
                .collect::<Vec<_>>()
        };
        let mut cases = vec![
            with_rows(narrower(&lower(&self.rows))),
            with_rows(lower(&self.rows)),
            with_rows(narrower(&self.rows)),
        ];
        cases.extend(shorter_lists(&self.lines).into_iter().map(with_lines));
        // The first step can be taken beforehand, if it changes nothing else.
        let raised =
            |&symbol: &u8| if (b'b'..=b'z').contains(&symbol) { symbol - 1 } else { symbol };
        let rows = self.rows.iter().map(|row| row.iter().map(raised).collect()).collect();
        cases.extend(self.lines.get(1..).map(|rest| Self { rows, lines: rest.to_vec() }));
        for (y, row) in self.rows.iter().enumerate() {
            for x in (0..row.len()).filter(|&x| row[x] != b'.') {
                // A mine at `z` says that its depth does not matter.
                for symbol in [b'.', b'z'].into_iter().filter(|&symbol| symbol != row[x]) {
                    let mut rows = self.rows.clone();
                    rows[y][x] = symbol;
                    cases.push(with_rows(rows));
                }
            }
        }
        for (index, line) in self.lines.iter().enumerate() {
            if let Step::FireThenMove(volley, heading) | Step::MoveThenFire(heading, volley) =
                line.step
            {
                for step in [Step::Fire(volley), Step::Move(heading), line.step] {
                    let mut lines = self.lines.clone();
                    lines[index] = step.into();
                    cases.push(with_lines(lines));
                }
            }
        }
        cases.retain(|case| {
            case != self && case.rows.iter().flatten().any(|&symbol| symbol != b'.')
        });
        cases
    }
}
