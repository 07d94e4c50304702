//! What the pipeline is given.

use crate::base::new_file::NewFile;
use crate::course::exceptions::Exceptions;
use crate::course::marking::Marking;
use crate::course::marks::Basis;
use crate::course::reports::Format;
use crate::course::students::Naming;
use crate::course::submissions::{Inventory, Pace};
use crate::course::work::{Marked, Work};

/// What was set, and how one student's work on it is marked.
pub(crate) struct Task<'a> {
    pub(crate) exercise: &'static str,
    pub(crate) value_name: &'static str,
    pub(crate) basis: Basis,
    /// What the programs run in, if the assignment is to write one.
    pub(crate) sandbox: Option<&'static str>,
    pub(crate) marking: Marking,
    /// Whether several students' work may be marked at once.
    pub(crate) pace: Pace,
    pub(crate) mark: &'a (dyn Fn(&Work) -> Marked + Sync),
}

/// What there is to know of a class.
pub(crate) struct Course<'a> {
    pub(crate) inventory: &'a Inventory<'a>,
    pub(crate) naming: Naming<'a>,
    pub(crate) exceptions: &'a Exceptions,
    /// The report that the marks are for.
    pub(crate) format: Format,
    /// Whether Clearway's marks replace those that the gradebook has.
    pub(crate) overwrites: bool,
}

/// How a front end follows the marking.
pub(crate) struct Observer<'a> {
    /// Called as each student is done, with their name and the number of students.
    pub(crate) on_student: &'a (dyn Fn(&str, usize) + Sync),
    /// Takes each student's feedback file, if those are wanted.
    pub(crate) on_feedback: Option<&'a (dyn Fn(NewFile) + Sync)>,
}
