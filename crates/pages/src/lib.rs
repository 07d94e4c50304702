//! The frame of every HTML page: one file that asks the network for nothing.

#![warn(clippy::unwrap_used, clippy::expect_used)]

pub mod assets;

use assets::Script;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use clearway_core::base::text::printable_lines;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; \
                      script-src 'unsafe-inline' data: 'wasm-unsafe-eval'; worker-src blob:";

pub struct Page<'a> {
    pub title: &'a str,
    pub styles: &'a [&'static str],
    /// The last of all these is run, and it imports the others.
    pub scripts: &'a [&'static [Script]],
    pub body: Markup,
}

/// A part of a page, with what it needs.
#[derive(Default)]
pub struct Section {
    pub styles: &'static [&'static str],
    pub scripts: &'static [&'static [Script]],
    pub body: Markup,
}

impl Page<'_> {
    pub fn render(self) -> String {
        let scripts = self.scripts.concat();
        let address = |text| {
            format!("data:text/javascript;charset=utf-8;base64,{}", BASE64_STANDARD.encode(text))
        };
        let imports: serde_json::Map<_, _> =
            scripts.iter().map(|&(name, text)| (name.to_owned(), address(text).into())).collect();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    // Keeps a browser from asking for an icon.
                    link rel="icon" href="data:,";
                    title { (self.title) }
                    style { (PreEscaped(assets::BASE_STYLE)) (PreEscaped(self.styles.concat())) }
                }
                body {
                    (self.body)
                    @if let Some((main, _)) = scripts.last() {
                        script type="importmap" { (PreEscaped(serde_json::json!({ "imports": imports }).to_string())) }
                        script type="module" { (PreEscaped(format!("import \"{main}\";"))) }
                    }
                }
            }
        };
        page.into_string() + "\n"
    }
}

/// An element that holds `value` for the page's script to read.
pub fn data(id: &str, value: &impl Serialize) -> Markup {
    // In JSON, `<` can only be within a string, where this spelling cannot end the element.
    let json = serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c");
    html! { script id=(id) type="application/json" { (PreEscaped(json)) } }
}

/// Text with what stands in backticks set as code.
pub fn with_code(text: &str) -> Markup {
    let text = printable_lines(text);
    if !text.matches('`').count().is_multiple_of(2) {
        return html! { (text) };
    }
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}
