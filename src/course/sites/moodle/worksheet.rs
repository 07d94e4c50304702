//! Moodle's grading worksheet. Its headings are in the site's language, so its columns are told by
//! their order and by what they hold.

use crate::course::identity::Layout;
use crate::course::roster::{Person, Roster};
use crate::course::table::{Record, Table};

/// Where a worksheet has what.
pub(crate) struct Worksheet {
    /// `None` if the assignment is graded on a scale.
    pub(crate) grades: Option<Grades>,
    pub(super) comments: Option<usize>,
}

pub(crate) fn read_roster(table: &Table) -> Option<Roster> {
    let first =
        table.rows.iter().position(|row| identifier(row).is_some() && row.cells.len() > 3)?;
    let table = table.clone().below(first.checked_sub(1)?);
    let Table { headings, rows, .. } = &table;
    let grades = Worksheet::read(&table)?.grades;
    // With anonymous marking there is no name, and the status comes second.
    let grade_column = grades.map_or(headings.cells.len(), |grades| grades.column);
    let has_names = grade_column > 2 && headings.cell(1) != "Status";
    let email =
        (2..grade_column).find(|&column| rows.iter().any(|row| row.cell(column).contains('@')));
    let person = |row: &Record| Person {
        name: row.cell(if has_names { 1 } else { 0 }).to_owned(),
        id: identifier(row).unwrap_or_default().1.to_owned(),
        student_number: row.cell(headings.position("ID number")).to_owned(),
        email: row.cell(email).to_owned(),
        ..Person::default()
    };
    Some(Roster::new(rows.iter().map(person).collect(), Some(Layout::Moodle), table))
}

#[derive(Clone, Copy)]
pub(crate) struct Grades {
    pub(crate) column: usize,
    pub(crate) maximum: f64,
    pub(crate) has_decimal_comma: bool,
}

impl Worksheet {
    pub(crate) fn of(roster: &Roster) -> Option<Self> {
        roster.site.filter(|&site| site == Layout::Moodle).and_then(|_| Self::read(&roster.table))
    }

    fn read(Table { headings, rows, .. }: &Table) -> Option<Self> {
        let prefix = identifier(rows.first()?)?.0;
        let all = |column: usize, test: &dyn Fn(&str) -> bool| {
            rows.iter().all(|row| test(row.cell(column)))
        };
        let width = headings.cells.len();
        if !rows.iter().all(|row| identifier(row).is_some_and(|it| it.0 == prefix)) {
            return None;
        }
        // After the maximum grade come the times of the last changes, and then the comments.
        let is_time = |cell: &str| {
            cell == "-" || (cell.contains(':') && cell.contains(|it: char| it.is_ascii_digit()))
        };
        let last_time = (1..width).rfind(|&column| all(column, &is_time));
        let is_english = headings.cell(0) == "Identifier" && prefix.starts_with("Participant");
        let maximum = (2..last_time.unwrap_or(width)).rev().find_map(|column| {
            let text = rows[0].cell(column);
            let maximum = text
                .replace(',', ".")
                .parse::<f64>()
                .ok()
                .filter(|it| it.is_finite() && *it > 0.0)?;
            let grades =
                Grades { column: column - 1, maximum, has_decimal_comma: text.contains(',') };
            all(column, &|cell| cell == text).then_some(grades)
        });
        if !is_english && (last_time.is_none() || maximum.is_none()) {
            return None;
        }
        let after_the_times = last_time.map(|column| column + 1).filter(|&column| column < width);
        Some(Self {
            grades: maximum,
            comments: headings.position("Feedback comments").or(after_the_times),
        })
    }
}

/// The word and the number of an identifier such as `Participant 71`.
fn identifier(row: &Record) -> Option<(&str, &str)> {
    let cell = row.cell(0);
    let (word, number) = cell.split_at(cell.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    (!word.is_empty() && !number.is_empty()).then_some((word, number))
}
