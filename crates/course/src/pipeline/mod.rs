//! From the downloads, the roster and the exceptions to a class's marks.

mod audience;
mod gather;
mod inputs;
mod marker;
mod options;

use std::collections::HashSet;

use audience::Audiences;
use clearway_core::base::source::Diagnostic;
pub use inputs::{Course, Grader, Observer, Scheme};
use marker::Marker;

use crate::doubts::{self, Doubts};
use crate::identity::Layout;
use crate::marks::{Basis, Class, Row};
use crate::roster::Match;
use crate::scale::{self, Scale};
pub use crate::students::Naming;
use crate::students::{Student, Students};
use crate::submissions::Pace;
use crate::work::{self, Marked, WorkFile};

pub fn mark_class(
    grader: &dyn Grader,
    course: &Course,
    observer: &Observer,
) -> Result<Class, Diagnostic> {
    let Naming { roster, owners, .. } = course.naming;
    let scheme = grader.scheme();
    course.format.check_basis(&scheme.basis)?;
    let title = course.marking.assignment.clone().unwrap_or(scheme.exercise.to_owned());
    let Scale { marking, column, mut warnings } =
        scale::settle(course.marking.clone(), &title, roster, course.format)?;
    course.exceptions.check_scale(marking.points())?;
    let Students { layout, students, unowned, warnings: on_students } = find_students(course)?;
    let mut class = Class {
        exercise: scheme.exercise,
        value_name: scheme.value_name,
        marking,
        basis: scheme.basis,
        sandbox: scheme.sandbox,
        blank_json: scheme.blank_json,
        layout,
        column,
        knows_lateness: students.iter().any(options::knows_lateness)
            || roster.and_then(options::lateness).is_some(),
        handed_in_nothing: students.iter().filter(|it| it.work.is_none()).count(),
        new_exceptions_headings: (!course.exceptions.has_headings)
            .then(|| course.exceptions.headings()),
        rows: Vec::new(),
        set_aside: Vec::new(),
        exceptions_template: None,
        warnings: Vec::new(),
    };

    let mut marker = Marker {
        course,
        class: &class,
        grader,
        observer,
        owners: owners
            .zip(roster)
            .map(|(owners, roster)| owners.pair_with(roster))
            .unwrap_or_default(),
        are_most_one_file: matches!(class.basis, Basis::Checks)
            && are_most_one_file(course, &students),
        may_have_work: None,
    };
    let audiences = Audiences::new(course, &students);
    let all_marked = mark_all(&mut marker, &students, &audiences, scheme.pace);
    warnings.extend(marker.warnings(&students, &audiences.of_student));
    warnings.extend(audiences.warnings(
        &class,
        &students,
        &all_marked,
        observer.on_feedback.is_some(),
    ));
    warnings.extend(on_students);
    let are_students: Vec<bool> =
        all_marked.iter().map(|(_, marked)| !marked.is_instructors).collect();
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
        class.exceptions_template = Some(course.exceptions.template(names));
    }
    Ok(Class { warnings, ..class })
}

/// Marks the work first, since who may have handed in work depends on what matches nobody.
fn mark_all(
    marker: &mut Marker,
    students: &[Student],
    audiences: &Audiences,
    pace: Pace,
) -> Vec<(Row, Marked)> {
    let mut seen = HashSet::new();
    let repeats: Vec<bool> = students.iter().map(|it| !seen.insert(it.work)).collect();
    let mark = |marker: &Marker, index: usize, files: Vec<WorkFile>| {
        let (row, mut marked) = marker.mark(&students[index], audiences.of_student[index], files);
        let sources = std::mem::take(&mut marked.sources);
        if !repeats[index] {
            (marker.observer.on_sources)(&students[index].who, &sources);
        }
        (marker.observer.on_student)(&row.who.name, students.len());
        (row, marked)
    };
    let with_work = work::for_each(marker.course.inventory, students, pace, &|index, files| {
        students[index].work.map(|_| mark(marker, index, files))
    });

    let may_be_anyones = |(student, marked): (&Student, &Option<(Row, Marked)>)| {
        let matches_nobody = student.found == Match::Nobody
            && marked
                .as_ref()
                .is_some_and(|(row, it)| !it.is_instructors && row.hand_mark.is_none());
        matches_nobody || doubts::is_open_group(student)
    };
    if !students.iter().zip(&with_work).any(may_be_anyones) {
        let candidates = students.iter().flat_map(|it| it.found.candidates());
        marker.may_have_work = Some(candidates.copied().collect());
    }
    let complete = |(index, marked): (usize, Option<(Row, Marked)>)| {
        marked.unwrap_or_else(|| mark(marker, index, Vec::new()))
    };
    with_work.into_iter().enumerate().map(complete).collect()
}

/// Who handed in what, once the roster and the exceptions have had their say.
fn find_students(
    Course { inventory, naming, exceptions, .. }: &Course,
) -> Result<Students, Diagnostic> {
    let mut found = Students::new(inventory, naming)?;
    found.warnings.extend_from_slice(&exceptions.warnings);
    let Some(submitters) = naming.submission.map(|submission| &submission.people) else {
        naming.roster.inspect(|roster| found.enrol(roster));
        found.apply(exceptions, naming.roster, None, inventory, naming.are_programs)?;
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
    found.apply(exceptions, None, Some(&is_theirs), inventory, naming.are_programs)?;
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
