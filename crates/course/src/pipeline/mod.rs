//! From the downloads, the roster and the exceptions to a class's marks.

mod audience;
mod gather;
mod inputs;
mod marker;
mod options;

use audience::Audiences;
use clearway_core::base::source::Diagnostic;
pub use inputs::{Course, Observer, Task};
use marker::Marker;

use crate::doubts::{self, Doubts};
use crate::exceptions;
use crate::identity::Layout;
use crate::marks::{Basis, Class};
use crate::scale::{self, Scale};
pub use crate::students::Naming;
use crate::students::{Student, Students};
use crate::work::{self};

pub fn mark_class(task: Task, course: &Course, observer: &Observer) -> Result<Class, Diagnostic> {
    let Naming { roster, owners, .. } = course.naming;
    let title = task.marking.assignment.clone().unwrap_or(task.exercise.to_owned());
    let Scale { marking, column, mut warnings } =
        scale::settle(task.marking, &title, roster, course.format)?;
    let Students { layout, students, unowned, warnings: on_students } = find_students(course)?;
    let mut class = Class {
        exercise: task.exercise,
        value_name: task.value_name,
        marking,
        basis: task.basis,
        sandbox: task.sandbox,
        layout,
        column,
        knows_lateness: students.iter().any(options::knows_lateness)
            || roster.and_then(options::lateness).is_some(),
        handed_in_nothing: students.iter().filter(|it| it.work.is_none()).count(),
        has_exceptions_file: !course.exceptions.lines.is_empty(),
        rows: Vec::new(),
        set_aside: Vec::new(),
        exceptions_template: None,
        warnings: Vec::new(),
    };

    let unclaimed = students.iter().flat_map(|it| it.found.candidates()).copied();
    let marker = Marker {
        course,
        class: &class,
        mark: task.mark,
        observer,
        owners: owners
            .zip(roster)
            .map(|(owners, roster)| owners.pair_with(roster))
            .unwrap_or_default(),
        days_late: roster.and_then(options::lateness).unwrap_or_default(),
        are_most_one_file: matches!(class.basis, Basis::Checks)
            && are_most_one_file(course, &students),
        may_have_work: (!students.iter().any(doubts::is_open_group)).then(|| unclaimed.collect()),
    };
    let audiences = Audiences::new(course, &students);
    let all_marked = work::for_each(course.inventory, &students, task.pace, &|index, files| {
        let marked = marker.mark(&students[index], audiences.of_student[index], files);
        (observer.on_student)(&marked.row.who.name, students.len());
        marked
    });
    warnings.extend(marker.warnings(&students, &audiences.of_student));
    warnings.extend(audiences.warnings(
        &class,
        &students,
        &all_marked,
        observer.on_feedback.is_some(),
    ));
    warnings.extend(on_students);
    let are_students: Vec<bool> = all_marked.iter().map(|marked| !marked.is_no_ones).collect();
    warnings.extend(gather::gather(&mut class, course.inventory, &students, all_marked, unowned));
    if class.rows.is_empty() {
        return Err(Diagnostic::error("there are no submissions to mark"));
    }
    warnings.extend(Doubts { roster, exceptions: course.exceptions }.warnings(&class, &students));
    warnings.extend(options::without_effect(&class, course, &students));
    if !class.marking.criteria.is_empty() {
        let doubts = Doubts { roster, exceptions: course.exceptions };
        let names = students
            .iter()
            .zip(are_students)
            .filter(|&(_, is_one)| is_one)
            .map(|(student, _)| student)
            .map(|student| doubts.name_in_a_line(student));
        class.exceptions_template = Some(exceptions::template(&class.marking.criteria, names));
    }
    Ok(Class { warnings, ..class })
}

/// Who handed in what, once the roster and the exceptions have had their say.
fn find_students(
    Course { inventory, naming, exceptions, .. }: &Course,
) -> Result<Students, Diagnostic> {
    let mut found = Students::new(inventory, naming)?;
    found.warnings.extend_from_slice(&exceptions.warnings);
    let Some(submitters) = naming.submitters else {
        naming.roster.inspect(|roster| found.enrol(roster));
        found.apply(exceptions, naming.roster, None, inventory)?;
        return Ok(found);
    };
    let people = naming.roster.map(|roster| roster.pair_with(submitters)).unwrap_or_default();
    if let [only] = &people[..] {
        found.students[0].found = only.clone();
    }
    let is_theirs = |text: &str| {
        let on_roster =
            naming.roster.map(|roster| roster.named_by(text)).filter(|it| it.person().is_some());
        on_roster.map_or(submitters.named_by(text).person().is_some(), |it| people.contains(&it))
    };
    found.apply(exceptions, None, Some(&is_theirs), inventory)?;
    Ok(found)
}

fn are_most_one_file(course: &Course, students: &[Student]) -> bool {
    let is_one_file = |student: &&Student| match student.files[..] {
        [only] => {
            let (before, own_name) =
                course.inventory.files[only.file].place.split_at(only.own_name);
            !own_name.contains('/') && (only.layout == Layout::Files || !before.ends_with('/'))
        }
        _ => false,
    };
    2 * students.iter().filter(is_one_file).count()
        >= students.iter().filter(|it| it.work.is_some()).count()
}
