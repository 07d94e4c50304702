//! One student's row: the verb's mark, and then lateness, the exceptions and the gradebook.

use std::collections::HashSet;

use clearway_core::base::percent::Percent;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::some_of;

use super::audience::{self, Audience};
use super::inputs::{Course, Observer};
use crate::doubts::{self, Doubts};
use crate::exceptions::Decision;
use crate::handback::{self, Address, Form};
use crate::identity::Layout;
use crate::marks::{Class, Feedback, Flag, HandMark, Outcome, PuzzleResult, Row};
use crate::roster::Match;
use crate::sites::canvas;
use crate::students::Student;
use crate::work::{Marked, Work, WorkFile};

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
    /// `is_repeat` if an earlier student has the same work.
    pub(super) fn mark(
        &self,
        student: &Student,
        audience: Audience,
        files: Vec<WorkFile>,
        is_repeat: bool,
    ) -> Marked {
        let Course { inventory, naming, exceptions, .. } = self.course;
        let uploads = || student.uploads().iter().map(|&it| (&inventory.files[it.file], it));
        let is_for_canvas =
            audience != Audience::NotThroughSite && canvas::reupload::is_possible(uploads());
        // Work that may be anyone's must not reach a student by its ID.
        let has_a_file =
            audience != Audience::GroupMember && !matches!(student.found, Match::Conflict(_));
        let on_feedback = self.observer.on_feedback.filter(|_| has_a_file);
        let form = on_feedback.map(|_| if is_for_canvas { Form::Text } else { Form::Page });
        let owner = student.person().and_then(|person| self.owners.get(person));
        let work = Work {
            who: &student.who,
            person: student.person(),
            own_fields: owner.and_then(Match::person),
            files,
            entry: student.decision.as_ref().and_then(|decision| decision.entry.as_deref()),
            are_most_one_file: self.are_most_one_file,
            share_if_late: self.share_if_late(student),
            is_repeat,
            form,
        };
        let mut marked = match student.found {
            _ if student.work.is_none() => Marked::new(self.missing(&work)),
            Match::Conflict(_) => Marked::new(self.unmarked(&work)),
            _ => (self.mark)(&work),
        };
        marked.is_no_ones &= !student.who.layout.is_a_site()
            && student.person().is_none()
            && naming.submission.is_none();
        let row = &mut marked.row;
        row.days_late = student.days_late.filter(|&days| days > 0);
        row.who.late &= !was_in_time(row, &work);
        let group_row = match audience {
            Audience::Group { is_late } if on_feedback.is_some() => {
                Some(self.group_row(row, student, is_late))
            }
            _ => None,
        };
        self.settle(row, student);
        if let (Some(owner), Some(owners), true) =
            (owner, naming.owners, row.outcome == Outcome::Unmarked)
        {
            let why = doubts::why_unclear(owner, owners, "among those with fields");
            row.to_settle
                .push(why.unwrap_or("they have no fields; `assign` can add some".to_owned()));
        }
        Doubts { roster: naming.roster, exceptions }.explain(row, student);

        let handback = std::mem::take(&mut marked.handback);
        // Canvas has no submission to attach feedback on missing work to.
        let has_a_reader =
            !marked.is_no_ones && (student.work.is_some() || row.who.layout != Layout::Canvas);
        if let Some(on_feedback) = on_feedback.filter(|_| has_a_reader) {
            let in_download = audience::address(self.course, student);
            let who = in_download.as_ref().unwrap_or(&row.who);
            let address = match canvas::reupload::name(row, uploads()) {
                _ if audience == Audience::NotThroughSite => Address::None,
                Some(name) => Address::CanvasUpload(name),
                None if who.layout == Layout::Moodle => Address::MoodleFolder(who),
                None => Address::None,
            };
            on_feedback(handback::file(
                self.class,
                group_row.as_ref().unwrap_or(row),
                handback,
                address,
            ));
        }
        marked
    }

    /// Work that is late by an unknown time loses at least one day's penalty.
    fn share_if_late(&self, student: &Student) -> f64 {
        let is_decided = student.decision.as_ref().is_some_and(|it| it.late.is_some());
        let penalty = self.class.marking.penalty(Some(1)).filter(|_| !is_decided);
        1.0 - penalty.unwrap_or(0.0) / 100.0
    }

    /// The row for a file that a whole group will see, with nothing that was decided of one member.
    fn group_row(&self, marked: &Row, student: &Student, is_late: bool) -> Row {
        let mut row = marked.clone();
        row.who = audience::address(self.course, student).unwrap_or(row.who);
        row.who.late = is_late && marked.who.late;
        // The days are each member's own.
        row.days_late = None;
        self.apply(student.shared_decision.as_deref(), &mut row);
        row.feedback.asides.push(
            "this is the group's result; each member's own mark is in the gradebook".to_owned(),
        );
        row
    }

    fn row_without_marks(&self, work: &Work, outcome: Outcome, reason: &str) -> Row {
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
            ..self.row_without_marks(work, Outcome::Missing, "nothing was handed in")
        }
    }

    fn unmarked(&self, work: &Work) -> Row {
        let files = work.files.iter().map(|it| it.file.shown.clone()).collect();
        Row {
            files,
            ..self.row_without_marks(work, Outcome::Unmarked, "it is not clear whose work this is")
        }
    }

    /// Adds to a row what does not depend on the work itself.
    fn settle(&self, row: &mut Row, student: &Student) {
        // Blackboard keeps what a student typed in the receipt.
        if student.has_receipt && student.files.is_empty() {
            row.flag(Flag::UNREADABLE);
            row.is_incomplete = true;
        }
        if student.is_draft {
            row.flag(Flag::DRAFT);
        }
        self.apply(student.decision.as_deref(), row);
        match (self.course.naming.roster, row.person) {
            (Some(roster), Some(person)) => row.who = roster.identity(person, &row.who),
            (Some(_), None) => row.flag(Flag::NOT_ON_ROSTER),
            (None, _) => {}
        }
        let Some((column, person)) = self.class.column.as_ref().zip(row.person) else { return };
        let cell = &column.cells[person];
        let mark = self.class.final_mark(row).filter(|_| row.outcome != Outcome::Missing);
        if cell.outranks(row, mark, self.course.overwrites) {
            row.kept = Some(cell.text.as_str().into());
            row.unwritten_mark = mark.filter(|_| !cell.is_protected);
        }
    }

    /// Applies the instructor's decision, and the late penalty.
    fn apply(&self, decision: Option<&Decision>, row: &mut Row) {
        let marking = &self.class.marking;
        let no_decision = Decision::default();
        let decision = decision.unwrap_or(&no_decision);
        if decision.is_exceptional {
            row.flag(Flag::EXCEPTION);
        }
        row.who.late = decision.late.unwrap_or(row.who.late);
        row.days_late = decision.days_late.or(row.days_late);
        row.hand_mark = decision.mark;
        row.feedback.notes.clone_from(&decision.notes);
        row.is_incomplete &= decision.mark.is_none();
        match row.hand_mark {
            Some(HandMark::Points(points)) => {
                row.percent = Some(Percent::new(100.0 * points / marking.points()));
                row.feedback.asides.push("the mark was given by hand".to_owned());
            }
            Some(HandMark::Excused) => (row.outcome, row.percent) = (Outcome::Excused, None),
            None => row.add_up(marking, decision),
        }
    }

    pub(super) fn warnings(&self, students: &[Student], audiences: &[Audience]) -> Vec<Diagnostic> {
        let Course { inventory, naming, .. } = self.course;
        let warning = |matter: &str, applies: &dyn Fn(&Student, Audience) -> bool| {
            let name = |it: &Student| {
                naming
                    .roster
                    .zip(it.person())
                    .map_or(it.who.name.clone(), |(all, it)| all.people[it].name.clone())
            };
            let names: Vec<String> = students
                .iter()
                .zip(audiences)
                .filter(|&(student, &audience)| applies(student, audience))
                .map(|(student, _)| name(student))
                .collect();
            (!names.is_empty()).then(|| {
                Diagnostic::warning(format!(
                    "{matter}: {}",
                    some_of(names.iter(), names.len() as u64)
                ))
            })
        };
        let has_no_way_back = |it: &Student, audience| {
            let uploads = it.uploads().iter().map(|&it| (&inventory.files[it.file], it));
            self.observer.on_feedback.is_some()
                && matches!(audience, Audience::Student | Audience::Group { .. })
                && it.who.layout == Layout::Canvas
                && it.work.is_some()
                && !canvas::reupload::is_possible(uploads)
        };
        let warnings = [
            warning(
                "Canvas cannot hand back a file that opens, so send the page of feedback yourself to",
                &has_no_way_back,
            ),
            warning("a group's work is marked on each member's own fields, for", &|it, _| {
                naming.owners.is_some() && it.is_group && it.who.layout == Layout::Moodle
            }),
        ];
        warnings.into_iter().flatten().collect()
    }
}

/// Whether all the files that count were in time by their names, though another attempt may be late.
fn was_in_time(row: &Row, work: &Work) -> bool {
    let counted = work.files.iter().filter(|it| row.files.contains(&it.file.shown));
    let mut handed_in = counted.map(|it| it.handed_in).peekable();
    handed_in.peek().is_some() && handed_in.all(|it| it.layout == Layout::Canvas && !it.is_late)
}
