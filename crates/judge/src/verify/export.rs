//! The cases and their right results as files, for a student's own tests.

use clearway_core::base::json;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Diagnostic;
use serde::Serialize;

use super::Plan;
use crate::exam::examine::Latitude;
use crate::exam::{Exam, checks};
use crate::session::layout;

#[derive(Serialize)]
struct Entry {
    name: String,
    check: String,
    expected: String,
    /// The open questions that the case touches.
    open: Vec<&'static str>,
}

/// Four files for each case, and `cases.json`, which lists them.
pub fn export(exam: &Exam, plan: &Plan) -> Result<Vec<NewFile>, Diagnostic> {
    let mut files = Vec::new();
    let mut entries = Vec::new();
    for check in checks::for_verify(exam, plan.seed, plan.cases) {
        let words: Vec<&str> =
            check.name.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        for case in &check.cases {
            let name = format!("{:03}-{}", entries.len() + 1, words.join("-"));
            let inputs = layout::files(case, &plan.templates, &[])?;
            let [transcript, json] = case
                .run()
                .ok_or_else(|| Diagnostic::error("one of Clearway's own cases cannot be run"))?;
            for (extension, text) in [
                ("field", inputs.field.into_bytes()),
                ("script", inputs.script.into_bytes()),
                ("out", transcript),
                ("json", json),
            ] {
                files.push(NewFile::new(format!("{name}.{extension}"), text));
            }
            let kinds = case.kinds().iter().map(|kind| exam.kinds[kind]);
            let open = kinds
                .filter(|kind| matches!(kind.latitude, Latitude::Any(_) | Latitude::MayRefuse(_)));
            let open = open.map(|kind| kind.description).collect();
            entries.push(Entry {
                name,
                check: check.name.clone(),
                expected: (exam.answers.describe)(&case.right_answer(), None),
                open,
            });
        }
    }
    let mut list = Vec::new();
    json::write_line(&mut list, &entries).map_err(|error| Diagnostic::error(error.to_string()))?;
    files.push(NewFile::new("cases.json", list));
    Ok(files)
}
