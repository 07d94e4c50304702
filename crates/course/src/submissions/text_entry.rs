//! The text that a student typed into a course site, out of the page that the site made of it.

use clearway_core::base::source::Source;
use html5gum::{Token, Tokenizer};

/// Elements whose text is the site's, not the student's.
const NOT_TYPED: [&str; 4] = ["head", "script", "style", "title"];
const BLOCKS: [&str; 12] =
    ["blockquote", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "p", "pre", "tr"];

pub fn text_of(page: &Source) -> String {
    // Canvas puts the title in the first `h1`, before the `div` with the text.
    let has_title = matches!((page.text().find("<h1"), page.text().find("<div")), (Some(title), Some(text)) if title < text);
    let mut hidden_until = has_title.then_some("h1");
    let mut text = String::new();
    let mut is_line_open = false;
    let mut is_preformatted = false;
    for Ok(token) in Tokenizer::new(page.text()) {
        let (name, is_start) = match &token {
            Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name), true),
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), false),
            Token::String(piece) if hidden_until.is_none() => {
                let piece = String::from_utf8_lossy(piece);
                if is_preformatted {
                    text += if text.is_empty() { piece.trim_start_matches('\n') } else { &piece };
                    is_line_open = !piece.ends_with('\n');
                } else if is_line_open || !piece.trim_ascii().is_empty() {
                    text += &piece.replace('\n', " ");
                    is_line_open = true;
                }
                continue;
            }
            _ => continue,
        };
        match hidden_until {
            Some(end) if !is_start && name == end => hidden_until = None,
            Some(_) => {}
            None if is_start && NOT_TYPED.contains(&&*name) => {
                hidden_until = NOT_TYPED.into_iter().find(|it| *it == name)
            }
            None if name == "br" || (is_line_open && BLOCKS.contains(&&*name)) => {
                text.push('\n');
                is_line_open = false;
            }
            None => {}
        }
        if name == "pre" {
            is_preformatted = is_start;
        }
    }
    // A site's editor adds empty paragraphs at the end, which the student never saw as lines.
    format!("{}\n", text.trim_end())
}
