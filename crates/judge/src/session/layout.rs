//! Writes a case's two files as a program needs them.

use clearway_core::base::source::{Diagnostic, Source};
use clearway_runner::program::CaseFiles;
use minijinja::{Environment, UndefinedBehavior, Value};

use crate::exam::case::Case;
use crate::exam::examine::Tweak;

/// The user's own layouts of the files, in Jinja's syntax.
#[derive(Clone, Default)]
pub struct Templates {
    pub field: Option<Source>,
    pub script: Option<Source>,
}

pub(crate) fn files(
    case: &Case,
    templates: &Templates,
    tweaks: &[Tweak],
) -> Result<CaseFiles, Diagnostic> {
    let own = case.files();
    let CaseFiles { mut field, mut script } = own.clone();
    let spaced = |text: &str| {
        let lines = text
            .lines()
            .map(|line| line.chars().map(String::from).collect::<Vec<_>>().join(" ") + "\n");
        lines.collect::<String>()
    };
    if tweaks.contains(&Tweak::SpacedSquares) {
        field = spaced(&field);
    }
    if tweaks.contains(&Tweak::SpacedActions) {
        script = spaced(&script);
    }
    if tweaks.contains(&Tweak::ScriptOnOneLine) {
        script = script.lines().collect::<Vec<_>>().join(" ") + "\n";
    }
    if let Some(template) = &templates.field {
        field = render(template, case, &own)?;
    }
    if let Some(template) = &templates.script {
        script = render(template, case, &own)?;
    }
    if tweaks.contains(&Tweak::BlankLineAfterField) {
        field.push('\n');
    }
    if tweaks.contains(&Tweak::NoFinalLineEnd) {
        for text in [&mut field, &mut script].into_iter().filter(|text| text.ends_with('\n')) {
            text.pop();
        }
    }
    Ok(CaseFiles { field, script })
}

fn render(template: &Source, case: &Case, own: &CaseFiles) -> Result<String, Diagnostic> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_keep_trailing_newline(true);
    let values = minijinja::context! {
        field => own.field,
        script => own.script,
        rows => own.field.lines().collect::<Vec<_>>(),
        lines => own.script.lines().collect::<Vec<_>>(),
        ..Value::from_serialize(case.template_values())
    };
    environment.render_str(template.text(), values).map_err(|error| {
        let detail = error.detail().map(|detail| format!(": {detail}")).unwrap_or_default();
        let span = error.range().filter(|span| template.text().get(span.clone()).is_some());
        Diagnostic::error(format!("the template has a fault: {}{detail}", error.kind()))
            .at(template, span.unwrap_or(0..0))
    })
}

/// What a tweak means, to follow "it needs".
pub(crate) fn describe(tweak: Tweak) -> &'static str {
    match tweak {
        Tweak::AfterEachPrompt => "each line sent after its prompt",
        Tweak::SpacedSquares => "spaces between squares",
        Tweak::NoFinalLineEnd => "no line end after the last line",
        Tweak::BlankLineAfterField => "a blank line after the field",
        Tweak::FieldTyped => "the field typed before the script",
        Tweak::PathTyped => "its files' paths typed",
        Tweak::ScriptOnOneLine => "the whole script on one line",
        Tweak::SpacedActions => "spaces between actions",
        Tweak::CopiedFolder => "the files of the current folder",
        Tweak::StoppedWhenQuiet => "to be stopped once it has answered",
        Tweak::ReadErrors => "its standard error read",
    }
}
