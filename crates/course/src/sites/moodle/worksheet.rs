//! Moodle's grading worksheet. Its headings are in the site's language, so where they are not English,
//! its columns are told by their order and by what they hold.

use std::collections::HashMap;

use clearway_core::base::source::Diagnostic;

use crate::identity::{Identity, Layout};
use crate::marks::{Cell, Column};
use crate::roster::{Person, Roster, fold};
use crate::table::{Record, Table, TableFile, read_number};

/// "No" in some of Moodle's languages, folded, for the column "Grade can be changed". Moodle skips a
/// locked grade itself, so in any other language only the count of changes is too high.
const NO: [&str; 11] = ["no", "nein", "non", "nao", "nee", "nej", "nei", "nie", "ne", "net", "ei"];

/// How the English headings begin of the columns that are about the work, not the person.
const ABOUT_THE_WORK: [&str; 6] =
    ["grade", "maximum", "lastmodified", "feedback", "status", "onlinetext"];

/// Where a worksheet has what.
pub struct Worksheet<'a> {
    pub(super) table: &'a Table,
    is_english: bool,
    /// `None` if the assignment is graded on a scale.
    pub(super) grades: Option<Grades>,
    pub(super) comments: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Grades {
    pub(super) column: usize,
    maximum: f64,
    pub(super) has_decimal_comma: bool,
    can_be_changed: usize,
}

/// The word and the number of an identifier such as `Participant 71`.
fn identifier(cell: &str) -> Option<(&str, &str)> {
    let (word, number) =
        cell.split_at(cell.trim_end_matches(|digit: char| digit.is_ascii_digit()).len());
    (!word.is_empty() && !number.is_empty()).then_some((word, number))
}

fn identifier_column(headings: &Record) -> usize {
    headings.position("Identifier").unwrap_or(0)
}

/// `None` if the file is no worksheet.
pub(crate) fn read_roster(file: &TableFile) -> Result<Option<Roster>, Diagnostic> {
    let has_identifier = |headings: &Record, row: &Record| {
        identifier(row.cell(identifier_column(headings))).is_some()
    };
    let mut candidates: Vec<_> = file.top_rows().collect();
    candidates.retain(|(headings, below)| {
        // Without its English heading, the row of headings is the one just above the first person.
        let reach = if headings.row.position("Identifier").is_some() { below.len() } else { 1 };
        below.iter().take(reach).any(|row| has_identifier(headings.row, row) && row.cells.len() > 3)
    });
    candidates.dedup_by_key(|(headings, _)| headings.delimiter);
    for (headings, below) in candidates {
        let (mut table, fault) = match file.table(headings, &|_| Vec::new()) {
            Ok(table) => (table, None),
            // It is an error only if the file is a worksheet, and this is its separator.
            Err(fault) => {
                let (headings, rows) = (headings.row.clone(), below[..1].to_vec());
                (Table { headings, rows, ..Table::default() }, Some(fault))
            }
        };
        let is_no_one = |row: &mut Record| {
            !has_identifier(&table.headings, row)
                && !row.cells.iter().any(|cell| cell.contains('@'))
        };
        // They are such as a row of averages that was added in a spreadsheet.
        let others: Vec<Record> = table.rows.extract_if(.., is_no_one).collect();
        let Some(mut roster) = people(table) else { continue };
        let warning = Diagnostic::warning("this row has no identifier, so it is not read");
        roster.warnings =
            others.iter().map(|row| row.point_at(&file.source, warning.clone())).collect();
        return fault.map_or(Ok(Some(roster)), Err);
    }
    Ok(None)
}

fn people(table: Table) -> Option<Roster> {
    let identifiers = identifier_column(&table.headings);
    let worksheet = Worksheet::read(&table)?;
    let personal = worksheet.personal_columns();
    let Table { headings, rows, .. } = &table;

    // With anonymous marking there is no name.
    let usual_name = if worksheet.is_english || personal.len() <= 2 { identifiers } else { 1 };
    let name_columns = match [headings.position("First name"), headings.position("Last name")] {
        [Some(first), Some(last)] => vec![first, last],
        _ => vec![headings.position("Full name").unwrap_or(usual_name)],
    };
    let has_addresses = |column: &usize| {
        !name_columns.contains(column) && rows.iter().any(|row| row.cell(*column).contains('@'))
    };
    let email = personal.iter().copied().find(has_addresses);
    let person = |row: &Record| Person {
        name: name_columns.iter().map(|&column| row.cell(column)).collect::<Vec<_>>().join(" "),
        id: identifier(row.cell(identifiers)).unwrap_or_default().1.to_owned(),
        student_number: row.cell(headings.position("ID number")).to_owned(),
        email: row.cell(email).to_owned(),
        ..Person::default()
    };
    Some(Roster::new(rows.iter().map(person).collect(), Some(Layout::Moodle), table, &personal))
}

impl<'a> Worksheet<'a> {
    pub fn of(roster: &'a Roster) -> Option<Self> {
        roster.site.filter(|&site| site == Layout::Moodle).and_then(|_| Self::read(&roster.table))
    }

    fn read(table: &'a Table) -> Option<Self> {
        let Table { headings, rows, .. } = table;
        let identifiers = identifier_column(headings);
        let prefix = identifier(rows.first()?.cell(identifiers))?.0;
        if !rows
            .iter()
            .all(|row| identifier(row.cell(identifiers)).is_some_and(|(word, _)| word == prefix))
        {
            return None;
        }
        let all = |column: usize, test: &dyn Fn(&str) -> bool| {
            rows.iter().all(|row| test(row.cell(column)))
        };
        let width = headings.cells.len();
        // After the maximum grade come the times of the last changes, and then the comments.
        let is_time = |cell: &str| {
            cell == "-" || (cell.contains(':') && cell.contains(|it: char| it.is_ascii_digit()))
        };
        let last_time = (1..width).rfind(|&column| all(column, &is_time));
        let grades_before = |maximum_column: usize| {
            let text = rows[0].cell(maximum_column);
            let grades = Grades {
                column: headings.position("Grade").or(maximum_column.checked_sub(1))?,
                maximum: read_number(text).filter(|&it| it > 0.0)?,
                has_decimal_comma: text.rfind(',') > text.rfind('.'),
                can_be_changed: headings
                    .position("Grade can be changed")
                    .unwrap_or(maximum_column + 1),
            };
            // Without its heading, a column that holds anything but numbers is not the grades'.
            let holds_grades = headings.position("Grade").is_some()
                || all(grades.column, &|cell| cell.is_empty() || read_number(cell).is_some());
            (holds_grades && all(maximum_column, &|cell| cell == text)).then_some(grades)
        };
        let grades = match headings.position("Maximum grade") {
            Some(column) => grades_before(column),
            None => (2..last_time.unwrap_or(width)).rev().find_map(grades_before),
        };
        let is_english =
            fold(headings.cell(identifiers)) == "identifier" && fold(prefix) == "participant";
        let after_the_times = last_time.map(|column| column + 1).filter(|&column| column < width);
        let comments =
            if is_english { headings.position("Feedback comments") } else { after_the_times };
        (is_english || (last_time.is_some() && grades.is_some())).then_some(Self {
            table,
            is_english,
            grades,
            comments,
        })
    }

    /// The columns that say who people are. Moodle puts them before the grades.
    fn personal_columns(&self) -> Vec<usize> {
        let headings = &self.table.headings.cells;
        let is_personal = |&column: &usize| match self.is_english {
            true => !ABOUT_THE_WORK.iter().any(|start| fold(&headings[column]).starts_with(start)),
            false => self.grades.is_none_or(|grades| column < grades.column),
        };
        (0..headings.len()).filter(is_personal).collect()
    }

    pub fn column(&self) -> Option<Column> {
        let Grades { column, maximum, can_be_changed, .. } = self.grades?;
        let cell = |row: &Record| Cell {
            text: row.cells.get(column).cloned().unwrap_or_default(),
            is_protected: NO.contains(&&*fold(row.cell(can_be_changed))),
        };
        let (heading, cells) = (
            self.table.headings.cell(column).to_owned(),
            self.table.rows.iter().map(cell).collect(),
        );
        Some(Column { heading, points: Some(maximum), cells })
    }

    /// For each person, the days begun since the due date: `Some(0)` if they were in time, and `None`
    /// if they were late by a time that cannot be read. Only the status tells, in words such as
    /// `Submitted for grading - 2 days 3 hours late`, and those are known only in English.
    pub(crate) fn lateness(&self) -> Option<Vec<Option<u32>>> {
        let status = self.table.headings.position("Status").filter(|_| self.is_english)?;
        let days = |row: &Record| {
            let status = row.cell(status).to_lowercase();
            let time =
                status.split(['-', '\n']).find_map(|part| part.trim_end().strip_suffix(" late"));
            time.map_or(Some(0), days_begun)
        };
        Some(self.table.rows.iter().map(days).collect())
    }

    pub(crate) fn has_group_column(&self) -> bool {
        self.table.headings.position("Group").is_some()
    }

    /// Whether a person has saved their work without handing it in. The download has such drafts too.
    pub(crate) fn is_draft(&self, person: usize) -> bool {
        fold(self.table.rows[person].cell(self.table.headings.position("Status")))
            .starts_with("draft")
    }

    /// The groups, if the download's folders are groups'. In any language, their column is the one
    /// that holds the folders' names.
    pub fn groups(&self, roster: &Roster, download: &[&Identity]) -> Option<Groups> {
        let groups_in = |column: usize| {
            let mut members: HashMap<String, Vec<usize>> = HashMap::new();
            for (person, row) in self.table.rows.iter().enumerate() {
                let (name, own_name) = (fold(row.cell(column)), fold(&roster.people[person].name));
                if !name.is_empty() && name != own_name {
                    members.entry(name).or_default().push(person);
                }
            }
            Groups(members)
        };
        if let Some(column) = self.table.headings.position("Group") {
            return Some(groups_in(column));
        }
        let holds_a_folder =
            |groups: &Groups| download.iter().any(|who| !groups.members(who).is_empty());
        self.personal_columns().into_iter().skip(2).map(groups_in).find(holds_a_folder)
    }
}

/// The people in each group, by its folded name.
pub struct Groups(HashMap<String, Vec<usize>>);

impl Groups {
    pub(crate) fn members(&self, who: &Identity) -> &[usize] {
        self.0
            .get(&fold(&who.name))
            .filter(|_| who.layout == Layout::Moodle)
            .map_or(&[], Vec::as_slice)
    }

    /// Whether a folder is one person's copy of their group's work, which older sites call
    /// `Group-Full Name`. The number of any other is a group's, and may be a person's by chance.
    pub(crate) fn is_copy_for(&self, who: &Identity, person: usize) -> bool {
        let group = |(end, _)| self.0.get(&fold(&who.name[..end]));
        who.name.match_indices('-').filter_map(group).any(|members| members.contains(&person))
    }
}

/// Of a time such as `2 days 3 hours`. Moodle leaves out the smaller units, so even `1 day` is a
/// little more, and a second day has begun.
fn days_begun(time: &str) -> Option<u32> {
    let words: Vec<&str> = time.split_whitespace().collect();
    let whole_days = |pair: &[&str]| {
        let days_in_each = match pair.get(1)?.trim_end_matches('s') {
            "year" => 365,
            "day" => 1,
            "hour" | "min" | "sec" => 0,
            _ => return None,
        };
        Some(days_in_each * u32::from(pair[0].parse::<u16>().ok()?))
    };
    let days: Option<u32> = words.chunks(2).take(2).map(whole_days).sum();
    days.filter(|_| !words.is_empty()).map(|days| days + 1)
}
