//! The bulldozer as a picture and as a game.

use super::{Bulldozer, Command, Event, Item, Outcome, Site, State, Verdict};
use crate::base::grid::{Heading, Point};
use crate::engine::exercise::{Run, Verdict as _};
use crate::engine::present::{Controls, Depict, Key, StepEffects, Tile, TileStyle, Tone};

impl Depict for Bulldozer {
    const VEHICLE: TileStyle =
        TileStyle { sprite: "bulldozer", glyph: '>', tone: Tone::Vehicle, label: "bulldozer" };
    /// In the order of `Terrain`.
    const TILE_STYLES: &[TileStyle] = &[
        TileStyle { sprite: "scrub", glyph: 'o', tone: Tone::Plain, label: "plain" },
        TileStyle { sprite: "rock", glyph: 'r', tone: Tone::Caution, label: "rock" },
        TileStyle { sprite: "tree", glyph: 't', tone: Tone::Good, label: "tree" },
        TileStyle { sprite: "protected", glyph: 'T', tone: Tone::Danger, label: "protected tree" },
        TileStyle { sprite: "empty", glyph: '·', tone: Tone::Faint, label: "cleared" },
    ];

    fn last_square(site: &Site) -> Point {
        site.grid.last_point()
    }

    fn tile(run: &Run<Self>, at: Point) -> Option<Tile> {
        run.state().terrain(run.field(), at).map(|terrain| Tile::plain(terrain as usize))
    }

    fn vehicle(state: &State) -> (Point, Option<Heading>) {
        (state.at(), Some(state.heading()))
    }

    fn show(event: Event, beat: &mut StepEffects) {
        match event {
            Event::Cleared(at, _) => beat.changed.push(at),
            Event::PaintDamaged(at) => beat.alarms.push(at),
            Event::HitProtectedTree(_) | Event::LeftSite(_) => {}
        }
    }

    fn failure_square(verdict: &Verdict) -> Option<Point> {
        (verdict.outcome != Outcome::Quit).then(|| verdict.at.ahead(verdict.heading, 1))
    }

    fn figures(run: &Run<Self>) -> Vec<(&'static str, String)> {
        let bill = run.verdict().bill;
        let costs = [
            ("Bill", bill.total()),
            ("Commands", bill.cost(Item::Communication)),
            ("Fuel", bill.cost(Item::Fuel)),
            ("Damage", bill.cost(Item::PaintDamage) + bill.cost(Item::ProtectedTree)),
            ("Uncleared", bill.cost(Item::Uncleared)),
        ];
        costs.map(|(name, cost)| (name, cost.to_string())).into()
    }

    fn verdict_line(verdict: &Verdict) -> String {
        format!("{}, total {}", verdict.outcome_name(), verdict.bill.total())
    }
}

impl Controls for Bulldozer {
    const KEYS: &[[&str; 3]] = &[
        ["arrows", "drive", "turn that way and plan an advance; again to lengthen it"],
        ["a 0-9", "advance", "lengthen the planned advance, or type its length"],
        ["l r", "turn", "do the planned advance, and turn left or right"],
    ];

    fn press(key: Key, draft: &mut Option<Command>, state: &State) -> Vec<Command> {
        let planned = if let Some(Command::Advance(squares)) = *draft { squares.get() } else { 0 };
        let facing = state.heading();
        let (turns, squares): (&[Command], u64) = match key {
            Key::Letter('a') => (&[], planned.saturating_add(1)),
            Key::Letter(digit @ '0'..='9') => {
                (&[], planned % 100_000_000 * 10 + u64::from(digit as u8 - b'0'))
            }
            Key::Letter('l') => (&[Command::Left], 0),
            Key::Letter('r') => (&[Command::Right], 0),
            Key::Arrow(heading) if heading == facing => (&[], planned.saturating_add(1)),
            Key::Arrow(heading) if heading == facing.turned(2) && planned > 0 => (&[], planned - 1),
            Key::Arrow(heading) => (Command::turns(facing, heading), 1),
            Key::Letter(_) | Key::Tab => return Vec::new(),
        };
        *draft = Command::advance(squares);
        Command::advance(planned)
            .filter(|_| !turns.is_empty())
            .into_iter()
            .chain(turns.iter().copied())
            .collect()
    }
}
