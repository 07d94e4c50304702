//! The replay as one HTML file.

use clearway_core::base::text::printable;
use clearway_core::engine::depict::{COMMON_SPRITES, Depict, Sprite};
use clearway_pages::{Page, Section, assets};
use clearway_practice::replay::Replay;
use maud::{Markup, PreEscaped, html};

/// `seed` is the one that laid a random field.
pub fn page_for_files<E: Depict>(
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
pub fn player<E: Depict>(replays: &[Replay]) -> Section {
    if replays.is_empty() {
        return Section::default();
    }
    let body = html! {
        (sprite_sheet(sprites_of::<E>()))
        noscript { p { "This replay needs JavaScript." } }
        main { (PreEscaped(assets::PLAYER)) }
        (clearway_pages::data("replays", &replays))
    };
    Section {
        styles: &[assets::SPRITES_STYLE, assets::PLAYER_STYLE],
        scripts: &[assets::PLAYER_SCRIPTS, assets::REPLAY_SCRIPTS],
        body,
    }
}

pub fn sprites_of<E: Depict>() -> impl Iterator<Item = Sprite> {
    E::TILE_STYLES.iter().map(|style| style.sprite).chain([E::VEHICLE.sprite])
}

/// Defines each sprite once, for the player to refer to by name.
pub fn sprite_sheet(sprites: impl Iterator<Item = Sprite>) -> Markup {
    let mut sprites: Vec<Sprite> = sprites.chain(COMMON_SPRITES).collect();
    sprites.sort_by_key(|sprite| sprite.name);
    sprites.dedup();
    html! {
        svg.sprites aria-hidden="true" {
            defs { @for sprite in sprites { g id=(sprite.name) { (PreEscaped(sprite.svg)) } } }
        }
    }
}
