//! Says so where a marking option can have no effect.

use clearway_core::base::source::{Diagnostic, OptionHint};

use super::inputs::Course;
use crate::identity::Layout;
use crate::marks::{Class, HandMark, Row};
use crate::roster::Roster;
use crate::sites::moodle;
use crate::students::Student;

/// The days that each person is late by, if the roster tells.
pub(super) fn lateness(roster: &Roster) -> Option<Vec<Option<u32>>> {
    moodle::Worksheet::of(roster)?.lateness()
}

/// Whether the download or a line says if this student was late.
pub(super) fn knows_lateness(student: &Student) -> bool {
    let by_line = student.decision.as_ref().is_some_and(|it| it.late == Some(true));
    by_line || student.files.iter().any(|it| it.layout == Layout::Canvas)
}

pub(super) fn without_effect(
    class: &Class,
    course: &Course,
    students: &[Student],
) -> Vec<Diagnostic> {
    let (marking, roster) = (&class.marking, course.naming.roster);
    let decisions = || students.iter().filter_map(|it| it.decision.as_deref());
    let is_told_by_site = roster.and_then(lateness).is_some() || class.layout == Layout::Canvas;
    let mut warnings = Vec::new();
    if marking.has_late_penalty()
        && !is_told_by_site
        && !decisions().any(|it| it.late == Some(true))
    {
        let line = course.exceptions.example("STUDENT", "late", "yes");
        warnings.push(
            Diagnostic::warning("the late penalty has no effect, as nothing here says who was late")
                .with_help(format!("Canvas's download and Moodle's English worksheet do; so does an exception such as {line}")),
        );
    }
    if !marking.has_late_penalty() && decisions().any(|it| it.late == Some(true)) {
        let hint = OptionHint::new("late-penalty", "sets one").with_value("N");
        warnings.push(
            Diagnostic::warning(
                "an exception makes work late, which has no effect without a penalty",
            )
            .with_option(hint),
        );
    }
    if marking.missing_mark.is_some() && roster.is_none() && course.naming.submitters.is_none() {
        let hint = OptionHint::new("roster", "names everyone").with_value("FILE");
        warnings.push(
            Diagnostic::warning(
                "the mark for missing work has no effect, as nothing says who is missing",
            )
            .with_option(hint),
        );
    }
    if course.overwrites && class.column.is_none() {
        warnings.push(Diagnostic::warning(
            "overwriting has no effect, as the roster has no column of marks for this assignment",
        ));
    }
    let is_too_high =
        |row: &Row| matches!(row.hand_mark, Some(HandMark::Points(it)) if it > marking.points());
    warnings.extend(class.warning(
        &format!("a mark by hand is more than the {} points, for", marking.points()),
        is_too_high,
    ));
    warnings
}
