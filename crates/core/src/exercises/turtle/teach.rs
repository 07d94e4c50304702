//! The turtle for a student: the rules in brief, the squares, and painting them.

use std::collections::BTreeSet;

use super::{Field, Options, Square, Turtle};
use crate::base::grid::Point;
use crate::engine::controls::Key;
use crate::engine::depict::Depict;
use crate::engine::teach::{Picture, Teach};

impl Teach for Turtle {
    const RULES: &[&str] = &[
        "Walk the turtle to the exit in as few actions as you can, without stepping on a mine or \
         off the field.",
        "`m` moves one square ahead, and `r` turns right. There is no left turn: write `rrr`. \
         Spaces and line ends mean nothing.",
        "A move onto a portal comes out at the portal with the same number, facing the same way.",
    ];

    const BUTTONS: &[(&str, Key)] = &[("move", Key::Letter('m')), ("turn right", Key::Letter('r'))];

    const BRUSHES: &[&str] = &["mine", "exit", "place or turn the turtle", "erase"];

    /// The seed shows in the field itself, and marking always joins the lines.
    fn marking_rule(_: &Options) -> String {
        "A script that reaches the exit earns the fewest actions divided by its own.".to_owned()
    }

    fn pictures() -> Vec<Picture> {
        let styles = std::iter::once(&Self::VEHICLE).chain(Self::TILE_STYLES);
        let named = styles.filter(|style| !style.label.is_empty());
        named.map(|style| Picture::of(style.sprite, style.label)).collect()
    }

    fn paint(field: &Field, at: Point, brush: usize) -> String {
        let (mut start, mut heading, mut exit) = (field.start, field.heading, field.exit);
        // Whatever was on the square goes, and a portal takes its other end with it.
        let mut mines: BTreeSet<Point> = field.mines().filter(|&mine| mine != at).collect();
        let portals = field.landmarks.iter().filter_map(|(one, square)| match square {
            Square::Portal(other) if one < other && one != at && other != at => Some([one, other]),
            _ => None,
        });
        match brush {
            0 if at != start && at != exit => _ = mines.insert(at),
            1 if at != start => exit = at,
            2 if at == start => heading = heading.right(),
            2 if at != exit => start = at,
            _ => {}
        }

        let square = |Point { x, y }| format!(r#"{{"X": {x}, "Y": {y}}}"#);
        let mines: Vec<_> = mines.into_iter().map(square).collect();
        let portals: Vec<_> =
            portals.map(|ends| format!("[{}]", ends.map(square).join(", "))).collect();
        let members = [
            format!(r#""FieldWidth": {}, "FieldHeight": {}"#, field.width, field.height),
            format!(r#""InitCoordinate": {}, "InitDirection": "{heading}""#, square(start)),
            format!(r#""ExitCoordinate": {}"#, square(exit)),
            format!(r#""MineCoordinates": [{}]"#, mines.join(", ")),
            format!(r#""PortalCoordinates": [{}]"#, portals.join(", ")),
        ];
        format!("{{\n  {}\n}}\n", members.join(",\n  "))
    }
}
