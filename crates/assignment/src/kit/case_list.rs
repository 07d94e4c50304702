//! A kit's open cases, and the terms on which `check.py` runs them.

use clearway_core::base::new_file::NewFile;
use clearway_judge::exam::examine::{Answers, Convention};
use clearway_judge::exam::recipe::Part;
use clearway_judge::marking::{Contract, MOST_LINES, OpenCase};
use serde::Serialize;

use super::parts::Form;
use super::terms_file;
use crate::Assignable;
use crate::tasks::program::contract::folder_name;

#[derive(Serialize)]
struct CaseList<'a> {
    timeout: f64,
    is_script_typed: bool,
    most_lines: usize,
    /// These two are for the student's own tests.
    form: Form,
    output: OutputTerms,
    checks: Vec<ListedCheck<'a>>,
    cases: Vec<ListedCase<'a>>,
}

/// How a result is found in an output.
#[derive(Serialize)]
pub(crate) struct OutputTerms {
    result_lines: &'static [&'static str],
    /// Which of the answer's figures the numbers on those lines are.
    figures: Vec<usize>,
}

#[derive(Serialize)]
struct ListedCheck<'a> {
    name: &'a str,
    group: &'a str,
    weight: f64,
    part: Part,
    output: OutputTerms,
}

#[derive(Serialize)]
struct ListedCase<'a> {
    name: String,
    check: &'a str,
    field: String,
    script: String,
    expected: String,
}

impl From<&Answers> for OutputTerms {
    fn from(answers: &Answers) -> Self {
        let figures = (0..answers.figures.len()).filter(|it| !answers.later_figures.contains(it));
        Self { result_lines: answers.result_lines, figures: figures.collect() }
    }
}

pub(super) fn open_cases<E: Assignable>(contract: &Contract, timeout: f64) -> Vec<NewFile> {
    let (mut files, mut checks, mut cases) = (Vec::new(), Vec::new(), Vec::new());
    for check in contract.weighted_checks() {
        let output = OutputTerms::from(&contract.exam_of(check).answers);
        checks.push(ListedCheck {
            name: &check.name,
            group: check.group,
            weight: check.weight,
            part: check.part,
            output,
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
    files.push(terms_file(&CaseList {
        timeout,
        is_script_typed: E::CONVENTION == Convention::TypedScript,
        most_lines: MOST_LINES,
        form: E::FORM,
        output: OutputTerms::from(&contract.exam.answers),
        checks,
        cases,
    }));
    files
}
