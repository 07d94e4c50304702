//! Percents. They are shown with one decimal, and rounded only then, or when they become a mark.

use std::fmt;

use serde::Serialize;

/// The parts of one percent. They are whole, so that equal shares compare as equal.
const PARTS: f64 = 1e10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percent(u64);

impl Percent {
    pub const ZERO: Self = Self(0);
    pub const FULL: Self = Self(100 * PARTS as u64);

    /// From 0 to 100.
    pub fn new(percent: f64) -> Self {
        Self((percent.clamp(0.0, 100.0) * PARTS).round() as u64)
    }

    /// `parts` are percents with their weights, which are not all 0.
    pub fn weighted_mean(parts: impl IntoIterator<Item = (Self, f64)>) -> Self {
        let (mut earned, mut total) = (0.0, 0.0);
        for (percent, weight) in parts {
            earned += percent.number() * weight;
            total += weight;
        }
        Self::new(earned / total)
    }

    pub fn number(self) -> f64 {
        self.0 as f64 / PARTS
    }

    /// The number that is shown, rounded half up.
    pub fn shown(self) -> f64 {
        let tenth = PARTS as u64 / 10;
        ((self.0 + tenth / 2) / tenth) as f64 / 10.0
    }

    /// This percent of `points`, not rounded.
    pub fn of(self, points: f64) -> f64 {
        points * self.number() / 100.0
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.shown())
    }
}

impl Serialize for Percent {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.shown())
    }
}
