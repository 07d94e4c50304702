//! Students write tests: cases with the results that they worked out. The mark is the weight of the
//! wrong programs that a valid test catches.

mod file;
mod grader;
mod result;

use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::quoted;
use clearway_course::pipeline::Grader;
use clearway_course::reports::Format;
use clearway_judge::marking::{LARGEST_OWN_FILE, OpenCase};
use clearway_judge::mutants::{MOST_TESTS, Mutant, Mutants};
use grader::SuiteGrader;
use minijinja::context;
use serde_json::json;

use super::{Context, GradeOptions, Order, Outcome, Task};
use crate::Assignable;
use crate::folder::{Assignment, Folder, ListedCheck, weight_of};
use crate::kit::parts::kit_file;
use crate::kit::statement::Statement;
use crate::kit::{self, Kit, OutputTerms, examples};

/// The file that students fill in.
const STARTER: &str = "tests.txt";

pub(super) struct TestSuite;

/// What an assignment's tests are marked by.
struct Targets {
    rules: Mutants,
    /// Those that have a weight, with it.
    mutants: Vec<(Mutant, f64)>,
    /// The statement's. They catch none.
    examples: Vec<OpenCase>,
}

impl<E: Assignable> Task<E> for TestSuite {
    fn make(&self, assignment: &mut Assignment, order: Order) -> Outcome<Vec<NewFile>> {
        let mutants = Mutants::new::<E>(order.set_rules::<E>(assignment)?).subtlest();
        assignment.checks =
            mutants.iter().map(|mutant| ListedCheck::new(mutant.name, 1.0)).collect();
        Ok(Vec::new())
    }

    fn hand_out(&self, folder: &Folder, _: &Context) -> Outcome<Vec<NewFile>> {
        let Targets { rules, mutants, examples } = &Targets::read::<E>(folder)?;
        let exam = rules.exam();
        let cases = Vec::from_iter(
            examples.iter().map(|it| (&it.files.field, &it.files.script, &it.text.result)),
        );
        let values = context! {
            cases,
            most_tests => MOST_TESTS,
            largest_part => LARGEST_OWN_FILE,
            mutants => mutants.len(),
            are_equal => mutants.iter().all(|(_, weight)| *weight == mutants[0].1),
        };

        let mut files = kit::code::<E>(&folder.assignment)?;
        files.push(NewFile::new(
            STARTER,
            kit::render(STARTER, kit_file!("tests.txt.jinja"), &values)?,
        ));
        files.push(kit::terms_file(&json!({
            "form": E::FORM,
            "output": OutputTerms::from(&exam.answers),
            "most_tests": MOST_TESTS,
        })));
        let statement = Statement { exam, examples, transcript: None, has_sequences: true };
        files.push(statement.file::<E>(
            &Kit::of(folder)?,
            kit_file!("tests.html.jinja"),
            values,
        )?);
        Ok(files)
    }

    fn grader<'a>(
        &self,
        folder: &Folder,
        options: GradeOptions<'a>,
    ) -> Outcome<Box<dyn Grader + 'a>> {
        Ok(Box::new(SuiteGrader {
            targets: Targets::read::<E>(folder)?,
            several: options.marking.several(),
            shows_text: options.format == Format::Html,
        }))
    }
}

impl Targets {
    /// The folder names its mutants, so a later release that knows more marks it as this one does.
    fn read<E: Assignable>(folder: &Folder) -> Result<Self, Diagnostic> {
        let rules = Mutants::new::<E>(folder.rules()?);
        folder
            .check_listed(&Vec::from_iter(E::VARIANTS.iter().map(|(variant, _)| variant.name)))?;

        let (all, pool) = (rules.all(), rules.pool());
        let mut mutants = Vec::new();
        for ListedCheck { name, weight } in
            folder.assignment.checks.iter().filter(|it| weight_of(&it.weight) > 0.0)
        {
            let mutant = all.iter().find(|mutant| mutant.name == name.get_ref());
            let Some(mutant) =
                mutant.filter(|mutant| pool.iter().any(|input| input.catches(mutant)))
            else {
                let error =
                    format!("under these rules, no test can catch {}", quoted(name.get_ref()));
                let help =
                    "take the check out, or make the assignment again with `assign --rules-from`";
                return Err(Diagnostic::error(error)
                    .at(&folder.source, name.span())
                    .with_help(help));
            };
            mutants.push((mutant.clone(), weight_of(weight)));
        }

        let mut harmless =
            rules.harmless_cases(&Vec::from_iter(mutants.iter().map(|(mutant, _)| mutant)));
        // A picture can show only one sequence.
        harmless.retain(|case| !rules.exam().answers.has_several_sequences(&case.text.result));
        let examples = examples::choose::<E>(harmless);
        if examples.is_empty() {
            let error = Diagnostic::error(
                "every example that the statement could give catches one of these checks",
            );
            return Err(error.with_help("take out a check whose fault spoils every run"));
        }
        Ok(Self { rules, mutants, examples })
    }
}
