//! Students write a program that finds a good script, and it is marked on unseen fields.

pub(crate) mod fields;
pub(crate) mod run;

use clearway_core::base::new_file::NewFile;
use clearway_course::marking::Marking;
use clearway_course::pipeline::Grader;
use fields::Fields;

use super::{Context, GradeOptions, Order, Outcome, Task, scripts};
use crate::Assignable;
use crate::fields::ProblemSet;
use crate::folder::{Assignment, Folder};
use crate::handout::Identity;
use crate::kit::{Kit, SolverFields};
use crate::programs::ProgramGrader;

pub(super) struct Solver;

impl<E: Assignable> Task<E> for Solver {
    fn make(&self, assignment: &mut Assignment, order: Order) -> Outcome<Vec<NewFile>> {
        let mut files = order.maker.add_examples::<E>(assignment, &order.puzzles)?;
        files.extend(order.maker.add_puzzles::<E>(assignment, order.puzzles)?);
        Ok(files)
    }

    fn hand_out(&self, folder: &Folder, context: &Context) -> Outcome<Vec<NewFile>> {
        let (kit, assignment) = (Kit::of(folder)?, &folder.assignment);
        let open = ProblemSet::<E>::load(folder, &assignment.examples, context)?;
        let unseen = ProblemSet::<E>::load(folder, &assignment.puzzles, context)?;
        // Nothing is handed in from this page, so it says nothing of points or lateness.
        let marking =
            Marking { partial_credit: assignment.marking.partial_credit, ..Marking::default() };
        let mut files = kit.for_a_solver(&SolverFields { open: &open, unseen: &unseen })?;
        files.push(scripts::page(
            Identity::of_folder(folder),
            &open,
            assignment.options.clone(),
            &marking,
            &kit.intro,
            context,
        )?);
        Ok(files)
    }

    fn grader<'a>(
        &self,
        folder: &Folder,
        options: GradeOptions<'a>,
    ) -> Outcome<Box<dyn Grader + 'a>> {
        let test = Fields {
            problems: ProblemSet::<E>::load(folder, &folder.assignment.puzzles, &options.context)?,
            partial_credit: options.marking.partial_credit,
            timeout: folder.assignment.terms().timeout,
        };
        let cases = test.inputs();
        Ok(Box::new(ProgramGrader::of_folder::<E>(test, cases, folder, &options)?))
    }
}
