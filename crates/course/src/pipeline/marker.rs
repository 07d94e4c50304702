//! One student's row: the verb's mark, and then lateness, the exceptions and the gradebook.

use std::collections::HashSet;

use clearway_core::base::percent::Percent;
use clearway_core::base::source::Diagnostic;

use super::audience::{self, Audience};
use super::inputs::{Course, Grader, Observer};
use crate::doubts::{self, Doubts};
use crate::exceptions::Decision;
use crate::handback::{self, Address, Form};
use crate::identity::Layout;
use crate::marks::{Assessment, Class, Flag, HandMark, Outcome, PuzzleResult, Row};
use crate::roster::Match;
use crate::sites::canvas;
use crate::students::Student;
use crate::work::{Marked, Work, WorkFile};

/// Makes one student's row.
pub(super) struct Marker<'a> {
    pub(super) course: &'a Course<'a>,
    /// It has no rows yet.
    pub(super) class: &'a Class,
    pub(super) grader: &'a dyn Grader,
    pub(super) observer: &'a Observer<'a>,
    /// For each person on the roster, who they are among those with fields of their own.
    pub(super) owners: Vec<Match>,
    pub(super) are_most_one_file: bool,
    /// Those who may have handed in work that is not known to be theirs. `None` if anyone may have.
    pub(super) may_have_work: Option<HashSet<usize>>,
}

impl Marker<'_> {
    /// The row has the task's result, and the rest of what the task made is beside it.
    pub(super) fn mark(
        &self,
        student: &Student,
        audience: Audience,
        files: Vec<WorkFile>,
    ) -> (Row, Marked) {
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
            own_fields: owner.and_then(Match::person),
            files,
            entry: student.decision.as_ref().and_then(|decision| decision.entry.as_deref()),
            are_most_one_file: self.are_most_one_file,
            share_if_late: self.share_if_late(student),
            form,
        };
        let mut marked = match student.found {
            _ if student.work.is_none() => self.missing(student).into(),
            Match::Conflict(_) => self.unmarked(&work).into(),
            _ => self.grader.mark(&work),
        };
        work.flag_later_work(&mut marked);
        marked.is_instructors &= !student.who.layout.is_a_site()
            && student.person().is_none()
            && naming.submission.is_none();
        let mut own_row =
            Row::new(student.who.clone(), student.person(), std::mem::take(&mut marked.result));
        let row = &mut own_row;
        row.days_late = student.days_late.filter(|&days| days > 0);
        let is_spared = row.who.late && was_in_time(row, &work);
        row.who.late &= !is_spared;
        let group_row = match audience {
            Audience::Group { is_late } if on_feedback.is_some() => {
                Some(self.group_row(row, student, is_late))
            }
            _ => None,
        };
        self.settle(row, student, is_spared);
        if let (Some(owner), Some(owners), true) =
            (owner, naming.owners, row.result.outcome == Outcome::Unmarked)
        {
            let why = doubts::why_unclear(owner, owners, "among those with fields");
            row.to_settle
                .push(why.unwrap_or("they have no fields; `assign` can add some".to_owned()));
        }
        Doubts { roster: naming.roster, exceptions }.explain(row, student);

        let handback = std::mem::take(&mut marked.handback);
        // Canvas has no submission to attach feedback on missing work to.
        let has_a_reader =
            !marked.is_instructors && (student.work.is_some() || row.who.layout != Layout::Canvas);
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
        (own_row, marked)
    }

    /// Work that is late by an unknown time loses at least one day's penalty.
    fn share_if_late(&self, student: &Student) -> f64 {
        let decision = student.decision.as_deref().cloned().unwrap_or_default();
        let penalty = self.class.marking.penalty(decision.days_late.or(Some(1)));
        let is_alike_for_all = decision.late.is_some() && decision.days_late.is_none();
        1.0 - penalty.filter(|_| !is_alike_for_all).unwrap_or(0.0) / 100.0
    }

    /// The row for a file that a whole group will see, with nothing that was decided of one member.
    fn group_row(&self, marked: &Row, student: &Student, is_late: bool) -> Row {
        let mut row = marked.clone();
        row.who = audience::address(self.course, student).unwrap_or(row.who);
        row.who.late = is_late && marked.who.late;
        // The days are each member's own.
        row.days_late = None;
        self.apply(
            student.shared_decision.as_deref(),
            &mut row,
            student.who.late && !marked.who.late,
        );
        row.result.feedback.asides.push(
            "this is the group's result; each member's own mark is in the gradebook".to_owned(),
        );
        row
    }

    fn without_marks(&self, outcome: Outcome, reason: &str) -> Assessment {
        let puzzles = self.class.basis.puzzles().iter();
        let puzzles = puzzles.map(|it| PuzzleResult {
            percent: None,
            outcome,
            ..PuzzleResult::missing(&it.name)
        });
        Assessment { puzzles: puzzles.collect(), ..Assessment::new(outcome, reason) }
    }

    fn missing(&self, student: &Student) -> Assessment {
        let is_among =
            |people: &HashSet<usize>| student.person().is_some_and(|it| people.contains(&it));
        let is_incomplete = self.may_have_work.as_ref().is_none_or(is_among);
        Assessment {
            is_incomplete,
            ..self.without_marks(Outcome::Missing, "nothing was handed in")
        }
    }

    fn unmarked(&self, work: &Work) -> Assessment {
        let files = work.files.iter().map(|it| it.file.shown.clone()).collect();
        Assessment {
            files,
            ..self.without_marks(Outcome::Unmarked, "it is not clear whose work this is")
        }
    }

    /// Adds to a row what does not depend on the work itself.
    fn settle(&self, row: &mut Row, student: &Student, is_spared: bool) {
        // Blackboard keeps what a student typed in the receipt.
        if student.has_receipt && student.files.is_empty() {
            row.result.flag(Flag::UNREADABLE);
            row.result.is_incomplete = true;
        }
        if student.is_draft {
            row.result.flag(Flag::DRAFT);
        }
        self.apply(student.decision.as_deref(), row, is_spared);
        match (self.course.naming.roster, row.person) {
            (Some(roster), Some(person)) => row.who = roster.identity(person, &row.who),
            (Some(_), None) => row.result.flag(Flag::NOT_ON_ROSTER),
            (None, _) => {}
        }
        let Some((column, person)) = self.class.column.as_ref().zip(row.person) else { return };
        let cell = &column.cells[person];
        let mark = self.class.final_mark(row).filter(|_| row.result.outcome != Outcome::Missing);
        if cell.outranks(row, mark, self.course.overwrites) {
            row.kept = Some(cell.text.as_str().into());
            row.unwritten_mark = mark.filter(|_| !cell.is_protected);
        }
    }

    /// Applies the instructor's decision, and the late penalty. `is_spared` if only an attempt that
    /// does not count was late, so that any days late are that one's.
    fn apply(&self, decision: Option<&Decision>, row: &mut Row, is_spared: bool) {
        let marking = &self.class.marking;
        let no_decision = Decision::default();
        let decision = decision.unwrap_or(&no_decision);
        if decision.is_exceptional {
            row.result.flag(Flag::EXCEPTION);
        }
        if is_spared && decision.days_late.is_some() {
            row.result.feedback.asides.push("the attempt that counts was in time".to_owned());
        } else {
            row.who.late = decision.late.unwrap_or(row.who.late);
        }
        row.days_late = decision.days_late.or(row.days_late);
        row.hand_mark = decision.mark;
        row.result.feedback.notes.clone_from(&decision.notes);
        row.result.is_incomplete &= decision.mark.is_none();
        match row.hand_mark {
            Some(HandMark::Points(points)) => {
                row.result.percent = Some(Percent::new(100.0 * points / marking.points()));
                row.result.feedback.asides.push("the mark was given by hand".to_owned());
            }
            Some(HandMark::Excused) => {
                (row.result.outcome, row.result.percent) = (Outcome::Excused, None)
            }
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
            let those =
                students.iter().zip(audiences).filter(|&(it, &audience)| applies(it, audience));
            Diagnostic::warning_for(matter, those.map(|(student, _)| name(student)))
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
    let mut handed_in = work.counted(&row.result).map(|it| it.handed_in).peekable();
    handed_in.peek().is_some() && handed_in.all(|it| it.layout == Layout::Canvas && !it.is_late)
}
