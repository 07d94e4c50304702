//! Small pieces of wording, and the guard that keeps users' text from driving a terminal.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_width::UnicodeWidthChar;

/// The most characters of a user's word that a message repeats.
const LONGEST_QUOTE: usize = 40;

/// Whether a terminal would obey or hide `character` instead of showing it. The two joiners are
/// not among these, since names and emoji are spelt with them.
pub(crate) fn is_unprintable(character: char) -> bool {
    let is_invisible =
        matches!(character, '\u{AD}' | '\u{200B}' | '\u{2060}'..='\u{2065}' | '\u{FEFF}');
    let steers_lines =
        matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}');
    let is_format = matches!(character, '\u{2066}'..='\u{206F}');
    let is_barred_from_xml = matches!(character, '\u{FFFE}' | '\u{FFFF}');
    character.is_control() || is_invisible || steers_lines || is_format || is_barred_from_xml
}

/// `text` with tabs as spaces, and control and invisible characters spelt out as `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) || !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => safe.push(' '),
            _ if is_unprintable(character) => safe.extend(character.escape_unicode()),
            _ => safe.push(character),
        }
    }
    Cow::Owned(safe)
}

/// The columns that `text` takes up in a terminal.
pub fn columns(text: &str) -> usize {
    text.chars().filter_map(UnicodeWidthChar::width).sum()
}

/// The first `characters` of `text`, printable, with `...` if there is more.
pub fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}...", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// A user's word, in backticks and safe to print. A joiner may be what is wrong with it.
pub fn quoted(word: &str) -> String {
    let word = shortened(word, LONGEST_QUOTE);
    format!("`{}`", word.replace('\u{200C}', "\\u{200c}").replace('\u{200D}', "\\u{200d}"))
}

/// `1 mine`, `2 mines`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The text of a value that may be missing.
pub fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// The first few things: `a, b, c and 4 more`.
pub fn listed(things: impl IntoIterator<Item = impl Display>) -> String {
    let things = Vec::from_iter(things);
    some_of(things.iter(), things.len() as u64)
}

/// The same for `count` things, which may be too many to go through.
pub(crate) fn some_of(things: impl Iterator<Item = impl Display>, count: u64) -> String {
    let mut names: Vec<String> = things.take(3).map(|thing| thing.to_string()).collect();
    let more = count.saturating_sub(names.len() as u64);
    if more > 0 {
        names.push(format!("{more} more"));
    }
    // A name such as `Lee, Ann` must not look like two. A square has brackets for that.
    let has_a_comma = |name: &String| name.contains(", ") && !name.starts_with('(');
    let separator = if names.iter().any(has_a_comma) { "; " } else { ", " };
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} and {last}", others.join(separator))
        }
        _ => names.concat(),
    }
}

/// Whether it is digits, and nothing else.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Two hexadecimal digits for each byte.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The operating system's words for `error`, without its number.
pub fn cause(error: &std::io::Error) -> String {
    let text = error.to_string();
    let mut words = text.split(" (os error").next().unwrap_or_default().to_owned();
    if let Some(initial) = words.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    words
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The one of `known` that `word` is most likely a slip for, in any letter case.
pub fn near_miss<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.is_empty() || word.len() > LONGEST_QUOTE {
        return None;
    }
    let word = word.to_lowercase();
    let likeness = |candidate: &'a str| {
        let lower = candidate.to_lowercase();
        let edits = strsim::osa_distance(&word, &lower);
        let is_close = edits <= lower.len().div_ceil(3) && edits < lower.len();
        let is_part = lower.starts_with(&word) || (word.len() > 3 && lower.contains(&word));
        (is_close || is_part).then_some((edits, candidate))
    };
    known
        .into_iter()
        .filter_map(likeness)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}

/// Text of several lines, with each safe to show.
pub fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// ``did you mean `gamma`?``, if `word` is near one of `known`.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    near_miss(word, known).map(|meant| format!("did you mean `{meant}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_misses_are_slips_and_abbreviations() {
        let known = ["alpha", "beta", "gamma", "delta", "north", "east"];
        for (word, meant) in
            [("gama", "gamma"), ("NROTH", "north"), ("alfa", "alpha"), ("n", "north")]
        {
            assert_eq!(near_miss(word, known), Some(meant));
        }
        assert_eq!(near_miss("fire", known), None);
    }

    #[test]
    fn escapes_and_direction_overrides_are_spelt_out() {
        assert_eq!(printable("a\u{1b}[2J\u{202E}é\t"), "a\\u{1b}[2J\\u{202e}é ");
    }
}
