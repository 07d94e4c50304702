//! The frame of every HTML page: one file that asks the network for nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) struct Page<'a> {
    pub(crate) title: &'a str,
    pub(crate) style: &'static str,
    pub(crate) script: &'static str,
    pub(crate) body: Markup,
}

impl Page<'_> {
    pub(crate) fn render(self) -> String {
        const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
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
                    style { (PreEscaped(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/base.css")))) (PreEscaped(self.style)) }
                }
                body { (self.body) script type="module" { (PreEscaped(self.script)) } }
            }
        };
        page.into_string() + "\n"
    }
}
