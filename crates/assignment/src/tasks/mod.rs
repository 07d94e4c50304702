//! What an assignment may ask for: a module for each task.

pub mod program;
pub mod scripts;
pub mod solver;
mod test_suite;

use std::time::Duration;

use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::search::Solver;
use clearway_core::engine::settings::Settings;
use clearway_course::marking::Marking;
use clearway_course::pipeline::Grader;
use clearway_course::reports::Format;
use clearway_judge::marking::varied_rules;
use clearway_practice::explain::Advice;
use clearway_runner::process::Confinement;

use crate::Assignable;
use crate::fields::make::{Maker, PuzzleRequest};
use crate::folder::{Assignment, Folder, TaskKind};

/// A file may have several faults at once.
pub type Outcome<T> = Result<T, Vec<Diagnostic>>;

pub trait Task<E: Assignable> {
    /// Completes a new assignment, and gives the other files of its folder.
    fn make(&self, assignment: &mut Assignment, order: Order) -> Outcome<Vec<NewFile>>;

    /// What students get: a page, or the files of a kit.
    fn hand_out(&self, folder: &Folder, context: &Context) -> Outcome<Vec<NewFile>>;

    fn grader<'a>(
        &self,
        folder: &Folder,
        options: GradeOptions<'a>,
    ) -> Outcome<Box<dyn Grader + 'a>>;
}

impl TaskKind {
    pub fn task<E: Assignable>(self) -> &'static dyn Task<E> {
        match self {
            Self::Scripts => &scripts::Scripts,
            Self::Program => &program::Program,
            Self::Solver => &solver::Solver,
            Self::Tests => &test_suite::TestSuite,
        }
    }
}

/// What `assign` is asked to make.
pub struct Order<'a> {
    pub puzzles: Vec<PuzzleRequest>,
    pub maker: Maker<'a>,
    pub seed: u64,
    /// Whether the rules are drawn from the seed.
    pub vary: bool,
    /// An assignment whose rules are copied.
    pub rules_from: Option<&'a Folder>,
}

impl Order<'_> {
    /// Gives the assignment its rules, and no fields.
    fn set_rules<E: Assignable>(
        &self,
        assignment: &mut Assignment,
    ) -> Result<E::Rules, Diagnostic> {
        let (rules, table) = match self.rules_from {
            Some(other) => (other.rules()?, other.assignment.rules.clone()),
            None if self.vary => {
                let rules = varied_rules::<E>(self.seed);
                let table = toml::Table::try_from(&rules).ok();
                (rules, table)
            }
            None => (E::Rules::default(), None),
        };
        assignment.rules = table;
        assignment.generator = None;
        Ok(rules)
    }
}

/// What the command line adds to a folder.
pub struct Context {
    /// The exercise's options, which hold over the folder's own.
    pub settings: Settings,
    /// For a field whose stored best no longer holds.
    pub solver: Solver<'static>,
    pub has_hints: bool,
    /// Passes notes on to the user.
    pub tell: fn(&[Diagnostic]),
}

pub struct GradeOptions<'a> {
    pub context: Context,
    pub marking: &'a Marking,
    pub format: Format,
    /// How much advice the report and the feedback files have, if they have any.
    pub advice_in_report: Option<Advice>,
    pub advice_in_feedback: Option<Advice>,
    /// For the advice on one script.
    pub advice_time: Duration,
    pub confinement: &'a dyn Fn() -> Result<Confinement, Diagnostic>,
}
