//! A file of actions: one sequence a line.

use std::fmt;

use memchr::memchr;

use super::other_layouts;
use crate::base::source::{Fault, ParseError, Source};
use crate::base::text::quoted;
use crate::engine::exercise::{Sequence, Written};

/// One thing that a turtle can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// `m`: move one square ahead.
    Move,
    /// `r`: turn 90 degrees clockwise.
    Rotate,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Move { "m" } else { "r" })
    }
}

const EXPECTED: &str = "`m` (move) or `r` (turn right)";

/// Whether `byte` is an action or a separator. It has no branch, so that it vectorises.
#[inline]
fn is_allowed(byte: u8) -> bool {
    let letter = byte | 0x20;
    (letter == b'm') | (letter == b'r') | is_separator(byte)
}

#[inline]
fn is_separator(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\t') | (byte == b',') | (byte == b'\n')
}

/// The offset of the first line end at or after `from`, or of the end of the text.
fn line_end(text: &[u8], from: usize) -> usize {
    memchr(b'\n', &text[from..]).map_or(text.len(), |distance| from + distance)
}

/// A checked file of turtle actions.
#[derive(Clone, Debug)]
pub struct Script {
    // Actions are read from the text as they are needed, so a long script costs no more than its file.
    source: Source,
    is_joined: bool,
}

impl Script {
    pub(super) fn parse(source: &Source) -> Result<Self, ParseError> {
        if let Some(fault) = other_layouts::of_actions(source.text()) {
            return Err(source.reject([fault]));
        }
        source.check(faults(source.text()))?;
        let script = Self { source: source.clone(), is_joined: false };
        if script.sequences().next().is_none() {
            return Err(source.reject([
                Fault::new(&source.text()[..0], "the file has no action").expected(EXPECTED)
            ]));
        }
        Ok(script)
    }

    pub(super) fn joined(&self) -> Self {
        Self { source: self.source.clone(), is_joined: true }
    }

    pub(super) fn has_several_lines(&self) -> bool {
        Self { source: self.source.clone(), is_joined: false }.sequences().nth(1).is_some()
    }

    pub(super) fn sequences(&self) -> impl Iterator<Item = Sequence<Actions<'_>>> {
        let text = self.source.text().as_bytes();
        let (mut line, mut from) = (self.source.first_line(), 0);
        std::iter::from_fn(move || {
            let first = Actions { text, next: from }.next()?.span.start;
            line += text[from..first].iter().filter(|&&byte| byte == b'\n').count();
            from = if self.is_joined { text.len() } else { line_end(text, first) };
            Some(Sequence { line, actions: Actions { text: &text[..from], next: first } })
        })
    }
}

/// The actions in the rest of a checked text.
#[derive(Clone, Debug)]
pub(super) struct Actions<'text> {
    text: &'text [u8],
    next: usize,
}

impl Iterator for Actions<'_> {
    type Item = Written<Action>;

    #[inline]
    fn next(&mut self) -> Option<Written<Action>> {
        loop {
            let byte = *self.text.get(self.next)?;
            self.next += 1;
            // The text is checked, so any letter is `m` or `r`, and only `m` is odd.
            if byte >= b'A' {
                let action = if byte % 2 == 1 { Action::Move } else { Action::Rotate };
                return Some(Written { action, span: self.next - 1..self.next });
            }
            if byte == b'#' {
                self.next = line_end(self.text, self.next);
            }
        }
    }
}

/// One fault for each word that is not made of actions.
fn faults(text: &str) -> impl Iterator<Item = Fault<'_>> {
    let bytes = text.as_bytes();
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let stray = from + first_stray(&bytes[from..])?;
            if bytes[stray] == b'#' {
                from = line_end(bytes, stray);
                continue;
            }
            let start = bytes[from..stray]
                .iter()
                .rposition(|&byte| is_separator(byte))
                .map_or(from, |gap| from + gap + 1);
            let length = bytes[start..]
                .iter()
                .take_while(|&&byte| !is_separator(byte) && byte != b'#')
                .count();
            from = start + length;
            return Some(fault(&text[start..from], stray - start));
        }
    })
}

fn first_stray(bytes: &[u8]) -> Option<usize> {
    const BLOCK: usize = 64;
    let is_clean =
        |block: &&[u8; BLOCK]| block.iter().fold(true, |clean, &byte| clean & is_allowed(byte));
    let clean = bytes.as_chunks().0.iter().take_while(is_clean).count() * BLOCK;
    bytes[clean..].iter().position(|&byte| !is_allowed(byte)).map(|distance| clean + distance)
}

fn fault(word: &str, stray: usize) -> Fault<'_> {
    let is_one_of = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    let rest = &word[stray..];
    let character = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
    let (at, help) = if is_one_of(&["move", "forward", "f"]) {
        (word, Some("did you mean `m`?"))
    } else if is_one_of(&["rotate", "turn", "right"]) {
        (word, Some("did you mean `r`?"))
    } else if character.eq_ignore_ascii_case("l") {
        (character, Some("the turtle only turns right; write `rrr` to turn left"))
    } else if character.starts_with(|digit: char| digit.is_ascii_digit()) {
        (character, Some("actions take no count; write `mmm` to move three squares"))
    } else {
        (character, None)
    };
    Fault::new(at, format!("unknown action {}", quoted(at)))
        .expected(EXPECTED)
        .help(help.map(str::to_owned))
}
