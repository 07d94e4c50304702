//! Starfleet for a student: the rules in brief, the volleys, and painting mines.

use super::field::{Field, MAX_DEPTH, Square};
use super::{Options, Starfleet, Volley};
use crate::base::grid::Point;
use crate::engine::controls::Key;
use crate::engine::depict::{Depict, sprite};
use crate::engine::teach::{Picture, Teach};

const NEW_MINE_DEPTH: u8 = 8;

impl Teach for Starfleet {
    const RULES: &[&str] = &[
        "Destroy every mine before the ship sinks to its depth. A mine's number is how many km \
         below the ship it is.",
        "Each line is one step, with at most one volley and one move (`north`, `south`, `east`, \
         `west`), in either order. Then the ship drops 1 km. A blank line only drops. A volley \
         hits its squares at every depth.",
        "Each mine is worth 10. A volley costs 5 and a move 2, up to 5 and 3 for each mine. \
         Lines after the last mine bring the score down to 1.",
    ];

    const BUTTONS: &[(&str, Key)] = &[
        ("alpha", Key::Letter('a')),
        ("beta", Key::Letter('b')),
        ("gamma", Key::Letter('g')),
        ("delta", Key::Letter('d')),
        ("swap", Key::Tab),
        ("drop", Key::Letter(' ')),
    ];

    const BRUSHES: &[&str] = &["lay or sink a mine", "raise a mine", "erase"];

    fn marking_rule(options: &Options) -> String {
        let mut rule = "A script that passes earns its score divided by the best score.".to_owned();
        if options.ignore_trailing_blanks {
            rule += " Blank lines at the end of a script are not steps.";
        }
        rule
    }

    fn pictures() -> Vec<Picture> {
        Volley::ALL.map(|volley| volley_picture(volley, volley.offsets())).into()
    }

    fn paint(field: &Field, at: Point, brush: usize) -> String {
        field.grid.text(|place, square| {
            let depth = match (brush, square.depth()) {
                (_, depth) if place != at => depth,
                (0, None) => Some(NEW_MINE_DEPTH),
                (0, Some(depth)) => Some(MAX_DEPTH.min(depth + 1)),
                (1, Some(depth)) => Some(depth.saturating_sub(1).max(1)),
                _ => None,
            };
            depth.map_or(Square::EMPTY, Square::mine).symbol(0)
        })
    }
}

/// The ship, and the squares around it that a volley hits.
pub fn volley_picture(volley: Volley, offsets: &[(i64, i64)]) -> Picture {
    let reach = offsets.iter().fold(1, |reach, (x, y)| x.abs().max(y.abs()).max(reach));
    let squares = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Point::new(x, y)));
    let mut sprites: Vec<_> = squares.map(|at| (at, sprite!("empty"))).collect();
    sprites.push((Point::default(), Starfleet::VEHICLE.sprite));
    sprites.extend(offsets.iter().map(|&(x, y)| (Point::new(x, y), sprite!("struck"))));
    Picture { caption: format!("`{}`", volley.name()), sprites }
}
