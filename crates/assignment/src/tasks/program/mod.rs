//! Students write the exercise itself, and it is marked by a contract's checks.

pub mod checks;
pub(crate) mod contract;
mod own_cases;

use checks::Checks;
use clearway_core::base::new_file::NewFile;
use clearway_course::pipeline::Grader;
use clearway_judge::exam::Exam;
use clearway_judge::marking::{Contract, varied_rules};

use super::{Context, GradeOptions, Order, Outcome, Task};
use crate::Assignable;
use crate::folder::{Assignment, Folder, ListedCheck};
use crate::kit::Kit;
use crate::programs::ProgramGrader;

pub(super) struct Program;

impl<E: Assignable> Task<E> for Program {
    fn make(&self, assignment: &mut Assignment, order: Order) -> Outcome<Vec<NewFile>> {
        let rules = order.vary.then(|| varied_rules::<E>(order.seed));
        assignment.rules = rules.as_ref().and_then(|rules| toml::Table::try_from(rules).ok());
        (assignment.seed, assignment.generator) = (Some(order.seed), None);
        let contract = Contract::new(Exam::with_rules::<E>(rules.unwrap_or_default()), order.seed);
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
