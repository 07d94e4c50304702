//! The kit for an assignment to write a program: a statement, open cases, starters and a self-test.
//!
//! Its cases do not depend on the assignment's seed, so it gives no unseen case away.

pub mod parts;
mod statement;

use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::describe::FileManual;
use clearway_core::engine::settings::Settings;
use clearway_course::marking::Marking;
use clearway_judge::exam::Exam;
use clearway_judge::exam::examine::Convention;
use clearway_judge::exam::recipe::Part;
use clearway_judge::marking::{Contract, MOST_LINES, OpenCase};
use maud::Markup;
use minijinja::{Environment, UndefinedBehavior, context};
use parts::kit_file;
use serde::Serialize;
use serde_json::json;

use crate::Assignable;
use crate::fields::ProblemSet;
use crate::folder::{Assignment, Folder, ProgramTerms, TaskKind};
use crate::tasks::program::contract::folder_name;

/// What a kit tells of an assignment.
pub struct Kit<'a> {
    pub title: String,
    /// The instructor's own words, as HTML that is safe to show.
    pub intro: Markup,
    pub terms: ProgramTerms,
    pub marking: &'a Marking,
    pub options: &'a Settings,
}

/// A solver's fields.
pub struct SolverFields<'a, E: Assignable> {
    pub open: &'a ProblemSet<E>,
    /// Only their number and their size are told.
    pub unseen: &'a ProblemSet<E>,
}

/// `cases/cases.json`, which `check.py` reads.
#[derive(Serialize)]
struct CaseList<'a> {
    timeout: f64,
    is_script_typed: bool,
    result_lines: &'static [&'static str],
    most_lines: usize,
    checks: Vec<ListedCheck<'a>>,
    cases: Vec<ListedCase<'a>>,
}

#[derive(Serialize)]
struct ListedCheck<'a> {
    name: &'a str,
    group: &'a str,
    weight: f64,
    part: Part,
}

#[derive(Serialize)]
struct ListedCase<'a> {
    name: String,
    check: &'a str,
    field: String,
    script: String,
    expected: String,
}

impl<'a> Kit<'a> {
    pub fn of(folder: &'a Folder) -> Result<Self, Diagnostic> {
        let Assignment { marking, options, .. } = &folder.assignment;
        let title = marking.assignment.clone().unwrap_or_else(|| folder.name());
        Ok(Self {
            title,
            intro: folder.intro()?,
            terms: folder.assignment.terms(),
            marking,
            options,
        })
    }

    pub fn for_a_program<E: Assignable>(
        &self,
        contract: &Contract,
    ) -> Result<Vec<NewFile>, Diagnostic> {
        let mut files = code::<E>(TaskKind::Program)?;
        files.push(statement::file::<E>(self, contract, None)?);
        let (mut checks, mut cases) = (Vec::new(), Vec::new());
        for check in contract.weighted_checks() {
            checks.push(ListedCheck {
                name: &check.name,
                group: check.group,
                weight: check.weight,
                part: check.part,
            });
            for OpenCase { files: texts, text, .. } in check.open_cases() {
                let name = format!("{:02}-{}", cases.len() + 1, folder_name(&check.name));
                let mut add = |file: &str, text: String| {
                    files.push(NewFile::new(format!("cases/{name}/{file}"), text));
                    format!("{name}/{file}")
                };
                let field = add(E::MANUAL.field.example, texts.field);
                let script = add(E::MANUAL.script.example, texts.script);
                let transcript =
                    if check.part.is_of_the_transcript() { text.transcript } else { String::new() };
                let expected = add("expected.txt", transcript + &text.result);
                cases.push(ListedCase { name, check: &check.name, field, script, expected });
            }
        }
        files.push(case_list(&CaseList {
            timeout: self.terms.timeout.as_secs_f64(),
            is_script_typed: E::CONVENTION == Convention::TypedScript,
            result_lines: E::ANSWERS.result_lines,
            most_lines: MOST_LINES,
            checks,
            cases,
        }));
        Ok(files)
    }

    pub fn for_a_solver<E: Assignable>(
        &self,
        fields: &SolverFields<E>,
    ) -> Result<Vec<NewFile>, Diagnostic> {
        let mut files = code::<E>(TaskKind::Solver)?;
        // Its open cases are the examples of the rules.
        let classic = Contract::new(Exam::of::<E>(), 0);
        files.push(statement::file::<E>(self, &classic, Some(fields))?);
        let mut bests = format!("file,best {}\n", E::MANUAL.value_name);
        let mut listed = Vec::new();
        for (name, target) in fields.open.names.iter().zip(&fields.open.sets[0]) {
            let name = field_name(name, &E::MANUAL.field);
            bests += &format!("{name},{}\n", target.best.value());
            files.push(NewFile::new(format!("cases/{name}"), target.source.text()));
            listed.push(json!({ "file": name, "best": target.best.value() }));
        }
        files.push(NewFile::new("cases/bests.csv", bests));
        let timeout = self.terms.timeout.as_secs_f64();
        files.push(case_list(
            &json!({ "timeout": timeout, "options": self.switches(), "fields": listed }),
        ));
        Ok(files)
    }

    /// The exercise's options that are on.
    fn switches(&self) -> Vec<&String> {
        self.options.0.keys().filter(|name| self.options.is_on(name)).collect()
    }
}

fn case_list(list: &impl Serialize) -> NewFile {
    NewFile::new("cases/cases.json", serde_json::to_string_pretty(list).unwrap_or_default() + "\n")
}

fn field_name(puzzle: &str, manual: &FileManual) -> String {
    format!("{puzzle}.{}", names::extension(manual.example).unwrap_or("txt"))
}

/// All the code that students are given.
pub fn code<E: Assignable>(task: TaskKind) -> Result<Vec<NewFile>, Diagnostic> {
    let solver = task == TaskKind::Solver;
    let starter =
        |(path, template)| Ok(NewFile::new(path, render(path, template, context! { solver })?));
    let scorer = solver.then(|| NewFile::new("cases/score.py", E::KIT.scorer));
    let self_test = scorer.into_iter().chain([NewFile::new("check.py", kit_file!("check.py"))]);
    E::KIT.starters.into_iter().map(starter).chain(self_test.map(Ok)).collect()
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
