//! Students write the exercise itself, and it is marked by a contract's checks.

pub mod checks;
pub(crate) mod contract;
mod own_cases;

use checks::Checks;
use clearway_core::base::new_file::NewFile;
use clearway_course::pipeline::Grader;
use clearway_judge::marking::Contract;

use super::{Context, GradeOptions, Order, Outcome, Task};
use crate::Assignable;
use crate::folder::{Assignment, Folder, ListedCheck};
use crate::kit::Kit;
use crate::programs::ProgramGrader;

pub(super) struct Program;

impl<E: Assignable> Task<E> for Program {
    fn make(&self, assignment: &mut Assignment, order: Order) -> Outcome<Vec<NewFile>> {
        let contract =
            Contract::of::<E>(order.set_rules::<E>(assignment)?, assignment.stage, order.seed);
        assignment.seed = Some(order.seed);
        assignment.checks =
            contract.checks.iter().map(|it| ListedCheck::new(&it.name, it.weight)).collect();
        Ok(Vec::new())
    }

    fn hand_out(&self, folder: &Folder, context: &Context) -> Outcome<Vec<NewFile>> {
        Ok(Kit::of(folder)?.for_a_program::<E>(&contract::read::<E>(folder, context)?)?)
    }

    fn grader<'a>(
        &self,
        folder: &Folder,
        options: GradeOptions<'a>,
    ) -> Outcome<Box<dyn Grader + 'a>> {
        let contract = contract::read::<E>(folder, &options.context)?;
        let test = Checks { contract, timeout: folder.assignment.terms().timeout };
        let cases = test.inputs();
        Ok(Box::new(ProgramGrader::of_folder::<E>(test, cases, folder, &options)?))
    }
}
