//! What a program printed, as lines of words and numbers.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::exam::examine::{Answer, Answers, plain_form};

/// The lines that are kept from the start and from the end of an output. A verdict is at one or the
/// other, and a bill in JSON takes about 30.
const FIRST_LINES: usize = 30;
const LAST_LINES: usize = 70;
/// The most bytes that are kept from the end of a line, which may begin with many prompts.
const LONGEST_LINE: usize = 600;

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Printout(String);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Token {
    /// A digest of it, in lower case.
    Word(u64),
    Number(i64),
}

pub(crate) fn digest(value: impl Hash) -> u64 {
    // This hasher is quick but weak in its last input, so that is mixed once more.
    clearway_core::base::random::mix(FxBuildHasher.hash_one(value))
}

impl Printout {
    pub fn new(output: &str) -> Self {
        let text = super::lines::visible(output);
        let mut lines: Vec<&str> =
            text.lines().map(str::trim).filter(|line| says_something(line)).collect();
        if lines.len() > FIRST_LINES + LAST_LINES {
            lines.drain(FIRST_LINES..lines.len() - LAST_LINES);
        }
        let end_of = |line: &&str| {
            let start =
                (line.len().saturating_sub(LONGEST_LINE)..).find(|&it| line.is_char_boundary(it));
            line[start.unwrap_or_default()..].to_owned() + "\n"
        };
        Self(lines.iter().map(end_of).collect())
    }

    pub fn lines(&self) -> std::str::Lines<'_> {
        self.0.lines()
    }

    /// The answer in Clearway's own lines, if it has them.
    pub(crate) fn exact_answer(&self, answers: &Answers) -> Option<Answer> {
        (answers.read_exact)(&self.lines().map(plain_form).collect::<Vec<_>>())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn has_number(&self, number: i64) -> bool {
        self.lines().flat_map(numbers).any(|it| it.abs() == number.abs())
    }
}

/// A picture such as a tick is a word, but the lines of a box are not.
fn is_picture(character: char) -> bool {
    !character.is_ascii()
        && !character.is_alphanumeric()
        && !character.is_whitespace()
        && !('\u{2500}'..='\u{259F}').contains(&character)
}

/// Passes over rules, and over the rows of a drawing that is mostly dots.
fn says_something(line: &str) -> bool {
    let is_drawing = !line.contains(' ')
        && line.contains('.')
        && line.chars().all(|character| character == '.' || character.is_ascii_alphabetic())
        && 2 * line.matches('.').count() >= line.len();
    !is_drawing
        && line.contains(|character: char| character.is_alphanumeric() || is_picture(character))
}

/// Every point and comma parts two numbers. `102,00` is then 102 and 0, whose places are learnt like
/// any others, and no case has a figure that would need its thousands grouped.
pub(crate) fn tokens(line: &str) -> Vec<Token> {
    let characters: Vec<char> = line.to_lowercase().chars().collect();
    let runs = characters.chunk_by(|one, next| {
        (one.is_alphabetic() && next.is_alphabetic())
            || (one.is_ascii_digit() && next.is_ascii_digit())
    });
    let mut tokens = Vec::new();
    let mut start = 0;
    for run in runs {
        if run[0].is_ascii_digit() {
            let is_negative = match characters[..start] {
                ['-'] => true,
                [.., before, '-'] => !before.is_alphanumeric() && before != '-',
                _ => false,
            };
            let number =
                String::from_iter(run).parse().unwrap_or(i64::from(i32::MAX)).min(i32::MAX.into());
            tokens.push(Token::Number(if is_negative { -number } else { number }));
        } else if run[0].is_alphanumeric() || is_picture(run[0]) {
            tokens.push(Token::Word(digest(run)));
        }
        start += run.len();
    }
    tokens
}

pub(crate) fn numbers(line: &str) -> Vec<i64> {
    let number = |token| if let Token::Number(number) = token { Some(number) } else { None };
    tokens(line).into_iter().filter_map(number).collect()
}

/// The tokens with every number the same.
pub(crate) fn masked(tokens: &[Token]) -> Vec<Token> {
    tokens
        .iter()
        .map(|&token| if let Token::Number(_) = token { Token::Number(0) } else { token })
        .collect()
}

/// Equal for lines that differ only in their numbers and signs.
pub(crate) fn shape(line: &str) -> u64 {
    digest(masked(&tokens(line)))
}
