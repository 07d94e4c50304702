//! Puts the students' rows together as a class.

use std::collections::HashMap;

use clearway_core::base::source::Diagnostic;

use crate::marks::{Class, Row, SetAside};
use crate::similar;
use crate::students::Student;
use crate::submissions::Inventory;
use crate::submissions::claim::merge_warning;
use crate::work::Marked;

/// Puts the rows and the files that are in none into `class`. Warns of students who may be several.
pub(super) fn gather(
    class: &mut Class,
    inventory: &Inventory,
    students: &[Student],
    all_marked: Vec<(Row, Marked)>,
    unowned: Vec<(usize, &str)>,
) -> Option<Diagnostic> {
    let mut set_aside: Vec<_> = unowned.into_iter().map(|(it, why)| (it, why.to_owned())).collect();
    let (mut merged, mut fingerprints) = (Vec::new(), Vec::new());
    // Those who share a piece of work have not copied it, so only the first of them is compared.
    let (mut first_rows, mut sharers) = (HashMap::new(), Vec::new());
    class.rows.reserve_exact(students.len());
    for (student, (own_row, marked)) in students.iter().zip(all_marked) {
        set_aside
            .extend(marked.set_aside.into_iter().map(|(it, why)| (student.files[it].file, why)));
        if student.may_be_several_people(marked.rivals, students.len() == 1) {
            merged.push(student.who.name.as_str());
        }
        if marked.is_instructors {
            continue;
        }
        let row = class.rows.len();
        class.rows.push(own_row);
        match student.work.map(|work| *first_rows.entry(work).or_insert(row)) {
            Some(first) if first != row => sharers.push((row, first)),
            // Work that may be a classmate's own is no copy of theirs.
            _ if !student.found.candidates().is_empty() => {}
            _ => fingerprints.extend(marked.fingerprints.into_iter().map(|it| (row, it))),
        }
    }
    similar::flag(fingerprints, &sharers, &mut class.rows);
    sort_by_name(&mut class.rows);
    set_aside.sort_unstable();
    set_aside.dedup_by_key(|(file, _)| *file);
    let shown =
        |(file, reason): (usize, _)| SetAside { file: inventory.files[file].shown.clone(), reason };
    class.set_aside = set_aside.into_iter().map(shown).collect();
    merge_warning(&merged)
}

/// As a person would: without regard to case or accents, and numbers by their value.
fn sort_by_name(rows: &mut Vec<Row>) {
    let key = |row: &Row| deunicode::deunicode(&row.who.name).to_ascii_lowercase();
    let mut keyed: Vec<(String, Box<Row>)> =
        rows.drain(..).map(|row| (key(&row), Box::new(row))).collect();
    keyed.sort_by(|(key, row), (other_key, other)| {
        let exactly = || (&row.who.name, &row.who.id).cmp(&(&other.who.name, &other.who.id));
        natord::compare(key, other_key).then_with(exactly)
    });
    rows.extend(keyed.into_iter().map(|(_, row)| *row));
}
