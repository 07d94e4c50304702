//! Chooses which of a student's files counts for each puzzle, and says why the others do not.

use clearway_core::base::names;
use clearway_core::base::puzzle_name::Which;
use clearway_course::marking::Several;
use clearway_course::submissions::FileFault;
use clearway_course::submissions::claim::Role;
use clearway_course::work::{Attempt, Work};

use super::read::{Content, Judged};

/// Files are named by their index among those judged.
#[derive(Default)]
pub(super) struct Choices {
    /// For each puzzle, the file that counts. Several, if a person must choose; none, if there is none.
    pub(super) by_puzzle: Vec<Vec<usize>>,
    pub(super) set_aside: Vec<(usize, String)>,
    /// Whether something that looks like a script was set aside.
    pub(super) has_other_attempt: bool,
    /// The files that look like scripts, but name no puzzle.
    pub(super) unplaced: Vec<usize>,
    /// The files that name no puzzle and cannot be read, and the links that stand in a script's place.
    pub(super) unreadable: Vec<usize>,
    /// The most files for one puzzle that look like scripts.
    pub(super) most_attempts: usize,
    pub(super) has_only_instructors_files: bool,
}

/// How likely a file is to be what the student meant to hand in, from most to least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Script,
    FaultyScript,
    Unreadable,
    /// A valid script in a backup or a README.
    Spare,
    Prose,
    NoInstruction,
    EmptyFolder,
    /// No work of the student's at all.
    Never,
}

struct Chooser<'a> {
    work: &'a Work<'a>,
    judged: &'a [Judged<'a>],
}

pub(super) fn choose(work: &Work, judged: &[Judged], puzzles: usize, several: Several) -> Choices {
    let chooser = Chooser { work, judged };
    let mut choices = Choices {
        has_only_instructors_files: !judged.is_empty()
            && (0..judged.len()).all(|file| chooser.is_instructors(file)),
        ..Choices::default()
    };
    let mut files_of = vec![Vec::new(); puzzles];
    for (file, Judged { puzzle, .. }) in judged.iter().enumerate() {
        match (chooser.rank(file), puzzle) {
            (Rank::Never, _) => choices.set_aside.push((file, chooser.why_not(file, None))),
            (_, Which::Puzzle(puzzle)) => files_of[*puzzle].push(file),
            (Rank::Script | Rank::FaultyScript, which) => {
                let why = if *which == Which::Untold {
                    "it names no puzzle"
                } else {
                    "it is not clear which puzzle it names"
                };
                choices.set_aside.push((file, why.to_owned()));
                choices.unplaced.push(file);
                choices.has_other_attempt = true;
            }
            (rank, _) => {
                choices.unreadable.extend((rank == Rank::Unreadable).then_some(file));
                choices.set_aside.push((file, chooser.why_not(file, None)));
            }
        }
    }
    for files in files_of {
        let mut chosen = chooser.best_of(&files, several);
        choices.unreadable.extend(chosen.pop_if(|file| chooser.is_link(*file)));
        let attempts =
            files.iter().filter(|&&file| chooser.rank(file) <= Rank::FaultyScript).count();
        choices.most_attempts = choices.most_attempts.max(attempts);
        for &file in files.iter().filter(|file| !chosen.contains(file)) {
            let copy_of = chosen.iter().copied().find(|&chosen| chooser.are_the_same(file, chosen));
            choices.has_other_attempt |= copy_of.is_none() && chooser.may_be_an_attempt(file);
            choices.set_aside.push((file, chooser.why_not(file, copy_of)));
        }
        choices.has_other_attempt |= chosen.iter().any(|&file| chooser.rank(file) == Rank::Spare);
        choices.by_puzzle.push(chosen);
    }
    choices
}

impl Chooser<'_> {
    fn own_name(&self, file: usize) -> &str {
        self.judged[file].file.own_name()
    }

    fn is_backup(&self, file: usize) -> bool {
        names::backed_up(names::file_name(self.own_name(file))).is_some()
    }

    fn is_link(&self, file: usize) -> bool {
        matches!(self.judged[file].file.file.fault, Some(FileFault::Link))
    }

    fn is_instructors(&self, file: usize) -> bool {
        matches!(self.judged[file].content, Content::Instructors(_))
    }

    fn rank(&self, file: usize) -> Rank {
        let name = self.own_name(file);
        let may_be_a_script =
            names::suits_a_script(name) || self.judged[file].file.handed_in.role == Role::TextEntry;
        match self.judged[file].content {
            Content::Script { has_instructions: false, .. }
            | Content::Faulty { is_blank: true, .. } => Rank::NoInstruction,
            Content::Script { .. } if self.is_backup(file) || names::is_boilerplate(name) => {
                Rank::Spare
            }
            Content::Script { .. } => Rank::Script,
            Content::Faulty { looks_like_a_script: true, .. } if may_be_a_script => {
                Rank::FaultyScript
            }
            Content::Faulty { .. } => Rank::Prose,
            Content::Unreadable { .. } if self.is_backup(file) || names::is_boilerplate(name) => {
                Rank::Prose
            }
            Content::Unreadable { .. } => Rank::Unreadable,
            Content::EmptyFolder => Rank::EmptyFolder,
            Content::Instructors(_) => Rank::Never,
        }
    }

    fn may_be_an_attempt(&self, file: usize) -> bool {
        let is_archive =
            matches!(self.judged[file].content, Content::Unreadable { is_archive: true, .. });
        is_archive || self.rank(file) <= Rank::FaultyScript
    }

    fn are_the_same(&self, one: usize, other: usize) -> bool {
        match (&self.judged[one].content, &self.judged[other].content) {
            (Content::Script { digest: one, .. }, Content::Script { digest: other, .. }) => {
                one == other
            }
            _ => false,
        }
    }

    fn best_of(&self, files: &[usize], several: Several) -> Vec<usize> {
        let Some(rank) = files.iter().map(|&file| self.rank(file)).min() else { return Vec::new() };
        let mut files: Vec<usize> =
            files.iter().copied().filter(|&file| self.rank(file) == rank).collect();
        // Of `route.txt` and its copy `route (1).txt`, the shorter name is the original.
        files.sort_by_key(|&file| {
            (!names::suits_a_script(self.own_name(file)), self.own_name(file).len())
        });
        if rank != Rank::Script {
            return vec![files[0]];
        }
        let attempt = |index: usize| {
            let Judged { file, modified, content, .. } = &self.judged[index];
            let Content::Script { digest, attempt, .. } = content else { return None };
            Some(Attempt {
                index,
                digest: *digest,
                order: file.handed_in.order,
                modified: *modified,
                is_late: file.handed_in.is_late,
                percent: attempt.as_ref().map(|it| it.percent).unwrap_or_default(),
                passed: attempt.as_ref().is_some_and(|it| it.passed),
            })
        };
        self.work.choose(several, files.into_iter().filter_map(attempt).collect())
    }

    fn why_not(&self, file: usize, copy_of: Option<usize>) -> String {
        if let Some(original) = copy_of {
            return format!(
                "it is the same script as {}",
                names::file_name(self.own_name(original))
            );
        }
        match (&self.judged[file].content, self.rank(file)) {
            (Content::Instructors(why), _) => (*why).to_owned(),

            _ if self.is_backup(file) => "it is an editor's backup".to_owned(),
            (_, Rank::NoInstruction) => "it has no instruction".to_owned(),
            (Content::EmptyFolder, _) => "the folder is empty".to_owned(),
            (Content::Script { .. }, _) => "another script counts".to_owned(),
            (Content::Faulty { faults, .. }, Rank::FaultyScript) => {
                format!("it is not a valid script: {}", faults[0])
            }
            (Content::Faulty { .. }, _) => "it is not a script".to_owned(),
            (Content::Unreadable { reason, .. }, _) => reason.clone(),
        }
    }
}
