//! A cadet's script: one step a line.

use std::fmt;

use crate::base::grid::Heading;
use crate::base::source::{BLANKS, Fault, ParseError, Source};
use crate::base::text::{did_you_mean, quoted};
use crate::engine::exercise::{Sequence, Written};

/// A firing pattern. It hits its squares at every depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Volley {
    /// The four squares diagonal to the ship.
    Alpha,
    /// The four squares beside the ship.
    Beta,
    /// The ship's square and those west and east of it.
    Gamma,
    /// The ship's square and those north and south of it.
    Delta,
}

impl Volley {
    /// The four patterns.
    pub const ALL: [Self; 4] = [Self::Alpha, Self::Beta, Self::Gamma, Self::Delta];

    /// The squares hit, as (x, y) from the ship.
    pub const fn offsets(self) -> &'static [(i64, i64)] {
        match self {
            Self::Alpha => &[(-1, -1), (-1, 1), (1, -1), (1, 1)],
            Self::Beta => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Self::Gamma => &[(-1, 0), (0, 0), (1, 0)],
            Self::Delta => &[(0, -1), (0, 0), (0, 1)],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Alpha => "alpha",
            Self::Beta => "beta",
            Self::Gamma => "gamma",
            Self::Delta => "delta",
        }
    }
}

impl fmt::Display for Volley {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What the ship does before it drops 1 km: one line of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Nothing: a blank line.
    Drop,
    /// A volley alone.
    Fire(Volley),
    /// A move alone.
    Move(Heading),
    /// A volley, then a move.
    FireThenMove(Volley, Heading),
    /// A move, then a volley.
    MoveThenFire(Heading, Volley),
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drop => Ok(()),
            Self::Fire(volley) => write!(f, "{volley}"),
            Self::Move(heading) => write!(f, "{heading}"),
            Self::FireThenMove(volley, heading) => write!(f, "{volley} {heading}"),
            Self::MoveThenFire(heading, volley) => write!(f, "{heading} {volley}"),
        }
    }
}

impl Step {
    /// One step that does `self` and then `next`, if a line has room for both.
    pub(super) fn then(self, next: Self) -> Option<Self> {
        match (self, next) {
            (Self::Drop, _) => Some(next),
            (Self::Fire(volley), Self::Move(heading)) => Some(Self::FireThenMove(volley, heading)),
            (Self::Move(heading), Self::Fire(volley)) => Some(Self::MoveThenFire(heading, volley)),
            _ => None,
        }
    }

    pub fn parse(line: &str) -> Result<Self, Fault<'_>> {
        line.split(BLANKS).filter(|word| !word.is_empty()).try_fold(Self::Drop, |step, word| {
            let mut known = vocabulary();
            let (_, next) = known
                .find(|(name, _)| name.eq_ignore_ascii_case(word))
                .ok_or_else(|| unknown(word))?;
            step.then(next).ok_or_else(|| {
                let kind = if matches!(next, Self::Fire(_)) { "volley" } else { "move" };
                Fault::new(word, format!("a second {kind} in one step"))
                    .expected("at most one volley and one move on a line")
                    .help(format!("put {} on a line of its own", quoted(word)))
            })
        })
    }
}

fn vocabulary() -> impl Iterator<Item = (&'static str, Step)> {
    let volleys = Volley::ALL.into_iter().map(|volley| (volley.name(), Step::Fire(volley)));
    volleys.chain(Heading::ALL.into_iter().map(|heading| (heading.name(), Step::Move(heading))))
}

fn unknown(word: &str) -> Fault<'_> {
    const SCREEN_DIRECTIONS: [&str; 4] = ["up", "right", "down", "left"];
    let help =
        match SCREEN_DIRECTIONS.iter().position(|direction| direction.eq_ignore_ascii_case(word)) {
            Some(index) => Some(format!("did you mean `{}`?", Heading::ALL[index])),
            None if word.contains([',', ';']) => {
                Some("only spaces may stand between a volley and a move".to_owned())
            }
            None => did_you_mean(word, vocabulary().map(|(name, _)| name)),
        };
    Fault::new(word, format!("unknown instruction {}", quoted(word)))
        .expected("alpha, beta, gamma, delta, north, south, east or west")
        .help(help)
}

/// A checked Starfleet script.
#[derive(Clone, Debug)]
pub struct Script {
    // Steps are read from the text as they are needed, so a long script costs no more than its file.
    source: Source,
    length: usize,
    trailing_blanks: usize,
}

impl Script {
    pub(super) fn parse(source: &Source) -> Result<Self, ParseError> {
        let (mut length, mut trailing_blanks) = (0, 0);
        source.check(source.script_lines().filter_map(|line| {
            length += 1;
            trailing_blanks = if line.is_empty() { trailing_blanks + 1 } else { 0 };
            Step::parse(line).err()
        }))?;
        Ok(Self { source: source.clone(), length, trailing_blanks })
    }

    pub(super) fn without_trailing_blanks(&self) -> Self {
        Self {
            source: self.source.clone(),
            length: self.length - self.trailing_blanks,
            trailing_blanks: 0,
        }
    }

    /// The number of blank steps that end the script.
    pub fn trailing_blanks(&self) -> usize {
        self.trailing_blanks
    }

    pub(super) fn sequence(&self) -> Sequence<impl Iterator<Item = Written<Step>> + Clone> {
        let written = |line| {
            Some(Written { action: Step::parse(line).ok()?, span: self.source.span_of(line) })
        };
        let actions = self.source.script_lines().take(self.length).map_while(written);
        Sequence { line: self.source.first_line(), actions }
    }
}
