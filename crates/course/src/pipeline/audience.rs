//! Who will see each feedback file. A course site shows a group's file to every member, so that
//! file says only what is true of them all.

use std::collections::HashMap;

use clearway_core::base::source::Diagnostic;

use super::inputs::Course;
use crate::identity::{Identity, Layout};
use crate::marks::{Class, Row};
use crate::sites::moodle;
use crate::students::Student;
use crate::work::Marked;

/// What becomes of one student's feedback.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    /// The site hands their file to them alone.
    Student,
    /// Their file is the one for their whole group.
    Group { is_late: bool },
    /// Another member's file is the group's, so they have none.
    GroupMember,
    /// The site would hand their file to others too, so it gets a name that the site ignores.
    NotThroughSite,
}

pub(super) struct Audiences {
    /// One for each student.
    pub(super) of_student: Vec<Audience>,
    /// The students who see one file, by their indices. The first is the one whose upload it is.
    groups: Vec<Vec<usize>>,
}

/// The name and the number in the download under which a site takes a student's feedback.
pub(super) fn address(course: &Course, student: &Student) -> Option<Identity> {
    let upload = student.uploads().iter().find(|upload| upload.layout.is_a_site())?;
    match upload.layout {
        Layout::Moodle => Some(moodle::claim(&course.inventory.files[upload.file].place)?.who),
        layout => Some(Identity { layout, ..student.who.clone() }),
    }
}

impl Audiences {
    pub(super) fn new(course: &Course, students: &[Student]) -> Self {
        let worksheet = course.naming.roster.and_then(moodle::Worksheet::of);
        // Where groups hand in, Moodle takes a person's number for a group's.
        let takes_personal_numbers = worksheet
            .is_some_and(|worksheet| !worksheet.has_group_column())
            && !students.iter().any(|student| student.is_group);
        let is_moodle =
            course.naming.roster.is_some_and(|roster| roster.site == Some(Layout::Moodle));
        let alone = |student| match is_moodle
            && !takes_personal_numbers
            && address(course, student).is_none()
        {
            true => Audience::NotThroughSite,
            false => Audience::Student,
        };
        let mut of_student: Vec<Audience> = students.iter().map(alone).collect();

        let groups = groups(students);
        for group in &groups {
            let members = || group.iter().map(|&member| &students[member]);
            let has_one_result = course.naming.owners.is_none()
                && members().all(|member| member.work == students[group[0]].work);
            for &member in group {
                of_student[member] = match member == group[0] {
                    _ if !has_one_result => Audience::NotThroughSite,
                    true => Audience::Group { is_late: members().all(|member| member.who.late) },
                    false => Audience::GroupMember,
                };
            }
        }
        Self { of_student, groups }
    }

    /// `marked` has each student's row.
    pub(super) fn warnings(
        &self,
        class: &Class,
        students: &[Student],
        marked: &[(Row, Marked)],
        has_feedback: bool,
    ) -> Vec<Diagnostic> {
        let warning = |matter: &str, members: Vec<usize>| {
            Diagnostic::warning_for(matter, members.iter().map(|&it| &marked[it].0.who.name))
        };
        let mark = |member: usize| class.mark(&marked[member].0);
        let differs = |group: &&Vec<usize>| {
            students[group[0]].who.layout == Layout::Canvas
                && group.iter().any(|&member| mark(member) != mark(group[0]))
        };
        let mut warnings = vec![warning(
            "Canvas gives one member's mark to the whole group, unless the assignment grades them individually, and these members' marks differ",
            self.groups.iter().filter(differs).flatten().copied().collect(),
        )];
        if has_feedback {
            let all = || 0..students.len();
            let has_own_decision = |&member: &usize| {
                let Student { decision, shared_decision, .. } = &students[member];
                let (own, shared) = (
                    decision.clone().unwrap_or_default(),
                    shared_decision.clone().unwrap_or_default(),
                );
                matches!(self.of_student[member], Audience::Group { .. } | Audience::GroupMember)
                    && (own.mark != shared.mark || own.notes != shared.notes)
            };
            warnings.push(warning(
                "a group's feedback reaches every member, so it leaves out the own note or mark of",
                all().filter(has_own_decision).collect(),
            ));
            warnings.push(warning(
                "the site could show their feedback to others, so send the page yourself to",
                all()
                    .filter(|&index| {
                        self.of_student[index] == Audience::NotThroughSite
                            && students[index].work.is_some()
                    })
                    .collect(),
            ));
        }
        warnings.into_iter().flatten().collect()
    }
}

/// Those who share an upload, and on Canvas those whom an exception has added to its group.
fn groups(students: &[Student]) -> Vec<Vec<usize>> {
    let upload = |student: &Student| {
        student.uploads().iter().find(|upload| upload.layout.is_a_site()).copied()
    };
    let mut by_upload: HashMap<usize, Vec<usize>> = HashMap::new();
    let mut without_upload: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, student) in students.iter().enumerate() {
        match (upload(student), student.work) {
            (Some(upload), _) => by_upload.entry(upload.file).or_default().push(index),
            (None, Some(work)) => without_upload.entry(work).or_default().push(index),
            (None, None) => {}
        }
    }
    let mut groups: Vec<Vec<usize>> = by_upload.into_values().collect();
    groups.retain(|group| group.len() > 1 || students[group[0]].is_group);
    groups.sort_unstable();
    for group in &mut groups {
        let first = &students[group[0]];
        if first.who.layout == Layout::Canvas {
            group.extend(
                first.work.and_then(|work| without_upload.remove(&work)).unwrap_or_default(),
            );
        }
    }
    groups
}
