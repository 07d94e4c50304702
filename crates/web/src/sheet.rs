//! A field for paper: all of it, in parts that each fit on a page.

use clearway_core::base::area::{Area, Size};
use clearway_core::base::grid::Point;
use clearway_core::engine::bounds::Teachable;
use clearway_core::engine::exercise::Run;
use clearway_practice::replay::{self, Look, Replay};
use serde::Serialize;

use super::puzzle::{MOST_SQUARES, Puzzle};

/// At 6 mm a square, this fits on A4 and on Letter, and a square still takes a pencil mark.
const PAGE: Size = Size { width: 28, height: 34 };

#[derive(Serialize)]
pub(super) struct Sheet {
    /// The field's size and the vehicle's start, in words.
    caption: String,
    /// Row by row. There are none if the field is too large to draw.
    parts: Vec<Replay>,
}

pub(super) fn sheet<E: Teachable>(puzzle: &Puzzle<E>) -> Sheet {
    let Puzzle { field, options } = puzzle;
    let vehicle = E::vehicle(Run::<E>::new(field).state());
    let own_squares = Area::up_to(E::last_square(field));
    let Size { width, height } = own_squares.size();
    let facing = vehicle.heading.map(|it| format!(", facing {it}")).unwrap_or_default();
    let name = E::VEHICLE.label;
    let at = vehicle.at;
    let caption = format!("The field is {width} x {height}. The {name} starts at {at}{facing}.");
    if puzzle.squares() > MOST_SQUARES {
        // Settings in JSON name their own parts, and need no key.
        let key = Some(E::MANUAL.field.format).filter(|format| !format.starts_with('{'));
        let caption = format!(
            "{caption} It is too large to draw, so here is its file. {}",
            key.unwrap_or_default()
        );
        return Sheet { caption, parts: Vec::new() };
    }

    let whole = own_squares.with(vehicle.at);
    let even_share = |side: u64, most: u64| side.div_ceil(side.div_ceil(most));
    let size = Size {
        width: even_share(whole.size().width, PAGE.width),
        height: even_share(whole.size().height, PAGE.height),
    };
    let start = [replay::record_nothing::<E>(field, options)];
    let mut parts = Vec::new();
    for y in (whole.low.y..=whole.high.y).step_by(size.height as usize) {
        for x in (whole.low.x..=whole.high.x).step_by(size.width as usize) {
            // The last parts are smaller, so that no square is printed twice.
            let room = Size {
                width: size.width.min((whole.high.x - x + 1) as u64),
                height: size.height.min((whole.high.y - y + 1) as u64),
            };
            let look = Look { corner: Some(Point::new(x, y)), room: Some(room) };
            parts.push(Replay::seen_from(look, field, &start, None));
        }
    }
    Sheet { caption, parts }
}
