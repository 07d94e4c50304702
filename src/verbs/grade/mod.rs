//! Submissions in, marks out.

mod archive;
mod gather;
mod mark;
mod report;
mod roster;

pub(crate) use gather::Gathering;
pub(crate) use mark::Marker;
pub(crate) use report::{FORMATS, Format};
pub(crate) use roster::Student;

/// The value that earns full marks.
#[derive(Clone, Copy)]
pub(crate) enum Best {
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
    fn value(self) -> u128 {
        let (Self::Proven(value) | Self::Reference(value) | Self::Provisional { value, .. }) = self;
        value
    }

    fn is_provisional(self) -> bool {
        matches!(self, Self::Provisional { .. })
    }
}

/// A percent, in tenths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Percent(u16);

impl Percent {
    const FULL: Self = Self(1000);

    /// Rounds half up. The fraction is at most 1.
    fn of((part, whole): (u128, u128)) -> Self {
        Self(((2000 * part + whole) / (2 * whole)) as u16)
    }

    fn number(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl std::fmt::Display for Percent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// One student's result.
pub(crate) struct Row {
    who: roster::Identity,
    /// The file that was marked or refused, or all the valid ones if there are several.
    files: Vec<String>,
    outcome: &'static str,
    passed: bool,
    value: Option<u64>,
    /// `None` if a person must choose the file to mark.
    percent: Option<Percent>,
    flags: Vec<&'static str>,
    feedback: String,
    /// The kinds of mistake, each once.
    mistakes: Vec<&'static str>,
}

#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub(crate) points: f64,
    /// A percent.
    pub(crate) pass_mark: f64,
}

impl Scale {
    /// Rounded to two decimals.
    fn mark(self, percent: Percent) -> f64 {
        (self.points * f64::from(percent.0) / 10.0).round() / 100.0
    }

    fn passes(self, row: &Row) -> bool {
        row.percent.is_some_and(|percent| percent.0 > 0 && percent.number() >= self.pass_mark)
    }
}

/// All that a report says.
pub(crate) struct Class {
    pub(crate) exercise: &'static str,
    pub(crate) value_name: &'static str,
    pub(crate) assignment: String,
    pub(crate) scale: Scale,
    pub(crate) best: Best,
    /// Sorted by name.
    pub(crate) rows: Vec<Row>,
}
