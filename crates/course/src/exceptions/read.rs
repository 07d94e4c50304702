//! Reads the exceptions file. A cell that cannot be used is an error at its line.

use std::ops::RangeInclusive;

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::{did_you_mean, quoted};

use super::names::{HEADINGS, known_heading};
use super::{Decision, Exceptions, Line};
use crate::marking::{Criterion, Marking};
use crate::marks::HandMark;
use crate::roster::fold;
use crate::table::{self, Record, Table, may_be_thousands, read_number, unguarded};

/// A later submission is surely a mistake, such as a date.
const MOST_DAYS_LATE: f64 = 1000.0;

struct LineReader<'a> {
    source: &'a Source,
    criteria: &'a [Criterion],
    /// For each of the table's columns, which of the headings it has.
    columns: Vec<Option<String>>,
}

/// What each cell of a row would mean as a heading. It is empty if none is `student`.
fn meanings(row: &Record, criteria: &[Criterion]) -> Vec<Option<String>> {
    let meaning = |cell: &String| {
        let criterion = criteria.iter().find(|criterion| fold(&criterion.name) == fold(cell));
        criterion.map(|it| it.name.as_str()).or(known_heading(cell)).map(str::to_owned)
    };
    let has_student = row.filled().any(|cell| known_heading(cell) == Some("student"));
    row.cells.iter().filter(|_| has_student).map(meaning).collect()
}

impl Exceptions {
    pub fn read(name: &str, bytes: Vec<u8>, criteria: &[Criterion]) -> Result<Self, Diagnostic> {
        let meanings = &|row: &Record| meanings(row, criteria);
        let (file, mut warnings) = table::read_file(name, bytes, "the exceptions file", |file| {
            file.find_headings(meanings).is_some()
        })?;
        let (source, none) = (&file.source, Self::none(criteria));
        if source.text().trim().is_empty() {
            return Ok(Self { warnings, ..none });
        }
        let Some(headings) = file.find_headings(meanings) else {
            file.check_quotes()?;
            let error = format!("the exceptions file {} has no column `student`", source.name());
            let help = format!("begin it with the headings `{}`", none.headings().join(","));
            return Err(Diagnostic::error(error).with_help(help));
        };
        let table = file.table(headings, meanings)?;
        let reader = LineReader { source, criteria, columns: meanings(&table.headings) };
        warnings.extend(reader.check_headings(&table)?.into_iter().chain(table.warnings(source)));
        Ok(Self {
            source: source.clone(),
            delimiter: table.delimiter,
            layout: meanings(&table.last_headings),
            has_headings: true,
            students: reader.column("student"),
            titles: table.titles,
            lines: table.rows.into_iter().map(|row| reader.line(row)).collect::<Result<_, _>>()?,
            warnings,
        })
    }
}

impl LineReader<'_> {
    fn column(&self, heading: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.as_deref() == Some(heading))
    }

    /// Refuses a misspelt or a repeated heading, and warns of any other column that is not read.
    fn check_headings(&self, table: &Table) -> Result<Vec<Diagnostic>, Diagnostic> {
        let criteria = self.criteria.iter().map(|criterion| criterion.name.as_str());
        let known: Vec<&str> = HEADINGS.into_iter().chain(criteria).collect();
        let mut warnings = Vec::new();
        for (index, column) in self.columns.iter().enumerate() {
            let heading = table.headings.cell(index);
            if column.is_some() && self.columns[..index].contains(column) {
                let error = Diagnostic::error(format!("there are two columns {}", quoted(heading)));
                return Err(table.headings.point_at(self.source, error));
            }
            let Some(row) = table.first_use_of(index).filter(|_| column.is_none()) else {
                continue;
            };
            let (cell, at) =
                (quoted(row.cell(index)), |message| row.point_at(self.source, message));
            let message = match heading {
                "" => format!("{cell} is in a column with no heading"),
                _ => format!("there is no such column as {}", quoted(heading)),
            };
            if let Some(help) = did_you_mean(heading, known.iter().copied()) {
                return Err(at(Diagnostic::error(message).with_help(help)));
            }
            let help = format!("the columns are: {}", known.join(", "));
            warnings.push(at(Diagnostic::warning(message + ", so it is not read").with_help(help)));
        }
        Ok(warnings)
    }

    fn line(&self, record: Record) -> Result<Line, Diagnostic> {
        let cell = |heading: &str| record.cell(self.column(heading));
        let mark = self.mark(&record)?;
        let (late, days_late) = self.lateness(&record)?;
        if mark.is_some() && days_late.is_some() {
            // This is how `7,5` looks without its quotes.
            let help = "write `yes` or `no` under `late`, and a mark's decimals after a point";
            let message = "a mark by hand is final, so days late mean nothing beside it";
            return Err(self.error(&record, message, help));
        }
        let most = *Marking::MARKS.end();
        let help = "write the points to add or take off, such as 1.5 or -2";
        let adjust = self.number(&record, "adjust", -most..=most, help)?;
        let points = |Criterion { name, points }: &Criterion| {
            self.number(
                &record,
                name,
                0.0..=*points,
                &format!("write the points, from 0 to {points}"),
            )
        };
        let criteria = self.criteria.iter().map(points).collect::<Result<Vec<_>, _>>()?;
        if cell("student").is_empty() {
            return Err(self.error(&record, "this line names no student", "give a name or an ID"));
        }

        let notes = cell("note").lines().map(str::to_owned).collect();
        let entry = Some(unguarded(cell("entry")).replace('\\', "/")).filter(|it| !it.is_empty());
        let is_exceptional = criteria.is_empty()
            || ["mark", "late", "work", "adjust", "entry"].iter().any(|it| !cell(it).is_empty());
        let with_points = self.criteria.iter().map(|it| it.name.as_str()).chain(["mark", "adjust"]);
        Ok(Line {
            student: unguarded(cell("student")),
            work: unguarded(cell("work")),
            may_be_thousands: with_points
                .map(cell)
                .find(|it| may_be_thousands(it))
                .map(str::to_owned),
            decision: Decision {
                mark,
                late,
                days_late,
                criteria,
                adjust,
                entry,
                notes,
                is_exceptional,
            },
            record,
        })
    }

    fn mark(&self, record: &Record) -> Result<Option<HandMark>, Diagnostic> {
        let text = record.cell(self.column("mark"));
        match (&*text.to_lowercase(), read_number(text)) {
            ("", _) => Ok(None),
            ("ex" | "excused", _) => Ok(Some(HandMark::Excused)),
            (_, Some(points)) if Marking::MARKS.contains(&points) => {
                Ok(Some(HandMark::Points(points)))
            }
            _ => {
                let help = "write `EX`, or the points, such as 7.5";
                Err(self.error(record, &format!("{} is not a mark", quoted(text)), help))
            }
        }
    }

    /// Whether the work is late, and by how many days begun.
    fn lateness(&self, record: &Record) -> Result<(Option<bool>, Option<u32>), Diagnostic> {
        Ok(match &*record.cell(self.column("late")).to_lowercase() {
            "yes" | "y" | "true" => (Some(true), None),
            "no" | "n" | "false" => (Some(false), None),
            _ => {
                let help = "write `yes`, `no`, or the number of days";
                let days = self.number(record, "late", 0.0..=MOST_DAYS_LATE, help)?;
                (days.map(|days| days > 0.0), days.map(|days| days.ceil() as u32))
            }
        })
    }

    fn number(
        &self,
        record: &Record,
        heading: &str,
        range: RangeInclusive<f64>,
        help: &str,
    ) -> Result<Option<f64>, Diagnostic> {
        let text = record.cell(self.column(heading));
        match signed_number(text) {
            _ if text.is_empty() => Ok(None),
            Some(number) if range.contains(&number) => Ok(Some(number)),
            _ => {
                let message = format!("{} cannot stand under {}", quoted(text), quoted(heading));
                Err(self.error(record, &message, help))
            }
        }
    }

    fn error(&self, record: &Record, message: &str, help: &str) -> Diagnostic {
        record.point_at(self.source, Diagnostic::error(message).with_help(help))
    }
}

/// A spreadsheet may write a minus as a sign of its own.
fn signed_number(text: &str) -> Option<f64> {
    match text.strip_prefix(['-', '\u{2212}']) {
        Some(size) => read_number(size).filter(|size| *size >= 0.0).map(|size| 0.0 - size),
        None => read_number(text.strip_prefix('+').unwrap_or(text)),
    }
}
