//! One Starfleet case, and how it shrinks.

use clearway_core::base::grid::Point;
use clearway_core::base::source::Source;
use clearway_core::engine::exercise::Run;
use clearway_core::exercises::starfleet::{Field, Outcome, Starfleet, Step};

use crate::examine::{grid_text, shorter_lists};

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

impl Case {
    /// `field` has `/` between its rows, and `script` has `,` after each line.
    pub(super) fn new(field: &str, script: &str) -> Self {
        let line = |text: &str| Line {
            step: Step::parse(text).unwrap_or(Step::Drop),
            has_two_spaces: text.contains("  "),
        };
        Self {
            rows: field.split('/').map(Vec::from).collect(),
            lines: script.split_terminator(',').map(line).collect(),
        }
    }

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

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let field = Field::parse(&Source::new("", grid_text(&self.rows))).ok()?.value;
        Some(Run::<Starfleet>::new(&field).finish(self.steps()).outcome)
    }

    pub(super) fn leaves_the_field(&self) -> bool {
        let (width, height) = (self.width() as i64, self.height() as i64);
        let mut ship = Point::new(width / 2, height / 2);
        self.steps().any(|step| {
            if let Step::Move(heading)
            | Step::FireThenMove(_, heading)
            | Step::MoveThenFire(heading, _) = step
            {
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
