//! Undoes what editors, e-mail and web pages do to a text file.

use memchr::{memchr, memchr3, memrchr};

use super::trim;

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";
const NO_BREAK_SPACES: [&str; 3] = ["\u{A0}", "\u{2007}", "\u{202F}"];

/// What a file that begins with `bytes` is, if it is not plain text.
pub(super) fn foreign_format(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 9] = [
        (b"%PDF", "a PDF file"),
        (b"{\\rtf", "an RTF file"),
        (b"\xD0\xCF\x11\xE0", "a Word or Excel file"),
        (b"PK\x03\x04", "a Word file or another zip archive"),
        (b"\x89PNG", "a picture"),
        (b"\xFF\xD8\xFF", "a picture"),
        (b"\xFF\xFE\0\0", "UTF-32"),
        (b"\0\0\xFE\xFF", "UTF-32"),
        (b"<!DOCTYPE", "a web page"),
    ];
    if let Some(&(_, format)) =
        SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature))
    {
        return Some(format);
    }
    let head = &bytes[..bytes.len().min(512)];
    if utf16_byte_order(head).is_some() || !head.contains(&0) {
        return None;
    }
    let is_wide_ascii =
        |zero: usize| head.chunks_exact(2).all(|unit| unit[zero] == 0 && unit[1 - zero] != 0);
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    if head.len() > 1 && (is_wide_ascii(0) || is_wide_ascii(1)) {
        Some("UTF-16 without a byte-order mark")
    } else {
        // One stray NUL is better pointed at than blamed on the whole file.
        (head.iter().filter(is_control).count() > 2).then_some("a binary file")
    }
}

/// Decodes `bytes`, with `\n` for every line end and a space for every no-break space.
pub(super) fn clean_text(mut bytes: Vec<u8>) -> String {
    if let Some(unit) = utf16_byte_order(&bytes) {
        bytes = from_utf16(&bytes[2..], unit).into_bytes();
    }
    if bytes.starts_with(UTF8_MARK) {
        bytes.drain(..UTF8_MARK.len());
    }
    unify_blanks(&mut bytes);
    String::from_utf8(bytes).unwrap_or_else(|error| from_damaged_utf8(error.as_bytes()))
}

fn utf16_byte_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xFF, 0xFE, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().copied().map(unit))
        .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
        .chain(odd_byte.iter().map(|_| char::REPLACEMENT_CHARACTER))
        .collect()
}

/// Marks the bytes that are not UTF-8. They do no harm in a comment, and are a fault elsewhere.
fn from_damaged_utf8(bytes: &[u8]) -> String {
    const WINDOWS_NO_BREAK_SPACE: &[u8] = b"\xA0";
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        match chunk.invalid() {
            [] => {}
            WINDOWS_NO_BREAK_SPACE => text.push(' '),
            _ => text.push(char::REPLACEMENT_CHARACTER),
        }
    }
    text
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
