//! CSV for Canvas's gradebook import.
//!
//! Canvas goes by the ID first, so only its own IDs are written. It takes a blank over a mark for a
//! change, so a cell with no new mark goes back as it came, and without an export its row is left out.

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{counted, or_blank, printable, quoted};

use super::export;
use crate::identity::Layout;
use crate::marks::{Changes, Class, HandMark, Row};
use crate::roster::{Person, Roster};
use crate::sites::upload::Upload;
use crate::table::{cell, read_number};

fn canvas_id(row: &Row) -> Option<&String> {
    if row.who.layout == Layout::Canvas { row.who.id.as_ref() } else { None }
}

pub(crate) fn upload(class: &Class, roster: Option<&Roster>) -> Upload {
    let canvas_roster = roster.filter(|roster| roster.site == Some(Layout::Canvas));
    let export = canvas_roster.filter(|roster| !roster.table.rows.is_empty());
    let heading = class.column.as_ref().map_or(class.title(), |column| &column.heading);
    let mut records =
        vec![["Student", "ID", "SIS User ID", "SIS Login ID", "Section", heading].map(cell).into()];
    if roster.is_some() {
        let points = class.marking.points().to_string();
        records.push(["Points Possible", "", "", "", "", &points].map(cell).into());
    }

    let (shared_ids, no_one) = (class.shared_ids(), Person::default());
    let (mut changes, mut left_out) = (Changes::default(), 0);
    // Canvas could take someone who is not in the export for someone who is.
    for row in class.rows.iter().filter(|row| export.is_none() || row.person.is_some()) {
        let person =
            canvas_roster.zip(row.person).map_or(&no_one, |(it, person)| &it.people[person]);
        let old =
            class.column.as_ref().zip(row.person).map_or("", |(it, person)| &it.cells[person].text);
        let new = match row.hand_mark {
            Some(HandMark::Excused) => Some("EX".to_owned()),
            _ => class.final_mark(row).map(|mark| mark.to_string()),
        };
        let mark = changes.settle(&row.who.name, old, new);
        if mark.is_empty() && export.is_none() {
            left_out += 1;
            continue;
        }
        let id =
            or_blank(canvas_id(row).filter(|&id| row.person.is_some() || !shared_ids.contains(id)));
        let about = [
            &*printable(&row.who.name),
            &id,
            &person.student_number,
            &person.login,
            &person.section,
        ];
        // A mark below 0 is no formula, and nor is a lone sign.
        let mark = if read_number(&mark).is_some() || mark.len() == 1 { mark } else { cell(&mark) };
        records.push(about.map(cell).into_iter().chain([mark]).collect());
    }

    let notes = match export {
        Some(export) => [
            class.column.is_none().then(|| new_column(class, export)),
            Some(changes.note(new_scale(class))),
        ],
        None => {
            let marks = class.rows.len() - left_out;
            [
                class.warning("the file names give no Canvas ID for", |row| {
                    canvas_id(row).is_none()
                }),
                Some(unseen_gradebook(marks, left_out)),
            ]
        }
    };
    Upload {
        delimiter: b',',
        records,
        notes: notes.into_iter().flatten().collect(),
        ..Upload::default()
    }
}

fn new_column(class: &Class, export: &Roster) -> Diagnostic {
    let (title, points) = (quoted(class.title()), class.marking.points());
    let nearest =
        export::nearest(export, class.title()).map(|it| format!("; the nearest is {}", quoted(it)));
    Diagnostic::warning(format!(
        "the export has no column {title}, so Canvas will add a new column, out of {points}{}",
        or_blank(nearest)
    ))
    .with_option("--assignment NAME names the column")
}

fn new_scale(class: &Class) -> Option<String> {
    let (old, new) = (class.column.as_ref()?.points, class.marking.points());
    let from = or_blank(old.map(|old| format!(" from {old}")));
    (old != Some(new))
        .then(|| format!("the column's points go{from} to {new}, and kept marks are not scaled"))
}

fn unseen_gradebook(marks: usize, left_out: usize) -> Diagnostic {
    let mut warning = format!(
        "on import: {} will replace whatever a column of that title holds",
        counted(marks, "mark")
    );
    if left_out > 0 {
        warning += &format!("; the file leaves out {} with no mark", counted(left_out, "student"));
    }
    Diagnostic::warning(warning)
        .with_option("--roster FILE gives the gradebook's export, so that its marks are kept")
}
