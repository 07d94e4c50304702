//! The exceptions file: what an instructor decides by hand, kept so that it survives the next marking.

mod decision;
mod names;
mod read;

use clearway_core::base::source::{Diagnostic, Source};
pub(crate) use decision::Decision;
pub use names::{fault_in_criterion, find_file, is_named_like_exceptions};

use super::marking::Criterion;
use super::table::{BYTE_ORDER_MARK, Record, cell, write_records};

pub struct Exceptions {
    source: Source,
    delimiter: u8,
    /// The headings that a new line must follow, as far as they are known. They are the file's own,
    /// or else those that a new file should have.
    layout: Vec<Option<String>>,
    /// Whether there is a file with headings.
    pub(crate) has_headings: bool,
    /// The column of the students.
    students: Option<usize>,
    /// The lines above the headings.
    pub(crate) titles: Vec<Record>,
    pub lines: Vec<Line>,
    pub(crate) warnings: Vec<Diagnostic>,
}

pub struct Line {
    pub(crate) record: Record,
    pub(super) student: String,
    /// Empty to keep what was handed in.
    pub work: String,
    pub(super) decision: Decision,
    /// A number of points such as `1,500`, which is taken for 1.5.
    may_be_thousands: Option<String>,
}

impl Exceptions {
    /// For a class that has no file yet.
    pub fn none(criteria: &[Criterion]) -> Self {
        let own = criteria.iter().map(|criterion| criterion.name.as_str());
        let rest: &[&str] = match criteria {
            [] => &["mark", "late", "work", "note"],
            _ => &["adjust", "late", "mark", "work", "note"],
        };
        let headings = ["student"].into_iter().chain(own).chain(rest.iter().copied());
        Self {
            source: Source::new("", ""),
            delimiter: b',',
            layout: headings.map(|heading| Some(heading.to_owned())).collect(),
            has_headings: false,
            students: None,
            titles: Vec::new(),
            lines: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub(crate) fn headings(&self) -> Vec<String> {
        self.layout.iter().flatten().cloned().collect()
    }

    /// A new file with an empty line for each of these students, to fill in.
    pub(crate) fn template<'a>(&self, students: impl Iterator<Item = &'a str>) -> Vec<u8> {
        let lines = students.map(|student| self.cells(student, None));
        let mut bytes = BYTE_ORDER_MARK.to_vec();
        let _ = write_records(&mut bytes, b',', [self.headings()].into_iter().chain(lines));
        bytes
    }

    /// A line that gives a student's `heading` this value, laid out as the file's own are.
    pub(super) fn example(&self, student: &str, heading: &str, value: &str) -> String {
        // A tab is printed as a space, so such a line could not be pasted.
        if self.delimiter == b'\t' {
            return format!("with `{student}` under `student` and `{value}` under `{heading}`");
        }
        let mut cells = self.cells(student, Some((heading, value)));
        let mut new_column = String::new();
        if !self.layout.iter().flatten().any(|column| column == heading) {
            cells.push(cell(value));
            new_column = format!(" (with a new last column, `{heading}`)");
        }
        let mut line = Vec::new();
        let _ = write_records(&mut line, self.delimiter, [cells].into_iter());
        format!("`{}`{new_column}", String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']))
    }

    fn cells(&self, student: &str, filled: Option<(&str, &str)>) -> Vec<String> {
        let text = |column: &Option<String>| match (column.as_deref(), filled) {
            (Some("student"), _) => cell(student),
            (Some(column), Some((heading, value))) if column == heading => cell(value),
            _ => String::new(),
        };
        self.layout.iter().map(text).collect()
    }

    /// Refuses a number such as `1,500` if the marks are out of so many `points` that it could be 1500.
    pub(crate) fn check_scale(&self, points: f64) -> Result<(), Diagnostic> {
        let doubtful = self.lines.iter().find_map(|it| Some((it, it.may_be_thousands.as_ref()?)));
        let Some((line, number)) = doubtful.filter(|_| points >= 1000.0) else { return Ok(()) };
        let error = Diagnostic::error(format!("`{number}` could have thousands or decimals"))
            .with_help("write it with no separator, or with two decimals");
        Err(self.point_at(&line.record, error))
    }

    /// What would be the student on each later line of a note, if that were a row of its own. Two
    /// missing quotes can make one note of several rows.
    pub(super) fn students_within_note<'a>(&self, line: &'a Line) -> impl Iterator<Item = &'a str> {
        let (delimiter, column) = (char::from(self.delimiter), self.students);
        let rows = line.decision.notes.iter().skip(1).filter(move |text| text.contains(delimiter));
        rows.filter_map(move |text| Some(text.split(delimiter).nth(column?)?.trim()))
    }

    pub(super) fn point_at(&self, record: &Record, message: Diagnostic) -> Diagnostic {
        record.point_at(&self.source, message)
    }
}
