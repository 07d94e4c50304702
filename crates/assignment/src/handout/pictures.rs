//! Pictures that need no script, and so print as they are.

use clearway_core::base::grid::{Heading, Point};
use clearway_core::engine::depict::Depict;
use clearway_core::engine::exercise::Run;
use clearway_core::engine::teach::Picture;
use clearway_judge::exam::examine::Way;
use clearway_pages::with_code;
use maud::{Markup, html};

/// The side of a square, in the units of the sprites.
const UNIT: i64 = 20;

pub fn figure(Picture { caption, sprites }: &Picture) -> Markup {
    let reach = sprites.iter().map(|(at, _)| at.x.abs().max(at.y.abs())).max().unwrap_or_default();
    let half = UNIT * reach + 11;
    html! {
        figure .wide[reach > 0] {
            svg viewBox={ (-half) " " (-half) " " (2 * half) " " (2 * half) } aria-hidden="true" {
                @for (at, sprite) in sprites {
                    use href={ "#" (sprite.name) } x=(UNIT * at.x) y=(UNIT * at.y) {}
                }
            }
            figcaption { (with_code(caption)) }
        }
    }
}

/// A small field as it is at the start, with a way over it.
pub fn way<E: Depict>(field: &E::Field, way: &Way, has_depths: bool) -> Markup {
    let start = Run::<E>::new(field);
    let vehicle = E::vehicle(start.state());
    let last = E::last_square(field);
    let squares = (0..=last.y).flat_map(|y| (0..=last.x).map(move |x| Point::new(x, y)));
    let tiles: Vec<_> = squares.filter_map(|at| Some((at, E::tile(&start, at)?))).collect();

    let (mut low, mut high) = (Point::default(), last);
    for at in &way.squares {
        low = Point::new(low.x.min(at.x), low.y.min(at.y));
        high = Point::new(high.x.max(at.x), high.y.max(at.y));
    }
    let (width, height) = (UNIT * (high.x - low.x + 1), UNIT * (high.y - low.y + 1));
    let view = format!("{} {} {width} {height}", UNIT * low.x - UNIT / 2, UNIT * low.y - UNIT / 2);
    let place = |at: Point| format!("{} {}", UNIT * at.x, UNIT * at.y);
    let moved = |at: Point| format!("translate({})", place(at));
    // A longer step is a jump from one edge to the other, which leaves no trail.
    let steps = way.squares.windows(2).filter(|step| step[0].distance(step[1]) == 1);
    let trail: String =
        steps.map(|step| format!("M{}L{}", place(step[0]), place(step[1]))).collect();
    let degrees = match way.facing {
        None | Some(Heading::North) => 0,
        Some(Heading::East) => 90,
        Some(Heading::South) => 180,
        Some(Heading::West) => 270,
    };
    html! {
        svg.way viewBox=(view) width=(width * 3 / 2) role="img" aria-label="The start, and the way taken" {
            @for (at, tile) in &tiles { use href={ "#" (E::TILE_STYLES[tile.style].sprite.name) } transform=(moved(*at)) {} }
            path.trail d=(trail) {}
            use href={ "#" (E::VEHICLE.sprite.name) } transform={ (moved(vehicle.at)) " rotate(" (degrees) ")" } {}
            // These come last, so that nothing is drawn over them.
            @for (at, tile) in tiles.iter().filter(|_| has_depths) {
                @if let Some(due) = tile.due { text transform=(moved(*at)) { (due) } }
            }
        }
    }
}
