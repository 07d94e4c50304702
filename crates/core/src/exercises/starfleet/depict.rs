//! Starfleet as a picture.

use super::{Event, Field, Starfleet, State, Verdict, rules};
use crate::base::grid::Point;
use crate::base::styled::Tone;
use crate::engine::depict::{
    COUNTDOWN, Depict, Figure, StepEffects, Tile, TileStyle, Vehicle, sprite,
};
use crate::engine::exercise::Run;

const SPACE: usize = 0;
const MINE: usize = 1;
const DEBRIS: usize = 2;

impl Depict for Starfleet {
    const VEHICLE: TileStyle =
        TileStyle { sprite: sprite!("ship"), glyph: '@', tone: Tone::Vehicle, label: "ship" };
    const TILE_STYLES: &[TileStyle] = &[
        TileStyle { sprite: sprite!("empty"), glyph: '·', tone: Tone::Faint, label: "" },
        TileStyle { sprite: COUNTDOWN, glyph: '9', tone: Tone::Caution, label: "mine, km below" },
        TileStyle { sprite: sprite!("debris"), glyph: 'x', tone: Tone::Faint, label: "destroyed" },
    ];

    fn last_square(field: &Field) -> Point {
        field.grid.last_point()
    }

    fn tile(run: &Run<Self>, at: Point) -> Option<Tile> {
        Some(match run.field().grid.get(at)?.depth() {
            None => Tile::plain(SPACE),
            Some(_) if run.state().destroyed().contains(&at) => Tile::plain(DEBRIS),
            due => Tile { due, ..Tile::plain(MINE) },
        })
    }

    fn vehicle(state: &State) -> Vehicle {
        Vehicle { at: state.ship(), heading: None }
    }

    fn show(event: Event, effects: &mut StepEffects) {
        match event {
            Event::Fired(volley, from) => {
                effects.struck.extend(volley.offsets().iter().map(|&offset| from.offset(offset)))
            }
            Event::Destroyed(mine) => effects.changed.push(mine.at),
            Event::Moved(_) => {}
        }
    }

    fn failure_square(run: &Run<Self>) -> Option<Point> {
        let state = run.state();
        if run.verdict().mines_left == 0 {
            return None;
        }
        state.mines_left(run.field()).find(|mine| mine.depth == state.depth()).map(|mine| mine.at)
    }

    fn figures(run: &Run<Self>, is_final: bool) -> Vec<Figure> {
        let Verdict { score, volleys, moves, mines, mines_left, .. } = run.verdict();
        let score = if is_final || run.is_over() {
            score.to_string()
        } else {
            format!("≤ {}", rules::full_score(mines, volleys, moves))
        };
        vec![
            Figure::new("Score", score),
            Figure::new("Mines left", mines_left),
            Figure::new("Volleys", volleys),
            Figure::new("Moves", moves),
        ]
    }
}
