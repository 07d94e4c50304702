//! The practice page as one HTML file.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use maud::{Markup, PreEscaped, html};

use super::Handout;
use super::pictures::figure;
use crate::base::page::{Page, asset, with_code};
use crate::base::text::{capitalised, printable};
use crate::engine::depict::Sprite;
use crate::engine::front_end::Teachable;
use crate::verbs::page_terms::key_name;
use crate::verbs::replay::{PLAYER_SCRIPT, sprite_sheet, sprites_of};

/// What both pages run, after the player.
const DESK_SCRIPT: &str = concat!(
    asset!("practice/module.js"),
    asset!("practice/store.js"),
    asset!("practice/history.js"),
    asset!("practice/version1.js"),
    asset!("practice/dialog.js"),
    asset!("practice/account.js"),
    asset!("practice/versions.js"),
    asset!("practice/editor.js"),
    asset!("practice/keyboard.js"),
    asset!("practice/pan.js"),
    asset!("practice/files.js"),
    asset!("practice/desk.js"),
);

/// The verbs, built for WebAssembly.
#[derive(Clone, Copy)]
pub(crate) struct Module {
    pub(crate) gzipped: &'static [u8],
    /// The script that binds it to JavaScript.
    pub(crate) glue: &'static str,
}

/// The parts of the page that are one exercise's. The script shows those of the exercise in use.
pub(crate) struct Lesson {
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
    pub(crate) fn new<E: Teachable>(options: &E::Options) -> Self {
        let pictures = html! { @for picture in E::pictures() { (figure(&picture)) } };
        let buttons = html! {
            @for (label, key) in E::BUTTONS { button type="button" data-key=(key_name(*key)) { (label) } }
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

pub(crate) fn handout_page(
    handout: &Handout,
    mut lesson: Lesson,
    module: Module,
) -> std::io::Result<String> {
    // Packed, since a large class has thousands of fields.
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&serde_json::to_vec(handout)?)?;
    let title = printable(&handout.title);
    let top = html! {
        header { p.eyebrow { "Clearway · " (lesson.name) } h1 { (title) } }
        (PreEscaped(asset!("practice/account.html")))
        (PreEscaped(asset!("practice/handout.html")))
        (bytes("handout", &packer.finish()?))
    };
    lesson.terms.extend_from_slice(&handout.terms);
    let scripts = [asset!("practice/sheets.js"), asset!("practice/handout.js")];
    Ok(page(&title, top, &[lesson], module, &scripts))
}

pub(crate) fn playground_page(lessons: &[Lesson], module: Module) -> String {
    let top = html! {
        header.with-tabs {
            div { p.eyebrow { "Clearway" } h1 { "Playground" } }
            nav #exercises .tabs aria-label="Exercise" {
                @for lesson in lessons {
                    button type="button" value=(lesson.name) { (capitalised(lesson.name)) }
                }
            }
        }
        (PreEscaped(asset!("practice/account.html")))
        (PreEscaped(asset!("practice/playground.html")))
    };
    let scripts = [
        asset!("practice/link.js"),
        asset!("practice/shelf.js"),
        asset!("practice/goal.js"),
        asset!("practice/workshop.js"),
        asset!("practice/playground.js"),
    ];
    page("Clearway playground", top, lessons, module, &scripts)
}

fn page(
    title: &str,
    top: Markup,
    lessons: &[Lesson],
    module: Module,
    scripts: &[&'static str],
) -> String {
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
                    (PreEscaped(asset!("player.html")))
                    p #looking .muted hidden {
                        "Drag the field to look around" span.with-keys { ", or use Shift and the arrows" } ". "
                        button #follow .link type="button" {}
                    }
                }
                (PreEscaped(asset!("practice/desk.html")))
            }
            div #sheets {}
        }
        (PreEscaped(asset!("practice/dialog.html")))
        @for lesson in lessons {
            template id={ "buttons-" (lesson.name) } { (lesson.buttons) }
            template id={ "brushes-" (lesson.name) } { (lesson.brushes) }
        }
        (bytes("module", module.gzipped))
        script #glue { (PreEscaped(module.glue)) }
    };
    let scripts = [&[PLAYER_SCRIPT, DESK_SCRIPT], scripts].concat();
    let styles = [
        asset!("sprites.css"),
        asset!("player.css"),
        asset!("practice/practice.css"),
        asset!("practice/desk.css"),
        asset!("practice/editor.css"),
        asset!("practice/phone.css"),
        asset!("practice/paper.css"),
    ];
    Page { title, styles: &styles, scripts: &scripts, body }.render()
}

fn bytes(id: &str, bytes: &[u8]) -> Markup {
    html! { script id=(id) type="application/gzip" { (BASE64_STANDARD.encode(bytes)) } }
}
