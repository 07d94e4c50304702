//! The places in an output where a number may stand, such as "the second after the word `fuel`".

use rustc_hash::FxHashMap;

use crate::session::printout::{Printout, Token, digest, masked, tokens};

/// How many numbers are counted from a word, from a line's start, and from the output's end. A row
/// with three columns and cents has six, and a whole bill on one line has eleven or more.
const AFTER_A_WORD: usize = 6;
const BEFORE_A_WORD: usize = 4;
const IN_A_LINE: usize = 24;

/// Those that come first hold best when the lines around them change.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Anchor {
    Line,
    AfterPhrase,
    AfterWord,
    BeforeWord,
    /// A word on an earlier line, which has no number.
    BelowWord,
    End,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Place {
    anchor: Anchor,
    /// A digest of the line or the words.
    words: u64,
    offset: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Number {
    pub(super) value: i64,
    pub(super) line: usize,
    /// Among the line's tokens.
    pub(super) token: usize,
}

/// The number in each place. Where words come twice, the later ones count.
pub(super) fn places(printout: &Printout) -> FxHashMap<Place, Number> {
    let lines: Vec<Vec<Token>> = printout.lines().map(tokens).collect();
    let mut all = Vec::new();
    for (line, tokens) in lines.iter().enumerate() {
        for (token, it) in tokens.iter().enumerate() {
            if let &Token::Number(value) = it {
                all.push(Number { value, line, token });
            }
        }
    }
    let mut places = FxHashMap::default();
    let mut add = |anchor, words, numbers: &mut dyn Iterator<Item = &Number>| {
        places
            .extend(numbers.enumerate().map(|(offset, &it)| (Place { anchor, words, offset }, it)));
    };
    for (line, tokens) in lines.iter().enumerate() {
        let start = all.partition_point(|it| it.line < line);
        let end = all.partition_point(|it| it.line <= line);
        let own = &all[start..end];
        let masked = masked(tokens);
        add(Anchor::Line, digest(&masked), &mut own.iter().take(IN_A_LINE));
        for (index, token) in tokens.iter().enumerate() {
            let &Token::Word(word) = token else { continue };
            let (before, after) = own.split_at(own.partition_point(|it| it.token < index));
            let phrase = digest(&masked[index.saturating_sub(1)..=index]);
            add(Anchor::AfterPhrase, phrase, &mut after.iter().take(AFTER_A_WORD));
            add(Anchor::AfterWord, word, &mut after.iter().take(AFTER_A_WORD));
            add(Anchor::BeforeWord, word, &mut before.iter().rev().take(BEFORE_A_WORD));
            if own.is_empty() {
                add(Anchor::BelowWord, word, &mut all[end..].iter().take(AFTER_A_WORD));
            }
        }
    }
    add(Anchor::End, 0, &mut all.iter().rev().take(IN_A_LINE));
    places
}
