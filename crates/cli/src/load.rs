//! Turns the files named on the command line into a field and a script.

use std::path::Path;

use clap::ArgMatches;
use clearway_core::base::files::{self, IsComplete, is_stdin};
use clearway_core::base::random::MAX_SEED;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::describe::Describe;
use clearway_core::engine::exercise::Parsed;
use clearway_core::engine::settings::Purpose;

use super::arguments::{self, FieldAndScript};
use super::commands::Catalogue;
use super::console;
use super::failure::Failure;
use crate::read::{self, Inputs};

impl FieldAndScript {
    pub(super) fn script_or_stdin(&self) -> &Path {
        self.script.as_deref().unwrap_or(Path::new("-"))
    }
}

/// Reads the field alone, and passes on its notes.
pub(super) fn field<E: Describe>(
    path: &Path,
    options: &E::Options,
) -> Result<Parsed<E::Field>, Failure> {
    parse_field::<E>(&files::read(path, None)?, options)
}

pub(super) fn parse_field<E: Describe>(
    source: &Source,
    options: &E::Options,
) -> Result<Parsed<E::Field>, Failure> {
    let field = read::field::<E>(source, options, Catalogue::identify)?;
    console::tell(&field.notes);
    Ok(field)
}

/// The first line of a solved script whose field has random mines, and no seed of its own.
pub(super) const SEED_LINE: &str = "# seed: ";

/// Reads the field and the script, and passes on the field's notes.
pub(super) fn field_and_script<E: Describe>(
    paths: &FieldAndScript,
    matches: &ArgMatches,
    is_complete: Option<IsComplete>,
) -> Result<Inputs<E>, Failure> {
    if is_stdin(&paths.field) && is_stdin(paths.script_or_stdin()) {
        let (field, script) = (E::MANUAL.field.name, E::MANUAL.script.name);
        return Err(Diagnostic::error(format!(
            "{field} and {script} cannot both come from standard input"
        ))
        .into());
    }
    let field = files::read(&paths.field, None)?;
    let script = files::read(paths.script_or_stdin(), is_complete)?;
    let noted = script
        .text()
        .lines()
        .next()
        .and_then(|line| line.strip_prefix(SEED_LINE)?.trim().parse().ok());
    let fresh_seed = noted.filter(|&seed| seed <= MAX_SEED).unwrap_or_else(arguments::fresh_seed);
    let options =
        E::options(&arguments::settings(E::OPTIONS, matches), Purpose::Trying { fresh_seed });
    let inputs = read::field_and_script::<E>(&field, &script, &options, Catalogue::identify)?;
    console::tell(&inputs.field.notes);
    Ok(inputs)
}
