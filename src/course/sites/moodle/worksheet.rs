//! Moodle's grading worksheet. Its headings are in the site's language, so where they are not English,
//! its columns are told by their order and by what they hold.

use std::collections::HashMap;

use crate::course::identity::{Identity, Layout};
use crate::course::marks::{Cell, Column};
use crate::course::roster::{Person, Roster, fold};
use crate::course::table::{Record, Table, read_number};

/// "No" in some of Moodle's languages, folded, for the column "Grade can be changed". Moodle skips a
/// locked grade itself, so in any other language only the count of changes is too high.
const NO: [&str; 11] = ["no", "nein", "non", "nao", "nee", "nej", "nei", "nie", "ne", "net", "ei"];

/// Where a worksheet has what.
pub(crate) struct Worksheet<'a> {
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
fn identifier(row: &Record) -> Option<(&str, &str)> {
    let cell = row.cell(0);
    let (word, number) = cell.split_at(cell.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    (!word.is_empty() && !number.is_empty()).then_some((word, number))
}

pub(crate) fn read_roster(table: &Table) -> Option<Roster> {
    let first =
        table.rows.iter().position(|row| identifier(row).is_some() && row.cells.len() > 3)?;
    let mut table = table.clone().below(first.checked_sub(1)?);
    // Such as a row of averages that was added in a spreadsheet.
    table
        .rows
        .retain(|row| identifier(row).is_some() || row.cells.iter().any(|it| it.contains('@')));
    let width = Worksheet::read(&table)?.width_of_people();

    let Table { headings, rows, .. } = &table;
    // With anonymous marking there is no name, and the status comes second.
    let has_names = width > 2 && headings.cell(1) != "Status";
    let name_columns = match [headings.position("First name"), headings.position("Last name")] {
        [Some(first), Some(last)] => vec![first, last],
        _ => vec![headings.position("Full name").unwrap_or(usize::from(has_names))],
    };
    let email = (2..width).find(|&column| rows.iter().any(|row| row.cell(column).contains('@')));
    let person = |row: &Record| Person {
        name: name_columns.iter().map(|&it| row.cell(it)).collect::<Vec<_>>().join(" "),
        id: identifier(row).unwrap_or_default().1.to_owned(),
        student_number: row.cell(headings.position("ID number")).to_owned(),
        email: row.cell(email).to_owned(),
        ..Person::default()
    };
    Some(Roster::new(rows.iter().map(person).collect(), Some(Layout::Moodle), table, width))
}

impl<'a> Worksheet<'a> {
    pub(crate) fn of(roster: &'a Roster) -> Option<Self> {
        roster.site.filter(|&site| site == Layout::Moodle).and_then(|_| Self::read(&roster.table))
    }

    fn read(table: &'a Table) -> Option<Self> {
        let Table { headings, rows, .. } = table;
        let prefix = identifier(rows.first()?)?.0;
        if !rows.iter().all(|row| identifier(row).is_some_and(|it| it.0 == prefix)) {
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
                column: headings.position("Grade").unwrap_or(maximum_column - 1),
                maximum: read_number(text).filter(|&it| it > 0.0)?,
                has_decimal_comma: text.rfind(',') > text.rfind('.'),
                can_be_changed: headings
                    .position("Grade can be changed")
                    .unwrap_or(maximum_column + 1),
            };
            all(maximum_column, &|cell| cell == text).then_some(grades)
        };
        let grades = match headings.position("Maximum grade") {
            Some(column) => grades_before(column),
            None => (2..last_time.unwrap_or(width)).rev().find_map(grades_before),
        };
        let is_english = headings.cell(0) == "Identifier" && prefix.trim() == "Participant";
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

    /// The number of columns before the grades.
    fn width_of_people(&self) -> usize {
        self.grades.map_or(self.table.headings.cells.len(), |grades| grades.column)
    }

    pub(crate) fn column(&self) -> Option<Column> {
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

    /// Whether each person was late. Only the status says so, in words such as
    /// `Submitted for grading - 2 days 3 hours late`, and those are known only in English.
    pub(crate) fn lateness(&self) -> Option<Vec<bool>> {
        let status = self.table.headings.position("Status").filter(|_| self.is_english)?;
        let says_late = |part: &str| part.trim_end().ends_with(" late");
        let is_late = |row: &Record| row.cell(status).split(['-', '\n']).any(says_late);
        Some(self.table.rows.iter().map(is_late).collect())
    }

    /// The groups, if the download's folders are groups'. In any language, their column is the one
    /// that holds the folders' names.
    pub(crate) fn groups(&self, roster: &Roster, download: &[&Identity]) -> Option<Groups> {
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
        (2..self.width_of_people()).map(groups_in).find(holds_a_folder)
    }
}

/// The people in each group, by its folded name.
pub(crate) struct Groups(HashMap<String, Vec<usize>>);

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
