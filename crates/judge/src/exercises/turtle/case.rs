//! One turtle case, and how it shrinks.

use clearway_core::base::grid::{Heading, Point};
use serde::Serialize;

use crate::examine::shorter_lists;

#[derive(Clone, PartialEq, Eq)]
pub struct Case {
    pub(super) width: i64,
    pub(super) height: i64,
    pub(super) start: Point,
    pub(super) heading: Heading,
    pub(super) exit: Point,
    pub(super) mines: Vec<Point>,
    pub(super) actions: String,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Settings {
    field_width: i64,
    field_height: i64,
    init_coordinate: Coordinate,
    init_direction: String,
    exit_coordinate: Coordinate,
    random_mines: bool,
    mine_coordinates: Vec<Coordinate>,
    render_field: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "UPPERCASE")]
struct Coordinate {
    x: i64,
    y: i64,
}

#[derive(Serialize)]
pub(super) struct TemplateValues {
    width: i64,
    height: i64,
    start: Square,
    heading: &'static str,
    exit: Square,
    mines: Vec<Square>,
    actions: Vec<char>,
}

#[derive(Serialize)]
struct Square {
    x: i64,
    y: i64,
}

impl Case {
    /// `field` has `/` between its rows: the turtle is one of `^>v<`, the exit `O`, and a mine `#`.
    pub(super) fn new(field: &str, actions: &str) -> Self {
        let origin = Point::default();
        let mut case = Self {
            width: 0,
            height: 0,
            start: origin,
            heading: Heading::North,
            exit: origin,
            mines: Vec::new(),
            actions: actions.to_owned(),
        };
        for (y, row) in (0..).zip(field.split('/')) {
            for (x, symbol) in (0..).zip(row.bytes()) {
                let at = Point::new(x, y);
                (case.width, case.height) = (x + 1, y + 1);
                match (symbol, Heading::ALL.into_iter().find(|heading| heading.arrow() == symbol)) {
                    (b'O', _) => case.exit = at,
                    (b'#', _) => case.mines.push(at),
                    (_, Some(heading)) => (case.start, case.heading) = (at, heading),
                    _ => {}
                }
            }
        }
        case
    }

    pub(super) fn contains(&self, at: Point) -> bool {
        (0..self.width).contains(&at.x) && (0..self.height).contains(&at.y)
    }

    pub(super) fn settings(&self) -> String {
        let coordinate = |&Point { x, y }| Coordinate { x, y };
        let settings = Settings {
            field_width: self.width,
            field_height: self.height,
            init_coordinate: coordinate(&self.start),
            init_direction: self.heading.name()[..1].to_uppercase(),
            exit_coordinate: coordinate(&self.exit),
            random_mines: false,
            mine_coordinates: self.mines.iter().map(coordinate).collect(),
            render_field: false,
        };
        serde_json::to_string(&settings).unwrap_or_default() + "\n"
    }

    pub(super) fn template_values(&self) -> TemplateValues {
        let square = |&Point { x, y }| Square { x, y };
        TemplateValues {
            width: self.width,
            height: self.height,
            start: square(&self.start),
            heading: self.heading.name(),
            exit: square(&self.exit),
            mines: self.mines.iter().map(square).collect(),
            actions: self.actions.chars().collect(),
        }
    }

    /// The case with some columns and rows cut off its top-left and its bottom-right corner.
    fn cropped(&self, (left, top): (i64, i64), (right, bottom): (i64, i64)) -> Self {
        let moved = |at: Point| at.offset((-left, -top));
        let mut case = Self {
            width: self.width - left - right,
            height: self.height - top - bottom,
            start: moved(self.start),
            exit: moved(self.exit),
            ..self.clone()
        };
        case.mines =
            self.mines.iter().map(|&at| moved(at)).filter(|&at| case.contains(at)).collect();
        // An exit that is cut off may not have mattered.
        case.exit = Point::new(
            case.exit.x.min(case.width - 1).max(0),
            case.exit.y.min(case.height - 1).max(0),
        );
        case
    }

    pub(super) fn smaller(&self) -> Vec<Self> {
        let actions: Vec<char> = self.actions.chars().collect();
        let mut cases = Vec::new();
        cases.extend(
            shorter_lists(&self.mines).into_iter().map(|mines| Self { mines, ..self.clone() }),
        );
        cases.extend(
            shorter_lists(&actions)
                .into_iter()
                .map(|fewer| Self { actions: fewer.into_iter().collect(), ..self.clone() }),
        );
        // The first action can be done beforehand.
        let rest = self.actions.get(1..).unwrap_or_default().to_owned();
        cases.push(match actions.first() {
            Some('r') => Self { heading: self.heading.right(), actions: rest, ..self.clone() },
            _ => Self { start: self.start.ahead(self.heading, 1), actions: rest, ..self.clone() },
        });
        for (near, far) in [
            ((0, 0), (1, 1)),
            ((1, 1), (0, 0)),
            ((0, 0), (1, 0)),
            ((0, 0), (0, 1)),
            ((1, 0), (0, 0)),
            ((0, 1), (0, 0)),
        ] {
            cases.push(self.cropped(near, far));
        }
        cases.retain(|case| {
            let are_apart = case.start != case.exit
                && !case.mines.contains(&case.start)
                && !case.mines.contains(&case.exit);
            are_apart && case.contains(case.start) && !case.actions.is_empty()
        });
        cases
    }
}
