//! A trainee's commands.

use std::fmt;
use std::num::{IntErrorKind, NonZeroU64};

use crate::base::grid::Heading;
use crate::base::source::{BLANKS, Fault, ParseError, Source, trim};
use crate::base::text::{did_you_mean, quoted};
use crate::engine::exercise::{Sequence, Written};

const EXPECTED: &str = "`l` (left), `r` (right), `a N` (advance N squares) or `q` (quit)";

const WORDS: [&str; 5] = ["advance", "left", "right", "quit", "turn"];

/// One command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Command {
    /// Turn 90 degrees anticlockwise.
    Left,
    /// Turn 90 degrees clockwise.
    Right,
    /// Enter and clear so many squares ahead.
    Advance(NonZeroU64),
    /// End the run.
    Quit,
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Left => f.write_str("l"),
            Self::Right => f.write_str("r"),
            Self::Advance(squares) => write!(f, "a {squares}"),
            Self::Quit => f.write_str("q"),
        }
    }
}

impl Command {
    /// An advance of `squares`, unless that is 0.
    pub fn advance(squares: u64) -> Option<Self> {
        NonZeroU64::new(squares).map(Self::Advance)
    }

    /// The fewest turns from one heading to another.
    pub(super) fn turns(from: Heading, to: Heading) -> &'static [Self] {
        match from.right_turns_to(to) {
            0 => &[],
            1 => &[Self::Right],
            2 => &[Self::Right, Self::Right],
            _ => &[Self::Left],
        }
    }

    /// The first command in `text`, which has no blanks around it, and the commands after that.
    fn parse(text: &str) -> Result<(Self, &str), Fault<'_>> {
        let (word, rest) = first_word(text);
        let (command, rest) = if spells(word, "advance") {
            let (count, rest) = rest.split_at(rest.find(BLANKS).unwrap_or(rest.len()));
            (Self::Advance(parse_count(count)?), trim(rest))
        } else if spells(word, "quit") {
            (Self::Quit, rest)
        } else if word.eq_ignore_ascii_case("turn") {
            let (side, after) = first_word(rest);
            let fault = || unknown(rest, "`turn` needs a side").expected("`left` or `right`");
            (Self::turn(side).ok_or_else(fault)?, after)
        } else {
            let fault =
                || unknown(text, format!("unknown command {}", quoted(text))).expected(EXPECTED);
            (Self::turn(word).ok_or_else(fault)?, rest)
        };
        let begins_a_command = |word| WORDS.iter().any(|name| spells(word, name));
        if rest.is_empty() || begins_a_command(first_word(rest).0) {
            return Ok((command, rest));
        }
        let fault = Fault::new(rest, format!("unexpected {} after a command", quoted(rest)));
        Err(fault.expected("another command, or the end of the line"))
    }

    fn turn(side: &str) -> Option<Self> {
        [("left", Self::Left), ("right", Self::Right)]
            .into_iter()
            .find_map(|(name, turn)| spells(side, name).then_some(turn))
    }
}

/// Splits off the letters that `text` starts with.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    (word, trim(rest))
}

/// Whether `word` is `name` or its first letter.
fn spells(word: &str, name: &str) -> bool {
    word.eq_ignore_ascii_case(&name[..1]) || word.eq_ignore_ascii_case(name)
}

fn unknown(text: &str, message: impl Into<String>) -> Fault<'_> {
    let word = first_word(text).0;
    let help = match word.to_ascii_lowercase().as_str() {
        "exit" | "stop" | "end" => Some("did you mean `quit`?".to_owned()),
        "forward" | "move" | "go" => Some("did you mean `advance`?".to_owned()),
        _ => did_you_mean(word, WORDS),
    };
    Fault::new(text, message).help(help)
}

fn parse_count(count: &str) -> Result<NonZeroU64, Fault<'_>> {
    count.parse().map_err(|error: std::num::ParseIntError| {
        let message = match error.kind() {
            IntErrorKind::Empty => "an advance needs a number of squares, as in `a 4`".to_owned(),
            IntErrorKind::PosOverflow => format!("an advance can be at most {} squares", u64::MAX),
            _ => format!("the bulldozer cannot advance {} squares", quoted(count)),
        };
        Fault::new(count, message).expected("a whole number, 1 or more")
    })
}

/// A checked list of commands.
#[derive(Clone, Debug)]
pub struct Script {
    // Commands are read from the text as they are needed, so a long script costs no more than its file.
    source: Source,
}

impl Script {
    pub(super) fn parse(source: &Source) -> Result<Self, ParseError> {
        source.check(commands(source).filter_map(Result::err))?;
        Ok(Self { source: source.clone() })
    }

    pub(super) fn sequence(&self) -> Sequence<impl Iterator<Item = Written<Command>> + Clone> {
        Sequence {
            line: self.source.first_line(),
            actions: commands(&self.source).map_while(Result::ok),
        }
    }
}

/// The commands up to and with the first quit.
pub fn commands(
    source: &Source,
) -> impl Iterator<Item = Result<Written<Command>, Fault<'_>>> + Clone {
    let mut stretches = source.script_lines().flat_map(|line| line.split(',')).map(trim);
    let (mut rest, mut has_quit) = ("", false);
    std::iter::from_fn(move || {
        if has_quit {
            return None;
        }
        while rest.is_empty() {
            rest = stretches.next()?;
        }
        let text = std::mem::take(&mut rest);
        Some(Command::parse(text).map(|(action, after)| {
            (rest, has_quit) = (after, action == Command::Quit);
            Written { action, span: source.span_of(trim(&text[..text.len() - after.len()])) }
        }))
    })
}
