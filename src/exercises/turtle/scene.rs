//! The turtle as a picture and as a game.

use super::{Action, Event, Field, Outcome, Square, State, Turtle, Verdict};
use crate::base::grid::{Heading, Point};
use crate::engine::exercise::Run;
use crate::engine::present::{Controls, Depict, Key, StepEffects, Tile, TileStyle, Tone};

impl Depict for Turtle {
    const VEHICLE: TileStyle =
        TileStyle { sprite: "turtle", glyph: '>', tone: Tone::Vehicle, label: "turtle" };
    const TILE_STYLES: &[TileStyle] = &[
        TileStyle { sprite: "empty", glyph: '·', tone: Tone::Faint, label: "" },
        TileStyle { sprite: "mine", glyph: '#', tone: Tone::Danger, label: "mine" },
        TileStyle { sprite: "exit", glyph: 'O', tone: Tone::Good, label: "exit" },
        TileStyle { sprite: "portal", glyph: 'H', tone: Tone::Caution, label: "portal" },
    ];

    fn last_square(field: &Field) -> Point {
        Point::new(field.width - 1, field.height - 1)
    }

    fn tile(run: &Run<Self>, at: Point) -> Option<Tile> {
        Some(Tile::plain(match run.field().square(at) {
            Square::Outside => return None,
            Square::Empty => 0,
            Square::Mine => 1,
            Square::Exit => 2,
            Square::Portal(_) => 3,
        }))
    }

    fn vehicle(state: &State) -> (Point, Option<Heading>) {
        (state.at(), Some(state.heading()))
    }

    fn show(event: Event, beat: &mut StepEffects) {
        if let Event::Entered(at) = event {
            beat.reached = Some(at);
        }
    }

    fn failure_square(verdict: &Verdict) -> Option<Point> {
        match verdict.outcome {
            Outcome::MineHit => Some(verdict.at),
            Outcome::OutOfBounds => Some(verdict.at.ahead(verdict.heading, 1)),
            Outcome::Success | Outcome::StillInDanger => None,
        }
    }

    fn figures(run: &Run<Self>) -> Vec<(&'static str, String)> {
        let Verdict { actions, at, heading, .. } = run.verdict();
        vec![
            ("Actions", actions.to_string()),
            ("At", at.to_string()),
            ("Facing", heading.to_string()),
            ("Exit", run.field().exit.to_string()),
        ]
    }

    fn verdict_line(verdict: &Verdict) -> String {
        verdict.outcome.to_string()
    }
}

impl Controls for Turtle {
    const KEYS: &[[&str; 3]] = &[
        ["arrows", "go", "turn right until facing that way, then move"],
        ["m", "move", "move one square ahead"],
        ["r", "turn", "turn right"],
    ];

    const HAS_A_LINE_FOR_EACH_ACTION: bool = false;

    fn press(key: Key, _: &mut Option<Action>, state: &State) -> Vec<Action> {
        match key {
            Key::Arrow(heading) => {
                std::iter::repeat_n(Action::Rotate, state.heading().right_turns_to(heading))
                    .chain([Action::Move])
                    .collect()
            }
            Key::Letter('m') => vec![Action::Move],
            Key::Letter('r') => vec![Action::Rotate],
            _ => Vec::new(),
        }
    }
}
