//! What the lines of the exceptions file say of one student.

use crate::marks::HandMark;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Decision {
    pub(crate) mark: Option<HandMark>,
    pub(crate) late: Option<bool>,
    pub(crate) days_late: Option<u32>,
    /// In the order of the marking's.
    pub(crate) criteria: Vec<Option<f64>>,
    pub(crate) adjust: Option<f64>,
    /// The file that starts their program.
    pub(crate) entry: Option<String>,
    pub(crate) notes: Vec<String>,
    /// Where there are criteria, everyone has a line, and only one that says more is an exception.
    pub(crate) is_exceptional: bool,
}

impl Decision {
    /// This one, and `other` where this one is silent.
    pub(crate) fn or(&self, other: &Self) -> Self {
        let criteria = 0..self.criteria.len().max(other.criteria.len());
        Self {
            mark: self.mark.or(other.mark),
            late: self.late.or(other.late),
            days_late: self.days_late.or(other.days_late),
            criteria: criteria
                .map(|index| self.points_for(index).or(other.points_for(index)))
                .collect(),
            adjust: self.adjust.or(other.adjust),
            entry: self.entry.clone().or(other.entry.clone()),
            notes: [&other.notes[..], &self.notes].concat(),
            is_exceptional: self.is_exceptional || other.is_exceptional,
        }
    }

    pub(crate) fn contradicts(&self, other: &Self) -> bool {
        let without_notes = |decision| Self { notes: Vec::new(), ..decision };
        without_notes(self.or(other)) != without_notes(other.or(self))
    }

    /// Whether a criterion or an adjustment has any but 0.
    pub(crate) fn gives_points(&self) -> bool {
        self.criteria.iter().chain([&self.adjust]).flatten().any(|&points| points != 0.0)
    }

    pub(crate) fn points_for(&self, criterion: usize) -> Option<f64> {
        self.criteria.get(criterion).copied().flatten()
    }
}
