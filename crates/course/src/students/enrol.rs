//! Finds the download's students on the roster, and gives everyone else on it a place.

use std::collections::HashMap;

use super::Students;
use super::student::Student;
use crate::identity::{Identity, Layout};
use crate::roster::{Match, Roster};
use crate::sites::{canvas, moodle};

impl Students {
    /// Two students who are one person become one, and a group becomes its members.
    pub fn enrol(&mut self, roster: &Roster) {
        for preview in self.students.extract_if(.., |it| canvas::is_test_student(roster, &it.who)) {
            self.unowned.extend(
                preview.files.iter().map(|it| (it.file, "it is from Canvas's test student")),
            );
        }
        let download: Vec<&Identity> = self.students.iter().map(|student| &student.who).collect();
        let worksheet = moodle::Worksheet::of(roster);
        let groups = worksheet.as_ref().and_then(|it| it.groups(roster, &download));
        let matches = roster.find_all(&download);

        let mut enrolled = Vec::new();
        for (mut student, found) in std::mem::take(&mut self.students).into_iter().zip(matches) {
            let members = groups.as_ref().map_or(&[][..], |groups| groups.members(&student.who));
            if !members.is_empty() {
                let member = |&person| Student {
                    found: Match::Person(person),
                    is_group: true,
                    ..student.clone()
                };
                enrolled.extend(members.iter().map(member));
                continue;
            }
            let has_another_name =
                found.person().filter(|&it| !roster.is_named(it, &student.who.name));
            student.found = match (student.who.layout, has_another_name, &groups) {
                (Layout::Moodle, Some(person), Some(groups))
                    if !groups.is_copy_for(&student.who, person) =>
                {
                    Match::Nobody
                }
                _ => found,
            };
            // Canvas gives a group's work the group's name, and one member's ID.
            student.is_group = student.who.layout == Layout::Canvas
                && student.who.id.is_some()
                && has_another_name.is_some();
            enrolled.push(student);
        }

        let mut places: HashMap<usize, usize> = HashMap::new();
        for student in enrolled {
            let first = student.person().map(|it| *places.entry(it).or_insert(self.students.len()));
            match first.and_then(|first| self.students.get_mut(first)) {
                Some(first) => first.absorb(student),
                None => self.students.push(student),
            }
        }
        for person in (0..roster.people.len()).filter(|person| !places.contains_key(person)) {
            let who = roster.identity(person, &Identity::plain("", Layout::Files));
            self.students.push(Student { found: Match::Person(person), ..Student::new(who, None) });
        }
        let Some(worksheet) = worksheet else { return };
        let lateness = worksheet.lateness();
        for student in self.students.iter_mut().filter(|student| student.work.is_some()) {
            let Some(person) = student.person() else { continue };
            student.who.late |=
                lateness.as_ref().is_some_and(|lateness| lateness[person] != Some(0));
            student.days_late = lateness.as_ref().and_then(|lateness| lateness[person]);
            student.is_draft = worksheet.is_draft(person);
        }
    }
}
