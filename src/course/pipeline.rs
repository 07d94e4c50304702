//! From the downloads and the roster to a class's marks.

use super::handback::{self, Form, Handback};
use super::identity::{Identity, Layout};
use super::marking::Marking;
use super::marks::{Basis, Class, Feedback, Flag, PuzzleResult, Row, SetAside, outcome};
use super::roster::Roster;
use super::similar;
use super::sites::canvas;
pub(crate) use super::students::Naming;
use super::students::{Student, Students};
use super::submissions::claim::merge_warning;
use super::submissions::{Inventory, Pace};
use super::work::{self, Marked, Work, WorkFile};
use crate::base::new_file::NewFile;
use crate::base::source::Diagnostic;

/// What was set, and how one student's work on it is marked.
pub(crate) struct Task<'a> {
    pub(crate) exercise: &'static str,
    pub(crate) value_name: &'static str,
    pub(crate) basis: Basis,
    pub(crate) marking: Marking,
    /// Whether several students' work may be marked at once.
    pub(crate) pace: Pace,
    pub(crate) mark: &'a (dyn Fn(&Work) -> Marked + Sync),
}

/// How a front end follows the marking.
pub(crate) struct Observer<'a> {
    /// Called as each student is done, with the number of students.
    pub(crate) on_student: &'a (dyn Fn(usize) + Sync),
    /// Takes each student's feedback file, if those are wanted.
    pub(crate) on_feedback: Option<&'a (dyn Fn(NewFile) + Sync)>,
}

pub(crate) fn mark_class(
    task: Task,
    inventory: &Inventory,
    naming: &Naming,
    observer: &Observer,
) -> Result<Class, Diagnostic> {
    let roster = naming.roster;
    let mut found = Students::new(inventory, naming)?;
    if let Some(roster) = roster {
        found.find_on(roster);
    }
    let Students { layout, students, unowned, mut warnings } = found;
    let mut class = Class {
        exercise: task.exercise,
        value_name: task.value_name,
        marking: settle_points(task.marking, roster)?,
        basis: task.basis,
        layout,
        rows: Vec::new(),
        set_aside: Vec::new(),
        warnings: Vec::new(),
    };

    let mark = |student: &Student, files: Vec<WorkFile>| {
        let form = observer.on_feedback.map(|_| Form::for_layout(student.who.layout));
        let person = roster.zip(student.person).map(|(roster, person)| &roster.people[person]);
        let own_fields = naming.owners.zip(person).and_then(|(owners, it)| owners.find_person(it));
        let work = Work { who: &student.who, person: student.person, own_fields, files, form };
        let mut marked = (task.mark)(&work);
        marked.is_no_ones &= !student.who.layout.is_a_site() && student.person.is_none();
        settle(&mut marked.row, student, &class.marking, roster);
        let handback = std::mem::take(&mut marked.handback);
        if let Some(on_feedback) = observer.on_feedback.filter(|_| !marked.is_no_ones) {
            let uploads = work.files.iter().map(|it| (it.file, it.handed_in));
            let canvas_name = canvas::reupload::name(&marked.row, uploads);
            on_feedback(handback::file(&class, &marked.row, handback, canvas_name));
        }
        (observer.on_student)(students.len());
        marked
    };
    let all_marked = work::for_each(inventory, &students, task.pace, &mark);

    let mut set_aside: Vec<_> = unowned.into_iter().map(|(it, why)| (it, why.to_owned())).collect();
    let (mut merged, mut fingerprints) = (Vec::new(), Vec::new());
    for (student, marked) in students.iter().zip(all_marked) {
        let own_files = marked.set_aside.into_iter();
        set_aside.extend(own_files.map(|(index, why)| (student.files[index].file, why)));
        if student.may_be_several_people(marked.rivals) {
            merged.push(student.who.name.as_str());
        }
        if !marked.is_no_ones {
            fingerprints.extend(marked.fingerprints.into_iter().map(|it| (class.rows.len(), it)));
            class.rows.push(marked.row);
        }
    }
    if class.rows.is_empty() && roster.is_none() {
        return Err(Diagnostic::error("there are no submissions to mark"));
    }
    similar::flag(&fingerprints, &mut class.rows);
    if let Some(roster) = roster {
        add_missing(&mut class, roster, observer);
    }

    set_aside.sort();
    let shown =
        |(file, reason): (usize, _)| SetAside { file: inventory.files[file].shown.clone(), reason };
    class.set_aside = set_aside.into_iter().map(shown).collect();
    sort_by_name(&mut class.rows);
    warnings.extend((!merged.is_empty()).then(|| merge_warning(&merged)));
    warnings.extend(warnings_on_rows(&class));
    Ok(Class { warnings, ..class })
}

/// Where no points are given, they are those of Canvas's column.
fn settle_points(mut marking: Marking, roster: Option<&Roster>) -> Result<Marking, Diagnostic> {
    let column = roster
        .zip(marking.assignment.as_deref())
        .and_then(|(roster, title)| canvas::Column::find(roster, title));
    marking.points = marking.points.or(column.and_then(|column| column.points));
    marking.check()?;
    Ok(marking)
}

/// Adds to a row what does not depend on the work itself.
fn settle(row: &mut Row, student: &Student, marking: &Marking, roster: Option<&Roster>) {
    // Blackboard keeps what a student typed in the receipt.
    if student.has_receipt && student.files.is_empty() {
        row.flag(Flag::UNREADABLE);
        row.is_incomplete = true;
    }
    row.percent = row.percent.map(|percent| marking.after_lateness(percent, row.who.late));
    match (roster, row.person) {
        (Some(roster), Some(person)) => row.who = roster.identity(person, &row.who),
        (Some(_), None) => row.flag(Flag::NOT_ON_ROSTER),
        (None, _) => {}
    }
}

/// Adds a row for everyone on the roster who handed in nothing.
fn add_missing(class: &mut Class, roster: &Roster, observer: &Observer) {
    let mut has_row = vec![false; roster.people.len()];
    for person in class.rows.iter().filter_map(|row| row.person) {
        has_row[person] = true;
    }
    for person in (0..has_row.len()).filter(|&person| !has_row[person]) {
        let who = roster.identity(person, &Identity::plain("", Layout::Files));
        let mut row = Row::new(who, Some(person), outcome::MISSING);
        row.feedback = Feedback::of("nothing was handed in");
        for puzzle in class.basis.puzzles() {
            row.puzzles.push(PuzzleResult { percent: None, ..PuzzleResult::missing(&puzzle.name) });
        }
        // Canvas has no submission to attach the feedback to.
        if let Some(on_feedback) = observer.on_feedback.filter(|_| row.who.layout != Layout::Canvas)
        {
            on_feedback(handback::file(class, &row, Handback::default(), None));
        }
        class.rows.push(row);
    }
}

/// As a person would: without regard to case or accents, and numbers by their value.
fn sort_by_name(rows: &mut Vec<Row>) {
    let key = |row: &Row| deunicode::deunicode(&row.who.name).to_ascii_lowercase();
    let mut keyed: Vec<(String, Box<Row>)> =
        rows.drain(..).map(|row| (key(&row), Box::new(row))).collect();
    keyed.sort_by(|(key, row), (other_key, other)| {
        let exactly = || (&row.who.name, &row.who.id).cmp(&(&other.who.name, &other.who.id));
        natord::compare(key, other_key).then_with(exactly)
    });
    rows.extend(keyed.into_iter().map(|(_, row)| *row));
}

fn warnings_on_rows(class: &Class) -> Vec<Diagnostic> {
    let flagged = |flag: Flag, matter: &str| class.warning(matter, |row| row.flags.contains(&flag));
    let shared = class.shared_ids();
    let shares_an_id = |row: &Row| row.who.id.as_ref().is_some_and(|id| shared.contains(id));
    let warnings = [
        flagged(Flag::UNREADABLE, "a file cannot be read, so look at it by hand, for"),
        flagged(Flag::UNKNOWN_PUZZLE, "a script names no puzzle, so it is not marked, for"),
        flagged(Flag::NOT_ON_ROSTER, "work was handed in by someone who is not on the roster"),
        class.warning("these rows share an ID", shares_an_id),
    ];
    warnings.into_iter().flatten().collect()
}
