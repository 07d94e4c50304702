//! Reads a field and a script, and names the likely cause if they cannot be read.

use clearway_core::base::source::{Diagnostic, ParseError, Source};
use clearway_core::engine::describe::Describe;
use clearway_core::engine::exercise::Parsed;
use clearway_core::engine::settings::{Purpose, Settings};

/// What a file is valid as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FileRole {
    pub(crate) exercise: &'static str,
    /// What that exercise calls the file.
    pub(crate) name: &'static str,
}

/// Tries a file as a field and as a script of every exercise.
pub(crate) type Identify = fn(&Source) -> Option<FileRole>;

/// What `source` is to this exercise, if it is unmistakably one of its files.
pub(crate) fn recognise<E: Describe>(source: &Source) -> Option<FileRole> {
    let options = E::options(&Settings::default(), Purpose::Trying { fresh_seed: 0 });
    let has_actions =
        |script: E::Script| E::sequences(&script).any(|mut it| it.actions.next().is_some());
    let name = if source.text().trim().is_empty() {
        return None;
    } else if E::parse_script(source, &options).is_ok_and(has_actions) {
        E::MANUAL.script.name
    } else if source.text().contains(E::MANUAL.field_hallmark)
        && E::parse_field(source, &options).is_ok()
    {
        E::MANUAL.field.name
    } else {
        return None;
    };
    Some(FileRole { exercise: E::NAME, name })
}

pub(crate) fn field<E: Describe>(
    source: &Source,
    options: &E::Options,
    identify: Identify,
) -> Result<Parsed<E::Field>, Vec<Diagnostic>> {
    E::parse_field(source, options)
        .map_err(|error| explained::<E>(source, &error, E::MANUAL.field.name, identify))
}

/// A field and a script that have both been read.
pub(crate) struct Inputs<E: Describe> {
    pub(crate) field: Parsed<E::Field>,
    pub(crate) script: E::Script,
    /// The script's text, for pointing into.
    pub(crate) source: Source,
    /// What both were read with.
    pub(crate) options: E::Options,
}

/// Fails with the faults of both files.
pub(crate) fn field_and_script<E: Describe>(
    field_source: &Source,
    script_source: &Source,
    options: &E::Options,
    identify: Identify,
) -> Result<Inputs<E>, Vec<Diagnostic>> {
    let (field_name, script_name) = (E::MANUAL.field.name, E::MANUAL.script.name);
    let mut faults = match (
        field::<E>(field_source, options, identify),
        E::parse_script(script_source, options),
    ) {
        (Ok(field), Ok(script)) => {
            return Ok(Inputs {
                field,
                script,
                source: script_source.clone(),
                options: options.clone(),
            });
        }
        (field, script) => {
            let mut faults = field.err().unwrap_or_default();
            if let Err(error) = script {
                faults.extend(explained::<E>(script_source, &error, script_name, identify));
            }
            faults
        }
    };
    let are_swapped = !field_source.text().trim().is_empty()
        && E::parse_script(field_source, options).is_ok()
        && E::parse_field(script_source, options).is_ok();
    if are_swapped {
        let help = format!(
            "give {field_name} first, then {script_name}: {} {}",
            script_source.name(),
            field_source.name()
        );
        faults.truncate(1);
        faults.push(
            Diagnostic::note("the two files seem to be swapped, in the wrong order")
                .with_help(help),
        );
    }
    Err(faults)
}

/// The faults of a file that was given as `name`, and what it is instead if that can be told.
fn explained<E: Describe>(
    source: &Source,
    error: &ParseError,
    name: &'static str,
    identify: Identify,
) -> Vec<Diagnostic> {
    let given_as = FileRole { exercise: E::NAME, name };
    let Some(found) = identify(source).filter(|&found| found != given_as) else {
        return error.diagnostics().to_vec();
    };
    let spelt = |role: FileRole| format!("a {} {} file", role.exercise, role.name.to_lowercase());
    let mut note = Diagnostic::note(format!(
        "{} looks like {}, not {}",
        source.name(),
        spelt(found),
        spelt(given_as)
    ));
    if found.exercise != E::NAME {
        note = note.with_help(format!(
            "it belongs to another exercise: try `clearway {}`",
            found.exercise
        ));
    }
    vec![error.diagnostics()[0].clone(), note]
}
