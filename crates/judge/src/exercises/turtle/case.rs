//! One turtle case, and how it shrinks.

use clearway_core::base::grid::{Heading, Point};
use serde::Serialize;

use crate::exam::examine::shorter_lists;

#[derive(Clone, PartialEq, Eq)]
pub struct Case {
    pub(super) width: i64,
    pub(super) height: i64,
    pub(super) start: Point,
    pub(super) heading: Heading,
    pub(super) exit: Point,
    pub(super) mines: Vec<Point>,
    /// A line for each sequence, and no blank one.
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
    /// A field with no mine, whose exit is still to be placed.
    pub(super) fn blank(width: i64, height: i64, start: Point, heading: Heading) -> Self {
        let nowhere = Point::new(i64::MIN, i64::MIN);
        Self {
            width,
            height,
            start,
            heading,
            exit: nowhere,
            mines: Vec::new(),
            actions: String::new(),
        }
    }

    pub(super) fn squares(&self) -> Vec<Point> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| Point::new(x, y))).collect()
    }

    pub(super) fn first_sequence(&self) -> &str {
        self.actions.lines().next().unwrap_or_default()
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
            are_apart
                && case.contains(case.start)
                && case.actions.split('\n').all(|sequence| !sequence.is_empty())
        });
        cases
    }
}
