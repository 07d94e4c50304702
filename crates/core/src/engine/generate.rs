//! How an exercise makes a puzzle.

use serde::{Deserialize, Serialize};

use super::exercise::Exercise;
use super::settings::{OptionKind, OptionSpec, Scope, Settings};
use crate::base::area::Size;
use crate::base::random::Random;

/// A generator plants a solution and builds the field around it, so it needs no solver. Users keep
/// seeds: what it draws from `random`, and in which order, must never change.
pub trait Generate: Exercise {
    /// What else an instructor may ask for.
    const GENERATOR_OPTIONS: &'static [OptionSpec];

    /// The size when none is asked for.
    fn usual_size(difficulty: Difficulty) -> Size;

    /// The text of a field that can be solved, or why there is none like that.
    fn generate(
        spec: PuzzleSpec,
        options: &Settings,
        random: &mut Random,
    ) -> Result<String, String>;
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// The level after a win.
    pub fn harder(self) -> Self {
        self.pick(Self::Medium, Self::Hard, Self::Hard)
    }

    pub fn pick<T>(self, easy: T, medium: T, hard: T) -> T {
        match self {
            Self::Easy => easy,
            Self::Medium => medium,
            Self::Hard => hard,
        }
    }
}

#[derive(Clone, Copy)]
pub struct PuzzleSpec {
    pub width: usize,
    pub height: usize,
    pub difficulty: Difficulty,
}

impl PuzzleSpec {
    pub fn area(self) -> usize {
        self.width * self.height
    }

    /// The row-major numbers of the squares beside one: north, east, south, west.
    pub fn neighbours(self, square: usize) -> impl Iterator<Item = usize> {
        let (x, y) = (square % self.width, square / self.width);
        let beside = [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)];
        beside
            .into_iter()
            .filter(move |&(x, y)| x < self.width && y < self.height)
            .map(move |(x, y)| y * self.width + x)
    }

    /// Symbols as a file, one row a line.
    pub fn draw(self, symbols: &[u8]) -> String {
        let rows = symbols.chunks(self.width);
        rows.flat_map(|row| row.iter().chain(b"\n")).map(|&symbol| char::from(symbol)).collect()
    }
}

/// An option that takes any count. Only the size of the field can tell whether it is too high.
pub(crate) const fn count_option(name: &'static str, help: &'static str) -> OptionSpec {
    OptionSpec { name, help, scope: Scope::Field, kind: OptionKind::Number { most: u64::MAX } }
}

/// The count that the option `name` asks for, or else the `usual` one, within the field's `room`.
pub(crate) fn count_within(
    options: &Settings,
    name: &str,
    usual: usize,
    room: usize,
) -> Result<usize, String> {
    match options.number(name) {
        Some(asked) if asked > room as u64 => {
            let things = name.replace('-', " ");
            Err(format!("{asked} {things} are impossible: there is room for at most {room}"))
        }
        Some(asked) => Ok(asked as usize),
        None => Ok(usual.min(room)),
    }
}
