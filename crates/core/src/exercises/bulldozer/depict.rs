//! The bulldozer as a picture.

use super::{Bulldozer, Event, Item, Outcome, Site, State};
use crate::base::grid::Point;
use crate::base::styled::Tone;
use crate::engine::depict::{Depict, Figure, StepEffects, Tile, TileStyle, Vehicle, sprite};
use crate::engine::exercise::Run;

impl Depict for Bulldozer {
    const VEHICLE: TileStyle = TileStyle {
        sprite: sprite!("bulldozer"),
        glyph: '>',
        tone: Tone::Vehicle,
        label: "bulldozer",
    };
    /// In the order of `Terrain`.
    const TILE_STYLES: &[TileStyle] = &[
        TileStyle { sprite: sprite!("scrub"), glyph: 'o', tone: Tone::Plain, label: "plain" },
        TileStyle { sprite: sprite!("rock"), glyph: 'r', tone: Tone::Caution, label: "rock" },
        TileStyle { sprite: sprite!("tree"), glyph: 't', tone: Tone::Good, label: "tree" },
        TileStyle {
            sprite: sprite!("protected"),
            glyph: 'T',
            tone: Tone::Danger,
            label: "protected tree",
        },
        TileStyle { sprite: sprite!("empty"), glyph: '·', tone: Tone::Faint, label: "cleared" },
    ];

    fn last_square(site: &Site) -> Point {
        site.grid.last_point()
    }

    fn tile(run: &Run<Self>, at: Point) -> Option<Tile> {
        run.state().terrain(run.field(), at).map(|terrain| Tile::plain(terrain as usize))
    }

    fn vehicle(state: &State) -> Vehicle {
        Vehicle { at: state.at(), heading: Some(state.heading()) }
    }

    fn show(event: Event, effects: &mut StepEffects) {
        match event {
            Event::Cleared(at, _) => effects.changed.push(at),
            Event::PaintDamaged(at) => effects.alarms.push(at),
            Event::HitProtectedTree(_) | Event::LeftSite(_) => {}
        }
    }

    fn failure_square(run: &Run<Self>) -> Option<Point> {
        let verdict = run.verdict();
        (verdict.outcome != Outcome::Quit).then(|| verdict.at.ahead(verdict.heading, 1))
    }

    fn figures(run: &Run<Self>, _: bool) -> Vec<Figure> {
        let bill = run.verdict().bill;
        vec![
            Figure::new("Bill", bill.total()),
            Figure::new("Commands", bill.cost(Item::Communication)),
            Figure::new("Fuel", bill.cost(Item::Fuel)),
            Figure::new("Damage", bill.cost(Item::PaintDamage) + bill.cost(Item::ProtectedTree)),
            Figure::new("Squares left", bill.quantity(Item::Uncleared)),
        ]
    }
}
