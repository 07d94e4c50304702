//! The exceptions file: what an instructor decides by hand, kept so that it survives the next marking.

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::{did_you_mean, quoted};

use super::marking::Marking;
use super::marks::HandMark;
use super::names;
use super::roster::fold;
use super::table::{Record, Table, read_number, table_source, write_records};

/// What the file may be called in an assignment's folder, in any letter case.
const FILE_NAMES: [&str; 2] = ["exceptions.csv", "exceptions.xlsx"];

pub(super) const HEADINGS: [&str; 5] = ["student", "mark", "late", "work", "note"];

pub struct Exceptions {
    source: Source,
    delimiter: u8,
    /// For each of the file's columns, which of the headings it has.
    columns: Vec<Option<&'static str>>,
    pub lines: Vec<Line>,
    pub(crate) warnings: Vec<Diagnostic>,
}

pub struct Line {
    record: Record,
    pub(super) student: String,
    /// Empty to keep what was handed in.
    pub work: String,
    pub(super) decision: Decision,
}

#[derive(Clone, Default)]
pub(crate) struct Decision {
    pub(super) mark: Option<HandMark>,
    pub(super) late: Option<bool>,
    pub(super) notes: Vec<String>,
}

impl Decision {
    /// This one, and `other` where this one is silent.
    pub(super) fn or(&self, other: &Self) -> Self {
        let notes = [&other.notes[..], &self.notes].concat();
        Self { mark: self.mark.or(other.mark), late: self.late.or(other.late), notes }
    }

    pub(super) fn contradicts(&self, other: &Self) -> bool {
        let both = self.or(other);
        let reversed = other.or(self);
        both.mark != reversed.mark || both.late != reversed.late
    }
}

impl Default for Exceptions {
    fn default() -> Self {
        let columns = HEADINGS.map(Some).into();
        Self {
            source: Source::new("", ""),
            delimiter: b',',
            columns,
            lines: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

fn known_heading(cell: &str) -> Option<&'static str> {
    let folded = fold(cell);
    HEADINGS.into_iter().find(|heading| *heading == folded.trim_end_matches('s'))
}

/// How many of the known headings a row has, or 0 if it lacks `student`.
fn count_headings(row: &Record) -> usize {
    let known = || row.cells.iter().filter_map(|cell| known_heading(cell));
    if known().any(|heading| heading == "student") { known().count() } else { 0 }
}

/// Whether a file in an assignment's folder is called like the exceptions file, or nearly so.
pub fn is_named_like_exceptions(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_near =
        |word: &str| word.contains("exception") || strsim::osa_distance(word, "exceptions") <= 2;
    !names::is_litter(&name) && name.split(|sign: char| !sign.is_alphabetic()).any(is_near)
}

/// The exceptions file among the files of an assignment's folder. To pass over one that was meant
/// to be it would lose the instructor's decisions, so that is an error.
pub fn find_file<'a>(folder: &str, files: &'a [String]) -> Result<Option<&'a str>, Diagnostic> {
    let mut found: Vec<&str> =
        files.iter().map(String::as_str).filter(|name| is_named_like_exceptions(name)).collect();
    found.retain(|name| {
        !names::backed_up(name).is_some_and(|original| files.iter().any(|file| file == original))
    });
    found.sort_unstable();
    let message = match found[..] {
        [] => return Ok(None),
        [name] if FILE_NAMES.contains(&&*name.to_lowercase()) => return Ok(Some(name)),
        [name] => {
            format!("{folder} has {}, which is not the name of an exceptions file", quoted(name))
        }
        [one, other, ..] => format!(
            "{folder} has both {} and {}, and either could hold the exceptions",
            quoted(one),
            quoted(other)
        ),
    };
    let help = format!("keep one such file there, and call it {}", FILE_NAMES.join(" or "));
    Err(Diagnostic::error(message).with_help(help))
}

impl Exceptions {
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        const WHAT: &str = "the exceptions file";
        let has_headings = |sheet: &Source| {
            Table::readings(sheet, WHAT).is_ok_and(|readings| {
                Table::with_known_headings(&readings, count_headings).is_some()
            })
        };
        let source = table_source(name, bytes, has_headings)?;
        if source.text().trim().is_empty() {
            return Ok(Self::default());
        }
        let readings = Table::readings(&source, WHAT)?;
        let Some(table) = Table::with_known_headings(&readings, count_headings) else {
            readings.iter().try_for_each(|reading| reading.check_quotes(&source))?;
            return Err(Diagnostic::error(format!(
                "{WHAT} {} has no column `student`",
                source.name()
            ))
            .with_help(format!("begin it with the headings `{}`", HEADINGS.join(","))));
        };
        table.check_whole(&source)?;
        let columns = table.headings.cells.iter().map(|cell| known_heading(cell)).collect();
        let mut file = Self { source, delimiter: table.delimiter, columns, ..Self::default() };
        file.check_headings(&table)?;
        file.lines =
            table.rows.into_iter().map(|row| file.read_line(row)).collect::<Result<_, _>>()?;
        Ok(file)
    }

    /// A decision under a misspelt or a repeated heading would be lost without a word.
    fn check_headings(&mut self, table: &Table) -> Result<(), Diagnostic> {
        for (index, column) in self.columns.iter().enumerate() {
            let heading = table.headings.cell(index);
            let at = |message| table.headings.point_at(&self.source, message);
            if column.is_some() && self.columns[..index].contains(column) {
                return Err(at(Diagnostic::error(format!(
                    "there are two columns {}",
                    quoted(heading)
                ))));
            }
            if column.is_none() && table.rows.iter().any(|row| !row.cell(index).is_empty()) {
                let message = format!("there is no such column as {}", quoted(heading));
                if let Some(help) = did_you_mean(heading, HEADINGS) {
                    return Err(at(Diagnostic::error(message).with_help(help)));
                }
                let help = format!("the columns are: {}", HEADINGS.join(", "));
                self.warnings
                    .push(at(Diagnostic::warning(message + ", so it is not read").with_help(help)));
            }
        }
        Ok(())
    }

    fn read_line(&self, record: Record) -> Result<Line, Diagnostic> {
        let cell = |heading| record.cell(self.columns.iter().position(|it| *it == Some(heading)));
        let error = |message: String, help: &str| {
            record.point_at(&self.source, Diagnostic::error(message).with_help(help.to_owned()))
        };
        let mark = match cell("mark") {
            "" => None,
            text if matches!(&*text.to_lowercase(), "ex" | "excused") => Some(HandMark::Excused),
            text => match read_number(text).filter(|it| Marking::MARKS.contains(it)) {
                Some(points) => Some(HandMark::Points(points)),
                None => {
                    let help = "write `EX`, or the points with up to two decimals, such as 7.5";
                    return Err(error(format!("{} is not a mark", quoted(text)), help));
                }
            },
        };
        let late = match &*cell("late").to_lowercase() {
            "" => None,
            "yes" | "y" | "true" => Some(true),
            "no" | "n" | "false" => Some(false),
            text => {
                return Err(error(
                    format!("{} does not say if the work is late", quoted(text)),
                    "write `yes` or `no`",
                ));
            }
        };
        if cell("student").is_empty() {
            return Err(error("this line names no student".to_owned(), "give a name or an ID"));
        }
        let notes = cell("note").lines().map(str::to_owned).collect();
        let (student, work) = (cell("student").to_owned(), cell("work").to_owned());
        Ok(Line { student, work, decision: Decision { mark, late, notes }, record })
    }

    /// What would be the student on each later line of a note, if that were a row of its own. Two
    /// missing quotes can make one note of several rows.
    pub(super) fn students_within_note<'a>(&self, line: &'a Line) -> impl Iterator<Item = &'a str> {
        let delimiter = char::from(self.delimiter);
        let column = self.columns.iter().position(|heading| *heading == Some("student"));
        let rows = line.decision.notes.iter().skip(1).filter(move |text| text.contains(delimiter));
        rows.filter_map(move |text| Some(text.split(delimiter).nth(column?)?.trim()))
    }

    pub(super) fn point_at(&self, line: &Line, message: Diagnostic) -> Diagnostic {
        line.record.point_at(&self.source, message)
    }

    /// A line that gives a student's `heading` this value, laid out as the file's own are.
    pub(super) fn example(&self, student: &str, heading: &'static str, value: &str) -> String {
        let lacks_it = !self.columns.contains(&Some(heading));
        let cell = |column: Option<&str>| match column {
            Some("student") => student.to_owned(),
            Some(column) if column == heading => value.to_owned(),
            _ => String::new(),
        };
        let columns = self.columns.iter().copied().chain(lacks_it.then_some(Some(heading)));
        let mut line = Vec::new();
        let _ = write_records(&mut line, self.delimiter, [columns.map(cell).collect()].into_iter());
        let new_column = if lacks_it {
            format!(" (with a new last column, `{heading}`)")
        } else {
            String::new()
        };
        format!("`{}`{new_column}", String::from_utf8_lossy(&line).trim_end())
    }
}
