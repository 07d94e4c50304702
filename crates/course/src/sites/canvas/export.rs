//! The gradebook as Canvas exports it: the people, and a column for each assignment.

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::{is_number, listed, quoted};

use crate::identity::{Identity, Layout};
use crate::marks::{Cell, Column};
use crate::roster::{Roster, fold};
use crate::table::{Record, Table, may_be_thousands, read_number};

pub fn is_export(table: &Table) -> bool {
    let has = |heading| table.headings.position(heading).is_some();
    (has("Student") || has("LastName")) && has("ID") && (has("Section") || has("SIS Login ID"))
}

pub fn read_roster(source: &Source, mut table: Table) -> Result<Roster, Diagnostic> {
    // The rows of points and of posting policies have no ID.
    let (headings, id) = (table.headings.clone(), table.headings.position("ID"));
    let is_no_one = |row: &mut Record| row.cell(id).is_empty() || is_preview_user(&headings, row);
    let other_rows = table.rows.extract_if(.., is_no_one).collect();
    let mut roster = Roster::from_table(source, table, Some(Layout::Canvas))?;
    roster.other_rows = other_rows;
    let name = headings.position("Student").or(headings.position("LastName"));
    let lacks_an_id =
        |row: &&Record| row.cell(id).is_empty() && !row.cell(name).is_empty() && !has_points(row);
    let warning = Diagnostic::warning("this row has no Canvas ID, so it is not read");
    let unread = roster.other_rows.iter().filter(lacks_an_id);
    roster.warnings.extend(unread.map(|row| row.point_at(source, warning.clone())));
    Ok(roster)
}

fn has_points(row: &Record) -> bool {
    row.cells.iter().any(|cell| fold(cell) == "pointspossible")
}

/// Canvas's own user for previews has no student number, and a digest for a login. Its name is in the
/// site's language.
fn is_preview_user(headings: &Record, row: &Record) -> bool {
    let cell = |heading| row.cell(headings.position(heading));
    let login = cell("SIS Login ID");
    let has_digest = login.len() == 40 && login.bytes().all(|it| it.is_ascii_hexdigit());
    let has_its_name = ["Student, Test", "Test Student"].contains(&cell("Student"));
    cell("SIS User ID").is_empty() && (has_digest || (has_its_name && login.is_empty()))
}

/// Whether `who` is the export's user for previews.
pub fn is_test_student(roster: &Roster, who: &Identity) -> bool {
    let id = roster.table.headings.position("ID");
    let is_canvas = roster.site == Some(Layout::Canvas) && who.layout == Layout::Canvas;
    is_canvas && roster.other_rows.iter().any(|row| Some(row.cell(id)) == who.id.as_deref())
}

/// The title and the ID in a heading such as `Week 2 (4711)`.
fn title_and_id(heading: &str) -> Option<(&str, &str)> {
    let (title, id) = heading.trim().strip_suffix(')')?.rsplit_once(" (")?;
    is_number(id).then_some((title, id))
}

/// The runs of letters and of digits, so that `week2` is `Week 2`, but `Week 12` is not `Week 1.2`.
fn words(title: &str) -> Vec<String> {
    let characters: Vec<char> = deunicode::deunicode(title).to_lowercase().chars().collect();
    let runs = characters.chunk_by(|one, next| {
        (one.is_alphabetic(), one.is_numeric()) == (next.is_alphabetic(), next.is_numeric())
    });
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

/// The assignments' columns: the index, the title and the ID of each.
fn assignments(roster: &Roster) -> impl Iterator<Item = (usize, &str, &str)> {
    let headings =
        roster.table.headings.cells.iter().filter(|_| roster.site == Some(Layout::Canvas));
    headings
        .enumerate()
        .filter_map(|(index, it)| title_and_id(it).map(|(title, id)| (index, title, id)))
}

/// The column with this title, or with this whole heading. Fails if Canvas could put the marks in a
/// column that was not meant, or if the column's points cannot be read.
pub fn column(roster: &Roster, title: &str) -> Result<Option<Column>, Diagnostic> {
    let heading = |index: usize| roster.table.headings.cell(index);
    let those = |fits: &dyn Fn(usize, &str, &str) -> bool| -> Vec<usize> {
        assignments(roster)
            .filter(|&(index, title, id)| fits(index, title, id))
            .map(|it| it.0)
            .collect()
    };
    let mut found = those(&|index, own, _| heading(index) == title || own == title);
    if found.is_empty() {
        found = those(&|_, own, _| words(own) == words(title));
    }
    // Canvas goes by an ID in the heading before all else.
    let by_id = those(&|_, _, id| title_and_id(title).is_some_and(|it| it.1 == id));
    let index = match (&found[..], &by_id[..]) {
        ([], []) => return Ok(None),
        ([index], _) => *index,
        _ => {
            let all = [found, by_id].concat();
            let headings = listed(all.iter().map(|&it| quoted(heading(it))));
            return Err(Diagnostic::error(format!(
                "Canvas could take {} for {headings}",
                quoted(title)
            ))
            .with_option("--assignment NAME takes a column's whole heading"));
        }
    };
    if roster.table.rows.iter().all(|row| row.cell(index).eq_ignore_ascii_case("N/A")) {
        let message = format!(
            "{} has `N/A` for everyone, as Canvas exports anonymous marking until the marks are posted, and it imports no such column",
            quoted(heading(index))
        );
        let help = "turn anonymous grading off or post the marks, and export the gradebook again";
        return Err(Diagnostic::error(message).with_help(help));
    }

    let row_of_points = roster.other_rows.iter().find(|row| has_points(row));
    let points = match row_of_points.map_or("", |row| row.cell(index)) {
        "" => None,
        text => Some(read_number(text).filter(|_| !may_be_thousands(text)).ok_or_else(|| {
            let (text, heading) = (quoted(text), quoted(heading(index)));
            Diagnostic::error(format!(
                "the points of {heading}, {text}, cannot be read for certain"
            ))
            .with_help("write them with two decimals, as Canvas exports them")
        })?),
    };
    let cell = |row: &Record| Cell {
        text: row.cells.get(index).cloned().unwrap_or_default(),
        // `N/A` is for someone who was not given the assignment.
        is_protected: ["ex", "excused", "n/a"].contains(&&*row.cell(index).to_lowercase()),
    };
    let cells = roster.table.rows.iter().map(cell).collect();
    Ok(Some(Column { heading: heading(index).to_owned(), points, cells }))
}

/// The heading of the assignment whose title is most like this one.
pub(super) fn nearest<'a>(roster: &'a Roster, title: &str) -> Option<&'a str> {
    let distance = |own: &str| strsim::levenshtein(&fold(own), &fold(title));
    let (index, ..) = assignments(roster).min_by_key(|&(_, own, _)| distance(own))?;
    Some(roster.table.headings.cell(index))
}
