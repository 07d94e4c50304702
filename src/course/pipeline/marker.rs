//! One student's row: the verb's mark, and then lateness, the exceptions and the gradebook.

use std::collections::HashSet;

use super::inputs::{Course, Observer};
use crate::base::percent::Percent;
use crate::base::source::Diagnostic;
use crate::base::text::some_of;
use crate::course::doubts::{self, Doubts};
use crate::course::handback::{self, Form};
use crate::course::identity::Layout;
use crate::course::marks::{Class, Feedback, Flag, HandMark, PuzzleResult, Row, outcome};
use crate::course::roster::Match;
use crate::course::sites::canvas;
use crate::course::students::Student;
use crate::course::work::{Marked, Work, WorkFile};

/// Makes one student's row.
pub(super) struct Marker<'a> {
    pub(super) course: &'a Course<'a>,
    /// It has no rows yet.
    pub(super) class: &'a Class,
    pub(super) mark: &'a (dyn Fn(&Work) -> Marked + Sync),
    pub(super) observer: &'a Observer<'a>,
    /// For each person on the roster, who they are among those with fields of their own.
    pub(super) owners: Vec<Match>,
    pub(super) are_most_one_file: bool,
    /// Those who may have handed in work that is not known to be theirs. `None` if anyone may have.
    pub(super) may_have_work: Option<HashSet<usize>>,
}

impl Marker<'_> {
    pub(super) fn mark(&self, student: &Student, files: Vec<WorkFile>) -> Marked {
        let Course { inventory, naming, exceptions, .. } = self.course;
        let uploads = || student.uploads().iter().map(|&it| (&inventory.files[it.file], it));
        let form = self.observer.on_feedback.map(|_| {
            if canvas::reupload::is_possible(uploads()) { Form::Text } else { Form::Page }
        });
        let owner = student.person().and_then(|person| self.owners.get(person));
        let work = Work {
            who: &student.who,
            person: student.person(),
            own_fields: owner.and_then(Match::person),
            files,
            are_most_one_file: self.are_most_one_file,
            form,
        };
        let mut marked = match student.found {
            _ if student.work.is_none() => Marked::new(self.missing(&work)),
            Match::Conflict(_) => Marked::new(self.unmarked(&work)),
            _ => (self.mark)(&work),
        };
        marked.is_no_ones &= !student.who.layout.is_a_site()
            && student.person().is_none()
            && naming.submitters.is_none();
        let row = &mut marked.row;
        self.settle(row, student);
        if let (Some(owner), Some(owners), true) =
            (owner, naming.owners, row.outcome == outcome::UNMARKED)
        {
            let why = doubts::why_unclear(owner, owners, "among those with fields");
            row.to_settle
                .push(why.unwrap_or("they have no fields; `assign` can add some".to_owned()));
        }
        Doubts { roster: naming.roster, exceptions }.explain(row, student, &self.class.basis);

        let handback = std::mem::take(&mut marked.handback);
        // Canvas has no submission to attach feedback on missing work to.
        let has_a_reader =
            !marked.is_no_ones && (student.work.is_some() || row.who.layout != Layout::Canvas);
        if let Some(on_feedback) = self.observer.on_feedback.filter(|_| has_a_reader) {
            // Work that may be anyone's must not reach a student by its ID.
            if !matches!(student.found, Match::Conflict(_)) {
                on_feedback(handback::file(
                    self.class,
                    row,
                    handback,
                    canvas::reupload::name(row, uploads()),
                ));
            }
        }
        marked
    }

    fn row_without_marks(&self, work: &Work, outcome: &'static str, reason: &str) -> Row {
        let puzzles = self.class.basis.puzzles().iter();
        let puzzles = puzzles.map(|it| PuzzleResult {
            percent: None,
            outcome,
            ..PuzzleResult::missing(&it.name)
        });
        Row { feedback: Feedback::of(reason), puzzles: puzzles.collect(), ..work.row(outcome) }
    }

    fn missing(&self, work: &Work) -> Row {
        let is_incomplete = self
            .may_have_work
            .as_ref()
            .is_none_or(|them| work.person.is_some_and(|it| them.contains(&it)));
        Row {
            is_incomplete,
            ..self.row_without_marks(work, outcome::MISSING, "nothing was handed in")
        }
    }

    fn unmarked(&self, work: &Work) -> Row {
        let files = work.files.iter().map(|it| it.file.shown.clone()).collect();
        Row {
            files,
            ..self.row_without_marks(work, outcome::UNMARKED, "it is not clear whose work this is")
        }
    }

    /// Adds to a row what does not depend on the work itself.
    fn settle(&self, row: &mut Row, student: &Student) {
        let marking = &self.class.marking;
        // Blackboard keeps what a student typed in the receipt.
        if student.has_receipt && student.files.is_empty() {
            row.flag(Flag::UNREADABLE);
            row.is_incomplete = true;
        }
        if let Some(decision) = &student.decision {
            row.flag(Flag::EXCEPTION);
            row.who.late = decision.late.unwrap_or(row.who.late);
            row.hand_mark = decision.mark;
            row.feedback.notes.clone_from(&decision.notes);
            row.is_incomplete &= decision.mark.is_none();
        }
        match row.hand_mark {
            Some(HandMark::Points(points)) => {
                row.percent = Some(Percent::rounded(100.0 * points / marking.points()));
                row.feedback.asides.push("the mark was given by hand".to_owned());
            }
            Some(HandMark::Excused) => (row.outcome, row.percent) = (outcome::EXCUSED, None),
            None => row.percent = row.percent.map(|it| marking.after_lateness(it, row.who.late)),
        }
        match (self.course.naming.roster, row.person) {
            (Some(roster), Some(person)) => row.who = roster.identity(person, &row.who),
            (Some(_), None) => row.flag(Flag::NOT_ON_ROSTER),
            (None, _) => {}
        }
        let cell = self.class.column.as_ref().zip(row.person).map(|(it, person)| &it.cells[person]);
        row.kept = cell.filter(|cell| cell.outranks(row)).map(|cell| cell.text.as_str().into());
    }

    pub(super) fn warnings(&self, students: &[Student]) -> Vec<Diagnostic> {
        let Course { inventory, naming, .. } = self.course;
        let warning = |matter: &str, applies: &dyn Fn(&Student) -> bool| {
            let name = |it: &Student| {
                naming
                    .roster
                    .zip(it.person())
                    .map_or(it.who.name.clone(), |(all, it)| all.people[it].name.clone())
            };
            let names: Vec<String> = students.iter().filter(|it| applies(it)).map(name).collect();
            (!names.is_empty()).then(|| {
                Diagnostic::warning(format!(
                    "{matter}: {}",
                    some_of(names.iter(), names.len() as u64)
                ))
            })
        };
        let has_no_way_back = |it: &Student| {
            let uploads = it.uploads().iter().map(|&it| (&inventory.files[it.file], it));
            self.observer.on_feedback.is_some()
                && it.who.layout == Layout::Canvas
                && it.work.is_some()
                && !canvas::reupload::is_possible(uploads)
        };
        let warnings = [
            warning(
                "Canvas cannot hand back a file that opens, so send the page of feedback yourself to",
                &has_no_way_back,
            ),
            warning("a group's work is marked on each member's own fields, for", &|it| {
                naming.owners.is_some() && it.is_group && it.who.layout == Layout::Moodle
            }),
        ];
        warnings.into_iter().flatten().collect()
    }
}
