//! The exceptions file: what an instructor decides by hand, kept so that it survives the next marking.

use std::ops::RangeInclusive;

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::{did_you_mean, printable, quoted};

use super::marking::{Criterion, Marking};
use super::marks::HandMark;
use super::names;
use super::roster::fold;
use super::table::{Record, Table, read_number, table_source, write_records};

/// What the file may be called in an assignment's folder, in any letter case.
const FILE_NAMES: [&str; 2] = ["exceptions.csv", "exceptions.xlsx"];

/// Those that a new file is best begun with.
pub(super) const HEADINGS: [&str; 5] = ["student", "mark", "late", "work", "note"];
const RARER_HEADINGS: [&str; 2] = ["adjust", "entry"];
/// A later submission is surely a mistake, such as a date.
const MOST_DAYS_LATE: f64 = 1000.0;

pub struct Exceptions {
    source: Source,
    delimiter: u8,
    /// For each of the file's columns, which of the headings it has.
    columns: Vec<Option<String>>,
    criteria: Vec<Criterion>,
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

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Decision {
    pub(super) mark: Option<HandMark>,
    pub(super) late: Option<bool>,
    pub(super) days_late: Option<u32>,
    /// In the order of the marking's.
    criteria: Vec<Option<f64>>,
    pub(super) adjust: Option<f64>,
    /// The file that starts their program.
    pub(super) entry: Option<String>,
    pub(super) notes: Vec<String>,
    /// Where there are criteria, everyone has a line, and only one that says more is an exception.
    pub(super) is_exceptional: bool,
}

impl Decision {
    /// This one, and `other` where this one is silent.
    pub(super) fn or(&self, other: &Self) -> Self {
        let criteria = 0..self.criteria.len().max(other.criteria.len());
        Self {
            mark: self.mark.or(other.mark),
            late: self.late.or(other.late),
            days_late: self.days_late.or(other.days_late),
            criteria: criteria
                .map(|index| self.points_for(index).or(other.points_for(index)))
                .collect(),
            adjust: self.adjust.or(other.adjust),
            entry: self.entry.clone().or(other.entry.clone()),
            notes: [&other.notes[..], &self.notes].concat(),
            is_exceptional: self.is_exceptional || other.is_exceptional,
        }
    }

    pub(super) fn contradicts(&self, other: &Self) -> bool {
        let without_notes = |decision| Self { notes: Vec::new(), ..decision };
        without_notes(self.or(other)) != without_notes(other.or(self))
    }

    pub(super) fn points_for(&self, criterion: usize) -> Option<f64> {
        self.criteria.get(criterion).copied().flatten()
    }
}

impl Default for Exceptions {
    fn default() -> Self {
        let columns = HEADINGS.map(|heading| Some(heading.to_owned())).into();
        Self {
            source: Source::new("", ""),
            delimiter: b',',
            columns,
            criteria: Vec::new(),
            lines: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

fn known_heading(cell: &str) -> Option<&'static str> {
    let folded = fold(cell);
    HEADINGS
        .into_iter()
        .chain(RARER_HEADINGS)
        .find(|heading| *heading == folded.trim_end_matches('s'))
}

/// Why a criterion cannot have this name, and so this column, beside the `earlier` ones.
pub fn fault_in_criterion(name: &str, earlier: &[Criterion]) -> Option<String> {
    let why = if !name.starts_with(char::is_alphanumeric)
        || name.trim() != name
        || printable(name) != name
    {
        "must begin with a letter or a digit, and be one line"
    } else if known_heading(name).is_some() {
        "is a column that the exceptions file has already"
    } else if earlier.iter().any(|criterion| fold(&criterion.name) == fold(name)) {
        "is given twice"
    } else {
        return None;
    };
    Some(format!("the criterion {} {why}", quoted(name)))
}

/// A file with an empty line for each of these students, to fill in.
pub(crate) fn template<'a>(
    criteria: &[Criterion],
    students: impl Iterator<Item = &'a str>,
) -> Vec<u8> {
    let own = criteria.iter().map(|criterion| criterion.name.as_str());
    let headings =
        ["student"].into_iter().chain(own).chain(["adjust", "late", "mark", "work", "note"]);
    let headings: Vec<String> = headings.map(str::to_owned).collect();
    let line = |student: &str| {
        [vec![student.to_owned()], vec![String::new(); headings.len() - 1]].concat()
    };
    // Excel takes a file without this mark for one in the local code page.
    let mut bytes = Vec::from("\u{feff}");
    let _ =
        write_records(&mut bytes, b',', [headings.clone()].into_iter().chain(students.map(line)));
    bytes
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
    pub fn read(name: &str, bytes: Vec<u8>, criteria: &[Criterion]) -> Result<Self, Diagnostic> {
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
        let column = |cell: &str| {
            let criterion = criteria
                .iter()
                .map(|criterion| criterion.name.as_str())
                .find(|name| fold(name) == fold(cell));
            criterion.or(known_heading(cell)).map(str::to_owned)
        };
        let columns = table.headings.cells.iter().map(|cell| column(cell)).collect();
        let mut file = Self {
            source,
            delimiter: table.delimiter,
            columns,
            criteria: criteria.to_vec(),
            ..Self::default()
        };
        file.check_headings(&table)?;
        file.lines =
            table.rows.into_iter().map(|row| file.read_line(row)).collect::<Result<_, _>>()?;
        Ok(file)
    }

    /// A decision under a misspelt or a repeated heading would be lost without a word.
    fn check_headings(&mut self, table: &Table) -> Result<(), Diagnostic> {
        let criteria = self.criteria.iter().map(|criterion| criterion.name.as_str());
        let known: Vec<&str> = HEADINGS.into_iter().chain(RARER_HEADINGS).chain(criteria).collect();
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
                if let Some(help) = did_you_mean(heading, known.iter().copied()) {
                    return Err(at(Diagnostic::error(message).with_help(help)));
                }
                let help = format!("the columns are: {}", known.join(", "));
                self.warnings
                    .push(at(Diagnostic::warning(message + ", so it is not read").with_help(help)));
            }
        }
        Ok(())
    }

    fn read_line(&self, record: Record) -> Result<Line, Diagnostic> {
        let cell = |heading: &str| record.cell(self.column(heading));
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
        let number = |heading: &str, range: RangeInclusive<f64>, help: &str| match cell(heading) {
            "" => Ok(None),
            text => signed_number(text)
                .filter(|number| range.contains(number))
                .map(Some)
                .ok_or_else(|| {
                    error(format!("{} cannot stand under {}", quoted(text), quoted(heading)), help)
                }),
        };
        let (late, days_late) = match &*cell("late").to_lowercase() {
            "" => (None, None),
            "yes" | "y" | "true" => (Some(true), None),
            "no" | "n" | "false" => (Some(false), None),
            _ => {
                let days = number(
                    "late",
                    0.0..=MOST_DAYS_LATE,
                    "write `yes`, `no`, or the number of days",
                )?;
                (days.map(|days| days > 0.0), days.map(|days| days.ceil() as u32))
            }
        };
        if mark.is_some() && days_late.is_some() {
            // This is how `7,5` looks without its quotes.
            let help = "write `yes` or `no` under `late`, and a mark's decimals after a point";
            return Err(error(
                "a mark by hand is final, so days late mean nothing beside it".to_owned(),
                help,
            ));
        }
        let most = *Marking::MARKS.end();
        let adjust = number(
            "adjust",
            -most..=most,
            "write the points to add or take off, such as 1.5 or -2",
        )?;
        let points = |Criterion { name, points }: &Criterion| {
            number(name, 0.0..=*points, &format!("write the points, from 0 to {points}"))
        };
        let criteria = self.criteria.iter().map(points).collect::<Result<Vec<_>, _>>()?;
        if cell("student").is_empty() {
            return Err(error("this line names no student".to_owned(), "give a name or an ID"));
        }
        let notes = cell("note").lines().map(str::to_owned).collect();
        let (student, work) = (cell("student").to_owned(), cell("work").to_owned());
        let entry = Some(cell("entry").replace('\\', "/")).filter(|entry| !entry.is_empty());
        let is_exceptional = criteria.is_empty()
            || ["mark", "late", "work", "adjust", "entry"]
                .iter()
                .any(|heading| !cell(heading).is_empty());
        let decision =
            Decision { mark, late, days_late, criteria, adjust, entry, notes, is_exceptional };
        Ok(Line { student, work, decision, record })
    }

    fn column(&self, heading: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.as_deref() == Some(heading))
    }

    /// What would be the student on each later line of a note, if that were a row of its own. Two
    /// missing quotes can make one note of several rows.
    pub(super) fn students_within_note<'a>(&self, line: &'a Line) -> impl Iterator<Item = &'a str> {
        let delimiter = char::from(self.delimiter);
        let column = self.column("student");
        let rows = line.decision.notes.iter().skip(1).filter(move |text| text.contains(delimiter));
        rows.filter_map(move |text| Some(text.split(delimiter).nth(column?)?.trim()))
    }

    pub(super) fn point_at(&self, line: &Line, message: Diagnostic) -> Diagnostic {
        line.record.point_at(&self.source, message)
    }

    /// A line that gives a student's `heading` this value, laid out as the file's own are.
    pub(super) fn example(&self, student: &str, heading: &str, value: &str) -> String {
        let lacks_it = self.column(heading).is_none();
        let cell = |column: Option<&str>| match column {
            Some("student") => student.to_owned(),
            Some(column) if column == heading => value.to_owned(),
            _ => String::new(),
        };
        let columns =
            self.columns.iter().map(Option::as_deref).chain(lacks_it.then_some(Some(heading)));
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

/// A spreadsheet may write a minus as a sign of its own.
fn signed_number(text: &str) -> Option<f64> {
    match text.strip_prefix(['-', '\u{2212}']) {
        Some(size) => read_number(size).filter(|size| *size >= 0.0).map(|size| 0.0 - size),
        None => read_number(text.strip_prefix('+').unwrap_or(text)),
    }
}
