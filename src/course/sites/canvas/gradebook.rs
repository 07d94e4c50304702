//! CSV for Canvas's gradebook import. Canvas goes by the ID first, so only its own IDs are written.

use std::io::{self, Write};

use super::export::Column;
use crate::base::source::Diagnostic;
use crate::base::text::{or_blank, printable};
use crate::course::identity::Layout;
use crate::course::marks::{Class, Row};
use crate::course::roster::{Person, Roster};
use crate::course::table::{cell, write_records};

fn canvas_id(row: &Row) -> Option<&String> {
    if row.who.layout == Layout::Canvas { row.who.id.as_ref() } else { None }
}

pub(crate) fn write(
    out: &mut impl Write,
    class: &Class,
    roster: Option<&Roster>,
) -> io::Result<()> {
    let column = roster.and_then(|roster| Column::find(roster, class.title()));
    let heading = column.map_or(class.title(), |column| column.heading);
    let points = class.marking.points();
    let mut records =
        vec![["Student", "ID", "SIS User ID", "SIS Login ID", "Section", heading].map(cell).into()];
    if roster.is_some() {
        records.push(["Points Possible", "", "", "", "", &points.to_string()].map(cell).into());
    }
    let shared_ids = class.shared_ids();
    let no_one = Person::default();
    for row in &class.rows {
        let person = match (roster, row.person) {
            (Some(roster), Some(person)) if roster.site == Some(Layout::Canvas) => {
                &roster.people[person]
            }
            _ => &no_one,
        };
        let id = or_blank(canvas_id(row).filter(|&id| !shared_ids.contains(id)));
        let mark = or_blank(class.final_mark(row, points));
        let cells: [&str; 6] = [
            &printable(&row.who.name),
            &id,
            &person.student_number,
            &person.login,
            &person.section,
            &mark,
        ];
        records.push(cells.map(cell).into());
    }
    write_records(out, b',', records.into_iter())
}

pub(crate) fn warning(class: &Class) -> Option<Diagnostic> {
    class.warning("the file names give no Canvas ID for", |row| canvas_id(row).is_none())
}
