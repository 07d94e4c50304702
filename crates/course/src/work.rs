//! One student's work, as a task gets it, and what the task makes of it.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use clearway_core::base::new_file::NewFile;
use clearway_core::base::percent::Percent;
use clearway_core::base::source::Source;
use clearway_core::base::text::quoted;
use clearway_core::base::{digest, names, parallel};

use super::handback::{Form, Handback};
use super::identity::{Identity, Layout};
use super::marking::Several;
use super::marks::{Assessment, Flag};
use super::similar::Fingerprint;
use super::students::Student;
use super::submissions::claim::Role;
use super::submissions::{
    File, FileContent, FileFault, HandedIn, Inventory, LINK, Pace, text_entry,
};

pub struct Work<'a> {
    pub who: &'a Identity,
    /// Which of the sets of own fields is theirs, if one is.
    pub own_fields: Option<usize>,
    pub files: Vec<WorkFile<'a>>,
    /// The file that starts their program, if an exception names it.
    pub entry: Option<&'a str>,
    /// Whether the work is programs, and most of the class handed in one file, in no folder of their own.
    pub are_most_one_file: bool,
    /// The share of its percent that a late file keeps, as far as that is known.
    pub(crate) share_if_late: f64,
    /// The form of their feedback file, if they get one.
    pub form: Option<Form>,
}

pub struct WorkFile<'a> {
    inventory: &'a Inventory<'a>,
    pub file: &'a File,
    pub handed_in: HandedIn,
    /// Only a file from an archive is read beforehand.
    unpacked: Option<Unpacked>,
}

type Unpacked = Result<FileContent, String>;

/// All that a task makes of a student's work. Files are named by their index in that.
#[derive(Default)]
pub struct Marked {
    pub result: Assessment,
    /// Each file that does not count, and why.
    pub set_aside: Vec<(usize, String)>,
    /// The most files that could each have been the work, or the work for one puzzle.
    pub rivals: usize,
    /// Whether all the files are the instructor's own.
    pub is_instructors: bool,
    pub fingerprints: Vec<Fingerprint>,
    /// A program's own source files.
    pub sources: Vec<NewFile>,
    pub handback: Handback,
}

impl From<Assessment> for Marked {
    fn from(result: Assessment) -> Self {
        Self { result, ..Self::default() }
    }
}

impl Work<'_> {
    /// Of some different attempts, those that may count: one, unless a person must choose.
    pub fn choose(&self, several: Several, mut attempts: Vec<Attempt>) -> Vec<usize> {
        match several {
            Several::Ask => {}
            // By the site's order, and then by the files' own times.
            Several::Latest => {
                for time in [|it: &Attempt| it.order, |it: &Attempt| it.modified] {
                    if attempts.iter().all(|it| time(it).is_some()) {
                        let latest = attempts.iter().filter_map(time).max();
                        attempts.retain(|it| time(it) == latest);
                    }
                }
            }
            Several::Best => {
                let worth = |it: &Attempt| {
                    let share = if it.is_late { self.share_if_late } else { 1.0 };
                    (Percent::new(it.percent.number() * share), it.passed, !it.is_late)
                };
                attempts.sort_by_key(|it| std::cmp::Reverse(worth(it)));
                attempts.truncate(1);
            }
        }
        // Of two copies, the one that was in time counts.
        attempts.sort_by_key(|it| it.is_late);
        let mut digests = HashSet::new();
        attempts.retain(|it| digests.insert(it.digest));
        attempts.sort_by_key(|it| it.index);
        attempts.into_iter().map(|it| it.index).collect()
    }

    /// The files that `result` was made from.
    pub(crate) fn counted(&self, result: &Assessment) -> impl Iterator<Item = &WorkFile<'_>> {
        self.files.iter().filter(|file| result.files.contains(&file.file.shown))
    }

    /// Flags a new file that was handed in after the marked work and set aside, as one from Word is.
    pub(crate) fn flag_later_work(&self, marked: &mut Marked) {
        let row = &mut marked.result;
        let is_one_attempt = self.files.windows(2).all(|pair| pair[0].came_with(&pair[1]));
        if is_one_attempt || row.flags.contains(&Flag::OTHER_ATTEMPT) {
            return;
        }
        let Some(first) = self.counted(row).min_by_key(|it| it.handed_in.order) else { return };

        let content = |file: &WorkFile| digest(file.read().map(|content| content.bytes));
        let earlier: HashSet<u64> =
            self.files.iter().filter(|file| file.came_with(first)).map(content).collect();
        let mut set_aside = marked.set_aside.iter().map(|(index, why)| (&self.files[*index], why));
        let later = set_aside.find(|(file, _)| {
            file.handed_in.order >= first.handed_in.order && !earlier.contains(&content(file))
        });
        if let Some((file, why)) = later {
            let name = quoted(names::file_name(file.own_name()));
            row.flag(Flag::OTHER_ATTEMPT);
            row.feedback.asides.push(format!("{name} is not marked: {why}"));
        }
    }
}

/// What [`Work::choose`] needs to know of a script, or of the files of a program.
pub struct Attempt {
    /// The caller's own number for it.
    pub index: usize,
    /// Equal for copies.
    pub digest: u64,
    pub order: Option<u64>,
    pub modified: Option<u64>,
    pub is_late: bool,
    /// These count only if the best is chosen.
    pub percent: Percent,
    pub passed: bool,
}

impl WorkFile<'_> {
    /// The student's own name for it, with their own folders.
    pub fn own_name(&self) -> &str {
        &self.file.place[self.handed_in.own_name..]
    }

    /// Whether both are of one attempt.
    fn came_with(&self, other: &WorkFile) -> bool {
        self.handed_in.attempt(self.file) == other.handed_in.attempt(other.file)
    }

    /// Its bytes, or why they cannot be had.
    pub fn read(&self) -> Result<FileContent, String> {
        match (&self.file.fault, &self.unpacked) {
            (Some(FileFault::Unreadable(why)), _) => Err(why.clone()),
            (Some(FileFault::NotAStudents(why)), _) => Err((*why).to_owned()),
            (Some(FileFault::Link), _) => Err(LINK.to_owned()),
            (Some(FileFault::EmptyFolder), _) => Err("the folder is empty".to_owned()),
            _ if names::is_media(&self.file.place) => {
                Err("it is a picture or a recording".to_owned())
            }
            _ if self.handed_in.role == Role::Link => {
                Err("it is a link to somewhere else".to_owned())
            }
            (None, Some(unpacked)) => unpacked.clone(),
            (None, None) => self.inventory.read_loose(self.file),
        }
    }

    /// The text that the student wrote, given the file's bytes.
    pub fn source(&self, bytes: Vec<u8>) -> Source {
        let source = Source::new(names::file_name(&self.file.place), bytes);
        match self.handed_in.role {
            Role::TextEntry => Source::new("the typed entry", text_entry::text_of(&source)),
            _ => source,
        }
    }
}

/// Each file's path as the student had it, but for the one folder that they packed. An archive's
/// files stand in its place.
pub fn own_paths(files: &[&WorkFile]) -> Vec<String> {
    let path = |file: &&WorkFile| {
        let follows_a_time =
            matches!(file.handed_in.layout, Layout::Blackboard | Layout::Brightspace);
        let name = file
            .own_name()
            .trim_start_matches(|it| follows_a_time && matches!(it, ' ' | '-' | '_'));
        names::unpacked_path(name)
    };
    let paths: Vec<String> = files.iter().map(path).collect();
    let is_packed =
        files.iter().any(|file| file.file.is_packed() || file.handed_in.layout.has_no_folders());
    let top = paths
        .first()
        .and_then(|path| path.split_inclusive('/').next())
        .filter(|it| is_packed && it.ends_with('/'));
    let common =
        top.filter(|top| paths.iter().all(|path| path.starts_with(top))).map_or(0, str::len);
    paths.iter().map(|path| path[common..].to_owned()).collect()
}

/// Gives what `visit` makes of each student's index and files, in the students' order.
///
/// An archive is read through once, and a student's files are held only until their last has come.
pub(super) fn for_each<'a, T: Send>(
    inventory: &'a Inventory,
    students: &'a [Student],
    pace: Pace,
    visit: &(dyn Fn(usize, Vec<WorkFile<'a>>) -> T + Sync),
) -> Vec<T> {
    let to_unpack = |student: &Student| -> HashSet<usize> {
        let is_wanted =
            |file: &File| file.is_packed() && file.fault.is_none() && !names::is_media(&file.place);
        student
            .files
            .iter()
            .map(|it| it.file)
            .filter(|&it| is_wanted(&inventory.files[it]))
            .collect()
    };
    let visit = |index: usize, mut unpacked: HashMap<usize, Unpacked>| {
        let work_file = |&handed_in: &HandedIn| WorkFile {
            inventory,
            file: &inventory.files[handed_in.file],
            handed_in,
            unpacked: unpacked.remove(&handed_in.file),
        };
        (index, visit(index, students[index].files.iter().map(work_file).collect()))
    };

    let mut owners: HashMap<usize, Vec<(usize, usize)>> = HashMap::new();
    let mut ready = Vec::new();
    for (index, files) in students.iter().map(to_unpack).enumerate() {
        for &file in &files {
            owners.entry(file).or_default().push((index, files.len()));
        }
        ready.extend(files.is_empty().then_some(index));
    }
    let mut results = pace.map(&ready, |&student| visit(student, HashMap::new()));

    let mut wanted: Vec<usize> = owners.keys().copied().collect();
    wanted.sort_unstable();
    let waiting: Mutex<HashMap<usize, HashMap<usize, Unpacked>>> = Mutex::default();
    let completed = inventory.read(&wanted, pace, &|file, content| {
        let complete = |&(student, count): &(usize, usize)| {
            let mut waiting = parallel::lock(&waiting);
            let so_far = waiting.entry(student).or_default();
            so_far.insert(file, content.clone());
            if so_far.len() == count { waiting.remove_entry(&student) } else { None }
        };
        let complete = owners[&file].iter().filter_map(complete);
        complete.map(|(student, unpacked)| visit(student, unpacked)).collect::<Vec<_>>()
    });
    results.extend(completed.into_iter().flatten());
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
