//! The kit for an assignment to write a program: a statement, open cases, starters and a self-test.
//!
//! Nothing in it follows from the assignment's seed, so it gives no unseen case away.

pub(crate) mod parts;
mod statement;

use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::describe::FileManual;
use clearway_core::engine::settings::Settings;
use clearway_course::marking::Marking;
use clearway_course::names;
use clearway_judge::examine::Convention;
use clearway_judge::programs::ProgramTerms;
use clearway_judge::verify::Exam;
use clearway_judge::verify::contract::{self, OpenCase};
use minijinja::{Environment, UndefinedBehavior, context};
use serde::Serialize;

use crate::assign::TaskKind;
use crate::commands::Assignable;
use crate::handout::kit::parts::kit_file;
use crate::problem_set::ProblemSet;

/// What a kit tells of an assignment.
pub(crate) struct Kit<'a> {
    pub(crate) title: &'a str,
    pub(crate) terms: &'a ProgramTerms,
    pub(crate) marking: &'a Marking,
    pub(crate) options: &'a Settings,
}

/// A solver's fields.
pub(crate) struct SolverFields<'a, E: Assignable> {
    pub(crate) open: &'a ProblemSet<E>,
    /// Only their number and their size are told.
    pub(crate) unseen: &'a ProblemSet<E>,
}

/// `cases/cases.json`, which `check.py` reads.
#[derive(Serialize)]
struct CaseList {
    timeout: f64,
    is_script_typed: bool,
    result_lines: &'static [&'static str],
    cases: Vec<ListedCase>,
}

#[derive(Serialize)]
struct ListedCase {
    name: String,
    check: &'static str,
    field: String,
    script: String,
    expected: String,
}

impl Kit<'_> {
    pub(crate) fn for_a_program<E: Assignable>(&self) -> Result<Vec<NewFile>, Diagnostic> {
        let open = contract::open_cases(&Exam::of::<E>())?;
        let mut files = code::<E>(TaskKind::Program)?;
        files.push(statement::file::<E>(self, &open, None)?);
        let mut cases = Vec::new();
        for (number, OpenCase { check, files: texts, result }) in (1..).zip(open) {
            let name = format!("{number:02}-{}", check.replace(',', "").replace(' ', "-"));
            let mut add = |file: &str, text: String| {
                files.push(NewFile::new(format!("cases/{name}/{file}"), text));
                format!("{name}/{file}")
            };
            let field = add(E::MANUAL.field.example, texts.field);
            let script = add(E::MANUAL.script.example, texts.script);
            let expected = add("expected.txt", result);
            cases.push(ListedCase { name, check, field, script, expected });
        }
        let list = CaseList {
            timeout: self.terms.timeout.as_secs_f64(),
            is_script_typed: E::CONVENTION == Convention::TypedScript,
            result_lines: E::ANSWERS.result_lines,
            cases,
        };
        files.push(NewFile::new(
            "cases/cases.json",
            serde_json::to_string_pretty(&list).unwrap_or_default() + "\n",
        ));
        Ok(files)
    }

    /// `handout` is the page on which to try scripts on the open fields.
    pub(crate) fn for_a_solver<E: Assignable>(
        &self,
        fields: &SolverFields<E>,
        handout: String,
    ) -> Result<Vec<NewFile>, Diagnostic> {
        let mut files = code::<E>(TaskKind::Solver)?;
        files.push(statement::file::<E>(
            self,
            &contract::open_cases(&Exam::of::<E>())?,
            Some(fields),
        )?);
        files.push(NewFile::new("handout.html", handout));
        let mut bests = format!("file,best {}\n", E::MANUAL.value_name);
        for (name, target) in fields.open.names.iter().zip(&fields.open.sets[0]) {
            let name = field_name(name, &E::MANUAL.field);
            bests += &format!("{name},{}\n", target.best.value());
            files.push(NewFile::new(format!("cases/{name}"), target.source.text()));
        }
        files.push(NewFile::new("cases/bests.csv", bests));
        Ok(files)
    }
}

fn field_name(puzzle: &str, manual: &FileManual) -> String {
    format!("{puzzle}.{}", names::extension(manual.example).unwrap_or("txt"))
}

/// All the code that students are given.
pub(crate) fn code<E: Assignable>(task: TaskKind) -> Result<Vec<NewFile>, Diagnostic> {
    let solver = task == TaskKind::Solver;
    let starter =
        |(path, template)| Ok(NewFile::new(path, render(path, template, context! { solver })?));
    let check = (!solver).then(|| Ok(NewFile::new("check.py", kit_file!("check.py"))));
    E::KIT.starters.into_iter().map(starter).chain(check).collect()
}

/// Values are escaped if `name` is that of a page.
fn render(name: &str, template: &str, values: impl Serialize) -> Result<String, Diagnostic> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.set_keep_trailing_newline(true);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment
        .render_named_str(name, template, values)
        .map_err(|error| Diagnostic::error(format!("cannot write the kit's {name}: {error}")))
}
