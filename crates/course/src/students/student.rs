//! One student, with their files.

use crate::exceptions::Decision;
use crate::identity::{Identity, Layout};
use crate::roster::Match;
use crate::submissions::HandedIn;

#[derive(Clone)]
pub struct Student {
    /// As the download has it.
    pub who: Identity,
    /// Who they are on the roster.
    pub found: Match,
    pub files: Vec<HandedIn>,
    /// A number that is equal for those who share one piece of work. `None` if they have none.
    pub work: Option<usize>,
    /// Whether the download's name is a group's, or may be.
    pub(crate) is_group: bool,
    /// Whether an exception names their group, which shows that the instructor knows of it.
    pub(crate) is_known_group: bool,
    /// The days begun since the due date, if the site tells.
    pub(crate) days_late: Option<u32>,
    /// Whether the site has their work as a draft.
    pub(crate) is_draft: bool,
    /// Whether their files may well be those of several people.
    pub(crate) is_doubtful: bool,
    pub(crate) has_receipt: bool,
    /// What they handed in themselves, if an exception gives them other work.
    pub replaced: Option<Vec<HandedIn>>,
    /// `None` if no exception is about them.
    pub(crate) decision: Option<Box<Decision>>,
    /// The part of that which is about the work in the download, and so about all who share it.
    pub(crate) shared_decision: Option<Box<Decision>>,
}

impl Student {
    pub(super) fn new(who: Identity, work: Option<usize>) -> Self {
        Self {
            who,
            found: Match::Nobody,
            files: Vec::with_capacity(1),
            work,
            is_group: false,
            is_known_group: false,
            is_draft: false,
            days_late: None,
            shared_decision: None,
            is_doubtful: false,
            has_receipt: false,
            replaced: None,
            decision: None,
        }
    }

    pub fn person(&self) -> Option<usize> {
        self.found.person()
    }

    /// What they handed in themselves.
    pub(crate) fn uploads(&self) -> &[HandedIn] {
        self.replaced.as_ref().unwrap_or(&self.files)
    }

    /// `rivals` is how many of their files could each be someone's whole work.
    pub(crate) fn may_be_several_people(&self, rivals: usize, is_the_whole_class: bool) -> bool {
        match self.who.layout {
            // Names such as `week_2_1001_ann.txt` fit Canvas's pattern by chance.
            Layout::Canvas => is_the_whole_class && self.person().is_none() && rivals > 1,
            layout => !layout.is_a_site() && (rivals > 2 || (rivals > 1 && self.is_doubtful)),
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        let late = self.who.late || other.who.late;
        if self.who.id.is_none() && other.who.id.is_some() {
            self.who = other.who;
        }
        self.who.late = late;
        self.is_group |= other.is_group;
        self.files.extend(other.files);
    }
}
