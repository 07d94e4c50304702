//! What students get for an assignment that has no page: a statement, open cases, starters and a self-test.
//!
//! Its cases do not depend on the assignment's seed, so it gives no unseen case away.

mod case_list;
pub(crate) mod examples;
pub mod parts;
pub(crate) mod statement;

pub(crate) use case_list::OutputTerms;
use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::describe::FileManual;
use clearway_judge::exam::Exam;
use clearway_judge::marking::Contract;
use maud::Markup;
use minijinja::{Environment, UndefinedBehavior};
use parts::{Audience, kit_file};
use serde::Serialize;
use serde_json::json;

use crate::Assignable;
use crate::fields::ProblemSet;
use crate::folder::{Assignment, Folder, STAGE_COUNT, TaskKind};

/// What a kit tells of an assignment.
pub struct Kit<'a> {
    pub title: String,
    /// The instructor's own words, as HTML that is safe to show.
    pub intro: Markup,
    pub assignment: &'a Assignment,
}

/// A solver's fields.
pub struct SolverFields<'a, E: Assignable> {
    pub open: &'a ProblemSet<E>,
    /// Only their number and their size are told.
    pub unseen: &'a ProblemSet<E>,
}

impl<'a> Kit<'a> {
    pub fn of(folder: &'a Folder) -> Result<Self, Diagnostic> {
        Ok(Self { title: folder.title(), intro: folder.intro()?, assignment: &folder.assignment })
    }

    pub fn for_a_program<E: Assignable>(
        &self,
        contract: &Contract,
    ) -> Result<Vec<NewFile>, Diagnostic> {
        let mut files = code::<E>(self.assignment)?;
        files.push(statement::for_a_program::<E>(self, contract, None)?);
        files.extend(case_list::open_cases::<E>(contract, self.timeout()));
        Ok(files)
    }

    pub fn for_a_solver<E: Assignable>(
        &self,
        fields: &SolverFields<E>,
    ) -> Result<Vec<NewFile>, Diagnostic> {
        let mut files = code::<E>(self.assignment)?;
        // Its open cases are the examples of the rules.
        let classic = Contract::new(Exam::of::<E>(), 0);
        files.push(statement::for_a_program::<E>(self, &classic, Some(fields))?);

        let mut bests = format!("file,best {}\n", E::MANUAL.value_name);
        let mut listed = Vec::new();
        for (name, target) in fields.open.names.iter().zip(&fields.open.sets[0]) {
            let name = field_name(name, &E::MANUAL.field);
            bests += &format!("{name},{}\n", target.best.value());
            files.push(NewFile::new(format!("cases/{name}"), target.source.text()));
            listed.push(json!({ "file": name, "best": target.best.value() }));
        }
        files.push(NewFile::new("cases/bests.csv", bests));
        files.push(terms_file(
            &json!({ "timeout": self.timeout(), "options": self.switches(), "fields": listed }),
        ));
        Ok(files)
    }

    fn timeout(&self) -> f64 {
        self.assignment.terms().timeout.as_secs_f64()
    }

    /// The exercise's options that are on.
    fn switches(&self) -> Vec<&String> {
        let options = &self.assignment.options;
        options.0.keys().filter(|name| options.is_on(name)).collect()
    }
}

/// What `check.py` reads.
pub(crate) fn terms_file(terms: &impl Serialize) -> NewFile {
    NewFile::new("cases/cases.json", serde_json::to_string_pretty(terms).unwrap_or_default() + "\n")
}

fn field_name(puzzle: &str, manual: &FileManual) -> String {
    format!("{puzzle}.{}", names::extension(manual.example).unwrap_or("txt"))
}

fn audience(assignment: &Assignment) -> Audience {
    Audience {
        solver: assignment.task == TaskKind::Solver,
        stage: assignment.stage.unwrap_or(STAGE_COUNT),
    }
}

/// All the code that students are given.
pub fn code<E: Assignable>(assignment: &Assignment) -> Result<Vec<NewFile>, Diagnostic> {
    let mut files = Vec::new();
    if assignment.task != TaskKind::Tests {
        for (path, template) in E::KIT.starters {
            files.push(NewFile::new(path, render(path, template, audience(assignment))?));
        }
    }
    files.push(match assignment.task {
        TaskKind::Solver => NewFile::new("cases/score.py", E::KIT.scorer),
        _ => NewFile::new("cases/own_tests.py", kit_file!("own_tests.py")),
    });
    files.push(NewFile::new("check.py", kit_file!("check.py")));
    Ok(files)
}

/// Values are escaped if `name` is that of a page.
pub(crate) fn render(
    name: &str,
    template: &str,
    values: impl Serialize,
) -> Result<String, Diagnostic> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.set_keep_trailing_newline(true);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment
        .render_named_str(name, template, values)
        .map_err(|error| Diagnostic::error(format!("cannot write the kit's {name}: {error}")))
}
