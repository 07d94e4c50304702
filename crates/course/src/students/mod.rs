//! Who handed in what. This file names the students of a download, and gives each their files.

mod decide;
mod downloads;
mod enrol;
mod export;
mod files;
mod folders;
mod layout;
mod student;

use std::collections::{HashMap, HashSet};

use clearway_core::base::names;
use clearway_core::base::source::Diagnostic;
use downloads::parent;
pub use student::Student;

use crate::identity::{Identity, Layout};
use crate::roster::{Match, Roster};
use crate::sites::{blackboard, gradescope};
use crate::submissions::claim::{Claim, Hints, Role, common_folders};
use crate::submissions::{FileFault, HandedIn, Inventory, Pace};

/// How students are to be named.
pub struct Naming<'a> {
    /// `None` to choose one for each download.
    pub layout: Option<Layout>,
    /// If all the files are one submission, who handed it in and when. It may be that no one is named.
    pub submission: Option<&'a gradescope::Submission>,
    /// Whether the files of one attempt belong together, as a program's do.
    pub are_programs: bool,
    pub roster: Option<&'a Roster>,
    /// Those who have fields of their own.
    pub owners: Option<&'a Roster>,
    /// The puzzles' names, which are no part of a student's.
    pub puzzles: &'a [String],
    /// The names of files that the instructor may have left among the class's.
    pub own_files: &'a [String],
}

pub struct Students {
    /// That of the first download.
    pub layout: Layout,
    pub students: Vec<Student>,
    /// Files that are no one's, each with the reason.
    pub(crate) unowned: Vec<(usize, &'static str)>,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Students {
    pub fn new(inventory: &Inventory, naming: &Naming) -> Result<Self, Diagnostic> {
        let (litter, mut files): (Vec<usize>, Vec<usize>) = (0..inventory.files.len())
            .filter(|&file| inventory.is_downloaded(file))
            .partition(|&file| inventory.files[file].is_litter());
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
        if let Some(submission) = naming.submission {
            found.add_one_student(inventory, &files, submission.days_late);
            return Ok(found);
        }
        refuse_unopened_classes(inventory)?;

        let is_known_id = |id: &str| naming.roster.is_some_and(|roster| roster.has_id(id));
        let is_a_person = |name: &str| {
            let who = Identity::plain(name, Layout::Folders);
            naming.roster.is_some_and(|roster| roster.find_all(&[&who]) != [Match::Nobody])
        };
        let arguments: HashSet<&str> = inventory.downloaded().map(|it| it.place.as_str()).collect();
        let hints = Hints {
            is_an_argument: &|path| arguments.contains(path),
            is_a_person: &is_a_person,
            layout: naming.layout,
            is_known_id: &is_known_id,
            puzzles: naming.puzzles,
            own_files: naming.own_files,
        };
        let mut places = HashMap::new();

        for (number, mut files) in
            downloads::split(inventory, files, &hints).into_iter().enumerate()
        {
            let is_an_export = naming.layout.is_none_or(|layout| layout == Layout::Gradescope)
                && found.add_export(inventory, &mut files)?;
            if is_an_export && number == 0 {
                found.layout = Layout::Gradescope;
            }
            let mut paths: Vec<&str> =
                files.iter().map(|&file| inventory.files[file].place.as_str()).collect();
            paths.extend(littered_folders(inventory, &litter, &files));
            let claimed = layout::claim(&paths, &hints);
            if !is_an_export {
                if number == 0 {
                    found.layout = claimed.layout;
                }
                found.warnings.extend(claimed.warnings);
            }
            for (index, claim) in claimed.claims.into_iter().enumerate() {
                match (claim, files.get(index)) {
                    (Some(claim), file) => {
                        let folder = paths[index][..claim.own_name].trim_end_matches('/');
                        let is_argument =
                            claim.who.layout == Layout::Folders && arguments.contains(folder);
                        found.add(&mut places, number, claim, file.copied(), is_argument);
                    }
                    (None, Some(&file)) => found.unowned.push((file, "it is not a student's file")),
                    (None, None) => {}
                }
            }
        }
        found.read_receipts(inventory);
        Ok(found)
    }

    fn add_one_student(&mut self, inventory: &Inventory, files: &[usize], days_late: Option<u32>) {
        let common =
            common_folders(files.iter().map(|&file| inventory.files[file].place.as_str())).len();
        let late = days_late.is_some_and(|days| days > 0);
        let who = Identity { late, ..Identity::plain("submission", Layout::Folders) };
        self.students.push(Student {
            files: files
                .iter()
                .map(|&file| HandedIn::plain(file, common, Layout::Folders))
                .collect(),
            days_late,
            ..Student::new(who, Some(0))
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
        let (is_late, has_id, layout) = (who.late, who.id.is_some(), who.layout);
        if index == self.students.len() {
            self.students.push(Student { is_doubtful, ..Student::new(who, Some(index)) });
        }
        let student = &mut self.students[index];
        student.who.late |= is_late;
        student.is_doubtful |= download != first_download && !has_id;
        student.files.extend(file.map(|file| HandedIn {
            file,
            own_name,
            layout,
            role,
            order,
            is_late,
        }));
    }

    /// Blackboard's paths have only usernames, and its receipts have the names. A receipt is no work.
    fn read_receipts(&mut self, inventory: &Inventory) {
        let all = self.students.iter().flat_map(|student| &student.files);
        let mut wanted: Vec<usize> =
            all.filter(|it| it.role == Role::Receipt).map(|it| it.file).collect();
        wanted.sort_unstable();
        let read = inventory.read(&wanted, Pace::Parallel, &|file, content| {
            Some((file, blackboard::read_receipt(content.clone().ok()?.bytes)?))
        });
        let receipts: HashMap<usize, Identity> = read.into_iter().flatten().collect();
        for student in &mut self.students {
            student.files.retain(|it| {
                let Some(who) = receipts.get(&it.file) else { return true };
                (student.who, student.has_receipt) = (who.clone(), true);
                self.unowned.push((it.file, "it is the course site's receipt"));
                false
            });
        }
    }
}

/// The folders around litter, which show that a student is there though they handed in nothing.
fn littered_folders<'a>(
    inventory: &'a Inventory,
    litter: &[usize],
    download: &[usize],
) -> Vec<&'a str> {
    let common = common_folders(download.iter().map(|&file| inventory.files[file].place.as_str()));
    let folder_around = |&file: &usize| {
        let place = inventory.files[file].place.as_str();
        let below = place.strip_prefix(common)?;
        let folders = below.split_inclusive('/').take_while(|part| !names::is_litter(part));
        let length: usize = folders.map(str::len).sum();
        (length > 0 && !download.is_empty()).then(|| &place[..common.len() + length])
    };
    litter.iter().filter_map(folder_around).collect()
}

/// An archive with nothing beside it is taken for a class's, so a fault in it is no student's.
fn refuse_unopened_classes(inventory: &Inventory) -> Result<(), Diagnostic> {
    let neighbours = |place: &str| {
        inventory.downloaded().filter(|it| parent(&it.place) == parent(place)).count()
    };
    for (_, file) in inventory.files.iter().enumerate().filter(|it| inventory.is_downloaded(it.0)) {
        let Some(FileFault::Unreadable(why)) = &file.fault else { continue };
        let is_named_alone =
            inventory.arguments[file.argument].place == file.place && neighbours(&file.place) == 1;
        if names::is_archive(&file.place) && (is_named_alone || inventory.files.len() == 1) {
            return Err(Diagnostic::error(format!("cannot read {}: {why}", file.shown)));
        }
    }
    Ok(())
}
