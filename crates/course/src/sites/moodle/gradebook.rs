//! Moodle's own grading worksheet, with the grades and comments filled in.

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::counted;
use clearway_pages::with_code;
use maud::html;

use super::worksheet::Worksheet;
use crate::marks::{Changes, Class, HandMark, Row};
use crate::roster::Roster;
use crate::sites::upload::Upload;
use crate::table::{Record, cell};

/// Every comment of Clearway's has one of these, by which it is told from an instructor's own.
const OWN_WORDS: [&str; 3] = ["% of full marks</p>", "<p>missing</p>", "<p>excused"];

/// Refuses a roster that cannot be filled in.
pub fn check(roster: Option<&Roster>) -> Result<(), Diagnostic> {
    match roster.and_then(Worksheet::of) {
        Some(Worksheet { grades: Some(_), .. }) => Ok(()),
        Some(_) => Err(Diagnostic::error(
            "the worksheet has no maximum grade that can be read; a scale cannot be filled in",
        )),
        None => Err(Diagnostic::error("Moodle takes marks only in its own grading worksheet")
            .with_option("--roster FILE names it")),
    }
}

/// It is empty for a roster that [`check`] refuses.
pub(crate) fn upload(class: &Class, roster: Option<&Roster>) -> Upload {
    let (Some(Worksheet { table, grades: Some(grades), comments, .. }), Some(column)) =
        (roster.and_then(Worksheet::of), &class.column)
    else {
        return Upload::default();
    };
    // Moodle reads back the grade, the comment and its own dashes, so those stay as they came.
    let guarded = |row: &Record, index: usize| {
        let text = row.cells.get(index).map_or("", String::as_str);
        let is_read_back = index == grades.column || Some(index) == comments || text.len() <= 1;
        if !is_read_back && text.starts_with(['=', '+', '-', '@']) {
            cell(text)
        } else {
            text.to_owned()
        }
    };
    let width = table.headings.cells.len();
    let mut records: Vec<Vec<String>> = table
        .rows
        .iter()
        .map(|row| (0..width).map(|index| guarded(row, index)).collect())
        .collect();

    let is_too_high = |row: &Row| class.final_mark(row) > column.points;
    let (mut changes, mut comments_written, mut comments_kept) = (Changes::default(), 0, 0);
    for row in &class.rows {
        let Some(record) = row.person.map(|person| &mut records[person]) else { continue };
        let mark =
            class.final_mark(row).filter(|_| !is_too_high(row)).map(|mark| format!("{mark:.2}"));
        let mark = mark.map(|it| if grades.has_decimal_comma { it.replace('.', ",") } else { it });
        let (has_mark, old) = (mark.is_some(), record[grades.column].clone());
        record[grades.column] = changes.settle(&row.who.name, &old, mark);

        let has_note = !row.result.feedback.notes.is_empty() && row.kept.is_none();
        let Some(index) = comments.filter(|_| has_mark || has_note) else { continue };
        let comment = comment(class, row);
        // The instructor may have added to an earlier comment, so it is replaced only with its grade.
        let is_outdated = OWN_WORDS.iter().any(|words| record[index].contains(words))
            && record[grades.column] != old;
        if record[index] == comment {
            continue;
        } else if comment.starts_with(record[index].trim()) || is_outdated {
            (record[index], comments_written) = (comment, comments_written + 1);
        } else {
            comments_kept += 1;
        }
    }

    let is_locked = |row: &Row| row.person.is_some_and(|person| column.cells[person].is_protected);
    let on_comments = comments.map(|_| {
        format!(
            "{} written, {comments_kept} left as they were",
            counted(comments_written, "comment")
        )
    });
    let notes = [
        class.warning("Moodle has no mark for an excuse, so the grade stays as it is for", |row| {
            row.hand_mark == Some(HandMark::Excused)
        }),
        class.warning(
            "Moodle takes no grade above the maximum, so the grade stays as it is for",
            is_too_high,
        ),
        class.warning("Moodle skips a locked grade, so unlock it before the import, for", |row| {
            is_locked(row) && class.final_mark(row).is_some()
        }),
        Some(changes.note(on_comments)),
    ];
    records.insert(0, table.headings.cells.clone());
    Upload {
        has_byte_order_mark: true,
        delimiter: table.delimiter,
        records,
        notes: notes.into_iter().flatten().collect(),
    }
}

/// Moodle shows a comment as HTML.
fn comment(class: &Class, row: &Row) -> String {
    cell(
        &html! { @for line in class.details(row).lines() { p { (with_code(line)) } } }
            .into_string(),
    )
}
