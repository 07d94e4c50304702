//! The replay as one HTML file.

use maud::{Markup, PreEscaped, html};

use super::Replay;
use crate::base::page::{self, Page, Section, asset};
use crate::base::text::printable;
use crate::engine::depict::{Depict, Sprite, sprite};

/// The player, which the practice page shares.
pub(crate) const PLAYER_SCRIPT: &str =
    concat!(asset!("dom.js"), asset!("stage.js"), asset!("panel.js"), asset!("player.js"));

/// What the player draws for every exercise, and the shapes that other sprites are built of.
const COMMON_SPRITES: [Sprite; 6] = [
    sprite!("tile"),
    sprite!("empty"),
    sprite!("spikes"),
    sprite!("struck"),
    sprite!("alarm"),
    sprite!("trail"),
];

/// `seed` is the one that laid a random field.
pub(crate) fn page_for_files<E: Depict>(
    field_name: &str,
    script_name: &str,
    seed: Option<u64>,
    replay: Replay,
) -> String {
    let (field_name, script_name) = (printable(field_name), printable(script_name));
    let Section { styles, scripts, body } = player::<E>(&[replay]);
    let body = html! {
        header {
            p.eyebrow { "Clearway · " (E::NAME) }
            h1 { (script_name) " " span.muted { "on " (field_name) @if let Some(seed) = seed { ", random with seed " (seed) } } }
        }
        (body)
    };
    Page { title: &format!("{script_name} on {field_name}"), styles, scripts, body }.render()
}

/// A player whose reader chooses among the runs of all the `replays`.
pub(crate) fn player<E: Depict>(replays: &[Replay]) -> Section {
    if replays.is_empty() {
        return Section::default();
    }
    let body = html! {
        (sprite_sheet(sprites_of::<E>()))
        noscript { p { "This replay needs JavaScript." } }
        main { (PreEscaped(asset!("player.html"))) }
        (page::data("replays", &replays))
    };
    Section {
        styles: &[asset!("sprites.css"), asset!("player.css")],
        scripts: &[PLAYER_SCRIPT, asset!("replay.js")],
        body,
    }
}

pub(crate) fn sprites_of<E: Depict>() -> impl Iterator<Item = Sprite> {
    E::TILE_STYLES.iter().map(|style| style.sprite).chain([E::VEHICLE.sprite])
}

/// Defines each sprite once, for the player to refer to by name.
pub(crate) fn sprite_sheet(sprites: impl Iterator<Item = Sprite>) -> Markup {
    let mut sprites: Vec<Sprite> = sprites.chain(COMMON_SPRITES).collect();
    sprites.sort_by_key(|sprite| sprite.name);
    sprites.dedup();
    html! {
        svg.sprites aria-hidden="true" {
            defs { @for sprite in sprites { g id=(sprite.name) { (PreEscaped(sprite.svg)) } } }
        }
    }
}
