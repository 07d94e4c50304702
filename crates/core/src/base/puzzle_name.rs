//! Tells which puzzle a file is for, from its name or its first line.

use std::ops::Range;

/// What a student may write for the `q` of `q2`.
const WORDS_FOR_Q: [&str; 3] = ["question", "puzzle", "problem"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    Puzzle(usize),
    /// Nothing names one.
    Untold,
    /// Two are named, or one that there is not.
    Unclear,
}

/// `path` is the student's own name for the file, with their own folders. `heading` is the name
/// that its text gives.
pub fn which(path: &str, heading: Option<&str>, puzzles: &[String]) -> Which {
    if puzzles.len() == 1 {
        return Which::Puzzle(0);
    }
    // `q1/final.txt` is told by its folder, but `q1-q3/q2.txt` by its own name.
    let mut by_parts = path.rsplit('/').map(|part| named_in(part, puzzles));
    let by_name = by_parts.find(|&which| which != Which::Untold).unwrap_or(Which::Untold);
    match (by_name, heading.map(|name| named_in(name, puzzles))) {
        (by_name, None) => by_name,
        (Which::Puzzle(one), Some(Which::Puzzle(other))) if one != other => Which::Unclear,
        (_, Some(Which::Puzzle(puzzle))) => Which::Puzzle(puzzle),
        (_, Some(_)) => Which::Unclear,
    }
}

/// `text` without the name of a puzzle, if it has just one.
pub fn without(text: &str, puzzles: &[String]) -> String {
    let [(_, span)] = &mentions(text, puzzles)[..] else { return text.to_owned() };
    let is_gap = |it: char| !it.is_alphanumeric();
    let before = text[..span.start].trim_end_matches(is_gap);
    let after = text[span.end..].trim_start_matches(is_gap);
    if before.is_empty() || after.is_empty() {
        [before, after].concat()
    } else {
        format!("{before} {after}")
    }
}

/// Whether two names are the same to a student.
pub fn are_alike(one: &str, other: &str) -> bool {
    words(one).into_iter().map(|it| it.0).eq(words(other).into_iter().map(|it| it.0))
}

fn named_in(text: &str, puzzles: &[String]) -> Which {
    match &mentions(text, puzzles)[..] {
        [] => Which::Untold,
        [(first, _), others @ ..] if others.iter().all(|(other, _)| other == first) => {
            Which::Puzzle(*first)
        }
        _ => Which::Unclear,
    }
}

/// Each puzzle that `text` names, and where. `maze` does not count within `big maze`.
fn mentions(text: &str, puzzles: &[String]) -> Vec<(usize, Range<usize>)> {
    let in_text = if puzzles.is_empty() { Vec::new() } else { words(text) };
    let mut found = Vec::new();
    for (puzzle, name) in puzzles.iter().enumerate() {
        let name = words(name);
        let is_same = |(typed, _): &(String, _), (word, _): &(String, _)| {
            typed == word || (word == "q" && WORDS_FOR_Q.contains(&typed.as_str()))
        };
        for window in in_text.windows(name.len().max(1)) {
            if !name.is_empty()
                && window.iter().zip(&name).all(|(typed, word)| is_same(typed, word))
            {
                found.push((puzzle, window[0].1.start..window[window.len() - 1].1.end));
            }
        }
    }
    let is_within = |inner: &Range<usize>, outer: &Range<usize>| {
        inner != outer && outer.start <= inner.start && inner.end <= outer.end
    };
    found
        .iter()
        .filter(|(_, span)| !found.iter().any(|(_, other)| is_within(span, other)))
        .cloned()
        .collect()
}

/// The runs of letters and of digits, in lower case and without leading zeros. A capital after a
/// small letter begins a word, as in `IlseQ2`.
fn words(text: &str) -> Vec<(String, Range<usize>)> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut before = ' ';
    for (start, character) in text.char_indices() {
        let goes_on = before.is_alphanumeric()
            && before.is_numeric() == character.is_numeric()
            && !(before.is_lowercase() && character.is_uppercase());
        match spans.last_mut() {
            _ if !character.is_alphanumeric() => {}
            Some(last) if goes_on => last.end = start + character.len_utf8(),
            _ => spans.push(start..start + character.len_utf8()),
        }
        before = character;
    }
    spans
        .into_iter()
        .map(|span| (text[span.clone()].trim_start_matches('0').to_lowercase(), span))
        .collect()
}
