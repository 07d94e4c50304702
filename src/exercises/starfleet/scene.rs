//! Starfleet as a picture and as a game.

use super::{Event, Field, Starfleet, State, Step, Verdict, Volley, rules};
use crate::base::grid::{Heading, Point};
use crate::engine::exercise::Run;
use crate::engine::present::{
    COUNTDOWN, Controls, Depict, Key, StepEffects, Tile, TileStyle, Tone,
};

const SPACE: usize = 0;
const MINE: usize = 1;
const DEBRIS: usize = 2;

impl Depict for Starfleet {
    const VEHICLE: TileStyle =
        TileStyle { sprite: "ship", glyph: '@', tone: Tone::Vehicle, label: "ship" };
    const TILE_STYLES: &[TileStyle] = &[
        TileStyle { sprite: "empty", glyph: '·', tone: Tone::Faint, label: "" },
        TileStyle { sprite: COUNTDOWN, glyph: '9', tone: Tone::Caution, label: "mine, km below" },
        TileStyle { sprite: "debris", glyph: 'x', tone: Tone::Faint, label: "destroyed" },
    ];

    fn last_square(field: &Field) -> Point {
        field.grid.last_point()
    }

    fn tile(run: &Run<Self>, at: Point) -> Option<Tile> {
        Some(match run.field().grid.get(at)?.depth() {
            None => Tile::plain(SPACE),
            Some(_) if run.state().destroyed().contains(&at) => Tile::plain(DEBRIS),
            due => Tile { look: MINE, due },
        })
    }

    fn vehicle(state: &State) -> (Point, Option<Heading>) {
        (state.ship(), None)
    }

    fn show(event: Event, beat: &mut StepEffects) {
        match event {
            Event::Fired(volley, from) => {
                beat.struck.extend(volley.offsets().iter().map(|&offset| from.offset(offset)))
            }
            Event::Destroyed(mine) => beat.changed.push(mine.at),
            Event::Moved(_) => {}
        }
    }

    fn figures(run: &Run<Self>) -> Vec<(&'static str, String)> {
        let Verdict { score, volleys, moves, mines, mines_left, .. } = run.verdict();
        let score = if run.is_over() {
            score.to_string()
        } else {
            format!("≤ {}", rules::full_score(mines, volleys, moves))
        };
        let counts = [("Mines left", mines_left), ("Volleys", volleys), ("Moves", moves)]
            .map(|(name, count)| (name, count.to_string()));
        [("Score", score)].into_iter().chain(counts).collect()
    }

    fn verdict_line(verdict: &Verdict) -> String {
        verdict.to_string()
    }
}

impl Controls for Starfleet {
    const KEYS: &[[&str; 3]] = &[
        ["arrows", "move", "move; while aiming, add the move to that step"],
        ["a b g d", "aim", "aim alpha, beta, gamma or delta; again to fire"],
        ["Tab", "order", "while aiming, swap the volley and the move"],
        ["Space", "drop", "drop without doing anything"],
    ];

    fn press(key: Key, draft: &mut Option<Step>, _: &State) -> Vec<Step> {
        use Step::{Fire, FireThenMove, Move, MoveThenFire};
        let aimed =
            |letter| Volley::ALL.into_iter().find(|volley| volley.name().starts_with(letter));
        let (step, is_done) = match (key, *draft) {
            (Key::Letter(' '), _) => (Step::Drop, true),
            (Key::Letter(letter), old) => match (aimed(letter), old) {
                (None, _) => return Vec::new(),
                (
                    Some(new),
                    Some(step @ (Fire(old) | FireThenMove(old, _) | MoveThenFire(_, old))),
                ) if new == old => (step, true),
                (Some(volley), Some(FireThenMove(_, heading))) => {
                    (FireThenMove(volley, heading), false)
                }
                (Some(volley), Some(MoveThenFire(heading, _))) => {
                    (MoveThenFire(heading, volley), false)
                }
                (Some(volley), _) => (Fire(volley), false),
            },
            (Key::Arrow(new), Some(FireThenMove(volley, old) | MoveThenFire(old, volley)))
                if new == old.turned(2) =>
            {
                (Fire(volley), false)
            }
            (Key::Arrow(heading), Some(FireThenMove(volley, _)))
            | (Key::Tab, Some(MoveThenFire(heading, volley))) => {
                (FireThenMove(volley, heading), false)
            }
            (Key::Arrow(heading), Some(Fire(volley) | MoveThenFire(_, volley)))
            | (Key::Tab, Some(FireThenMove(volley, heading))) => {
                (MoveThenFire(heading, volley), false)
            }
            (Key::Arrow(heading), _) => (Move(heading), true),
            (Key::Tab, _) => return Vec::new(),
        };
        *draft = (!is_done).then_some(step);
        is_done.then_some(step).into_iter().collect()
    }
}
