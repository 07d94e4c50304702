//! How an exercise makes a puzzle.

use super::{Flag, Present, Scope, Setting};
use crate::base::random::Random;

/// A generator plants a solution and builds the field around it, so it needs no solver. Users keep
/// seeds: what it draws from `random`, and in which order, must never change.
pub(crate) trait Generate: Present {
    /// What else an instructor may ask for.
    type Knobs: Default + 'static;

    const KNOBS: &'static [Flag<Self::Knobs>];

    /// The width and height when none is asked for, by difficulty.
    const SIZES: [(usize, usize); 3];

    /// The text of a field that can be solved, or why none fits the order.
    fn generate(
        order: PuzzleSpec,
        knobs: &Self::Knobs,
        random: &mut Random,
    ) -> Result<String, String>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Difficulty {
    Easy,
    Medium,
    Hard,
}

#[derive(Clone, Copy)]
pub(crate) struct PuzzleSpec {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) difficulty: Difficulty,
}

impl PuzzleSpec {
    pub(crate) fn area(self) -> usize {
        self.width * self.height
    }

    /// The one of easy, medium and hard that applies.
    pub(crate) fn pick<T: Copy>(self, by_difficulty: [T; 3]) -> T {
        by_difficulty[self.difficulty as usize]
    }

    /// The row-major numbers of the squares beside one: north, east, south, west.
    pub(crate) fn neighbours(self, square: usize) -> impl Iterator<Item = usize> {
        let (x, y) = (square % self.width, square / self.width);
        let beside = [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)];
        beside
            .into_iter()
            .filter(move |&(x, y)| x < self.width && y < self.height)
            .map(move |(x, y)| y * self.width + x)
    }

    /// Symbols as a file, one row a line.
    pub(crate) fn draw(self, symbols: &[u8]) -> String {
        symbols
            .chunks(self.width)
            .flat_map(|row| row.iter().chain(b"\n"))
            .map(|&symbol| char::from(symbol))
            .collect()
    }
}

/// A flag that takes any count. Only the size of the field can tell whether it is too high.
pub(crate) const fn knob<T>(
    name: &'static str,
    help: &'static str,
    set: fn(&mut T, u64),
) -> Flag<T> {
    Flag { name, help, scope: Scope::Field, setting: Setting::Number { most: u64::MAX, set } }
}

/// What a knob asks for, or else its usual value, within the `room` that the field has.
pub(crate) fn at_most(
    room: usize,
    asked: Option<u64>,
    usual: usize,
    flag: &str,
) -> Result<usize, String> {
    match asked {
        Some(asked) if asked > room as u64 => {
            Err(format!("--{flag} {asked} is impossible: there is room for at most {room}"))
        }
        Some(asked) => Ok(asked as usize),
        None => Ok(usual.min(room)),
    }
}
