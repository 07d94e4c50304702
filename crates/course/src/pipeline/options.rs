//! Says so where a marking option can have no effect.

use clearway_core::base::source::Diagnostic;

use super::inputs::Course;
use crate::doubts::Doubts;
use crate::exceptions::Decision;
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
    by_line
        || student.days_late.is_some()
        || student.files.iter().any(|it| it.layout == Layout::Canvas)
}

pub(super) fn without_effect(
    class: &Class,
    course: &Course,
    students: &[Student],
) -> Vec<Diagnostic> {
    let (marking, roster) = (&class.marking, course.naming.roster);
    let decisions = || students.iter().filter_map(|it| it.decision.as_deref());
    let mut warnings = Vec::new();
    if marking.has_late_penalty() && !class.knows_lateness {
        let line = course.exceptions.example("STUDENT", "late", "yes");
        warnings.push(
            Diagnostic::warning("the late penalty has no effect, as nothing here says who was late")
                .with_help(format!("Canvas's download, Moodle's English worksheet and Gradescope's autograder do; so does an exception such as {line}")),
        );
    }
    if !marking.has_late_penalty() && decisions().any(|it| it.late == Some(true)) {
        warnings.push(
            Diagnostic::warning(
                "an exception makes work late, which has no effect without a penalty",
            )
            .with_option("--late-penalty N sets one"),
        );
    }
    if marking.missing_mark.is_some() && roster.is_none() && course.naming.submission.is_none() {
        warnings.push(
            Diagnostic::warning(
                "the mark for missing work has no effect, as nothing says who is missing",
            )
            .with_option("--roster FILE names everyone"),
        );
    }
    if course.overwrites && class.column.is_none() {
        warnings.push(Diagnostic::warning(
            "overwriting has no effect, as the roster has no column of marks for this assignment",
        ));
    }
    warnings.extend(unused_cells(course, students));
    let is_too_high =
        |row: &Row| matches!(row.hand_mark, Some(HandMark::Points(it)) if it > marking.points());
    warnings.extend(class.warning(
        &format!("a mark by hand is more than the {} points, for", marking.points()),
        is_too_high,
    ));
    warnings
}

/// Names those for whom the exceptions file has a cell that cannot change anything.
fn unused_cells(course: &Course, students: &[Student]) -> Vec<Diagnostic> {
    let doubts = Doubts { roster: course.naming.roster, exceptions: course.exceptions };
    let warning = |matter: &str, applies: &dyn Fn(&Decision) -> bool| {
        let those = students.iter().filter(|it| it.decision.as_deref().is_some_and(applies));
        Diagnostic::warning_for(matter, those.map(|student| doubts.name_in_a_line(student)))
    };
    let warnings = [
        warning("a mark by hand is final, so the criteria and `adjust` are not used for", &|it| {
            it.mark.is_some() && it.gives_points()
        }),
        warning("`entry` is for a program, so it is not used for", &|it| {
            it.entry.is_some() && !course.naming.are_programs
        }),
    ];
    warnings.into_iter().flatten().collect()
}
