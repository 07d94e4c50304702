//! The cases and their right results as files, for a student's own tests.

use serde::Serialize;

use super::session::{kinds_of, right_answer, transcript, with_report};
use super::{Plan, layout, survey};
use crate::base::json;
use crate::base::new_file::NewFile;
use crate::base::source::Diagnostic;
use crate::engine::examine::Latitude;
use crate::engine::front_end::Verifiable;

#[derive(Serialize)]
struct Entry {
    name: String,
    check: &'static str,
    expected: String,
    /// The open questions that the case touches.
    open: Vec<&'static str>,
}

/// Four files for each case, and `cases.json`, which lists them.
pub(crate) fn export<E: Verifiable>(plan: &Plan) -> Result<Vec<NewFile>, Diagnostic> {
    let mut files = Vec::new();
    let mut entries = Vec::new();
    for check in survey::checks::<E>(plan) {
        let words: Vec<&str> =
            check.name.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        for case in &check.cases {
            let name = format!("{:03}-{}", entries.len() + 1, words.join("-"));
            let inputs = layout::files::<E>(case, &plan.templates, &[])?;
            let result = with_report::<E, _>(case, |_, report| json_text(&report.json()))?;
            for (extension, text) in [
                ("field", inputs.field),
                ("script", inputs.script),
                ("out", transcript::<E>(case)?),
                ("json", result),
            ] {
                files.push(NewFile::new(format!("{name}.{extension}"), text));
            }
            let kinds = kinds_of::<E>(case);
            let is_open = |kind: usize| {
                kinds >> kind & 1 == 1
                    && matches!(E::KINDS[kind].latitude, Latitude::Any(_) | Latitude::MayRefuse(_))
            };
            let open = (0..E::KINDS.len())
                .filter(|&kind| is_open(kind))
                .map(|kind| E::KINDS[kind].description)
                .collect();
            entries.push(Entry {
                name,
                check: check.name,
                expected: right_answer::<E>(case)?.to_string(),
                open,
            });
        }
    }
    files.push(NewFile::new("cases.json", json_text(&entries).unwrap_or_default()));
    Ok(files)
}

fn json_text(value: &impl Serialize) -> Option<String> {
    let mut text = Vec::new();
    json::write_line(&mut text, value).ok()?;
    String::from_utf8(text).ok()
}
