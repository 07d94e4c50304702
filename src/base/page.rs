//! The frame of every HTML page: one file that asks the network for nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

use crate::base::text::printable_lines;

/// The text of a file in `pages/`.
macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/", $name))
    };
}
pub(crate) use asset;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; \
                      script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";

pub(crate) struct Page<'a> {
    pub(crate) title: &'a str,
    pub(crate) styles: &'a [&'static str],
    /// They become one module, in this order, so their lines of `import` are left out.
    pub(crate) scripts: &'a [&'static str],
    pub(crate) body: Markup,
}

/// A part of a page, with what it needs.
#[derive(Default)]
pub(crate) struct Section {
    pub(crate) styles: &'static [&'static str],
    pub(crate) scripts: &'static [&'static str],
    pub(crate) body: Markup,
}

impl Page<'_> {
    pub(crate) fn render(self) -> String {
        let lines = self.scripts.iter().flat_map(|script| script.split_inclusive('\n'));
        let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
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
                    style { (PreEscaped(asset!("base.css"))) (PreEscaped(self.styles.concat())) }
                }
                body { (self.body) script type="module" { (PreEscaped(script)) } }
            }
        };
        page.into_string() + "\n"
    }
}

/// An element that holds `value` for the page's script to read.
pub(crate) fn data(id: &str, value: &impl Serialize) -> Markup {
    // In JSON, `<` can only be within a string, where this spelling cannot end the element.
    let json = serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c");
    html! { script id=(id) type="application/json" { (PreEscaped(json)) } }
}

/// Text with what stands in backticks set as code.
pub(crate) fn with_code(text: &str) -> Markup {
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
