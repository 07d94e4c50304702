//! Undoes what editors, e-mail and web pages do to a text file.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use memchr::{memchr, memchr3, memrchr};

use super::kind::FileKind;
use super::trim;

const NO_BREAK_SPACES: [&str; 3] = ["\u{A0}", "\u{2007}", "\u{202F}"];
const WINDOWS_NO_BREAK_SPACE: u8 = 0xA0;

/// Decodes `bytes`, with `\n` for every line end and a space for every no-break space. Bytes that
/// are not text become U+FFFD, which does no harm in a comment and is a fault elsewhere.
pub(super) fn clean_text(mut bytes: Vec<u8>) -> (String, Option<FileKind>) {
    blank_windows_spaces(&mut bytes);
    let (text, ..) = UTF_8.decode(&bytes);
    let kind = FileKind::of(&bytes, &text);
    match text {
        Cow::Owned(text) => bytes = text.into_bytes(),
        Cow::Borrowed(text) => {
            let byte_order_mark = bytes.len() - text.len();
            bytes.drain(..byte_order_mark);
        }
    }
    unify_blanks(&mut bytes);
    (String::from_utf8(bytes).unwrap_or_default(), kind)
}

/// Version 1 of the file formats takes a lone 0xA0 in UTF-8 for a space.
fn blank_windows_spaces(bytes: &mut [u8]) {
    let is_utf16 = Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8);
    if is_utf16 || memchr(WINDOWS_NO_BREAK_SPACE, bytes).is_none() {
        return;
    }
    let mut from = 0;
    while let Some(chunk) = bytes[from..].utf8_chunks().next() {
        from += chunk.valid().len() + chunk.invalid().len();
        if chunk.invalid() == [WINDOWS_NO_BREAK_SPACE] {
            bytes[from - 1] = b' ';
        }
    }
}

/// Works in place, so that a large file is held only once.
fn unify_blanks(bytes: &mut Vec<u8>) {
    let (mut read, mut written) = (0, 0);
    while let Some(distance) = memchr3(b'\r', 0xC2, 0xE2, &bytes[read..]) {
        bytes.copy_within(read..read + distance, written);
        (read, written) = (read + distance, written + distance);
        let (length, plain) = match &bytes[read..] {
            [b'\r', b'\n', ..] => (2, b'\n'),
            [b'\r', ..] => (1, b'\n'),
            rest => NO_BREAK_SPACES
                .iter()
                .find(|space| rest.starts_with(space.as_bytes()))
                .map_or((1, rest[0]), |space| (space.len(), b' ')),
        };
        bytes[written] = plain;
        (read, written) = (read + length, written + 1);
    }
    bytes.drain(written..read);
}

/// Takes off a code fence that encloses all of `text`. Returns the number of lines cut from the top.
pub(super) fn strip_fence(text: &mut String) -> usize {
    let Some(inside) = fenced(text) else { return 0 };
    let lines_above = text[..inside.start].matches('\n').count();
    text.truncate(inside.end);
    text.drain(..inside.start);
    lines_above
}

fn fenced(text: &str) -> Option<std::ops::Range<usize>> {
    let from_opening = text.trim_ascii_start();
    let mark = from_opening.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let start = text.len() - from_opening.len() + memchr(b'\n', from_opening.as_bytes())? + 1;
    let end = memrchr(b'\n', text.trim_ascii_end().as_bytes())? + 1;
    let language = from_opening.trim_start_matches(mark);
    let closing = trim(text[end..].trim_ascii_end());
    let encloses = from_opening.len() - language.len() >= 3
        && closing.len() >= 3
        && closing.chars().all(|character| character == mark);
    (encloses && start <= end).then_some(start..end)
}
