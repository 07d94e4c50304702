//! What the pipeline is given.

use clearway_core::base::new_file::NewFile;

use crate::exceptions::Exceptions;
use crate::marking::Marking;
use crate::marks::Basis;
use crate::reports::Format;
use crate::students::Naming;
use crate::submissions::{Inventory, Pace};
use crate::work::{Marked, Work};

/// What was set, and how one student's work on it is marked.
pub struct Task<'a> {
    pub exercise: &'static str,
    pub value_name: &'static str,
    pub basis: Basis,
    /// What the programs run in, if the assignment is to write one.
    pub sandbox: Option<&'static str>,
    pub marking: Marking,
    /// Whether several students' work may be marked at once.
    pub pace: Pace,
    pub mark: &'a (dyn Fn(&Work) -> Marked + Sync),
}

/// What there is to know of a class.
pub struct Course<'a> {
    pub inventory: &'a Inventory<'a>,
    pub naming: Naming<'a>,
    pub exceptions: &'a Exceptions,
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
}
