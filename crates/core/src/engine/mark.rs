//! How an exercise turns a run into a part of full marks.

use super::exercise::Exercise;
use crate::base::percent::Percent;

pub trait Mark: Exercise {
    /// The part of full marks that a passing `value` earns. It is no better than `best`.
    fn mark_fraction(field: &Self::Field, value: u128, best: u128) -> Fraction;

    /// How far `actions` came before they failed, where the best script has the value `best`.
    fn progress(
        field: &Self::Field,
        actions: impl Iterator<Item = Self::Action>,
        best: u128,
    ) -> Fraction;

    /// The flag that asks a person to look at this script's mark, if it may be unfair.
    fn review_flag(
        _field: &Self::Field,
        _script: &Self::Script,
        _verdict: &Self::Verdict,
    ) -> Option<&'static str> {
        None
    }
}

/// From 0 to 1. `whole` is not 0.
#[derive(Clone, Copy, Debug)]
pub struct Fraction {
    pub part: u128,
    pub whole: u128,
}

impl Fraction {
    pub(crate) const NONE: Self = Self { part: 0, whole: 1 };

    pub fn percent(self) -> Percent {
        Percent::new(100.0 * self.number())
    }

    pub fn number(self) -> f64 {
        (self.part as f64 / self.whole as f64).min(1.0)
    }
}
