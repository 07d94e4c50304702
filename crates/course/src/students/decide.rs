//! Applies the exceptions file to the students.

use std::collections::{HashMap, HashSet};

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{listed, quoted};

use super::Students;
use super::student::Student;
use crate::exceptions::{Decision, Exceptions, Line};
use crate::identity::Layout;
use crate::roster::{Match, Roster, fold, key};
use crate::submissions::claim::common_folders;
use crate::submissions::{HandedIn, Inventory};

/// Finds students by what a line calls them. Students are named by their index.
struct Directory<'a> {
    students: &'a [Student],
    roster: Option<&'a Roster>,
    of_person: HashMap<usize, usize>,
    /// By the download's names and IDs as they are spelt, and as they might be.
    exactly: HashMap<&'a str, Vec<usize>>,
    loosely: HashMap<String, Vec<usize>>,
}

/// What a line says of whom.
struct Ruling<'a> {
    line: &'a Line,
    students: Vec<usize>,
    /// Whether it names work in the download, and not a person on the roster.
    is_on_the_work: bool,
    work: Option<OtherWork>,
}

enum OtherWork {
    Files(Vec<HandedIn>),
    ThatOf(usize),
}

impl<'a> Directory<'a> {
    fn new(students: &'a [Student], roster: Option<&'a Roster>) -> Self {
        let mut all = Self {
            students,
            roster,
            of_person: HashMap::new(),
            exactly: HashMap::new(),
            loosely: HashMap::new(),
        };
        for (index, student) in students.iter().enumerate() {
            all.of_person.extend(student.person().map(|person| (person, index)));
            for text in [Some(&student.who.name), student.who.id.as_ref()].into_iter().flatten() {
                if student.work.is_some() {
                    all.exactly.entry(text).or_default().push(index);
                    all.loosely.entry(fold(&key(text))).or_default().push(index);
                }
            }
        }
        all
    }

    fn in_download(&self, text: &str) -> Vec<usize> {
        let mut found = self
            .exactly
            .get(text)
            .or(self.loosely.get(&fold(&key(text))))
            .cloned()
            .unwrap_or_default();
        found.dedup();
        found
    }

    fn describe(&self, student: usize) -> String {
        let Student { who, .. } = &self.students[student];
        match (self.roster.zip(self.students[student].person()), &who.id) {
            (Some((roster, person)), _) => roster.people[person].described(),
            (None, Some(id)) => format!("{} ({id})", who.name),
            (None, None) => who.name.clone(),
        }
    }

    fn several(&self, text: &str, students: &[usize]) -> Diagnostic {
        let names = listed(students.iter().map(|&it| self.describe(it)));
        Diagnostic::error(format!("{} names more than one student: {names}", quoted(text)))
            .with_help("use a name, an ID or an e-mail address that only one of them has")
    }

    /// Those in the download who are so called, if they share one piece of work.
    fn one_work(&self, text: &str) -> Result<Vec<usize>, Diagnostic> {
        let found = self.in_download(text);
        let is_one = found.iter().all(|&it| self.students[it].work == self.students[found[0]].work);
        if is_one { Ok(found) } else { Err(self.several(text, &found)) }
    }

    fn on_roster(&self, text: &str) -> Result<Option<usize>, Diagnostic> {
        let found = self.roster.map_or(Match::Nobody, |roster| roster.named_by(text));
        let students = |people: &[usize]| {
            people.iter().filter_map(|it| self.of_person.get(it)).copied().collect::<Vec<_>>()
        };
        match found.person() {
            Some(person) => Ok(self.of_person.get(&person).copied()),
            None if found.candidates().is_empty() => Ok(None),
            None => Err(self.several(text, &students(found.candidates()))),
        }
    }

    /// The students whom a line is about, and whether it names them by their work.
    fn subject(&self, text: &str) -> Result<(Vec<usize>, bool), Diagnostic> {
        // Brightspace puts a `#` before each ID and user name.
        let is_an_id = |text: &str| {
            let mut handles =
                self.roster.iter().flat_map(|it| &it.people).flat_map(|it| it.handles());
            text[1..].parse::<u64>().is_ok()
                || handles.any(|handle| handle == text)
                || self.exactly.contains_key(text)
        };
        if text.starts_with('#') && !is_an_id(text) {
            let error = Diagnostic::error("a `#` does not make a line a comment");
            return Err(error.with_help("delete the line, or the `#`"));
        }
        if let Some(student) = self.on_roster(text)? {
            let in_download = self.in_download(text);
            let is_another =
                |&it: &usize| self.students[it].person().is_some() && !self.students[it].is_group;
            return match in_download.iter().copied().find(is_another) {
                Some(other) if !in_download.contains(&student) => {
                    Err(self.several(text, &[student, other]))
                }
                _ => Ok((vec![student], false)),
            };
        }
        let found = self.one_work(text)?;
        if !found.is_empty() {
            return Ok((found, true));
        }
        let on_roster = self.roster.iter().flat_map(|it| &it.people).map(|it| it.name.as_str());
        let names = on_roster.chain(self.students.iter().map(|it| it.who.name.as_str()));
        let place = if self.roster.is_some() {
            "on the roster or in the download"
        } else {
            "in the download"
        };
        let error = Diagnostic::error(format!("{} names no one {place}", quoted(text)));
        let error = error.suggesting(text, names);
        Err(match self.roster {
            Some(_) => error,
            None => error.with_option("--roster FILE adds those who handed in nothing"),
        })
    }

    /// A student or a group of the download, else a path, else one of the download's own files. A
    /// program's file stands for all those of its attempt.
    fn work(
        &self,
        text: &str,
        inventory: &Inventory,
        are_programs: bool,
    ) -> Result<OtherWork, Diagnostic> {
        let by_person = || Ok(self.on_roster(text)?.filter(|&it| self.students[it].work.is_some()));
        if let Some(student) = self
            .one_work(text)?
            .first()
            .map_or_else(by_person, |&it| Ok::<_, Diagnostic>(Some(it)))?
        {
            return Ok(OtherWork::ThatOf(student));
        }
        if let Some(argument) =
            inventory.arguments.iter().position(|it| it.exception.as_deref() == Some(text))
        {
            return Ok(OtherWork::Files(files_of(inventory, argument)));
        }
        let mut all =
            self.students.iter().flat_map(|it| it.files.iter().map(move |file| (it, file)));
        let named = all.find(|(_, it)| inventory.files[it.file].shown == text);
        let (student, file) = named.ok_or_else(|| {
            Diagnostic::error(format!("{} is no work in the download, and no file", quoted(text)))
                .with_help("a path starts from the folder of the exceptions file")
        })?;
        let attempt = |it: &HandedIn| it.attempt(&inventory.files[it.file]);
        let belongs = |it: &&HandedIn| {
            if are_programs { attempt(it) == attempt(file) } else { it.file == file.file }
        };
        Ok(OtherWork::Files(student.files.iter().filter(belongs).copied().collect()))
    }
}

fn files_of(inventory: &Inventory, argument: usize) -> Vec<HandedIn> {
    let files = || {
        inventory
            .files
            .iter()
            .enumerate()
            .filter(|(_, it)| it.argument == argument && !it.is_litter())
    };
    let own_name = common_folders(files().map(|(_, it)| it.place.as_str())).len();
    files().map(|(file, _)| HandedIn::plain(file, own_name, Layout::Folders)).collect()
}

impl Students {
    /// Gives students what the lines say. If all the files are one submission, `is_theirs` tells the
    /// lines that are about it, and the others are passed over.
    pub(crate) fn apply(
        &mut self,
        exceptions: &Exceptions,
        roster: Option<&Roster>,
        is_theirs: Option<&dyn Fn(&str) -> bool>,
        inventory: &Inventory,
        are_programs: bool,
    ) -> Result<(), Diagnostic> {
        if !exceptions.has_headings {
            return Ok(());
        }
        let directory = Directory::new(&self.students, roster);
        for title in exceptions.titles.iter().filter(|title| title.filled().count() > 1) {
            let is_student =
                |text: &&str| is_theirs.map_or(directory.subject(text).is_ok(), |test| test(text));
            if let Some(name) = title.filled().find(is_student) {
                let error = format!("this line for {} stands above the headings", quoted(name));
                return Err(exceptions.point_at(title, Diagnostic::error(error)));
            }
        }
        let mut rulings: Vec<Ruling> = Vec::new();
        let mut earlier: HashMap<(usize, bool), Vec<&Line>> = HashMap::new();
        for line in
            exceptions.lines.iter().filter(|it| is_theirs.is_none_or(|test| test(&it.student)))
        {
            let at_line = |error| exceptions.point_at(&line.record, error);
            let (students, is_on_the_work) = match directory.subject(&line.student) {
                _ if is_theirs.is_some() => (vec![0], false),
                // Such as the line that Clearway wrote for a student who has since left.
                Err(error) if line.record.filled().count() == 1 => {
                    let warning = Diagnostic::warning(format!(
                        "{}, and the line says nothing",
                        error.message()
                    ));
                    self.warnings.push(at_line(warning));
                    continue;
                }
                subject => subject.map_err(at_line)?,
            };
            let mut swallowed = exceptions.students_within_note(line);
            if let Some(name) = swallowed.find(|name| directory.subject(name).is_ok()) {
                let message = format!(
                    "this note runs on into the line for {}; a double quote may be missing",
                    quoted(name)
                );
                return Err(at_line(Diagnostic::error(message)));
            }
            let others = earlier.entry((students[0], is_on_the_work)).or_default();
            if others.iter().any(|other| contradict(line, other)) {
                let message = format!(
                    "an earlier line says otherwise of {}",
                    directory.describe(students[0])
                );
                return Err(at_line(Diagnostic::error(message)));
            }
            others.push(line);
            let work = (!line.work.is_empty())
                .then(|| directory.work(&line.work, inventory, are_programs));
            rulings.push(Ruling {
                line,
                students,
                is_on_the_work,
                work: work.transpose().map_err(at_line)?,
            });
        }
        self.carry_out(&rulings, roster.is_some());
        self.set_aside_replaced(inventory);
        Ok(())
    }

    /// What is said of a group's work goes with it to the members, and then comes what is said of each.
    fn carry_out(&mut self, rulings: &[Ruling], has_roster: bool) {
        let first_new_work =
            self.students.len() + self.students.iter().filter_map(|it| it.work).max().unwrap_or(0);
        let (on_work, on_people): (Vec<&Ruling>, Vec<&Ruling>) =
            rulings.iter().partition(|it| it.is_on_the_work);
        for (number, ruling) in on_work.iter().chain(&on_people).enumerate() {
            for &index in &ruling.students {
                if let Some(OtherWork::Files(files)) = &ruling.work {
                    self.students[index].take_work(files, Some(first_new_work + number));
                }
                if ruling.is_on_the_work {
                    let student = &mut self.students[index];
                    student.decide(&ruling.line.decision);
                    student.shared_decision.clone_from(&student.decision);
                    student.is_known_group = true;
                }
            }
        }

        // From before any is passed on, so that two students' work can change places.
        let mut passed_on = Vec::new();
        for ruling in rulings {
            if let Some(OtherWork::ThatOf(giver)) = ruling.work {
                passed_on.extend(
                    ruling
                        .students
                        .iter()
                        .map(|&taker| (taker, giver, self.students[giver].clone())),
                );
            }
        }
        let mut claimed = HashSet::new();
        for (taker, index, giver) in passed_on {
            let is_unclaimed = has_roster && giver.person().is_none() && taker != index;
            claimed.extend(is_unclaimed.then_some(index));
            let taker = &mut self.students[taker];
            // Canvas knows an upload of theirs only if it was theirs under another name.
            let is_own_upload = is_unclaimed && taker.work.is_none();
            taker.take_work(&giver.files, giver.work);
            if is_own_upload {
                taker.replaced.clone_from(&giver.replaced);
            }
            taker.who.late = giver.who.late;
            let inherited = giver.shared_decision.filter(|_| giver.is_group || is_unclaimed);
            taker.decide(&inherited.clone().unwrap_or_default());
            taker.shared_decision = inherited.or(taker.shared_decision.take());
            self.students[index].is_known_group = true;
        }
        for ruling in on_people {
            self.students[ruling.students[0]].decide(&ruling.line.decision);
        }
        let mut indices = 0..;
        self.students.retain(|_| indices.next().is_some_and(|index| !claimed.contains(&index)));
    }

    /// Sets aside what no longer counts, and drops a student who was only a folder of corrected files.
    fn set_aside_replaced(&mut self, inventory: &Inventory) {
        let place = |it: &HandedIn| inventory.files[it.file].place.as_str();
        let given =
            self.students.iter().filter(|it| it.replaced.is_some()).flat_map(|it| &it.files);
        let corrected: HashSet<&str> =
            given.filter(|it| !inventory.is_downloaded(it.file)).map(place).collect();
        self.students.retain(|it| {
            let is_no_one =
                it.person().is_none() && it.decision.is_none() && !it.who.layout.is_a_site();
            !is_no_one
                || it.files.is_empty()
                || !it.files.iter().all(|it| corrected.contains(place(it)))
        });
        let counting: HashSet<&str> =
            self.students.iter().flat_map(|it| &it.files).map(place).collect();
        let replaced = self.students.iter().flat_map(|it| it.replaced.iter().flatten());
        let unused = replaced.filter(|it| !counting.contains(place(it)));
        self.unowned
            .extend(unused.map(|it| (it.file, "an exception puts other work in its place")));
    }
}

fn contradict(one: &Line, other: &Line) -> bool {
    let name_other_work = !one.work.is_empty() && !other.work.is_empty() && one.work != other.work;
    name_other_work || one.decision.contradicts(&other.decision)
}

impl Student {
    fn take_work(&mut self, files: &[HandedIn], work: Option<usize>) {
        let own = std::mem::replace(&mut self.files, files.to_vec());
        self.replaced.get_or_insert(own);
        (self.work, self.has_receipt) = (work, false);
    }

    /// A later decision wins over an earlier one.
    fn decide(&mut self, decision: &Decision) {
        self.decision = Some(Box::new(decision.or(&self.decision.take().unwrap_or_default())));
    }
}
