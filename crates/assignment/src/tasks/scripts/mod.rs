//! Students hand in a script for each puzzle.

mod advice;
mod assess;
mod choose;
mod fingerprint;
mod grader;
mod read;

pub(crate) use assess::result_of;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::settings::Settings;
use clearway_course::marking::Marking;
use clearway_course::pipeline::Grader;
pub use grader::ScriptGrader;
use maud::Markup;
pub use read::reference_best;

use super::{Context, GradeOptions, Order, Outcome, Task};
use crate::Assignable;
use crate::fields::ProblemSet;
use crate::folder::{Assignment, Folder};
use crate::handout::{Handout, Identity, Lesson, handout_page};

pub(super) struct Scripts;

impl<E: Assignable> Task<E> for Scripts {
    fn make(&self, assignment: &mut Assignment, order: Order) -> Outcome<Vec<NewFile>> {
        order.maker.add_puzzles::<E>(assignment, order.puzzles)
    }

    fn hand_out(&self, folder: &Folder, context: &Context) -> Outcome<Vec<NewFile>> {
        let assignment = &folder.assignment;
        let problems = ProblemSet::<E>::load(folder, &assignment.puzzles, context)?;
        let settings = assignment.options_under(&context.settings);
        Ok(vec![page(
            Identity::of_folder(folder),
            &problems,
            settings,
            &assignment.marking,
            &folder.intro()?,
            context,
        )?])
    }

    fn grader<'a>(
        &self,
        folder: &Folder,
        options: GradeOptions<'a>,
    ) -> Outcome<Box<dyn Grader + 'a>> {
        let problems = ProblemSet::<E>::load(folder, &folder.assignment.puzzles, &options.context)?;
        Ok(Box::new(ScriptGrader::new(problems, None, options)))
    }
}

/// The page on which students solve these problems.
pub fn page<E: Assignable>(
    identity: Identity,
    problems: &ProblemSet<E>,
    settings: Settings,
    marking: &Marking,
    intro: &Markup,
    context: &Context,
) -> Result<NewFile, Diagnostic> {
    if problems.basis().is_provisional() {
        let warning =
            Diagnostic::warning("the best is not proven, so the page's marks are provisional");
        (context.tell)(&[warning.with_help("a longer --time-limit may prove it")]);
    }
    let handout = Handout::new(identity, problems, settings, marking, context.has_hints)?;
    let page = handout_page(&handout, intro, Lesson::new::<E>(&problems.options))
        .map_err(|error| Diagnostic::error(format!("cannot make the page: {error}")))?;
    Ok(NewFile::new("handout.html", page))
}
