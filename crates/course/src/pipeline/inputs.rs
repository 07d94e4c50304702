//! What the pipeline is given.

use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Diagnostic;

use crate::exceptions::Exceptions;
use crate::identity::Identity;
use crate::marking::Marking;
use crate::marks::Basis;
use crate::reports::Format;
use crate::roster::Roster;
use crate::students::Naming;
use crate::submissions::{Inventory, Pace};
use crate::work::{Marked, Work};

/// Marks one student's work at a time. Each task has one.
pub trait Grader: Sync {
    fn scheme(&self) -> Scheme<'_>;

    fn mark(&self, work: &Work) -> Marked;

    /// What the instructor should know once the class is marked.
    fn notes(&self) -> Vec<Diagnostic> {
        Vec::new()
    }
}

/// What was set.
pub struct Scheme<'a> {
    pub exercise: &'static str,
    pub value_name: &'static str,
    pub basis: Basis,
    /// What the programs run in, if the assignment is to write one.
    pub sandbox: Option<&'static str>,
    /// Whether several students' work may be marked at once.
    pub pace: Pace,
    /// The puzzles' names, which are no part of a student's.
    pub puzzles: &'a [String],
    /// Those who have fields of their own.
    pub owners: Option<&'a Roster>,
    /// The keys of a breakdown in JSON, as they are for a student who has none.
    pub blank_json: serde_json::Map<String, serde_json::Value>,
}

/// What there is to know of a class.
pub struct Course<'a> {
    pub inventory: &'a Inventory<'a>,
    pub naming: Naming<'a>,
    pub exceptions: &'a Exceptions,
    pub marking: &'a Marking,
    /// The report that the marks are for.
    pub format: Format,
    /// Whether Clearway's marks replace those that the gradebook has.
    pub overwrites: bool,
}

/// How a front end follows the marking.
pub struct Observer<'a> {
    /// Called as each student is done, with their name and the number of students.
    pub on_student: &'a (dyn Fn(&str, usize) + Sync),
    /// Takes each student's feedback file, if those are wanted.
    pub on_feedback: Option<&'a (dyn Fn(NewFile) + Sync)>,
    /// Takes the source files of each piece of work, once however many students share it.
    pub on_sources: &'a (dyn Fn(&Identity, &[NewFile]) + Sync),
}
