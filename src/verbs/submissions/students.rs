//! Names the students, gives each their files, and finds them on the roster.

use std::collections::{HashMap, HashSet};

use super::downloads::{self, parent};
use super::inventory::Inventory;
use super::layout::{self, Claim, Hints, Identity, Layout, Role};
use super::names;
use super::store::FileFault;
use crate::base::source::Diagnostic;
use crate::base::text::some_of;
use crate::verbs::roster::Roster;

/// How students are to be named.
#[derive(Default)]
pub(crate) struct Naming<'a> {
    /// `None` to choose one for each download.
    pub(crate) layout: Option<Layout>,
    /// Whether all the files are one student's, who may have handed in none.
    pub(crate) is_one_student: bool,
    pub(crate) roster: Option<&'a Roster>,
    /// The puzzles' names, which are no part of a student's.
    pub(crate) puzzles: &'a [String],
    /// The names of files that the instructor may have left among the class's.
    pub(crate) own_files: &'a [String],
}

pub(crate) struct Students {
    /// That of the first download.
    pub(crate) layout: Layout,
    pub(crate) students: Vec<Student>,
    /// Files that are no one's, each with the reason.
    pub(crate) unowned: Vec<(usize, &'static str)>,
    pub(crate) warnings: Vec<Diagnostic>,
}

pub(crate) struct Student {
    pub(crate) who: Identity,
    /// Their place on the roster.
    pub(crate) person: Option<usize>,
    pub(crate) files: Vec<HandedIn>,
    /// Whether their files may well be those of several people.
    pub(crate) is_doubtful: bool,
}

/// One of a student's files.
pub(crate) struct HandedIn {
    /// Its index in the inventory.
    pub(crate) file: usize,
    /// Where in its place the student's own name for it begins.
    pub(crate) own_name: usize,
    pub(crate) role: Role,
    /// Higher for what the site says was handed in later.
    pub(crate) order: Option<u64>,
}

impl Students {
    pub(crate) fn new(inventory: &Inventory, naming: &Naming) -> Result<Self, Diagnostic> {
        let (litter, mut files): (Vec<usize>, Vec<usize>) =
            (0..inventory.files.len()).partition(|&file| inventory.files[file].is_litter());
        let mut found = Self {
            layout: naming.layout.unwrap_or(Layout::Files),
            students: Vec::new(),
            unowned: litter
                .iter()
                .map(|&file| (file, "a system or a tool left it behind"))
                .collect(),
            warnings: Vec::new(),
        };
        files.retain(|&file| match inventory.files[file].fault {
            Some(FileFault::NotAStudents(why)) => {
                found.unowned.push((file, why));
                false
            }
            _ => true,
        });
        if naming.is_one_student {
            found.add_one_student(inventory, &files);
            return Ok(found);
        }
        refuse_unopened_classes(inventory)?;

        let is_known_id = |id: &str| naming.roster.is_some_and(|roster| roster.has_id(id));
        let hints = Hints {
            layout: naming.layout,
            is_known_id: &is_known_id,
            puzzles: naming.puzzles,
            own_files: naming.own_files,
        };
        let mut places = HashMap::new();
        let named_folders: HashSet<&str> =
            inventory.arguments.iter().map(|it| it.place.as_str()).collect();
        for (number, files) in downloads::split(inventory, files, &hints).into_iter().enumerate() {
            let mut paths: Vec<&str> =
                files.iter().map(|&file| inventory.files[file].place.as_str()).collect();
            paths.extend(littered_folders(inventory, &litter, &files));
            let claimed = layout::claim(&paths, &hints);
            if number == 0 {
                found.layout = claimed.layout;
            }
            found.warnings.extend(claimed.warnings);
            for (index, claim) in claimed.claims.into_iter().enumerate() {
                match (claim, files.get(index)) {
                    (Some(claim), file) => {
                        let folder = paths[index][..claim.own_name].trim_end_matches('/');
                        let is_argument =
                            claim.who.layout == Layout::Folders && named_folders.contains(folder);
                        found.add(&mut places, number, claim, file.copied(), is_argument);
                    }
                    (None, Some(&file)) => found.unowned.push((file, "it is not a student's file")),
                    (None, None) => {}
                }
            }
        }
        Ok(found)
    }

    fn add_one_student(&mut self, inventory: &Inventory, files: &[usize]) {
        let common =
            layout::common_folders(files.iter().map(|&file| inventory.files[file].place.as_str()))
                .len();
        let handed_in = |&file| HandedIn { file, own_name: common, role: Role::File, order: None };
        let who = Identity::plain("submission", Layout::Folders);
        self.students.push(Student {
            who,
            person: None,
            files: files.iter().map(handed_in).collect(),
            is_doubtful: false,
        });
    }

    /// `places` has each student's index, and the download in which they were first seen.
    fn add(
        &mut self,
        places: &mut HashMap<(String, Option<String>), (usize, usize)>,
        download: usize,
        Claim { who, own_name, role, order }: Claim,
        file: Option<usize>,
        is_doubtful: bool,
    ) {
        let &mut (index, first_download) = places
            .entry((who.name.clone(), who.id.clone()))
            .or_insert((self.students.len(), download));
        let (is_late, has_id) = (who.late, who.id.is_some());
        if index == self.students.len() {
            self.students.push(Student {
                who,
                person: None,
                files: Vec::with_capacity(1),
                is_doubtful,
            });
        }
        let student = &mut self.students[index];
        student.who.late |= is_late;
        student.is_doubtful |= download != first_download && !has_id;
        student.files.extend(file.map(|file| HandedIn { file, own_name, role, order }));
    }

    /// Takes a lone file with a report's extension for no student's, where files are not read to tell.
    pub(crate) fn set_aside_reports(&mut self, inventory: &Inventory) {
        self.students.retain(|student| {
            let is_a_report = |it: &HandedIn| {
                names::has_extension(
                    &inventory.files[it.file].place,
                    &["csv", "html", "json", "xml"],
                )
            };
            let is_no_one =
                student.who.layout == Layout::Files && student.files.iter().all(is_a_report);
            if is_no_one {
                self.unowned
                    .extend(student.files.iter().map(|it| (it.file, "it is not a program")));
            }
            !is_no_one
        });
    }

    /// Gives each student their place on the roster. Two who are one person become one.
    pub(crate) fn find_on(&mut self, roster: &Roster) {
        let people = roster.find_all(self.students.iter().map(|student| &student.who));
        let mut students: Vec<Student> = Vec::new();
        let mut first_of_person = HashMap::new();
        let mut unclear = Vec::new();
        for (mut student, person) in std::mem::take(&mut self.students).into_iter().zip(people) {
            match person {
                Ok(person) => student.person = person,
                Err(_) => unclear.push(student.who.name.clone()),
            }
            let first = student
                .person
                .map(|person| *first_of_person.entry(person).or_insert(students.len()));
            match first.and_then(|first| students.get_mut(first)) {
                Some(first) => first.absorb(student),
                None => students.push(student),
            }
        }
        self.students = students;
        if !unclear.is_empty() {
            let names = some_of(unclear.iter(), unclear.len() as u64);
            let warning = Diagnostic::warning(format!(
                "a name is not enough to tell who on the roster handed in the work of: {names}"
            ));
            self.warnings
                .push(warning.with_help("name their files or folders by ID or e-mail".to_owned()));
        }
    }
}

impl Student {
    fn absorb(&mut self, other: Self) {
        let late = self.who.late || other.who.late;
        if self.who.id.is_none() && other.who.id.is_some() {
            self.who = other.who;
        }
        self.who.late = late;
        self.files.extend(other.files);
    }
}

/// The folders around litter, which show that a student is there though they handed in nothing.
fn littered_folders<'a>(
    inventory: &'a Inventory,
    litter: &[usize],
    download: &[usize],
) -> Vec<&'a str> {
    let common =
        layout::common_folders(download.iter().map(|&file| inventory.files[file].place.as_str()));
    let folder_around = |&file: &usize| {
        let place = inventory.files[file].place.as_str();
        let below = place.strip_prefix(common)?;
        let folders = below
            .split_inclusive('/')
            .take_while(|part| !names::is_litter(part.trim_end_matches('/')));
        let length: usize = folders.map(str::len).sum();
        (length > 0 && !download.is_empty()).then(|| &place[..common.len() + length])
    };
    litter.iter().filter_map(folder_around).collect()
}

/// An archive with nothing beside it is taken for a class's, so a fault in it is no student's.
fn refuse_unopened_classes(inventory: &Inventory) -> Result<(), Diagnostic> {
    let neighbours = |place: &str| {
        inventory.arguments.iter().filter(|it| parent(&it.place) == parent(place)).count()
    };
    for file in &inventory.files {
        let Some(FileFault::Unreadable(why)) = &file.fault else { continue };
        let is_named_alone =
            inventory.arguments[file.argument].place == file.place && neighbours(&file.place) == 1;
        if names::is_archive(&file.place) && (is_named_alone || inventory.files.len() == 1) {
            return Err(Diagnostic::error(format!("cannot read {}: {why}", file.shown)));
        }
    }
    Ok(())
}
