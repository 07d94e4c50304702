//! The instructor's own words, from `intro.md` in an assignment's folder.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::quoted;
use clearway_core::base::{files, names};
use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::folder::Folder;

const PICTURES: [(&str, &str); 6] = [
    ("png", "png"),
    ("jpg", "jpeg"),
    ("jpeg", "jpeg"),
    ("gif", "gif"),
    ("webp", "webp"),
    ("svg", "svg+xml"),
];
/// In bytes. Every student downloads it within the page.
const LARGEST_PICTURE: usize = 5_000_000;

impl Folder {
    /// Empty if the folder has none.
    pub(crate) fn intro(&self) -> Result<Markup, Diagnostic> {
        let Some(source) = self.intro_source()? else { return Ok(Markup::default()) };
        let parser =
            Parser::new_ext(source.text(), Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
        let (mut events, mut is_a_link) = (Vec::new(), false);
        for (event, span) in parser.into_offset_iter() {
            match event {
                Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                    let picture =
                        self.embedded(&dest_url).map_err(|error| error.at(&source, span))?;
                    is_a_link = picture.is_none();
                    if let Some(dest_url) = picture {
                        events.push(Event::Start(Tag::Image { link_type, dest_url, title, id }));
                    } else {
                        // Its own words may be none, so the link starts with the address.
                        let words = Event::Text(format!("{dest_url} ").into());
                        let link = Event::Start(Tag::Link { link_type, dest_url, title, id });
                        events.extend([made_safe(link), words]);
                    }
                }
                Event::End(TagEnd::Image) if is_a_link => events.push(Event::End(TagEnd::Link)),
                other => events.push(made_safe(other)),
            }
        }

        let mut text = String::new();
        pulldown_cmark::html::push_html(&mut text, events.into_iter());
        Ok(html! { section.intro { (PreEscaped(text)) } })
    }

    pub(crate) fn intro_source(&self) -> Result<Option<Source>, Diagnostic> {
        self.intro_file()?.map(|path| files::read(&path, None)).transpose()
    }

    /// A picture as an address that holds all of it. `None` unless it is a file of the folder's.
    fn embedded(&self, address: &str) -> Result<Option<CowStr<'static>>, Diagnostic> {
        let path = self.path.join(address.replace("%20", " "));
        let kind =
            PICTURES.iter().find(|(extension, _)| names::has_extension(address, &[extension]));
        let Some((_, kind)) = kind.filter(|_| path.is_file()) else { return Ok(None) };
        let bytes = files::read_file(&path).map_err(|error| files::cannot_read(&path, &error))?;
        if bytes.len() > LARGEST_PICTURE {
            return Err(Diagnostic::error(format!(
                "the picture {} has more than {LARGEST_PICTURE} bytes",
                quoted(address)
            )));
        }
        Ok(Some(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes)).into()))
    }
}

/// In lower case. An address without one is a path beside the page.
fn scheme(address: &str) -> Option<String> {
    let (start, _) = address.split_once(':')?;
    (!start.contains(['/', '?', '#'])).then(|| start.to_lowercase())
}

/// HTML stays text, and a link leads only to the web or to mail.
fn made_safe(event: Event) -> Event {
    match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
            let is_safe = scheme(&dest_url)
                .is_none_or(|it| ["https", "http", "mailto"].contains(&it.as_str()));
            Event::Start(Tag::Link {
                link_type,
                dest_url: if is_safe { dest_url } else { "#".into() },
                title,
                id,
            })
        }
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
