//! Small pieces of wording, and the guard that keeps users' text from driving a terminal.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_width::UnicodeWidthChar;

/// The most characters of a user's word that a message repeats.
const LONGEST_QUOTE: usize = 40;

/// Whether a terminal would obey or hide `character` instead of showing it.
pub(crate) fn is_unprintable(character: char) -> bool {
    let is_invisible = matches!(character, '\u{AD}' | '\u{200B}'..='\u{200D}' | '\u{2060}'..='\u{2065}' | '\u{FEFF}');
    let steers_lines =
        matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}');
    let is_format = matches!(character, '\u{2066}'..='\u{206F}');
    let is_barred_from_xml = matches!(character, '\u{FFFE}' | '\u{FFFF}');
    character.is_control() || is_invisible || steers_lines || is_format || is_barred_from_xml
}

/// `text` with tabs as spaces, and control and invisible characters spelt out as `\u{1b}`.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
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
pub(crate) fn columns(text: &str) -> usize {
    text.chars().filter_map(UnicodeWidthChar::width).sum()
}

/// The first `characters` of `text`, printable, with `...` if there is more.
pub(crate) fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}...", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// A user's word, in backticks and safe to print.
pub(crate) fn quoted(word: &str) -> String {
    format!("`{}`", shortened(word, LONGEST_QUOTE))
}

/// `1 mine`, `2 mines`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(feature = "cli")]
pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The one of `known` that `word` is most likely a slip for, in any letter case.
pub(crate) fn near_miss<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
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

/// ``did you mean `gamma`?``, if `word` is near one of `known`.
pub(crate) fn did_you_mean<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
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
