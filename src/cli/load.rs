//! Turns the files named on the command line into a field and a script, or says why it cannot.

use std::path::Path;

use clap::ArgMatches;

use super::failure::Failure;
use super::{Complete, EXERCISES, arguments, console, files, verbs};
use crate::base::source::{Diagnostic, ParseError, Source};
use crate::base::text::near_miss;
use crate::cli::disk::is_stdin;
use crate::engine::present::Present;

/// A field and a script, with the script's text for pointing into.
pub(super) struct Inputs<E: Present> {
    pub(super) field: E::Field,
    pub(super) script: E::Script,
    pub(super) script_source: Source,
}

/// Reads the field alone, and passes on its notes.
pub(super) fn field<E: Complete>(
    matches: &ArgMatches,
    options: &E::Options,
) -> Result<E::Field, Failure> {
    parse_field::<E>(&field_source::<E>(matches)?, options)
}

pub(super) fn parse_field<E: Present>(
    source: &Source,
    options: &E::Options,
) -> Result<E::Field, Failure> {
    let parsed = E::parse_field(source, options)
        .map_err(|error| Failure::Refused(explained::<E>(source, &error, E::MANUAL.field)))?;
    console::tell(&parsed.notes);
    Ok(parsed.value)
}

/// Reads the field and the script, and reports the faults of both.
pub(super) fn field_and_script<E: Complete>(
    matches: &ArgMatches,
    script_path: &Path,
    options: &E::Options,
) -> Result<Inputs<E>, Failure> {
    let (field_name, script_name) = (E::MANUAL.field, E::MANUAL.script);
    if is_stdin(script_path) && is_stdin(field_path(matches)) {
        return Err(Diagnostic::error(format!(
            "{field_name} and {script_name} cannot both come from standard input"
        ))
        .into());
    }
    let field_source = field_source::<E>(matches)?;
    let script_source =
        files::read(script_path, E::DIALOGUE.map(|dialogue| dialogue.ends_the_script))?;
    let (field, script) =
        match (E::parse_field(&field_source, options), E::parse_script(&script_source, options)) {
            (Ok(field), Ok(script)) => {
                console::tell(&field.notes);
                return Ok(Inputs { field: field.value, script, script_source });
            }
            (field, script) => (field.err(), script.err()),
        };
    let mut diagnostics = Vec::new();
    let has_text = !field_source.text().trim().is_empty();
    if has_text
        && E::parse_script(&field_source, options).is_ok()
        && E::parse_field(&script_source, options).is_ok()
    {
        diagnostics.extend(field.or(script).map(|error| error.diagnostics()[0].clone()));
        let help = format!(
            "give {field_name} first, then {script_name}: {} {}",
            script_source.name(),
            field_source.name()
        );
        diagnostics.push(
            Diagnostic::note("the two files seem to be swapped, in the wrong order")
                .with_help(help),
        );
    } else {
        diagnostics.extend(
            field.iter().flat_map(|error| explained::<E>(&field_source, error, field_name)),
        );
        diagnostics.extend(
            script.iter().flat_map(|error| explained::<E>(&script_source, error, script_name)),
        );
    }
    Err(Failure::Refused(diagnostics))
}

pub(super) fn field_path(matches: &ArgMatches) -> &Path {
    arguments::path(matches, arguments::FIELD).unwrap_or(Path::new("-"))
}

pub(super) fn field_source<E: Complete>(matches: &ArgMatches) -> Result<Source, Diagnostic> {
    let path = field_path(matches);
    files::read(path, None).map_err(|error| {
        let verb = near_miss(&path.to_string_lossy(), verbs::<E>().map(|verb| verb.name))
            .filter(|_| !path.exists());
        error.with_help(verb.map(|verb| format!("did you mean the verb `{verb}`?")))
    })
}

/// The faults of a file that was given as `role`, and what it is instead if that can be told.
pub(super) fn explained<E: Present>(
    source: &Source,
    error: &ParseError,
    role: &str,
) -> Vec<Diagnostic> {
    let Some((exercise, kind)) = identify(source).filter(|&found| found != (E::NAME, role)) else {
        return error.diagnostics().to_vec();
    };
    let (name, kind, role) = (source.name(), kind.to_lowercase(), role.to_lowercase());
    let note = Diagnostic::note(format!(
        "{name} looks like a {exercise} {kind} file, not a {} {role} file",
        E::NAME
    ));
    let help = (exercise != E::NAME)
        .then(|| format!("it belongs to another exercise: try `clearway {exercise}`"));
    vec![error.diagnostics()[0].clone(), note.with_help(help)]
}

/// The exercise and the kind of file that `source` is valid as.
fn identify(source: &Source) -> Option<(&'static str, &'static str)> {
    EXERCISES.iter().find_map(|exercise| Some((exercise.name, (exercise.recognise)(source)?)))
}

pub(super) fn recognise<E: Present>(source: &Source) -> Option<&'static str> {
    let mut options = E::Options::default();
    E::lend_seed(&mut options, 0);
    let has_actions = |script: E::Script| {
        E::sequences(&script).any(|mut sequence| sequence.actions.next().is_some())
    };
    if source.text().trim().is_empty() {
        None
    } else if E::parse_script(source, &options).is_ok_and(has_actions) {
        Some(E::MANUAL.script)
    } else {
        (E::parse_field(source, &options).is_ok() && E::is_unmistakable_field(source))
            .then_some(E::MANUAL.field)
    }
}
