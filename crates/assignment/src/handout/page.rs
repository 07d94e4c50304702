//! The practice page as one HTML file.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use clearway_core::base::text::{capitalised, printable};
use clearway_core::engine::bounds::Teachable;
use clearway_core::engine::controls::KeyHelp;
use clearway_core::engine::depict::Sprite;
use clearway_pages::{Page, assets, with_code};
use clearway_practice::page_terms::key_name;
use flate2::Compression;
use flate2::write::GzEncoder;
use maud::{Markup, PreEscaped, html};

use super::Handout;
use super::pictures::figure;
use crate::replay_page::{sprite_sheet, sprites_of};

/// The parts of the page that are one exercise's. The script shows those of the exercise in use.
pub struct Lesson {
    name: &'static str,
    sprites: Vec<Sprite>,
    rules: &'static [&'static str],
    /// The sentences on marking.
    terms: Vec<String>,
    pictures: Markup,
    buttons: Markup,
    brushes: Markup,
}

impl Lesson {
    pub fn new<E: Teachable>(options: &E::Options) -> Self {
        let pictures = html! { @for picture in E::pictures() { (figure(&picture)) } };
        let buttons = html! {
            @for (label, key) in E::BUTTONS { button type="button" data-key=(key_name(*key)) { (label) } }
            span #own-keys hidden { @for help in E::KEYS { (key_help(help)) } }
        };
        let brushes = html! {
            @for (index, label) in E::BRUSHES.iter().enumerate() {
                button type="button" data-brush=(index) aria-pressed="false" { (label) }
            }
        };
        Self {
            name: E::NAME,
            sprites: sprites_of::<E>().collect(),
            rules: E::RULES,
            terms: vec![E::marking_rule(options)],
            pictures,
            buttons,
            brushes,
        }
    }

    fn rules(&self) -> Markup {
        html! {
            div.prose {
                @for rule in self.rules { p { (with_code(rule)) } }
                p { (self.terms.join(" ")) }
            }
            div.pictures { (self.pictures) }
        }
    }
}

pub fn handout_page(
    handout: &Handout,
    intro: &Markup,
    mut lesson: Lesson,
) -> std::io::Result<String> {
    // Packed, since a large class has thousands of fields.
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&serde_json::to_vec(handout)?)?;
    let title = printable(&handout.identity.title);
    let top = html! {
        header { p.eyebrow { "Clearway · " (lesson.name) } h1 { (title) } }
        (intro)
        (PreEscaped(assets::ACCOUNT))
        (PreEscaped(assets::HANDOUT))
        (bytes("handout", &packer.finish()?))
    };
    lesson.terms.extend_from_slice(&handout.terms);
    Ok(page(&title, top, &[lesson], assets::HANDOUT_SCRIPTS))
}

pub fn playground_page(lessons: &[Lesson]) -> String {
    let top = html! {
        header.with-tabs {
            div { p.eyebrow { "Clearway" } h1 { "Playground" } }
            nav #exercises .tabs aria-label="Exercise" {
                @for lesson in lessons {
                    button type="button" value=(lesson.name) { (capitalised(lesson.name)) }
                }
            }
        }
        (PreEscaped(assets::ACCOUNT))
        (PreEscaped(assets::PLAYGROUND))
    };
    page("Clearway playground", top, lessons, assets::PLAYGROUND_SCRIPTS)
}

fn page(title: &str, top: Markup, lessons: &[Lesson], script: &'static [assets::Script]) -> String {
    let body = html! {
        // Not `noscript`, which stays hidden where a site's policy blocks the script.
        p #no-scripts .warning {
            "This page cannot run here. If this is a preview on your course site, download the file, "
            "and open it in a browser with JavaScript turned on."
        }
        (top)
        p #trouble .warning role="alert" hidden {}
        (sprite_sheet(lessons.iter().flat_map(|lesson| lesson.sprites.iter().copied())))
        main {
            details #rules .card open {
                summary { "Rules" }
                @for (index, lesson) in lessons.iter().enumerate() {
                    div data-exercise=(lesson.name) hidden[index > 0] { (lesson.rules()) }
                }
            }
            div #desk hidden {
                div #run {
                    (PreEscaped(assets::PLAYER))
                    p #looking .muted hidden {
                        "Drag the field to look around" span.with-keys { ", or use Shift and the arrows" } ". "
                        button #follow .link type="button" {}
                    }
                }
                (PreEscaped(assets::DESK))
            }
            div #sheets {}
        }
        (PreEscaped(assets::DIALOG))
        @for lesson in lessons {
            template id={ "buttons-" (lesson.name) } { (lesson.buttons) }
            template id={ "brushes-" (lesson.name) } { (lesson.brushes) }
        }
        (bytes("module", assets::GZIPPED_MODULE))
        script #glue { (PreEscaped(assets::MODULE_GLUE)) }
    };
    let scripts = [assets::PLAYER_SCRIPTS, assets::DESK_SCRIPTS, script];
    let styles = [assets::SPRITES_STYLE, assets::PLAYER_STYLE, assets::PRACTICE_STYLE];
    Page { title, styles: &styles, scripts: &scripts, body }.render()
}

/// A browser keeps Tab for moving between buttons, so there the button must do.
fn key_help(help: &KeyHelp) -> String {
    let keys = if help.keys == "Tab" { "The swap button" } else { help.keys };
    format!("{keys}: {}.\n", help.full)
}

fn bytes(id: &str, bytes: &[u8]) -> Markup {
    html! { script id=(id) type="application/gzip" { (BASE64_STANDARD.encode(bytes)) } }
}
