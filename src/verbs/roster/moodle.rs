//! Moodle's grading worksheet. Its headings are in the site's language, so its columns are told by
//! their order and by what they hold.

use super::Person;
use super::read::{Row, Table};

pub(crate) struct Worksheet {
    pub(crate) delimiter: u8,
    pub(crate) headings: Vec<String>,
    /// One for each person.
    pub(crate) rows: Vec<Vec<String>>,
    /// `None` if the assignment is graded on a scale.
    pub(crate) grades: Option<Grades>,
    pub(crate) comments: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Grades {
    pub(crate) column: usize,
    pub(crate) maximum: f64,
    pub(crate) has_decimal_comma: bool,
}

impl Worksheet {
    pub(super) fn read(table: &Table) -> Option<(Self, Vec<Person>)> {
        let first =
            table.rows.iter().position(|row| identifier(row).is_some() && row.cells.len() > 3)?;
        let (headings, rows) = (&table.rows[first.checked_sub(1)?], &table.rows[first..]);
        let prefix = identifier(&rows[0])?.0;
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

        // With anonymous marking there is no name, and the status comes second.
        let grade_column = maximum.map_or(width, |grades| grades.column);
        let has_names = grade_column > 2 && headings.cell(1) != "Status";
        let email =
            (2..grade_column).find(|&column| rows.iter().any(|row| row.cell(column).contains('@')));
        let number = headings.cells.iter().position(|heading| heading == "ID number");
        let person = |row: &Row| Person {
            name: row.cell(if has_names { 1 } else { 0 }).to_owned(),
            id: identifier(row).unwrap_or_default().1.to_owned(),
            student_number: row.cell(number).to_owned(),
            email: row.cell(email).to_owned(),
            ..Person::default()
        };
        let by_heading = headings.cells.iter().position(|heading| heading == "Feedback comments");
        let padded = |row: &Row| {
            (0..width).map(|it| row.cells.get(it).cloned().unwrap_or_default()).collect()
        };
        let worksheet = Self {
            delimiter: table.delimiter,
            headings: headings.cells.clone(),
            rows: rows.iter().map(padded).collect(),
            grades: maximum,
            comments: by_heading
                .or(last_time.map(|column| column + 1).filter(|&column| column < width)),
        };
        Some((worksheet, rows.iter().map(person).collect()))
    }
}

/// The word and the number of an identifier such as `Participant 71`.
fn identifier(row: &Row) -> Option<(&str, &str)> {
    let cell = row.cell(0);
    let (word, number) = cell.split_at(cell.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    (!word.is_empty() && !number.is_empty()).then_some((word, number))
}
