//! The turtle as a picture.

use super::{Event, Field, Outcome, Square, State, Turtle, Verdict};
use crate::base::grid::Point;
use crate::base::styled::Tone;
use crate::engine::depict::{Depict, Figure, StepEffects, Tile, TileStyle, Vehicle, sprite};
use crate::engine::exercise::Run;

const EMPTY: usize = 0;
const MINE: usize = 1;
const EXIT: usize = 2;
const PORTAL: usize = 3;

impl Depict for Turtle {
    const VEHICLE: TileStyle =
        TileStyle { sprite: sprite!("turtle"), glyph: '>', tone: Tone::Vehicle, label: "turtle" };
    const TILE_STYLES: &[TileStyle] = &[
        TileStyle { sprite: sprite!("empty"), glyph: '·', tone: Tone::Faint, label: "" },
        TileStyle { sprite: sprite!("mine"), glyph: '#', tone: Tone::Danger, label: "mine" },
        TileStyle { sprite: sprite!("exit"), glyph: 'O', tone: Tone::Good, label: "exit" },
        TileStyle { sprite: sprite!("portal"), glyph: 'H', tone: Tone::Caution, label: "portal" },
    ];

    fn last_square(field: &Field) -> Point {
        Point::new(field.width - 1, field.height - 1)
    }

    fn tile(run: &Run<Self>, at: Point) -> Option<Tile> {
        match run.field().square(at) {
            Square::Outside => None,
            Square::Empty => Some(Tile::plain(EMPTY)),
            Square::Mine => Some(Tile::plain(MINE)),
            Square::Exit => Some(Tile::plain(EXIT)),
            Square::Portal(end) => Some(Tile { other_end: Some(end), ..Tile::plain(PORTAL) }),
        }
    }

    fn vehicle(state: &State) -> Vehicle {
        Vehicle { at: state.at(), heading: Some(state.heading()) }
    }

    fn show(event: Event, effects: &mut StepEffects) {
        if let Event::Entered(at) = event {
            effects.reached = Some(at);
        }
    }

    fn failure_square(run: &Run<Self>) -> Option<Point> {
        let verdict = run.verdict();
        match verdict.outcome {
            Outcome::MineHit => Some(verdict.at),
            Outcome::OutOfBounds => Some(verdict.at.ahead(verdict.heading, 1)),
            Outcome::Success | Outcome::StillInDanger => None,
        }
    }

    fn figures(run: &Run<Self>, _: bool) -> Vec<Figure> {
        let Verdict { actions, at, heading, .. } = run.verdict();
        vec![
            Figure::new("Actions", actions),
            Figure::new("At", at),
            Figure::new("Facing", heading),
            Figure::new("Exit", run.field().exit),
        ]
    }
}
