//! What earns full marks.

use serde::Serialize;

/// The value that earns full marks.
#[derive(Clone, Copy)]
pub enum Best {
    Proven(u128),
    /// That of the instructor's own script.
    Reference(u128),
    /// The best that the solver found, which another machine might better.
    Provisional {
        value: u128,
        bound: u128,
    },
}

impl Best {
    pub fn value(self) -> u128 {
        let (Self::Proven(value) | Self::Reference(value) | Self::Provisional { value, .. }) = self;
        value
    }

    pub fn is_provisional(self) -> bool {
        matches!(self, Self::Provisional { .. })
    }
}

/// What the percents are measured against.
pub enum Basis {
    Field(Best),
    Puzzles(Vec<PuzzleHeading>),
    /// Programs are marked, not scripts.
    Checks,
}

#[derive(Serialize)]
pub struct PuzzleHeading {
    pub name: String,
    pub weight: f64,
    /// These differ only where students have fields of their own.
    pub lowest_best: u128,
    pub highest_best: u128,
    pub provisional: bool,
}

impl Basis {
    pub fn is_provisional(&self) -> bool {
        match self {
            Self::Field(best) => best.is_provisional(),
            _ => self.puzzles().iter().any(|puzzle| puzzle.provisional),
        }
    }

    pub fn puzzles(&self) -> &[PuzzleHeading] {
        match self {
            Self::Puzzles(puzzles) => puzzles,
            _ => &[],
        }
    }
}
