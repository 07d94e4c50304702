//! One student's line of a report: what their work earned, and what the course adds to that.

use clearway_core::base::text::or_blank;

use super::parts::{Awaited, Parts};
use super::{Assessment, Outcome};
use crate::identity::Identity;

#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) who: Identity,
    /// Their place on the roster.
    pub(crate) person: Option<usize>,
    /// The task's own, until penalties and decisions are applied to it.
    pub(crate) result: Assessment,
    /// Each day begun, if that is known.
    pub(crate) days_late: Option<u32>,
    pub(crate) parts: Option<Box<Parts>>,
    pub(crate) awaited: Vec<Awaited>,
    /// It is final.
    pub(crate) hand_mark: Option<HandMark>,
    /// What the gradebook has, if that stays whatever the mark is.
    pub(crate) kept: Option<Box<str>>,
    /// Clearway's own mark, if the gradebook's stays only because it was there first.
    pub(crate) unwritten_mark: Option<f64>,
    /// Why the work is flagged as similar. It names classmates, so no student is shown it.
    pub(crate) similar: Vec<String>,
    /// Why there is no mark, and the exception that would give one. No student is shown this either.
    pub(crate) to_settle: Vec<String>,
    /// Whether that has a line for the exceptions file.
    pub(crate) has_suggestion: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HandMark {
    Points(f64),
    Excused,
}

impl Row {
    pub(crate) fn new(who: Identity, person: Option<usize>, result: Assessment) -> Self {
        Self {
            who,
            person,
            result,
            days_late: None,
            parts: None,
            awaited: Vec::new(),
            hand_mark: None,
            kept: None,
            unwritten_mark: None,
            similar: Vec::new(),
            to_settle: Vec::new(),
            has_suggestion: false,
        }
    }

    /// Such as `140/150`, for a program that was run.
    pub(crate) fn cases_passed(&self) -> Option<String> {
        let (passed, all) = self.result.breakdown.as_ref()?.cases;
        (all > 0).then(|| format!("{passed}/{all}"))
    }

    /// The flags, with lateness as one more.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &'static str> {
        let flags = self.result.flags.iter().map(|flag| flag.0);
        self.who.late.then_some("late").into_iter().chain(flags)
    }

    /// The feedback, and what only the instructor is told.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let in_brief = self.result.solver_line();
        let mut lines = in_brief.map_or_else(|| self.result.feedback_lines(), |line| vec![line]);
        lines.extend(self.kept.iter().map(|kept| match kept.trim() {
            "" => "the gradebook's cell is locked".to_owned(),
            kept => format!(
                "the gradebook's {kept} stays{}",
                or_blank(self.unwritten_mark.map(|mark| format!(", though Clearway gives {mark}")))
            ),
        }));
        if let Some(last) = lines.last_mut() {
            last.extend(self.to_settle.iter().map(|how| format!("; {how}")));
        }
        lines.extend_from_slice(&self.similar);
        lines
    }

    /// Whether there is work, or may be, for which a person must settle the mark.
    pub(crate) fn is_unsettled(&self) -> bool {
        let Assessment { percent, outcome, is_incomplete, .. } = self.result;
        self.hand_mark.is_none()
            && (is_incomplete || (percent.is_none() && outcome != Outcome::Missing))
    }

    /// Whether each of the checks passes, if it was put to them. None does, if it does not build.
    pub(crate) fn passes_check(&self, index: usize) -> Option<bool> {
        let unbuilt = (self.result.outcome == Outcome::DoesNotBuild).then_some(false);
        self.result.checks().get(index).map(|check| check.passed).or(unbuilt)
    }
}
