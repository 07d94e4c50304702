//! The turtle against a naive model on a dense map.

use clearway_core::turtle::{Options, Outcome};
use clearway_core::{Exercise, Heading, Point, Source, Turtle, Verdict};
use proptest::prelude::*;

use crate::support::{grid, seeded, settings, squares, try_script, verdicts};

/// A small field: `#` a mine, `H` a portal end. Ends pair up in reading order.
#[derive(Clone, Debug)]
pub struct Layout {
    rows: Vec<Vec<char>>,
    start: (i64, i64),
    heading: usize,
    exit: (i64, i64),
}

impl Layout {
    pub fn any(symbols: &'static str, side: usize) -> impl Strategy<Value = Self> {
        (grid(symbols, side, side), any::<[u8; 5]>()).prop_map(|(mut rows, picks)| {
            let (width, height) = (rows[0].len() as i64, rows.len() as i64);
            let [start, exit] = [0, 2]
                .map(|pick| (i64::from(picks[pick]) % width, i64::from(picks[pick + 1]) % height));
            rows[exit.1 as usize][exit.0 as usize] = '.';
            Self { rows, start, heading: usize::from(picks[4] % 4), exit }
        })
    }

    fn all(&self, symbol: char) -> Vec<(i64, i64)> {
        let places =
            (0..self.rows.len()).flat_map(|y| (0..self.rows[0].len()).map(move |x| (x, y)));
        places
            .filter(|&(x, y)| self.rows[y][x] == symbol)
            .map(|(x, y)| (x as i64, y as i64))
            .collect()
    }

    pub fn settings(&self) -> String {
        let portals: Vec<_> =
            self.all('H').chunks_exact(2).map(|ends| squares(ends.to_vec())).collect();
        let more = format!(
            r#""MineCoordinates": {}, "PortalCoordinates": [{}]"#,
            squares(self.all('#')),
            portals.join(",")
        );
        let size = (self.rows[0].len() as i64, self.rows.len() as i64);
        settings(size, self.start, b"NESW"[self.heading].into(), self.exit, &more)
    }

    fn walk(&self, actions: &str) -> (&'static str, u64, (i64, i64), usize) {
        let ends = self.all('H');
        let (mut at, mut heading) = (self.start, self.heading);
        for (done, action) in (1..).zip(actions.chars()) {
            if action == 'r' {
                heading = (heading + 1) % 4;
                continue;
            }
            let next =
                [(at.0, at.1 - 1), (at.0 + 1, at.1), (at.0, at.1 + 1), (at.0 - 1, at.1)][heading];
            match self.rows.get(next.1 as usize).and_then(|row| row.get(next.0 as usize)) {
                None => return ("out-of-bounds", done, at, heading),
                Some('#') => return ("mine-hit", done, next, heading),
                Some(_) if next == self.exit => return ("success", done, next, heading),
                Some(_) => {
                    at = ends
                        .iter()
                        .position(|&end| end == next)
                        .and_then(|end| ends.get(end ^ 1))
                        .copied()
                        .unwrap_or(next)
                }
            }
        }
        ("still-in-danger", actions.len() as u64, at, heading)
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn verdicts_match_the_model(
        layout in Layout::any("........#H", 7),
        lines in prop::collection::vec("[mrr]{1,25}", 1..4),
    ) {
        let found = verdicts::<Turtle>(layout.settings(), lines.join("\n\n"));
        prop_assert_eq!(found.len(), lines.len());
        for (verdict, line) in found.iter().zip(&lines) {
            let found = (verdict.outcome_name(), verdict.actions, (verdict.at.x, verdict.at.y), verdict.heading as usize);
            prop_assert_eq!(found, layout.walk(line));
        }
    }
}

#[test]
fn the_far_corner_of_the_largest_field_is_walked_without_overflow() {
    let last = i64::MAX - 1;
    let field = settings((i64::MAX, i64::MAX), (last, last), 'E', (last - 2, last), "");
    let [off_the_edge, home] = verdicts::<Turtle>(field, "m\nrrmm")[..] else {
        panic!("two sequences")
    };
    assert_eq!(
        (off_the_edge.outcome, off_the_edge.at),
        (Outcome::OutOfBounds, Point::new(last, last))
    );
    assert_eq!((home.outcome, home.heading), (Outcome::Success, Heading::West));
}

#[test]
fn the_start_has_no_effect_until_a_move_enters_it() {
    let outcomes = |field: String| {
        verdicts::<Turtle>(field, "r\nmrrm")
            .iter()
            .map(|verdict| verdict.outcome)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        outcomes(settings((3, 1), (0, 0), 'E', (0, 0), "")),
        [Outcome::StillInDanger, Outcome::Success]
    );
    let mined = settings((3, 1), (0, 0), 'E', (2, 0), r#""MineCoordinates": [{"X": 0, "Y": 0}]"#);
    assert_eq!(outcomes(mined), [Outcome::StillInDanger, Outcome::MineHit]);
}

#[test]
fn sequences_keep_the_files_own_line_numbers() {
    let text = "\n```\n# plan\nm, m # lol\n\n,,\nr\n```\n";
    let shape = |script| {
        Turtle::sequences(&script)
            .map(|sequence| (sequence.line, sequence.actions.count()))
            .collect::<Vec<_>>()
    };
    assert_eq!(shape(try_script::<Turtle>(text).unwrap()), [(4, 2), (7, 1)]);
    let options = Options { join: true, ..Default::default() };
    assert_eq!(
        shape(Turtle::parse_script(&Source::new("actions", text), &options).unwrap()),
        [(4, 3)]
    );
}
