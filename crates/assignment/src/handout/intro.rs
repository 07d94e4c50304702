//! The instructor's own words, from `intro.md` in an assignment's folder.

use clearway_core::base::files;
use clearway_core::base::source::Diagnostic;
use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::folder::Folder;

impl Folder {
    /// Empty if the folder has none.
    pub(crate) fn intro(&self) -> Result<Markup, Diagnostic> {
        let Some(path) = self.intro_file()? else { return Ok(Markup::default()) };
        let source = files::read(&path, None)?;
        let mut text = String::new();
        pulldown_cmark::html::push_html(
            &mut text,
            Parser::new_ext(source.text(), Options::ENABLE_TABLES).map(made_safe),
        );
        Ok(html! { section.intro { (PreEscaped(text)) } })
    }
}

/// HTML stays text, a link leads only to the web or to mail, and nothing is loaded from elsewhere.
fn made_safe(event: Event) -> Event {
    match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::Start(
            Tag::Link { link_type, dest_url, title, id }
            | Tag::Image { link_type, dest_url, title, id },
        ) => {
            // Any scheme ends in a colon, and so an address without one is a path beside the page.
            let is_safe = !dest_url.contains(':')
                || ["https://", "http://", "mailto:"]
                    .iter()
                    .any(|start| dest_url.starts_with(start));
            Event::Start(Tag::Link {
                link_type,
                dest_url: if is_safe { dest_url } else { "#".into() },
                title,
                id,
            })
        }
        Event::End(TagEnd::Image) => Event::End(TagEnd::Link),
        // The page has its own title.
        Event::Start(Tag::Heading { level: HeadingLevel::H1, id, classes, attrs }) => {
            Event::Start(Tag::Heading { level: HeadingLevel::H2, id, classes, attrs })
        }
        Event::End(TagEnd::Heading(HeadingLevel::H1)) => {
            Event::End(TagEnd::Heading(HeadingLevel::H2))
        }
        other => other,
    }
}
