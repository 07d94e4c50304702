//! Percents, rounded in one way everywhere.

use std::fmt;

use serde::Serialize;

/// A percent, in tenths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percent(u16);

impl Percent {
    pub const ZERO: Self = Self(0);
    pub const FULL: Self = Self(1000);

    /// Rounds half up.
    pub fn of(part: u128, whole: u128) -> Self {
        Self(((2000 * part.min(whole) + whole) / (2 * whole)) as u16)
    }

    /// Rounds half up, even where binary fractions fall just short of the half.
    pub fn rounded(percent: f64) -> Self {
        Self((percent * 10.0 + 1e-9).round().clamp(0.0, 1000.0) as u16)
    }

    /// `parts` are percents with their weights, which are not all 0.
    pub fn weighted_mean(parts: impl IntoIterator<Item = (Self, f64)>) -> Self {
        let (mut earned, mut total) = (0.0, 0.0);
        for (percent, weight) in parts {
            earned += percent.number() * weight;
            total += weight;
        }
        Self::rounded(earned / total)
    }

    pub fn number(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// This percent of `points`, to two decimals.
    pub fn of_points(self, points: f64) -> f64 {
        (points * f64::from(self.0) / 10.0).round() / 100.0
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl Serialize for Percent {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.number())
    }
}
