//! What cannot be told, and the line of the exceptions file that would tell it.

use clearway_core::base::names;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{listed, quoted};

use super::exceptions::Exceptions;
use super::identity::Layout;
use super::marks::{Awaited, Class, Flag, Outcome, Row};
use super::roster::{Match, Roster};
use super::students::Student;

pub(super) struct Doubts<'a> {
    pub(super) roster: Option<&'a Roster>,
    pub(super) exceptions: &'a Exceptions,
}

/// Says whom a match that is not settled may be. `place` is where they were looked for.
pub fn why_unclear(found: &Match, roster: &Roster, place: &str) -> Option<String> {
    match found {
        Match::Conflict([by_id, by_name]) => {
            let [by_id, by_name] = [by_id, by_name].map(|&it| roster.people[it].described());
            Some(format!("{place}, the ID is that of {by_id}, but the name is that of {by_name}"))
        }
        Match::Unclear(people) => Some(format!(
            "{place}, there is no telling this student from {}",
            roster.describe(people)
        )),
        Match::Nobody | Match::Person(_) => None,
    }
}

impl Doubts<'_> {
    /// The shortest way for a line to name a person beyond doubt.
    fn name_of(roster: &Roster, person: usize) -> &str {
        let about = &roster.people[person];
        let mut texts = std::iter::once(about.name.as_str()).chain(about.handles());
        texts.find(|text| roster.named_by(text) == Match::Person(person)).unwrap_or(&about.name)
    }

    /// What a line of the exceptions file calls a student.
    pub(super) fn name_in_a_line<'a>(&'a self, student: &'a Student) -> &'a str {
        let who = &student.who;
        let own = who.id.as_ref().filter(|_| who.layout.is_a_site()).unwrap_or(&who.name);
        self.roster
            .zip(student.person())
            .map_or(own, |(roster, person)| Self::name_of(roster, person))
    }

    fn ask_for_awaited(&self, row: &mut Row, student: &Student) {
        let ask = |awaited: &Awaited| match awaited {
            Awaited::Criterion(name) => {
                format!("no mark until the exceptions give {}", quoted(name))
            }
            Awaited::MarkForNoWork => format!(
                "it has points, but nothing was handed in; to settle it, add the exception {}",
                self.exceptions.example(self.name_in_a_line(student), "mark", "MARK")
            ),
            Awaited::DaysLate => format!(
                "no mark until it is known how late the work was: add the exception {}",
                self.exceptions.example(self.name_in_a_line(student), "late", "DAYS")
            ),
        };
        row.to_settle.extend(row.awaited.iter().map(ask));
        row.has_suggestion = row.awaited.iter().any(|it| !matches!(it, Awaited::Criterion(_)));
    }

    /// Tells the instructor how to settle a row that has no mark, or that is no one's on the roster.
    pub(super) fn explain(&self, row: &mut Row, student: &Student) {
        let example = |student: &str, heading: &str, value: &str| {
            self.exceptions.example(student, heading, value)
        };
        // In a download, an ID is surer than a name, which two may share.
        let in_download = student
            .who
            .id
            .as_ref()
            .filter(|_| student.found != Match::Nobody)
            .unwrap_or(&student.who.name);
        let line = match (self.roster, row.person) {
            _ if row.hand_mark.is_some() || row.kept.is_some() => return,
            _ if student.work.is_none() => return self.ask_for_awaited(row, student),
            (Some(roster), None) => {
                row.to_settle.extend(why_unclear(&student.found, roster, "on the roster"));
                let people = student.found.candidates().iter().take(2);
                let lines: Vec<String> = people
                    .map(|&person| example(Self::name_of(roster, person), "work", in_download))
                    .collect();
                if lines.is_empty() {
                    example("STUDENT", "work", in_download)
                } else {
                    lines.join(" or ")
                }
            }
            _ if !row.is_unsettled() => return,
            _ if !row.awaited.is_empty() && row.result.percent.is_some() => {
                return self.ask_for_awaited(row, student);
            }
            _ => {
                let name = self.name_in_a_line(student);
                let is_one_choice = row.result.breakdown.is_some() || row.result.puzzles.len() <= 1;
                let by_hand = example(name, "mark", "MARK");
                match row.result.outcome {
                    Outcome::Ambiguous if is_one_choice && row.result.files.len() > 1 => {
                        format!(
                            "{}, for the attempt that counts",
                            example(name, "work", &row.result.files[0])
                        )
                    }
                    Outcome::Unmarked
                        if row.result.flags.contains(&Flag::SEVERAL_FILES)
                            && row.result.breakdown.is_some() =>
                    {
                        example(name, "entry", "FILE")
                    }
                    Outcome::Unmarked => by_hand,
                    _ => {
                        let folder = format!("fixed/{}", names::safe(&row.who.name));
                        format!(
                            "{by_hand}, or {} for a corrected copy",
                            example(name, "work", &folder)
                        )
                    }
                }
            }
        };
        row.to_settle.push(format!("to settle it, add the exception {line}"));
        row.has_suggestion = true;
    }

    /// `students` are in any order.
    pub(super) fn warnings(&self, class: &Class, students: &[Student]) -> Vec<Diagnostic> {
        let flagged = |flag: Flag, matter: &str| {
            class.warning(matter, |row| row.result.flags.contains(&flag) && row.hand_mark.is_none())
        };
        let shared = class.shared_ids();
        let shares_an_id = |row: &Row| row.who.id.as_ref().is_some_and(|id| shared.contains(id));
        let warnings = [
            flagged(Flag::UNREADABLE, "a file cannot be read, so look at it by hand, for"),
            flagged(Flag::UNKNOWN_PUZZLE, "a script names no puzzle, so it is not marked, for"),
            flagged(
                Flag::SWAPPED,
                "a script solves another puzzle than the one that it is named for, for",
            ),
            class.warning("someone who is not on the roster handed in work, and gets no mark in a gradebook", |row| {
                row.result.flags.contains(&Flag::NOT_ON_ROSTER)
            }),
            class.warning("these rows share an ID", shares_an_id),
            self.roster.and_then(|roster| unclear_names(roster, students)),
            self.canvas_groups(students),
            class.warning(
                "some work matches nobody on the roster, so until you say whose it is there is no mark for",
                |row| {
                    class.marking.missing_mark.is_some()
                        && row.result.outcome == Outcome::Missing
                        && row.is_unsettled()
                        && row.kept.is_none()
                        && row.awaited.is_empty()
                },
            )
            .map(|warning| warning.with_help("if its author has left the course, give them the mark `EX`")),
            class.warning("points are given, but nothing was handed in, so there is no mark for", |row| {
                row.awaited.contains(&Awaited::MarkForNoWork)
            }),
        ];
        warnings.into_iter().flatten().collect()
    }

    fn canvas_groups(&self, students: &[Student]) -> Option<Diagnostic> {
        let groups: Vec<&str> = students
            .iter()
            .filter(|student| is_open_group(student))
            .map(|it| it.who.name.as_str())
            .collect();
        let line = self.exceptions.example("MEMBER", "work", groups.first()?);
        let warning = Diagnostic::warning_for(
            "Canvas names only one member of a group, and these names may be groups'",
            groups.iter().map(|name| quoted(name)),
        )?;
        let help = format!("a line such as {line} gives another member the group's mark");
        Some(warning.with_help(help).with_option("--exceptions FILE names the file of such lines"))
    }
}

/// Whether a Canvas student may be a group whose other members no line has named.
pub(super) fn is_open_group(student: &Student) -> bool {
    student.is_group && !student.is_known_group && student.who.layout == Layout::Canvas
}

fn unclear_names(roster: &Roster, students: &[Student]) -> Option<Diagnostic> {
    let cause = |it: &Student| {
        Some(format!("{} ({})", it.who.name, why_unclear(&it.found, roster, "on the roster")?))
    };
    let causes: Vec<String> = students.iter().filter_map(cause).collect();
    let causes = (!causes.is_empty()).then(|| listed(&causes))?;
    Some(Diagnostic::warning(format!("it cannot be told who handed in the work of {causes}")))
}
