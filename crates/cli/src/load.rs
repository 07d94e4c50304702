//! Turns the files named on the command line into a field and a script.

use std::path::{Path, PathBuf};

use clearway_assignment::fields::ProblemSet;
use clearway_assignment::fields::load::StoredFields;
use clearway_assignment::folder::{ASSIGNMENT_FILE, Assignment, STUDENTS_FILE};
use clearway_assignment::tasks::program::own_cases;
use clearway_core::base::files::{self, IsComplete, is_stdin};
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::describe::Describe;
use clearway_core::engine::exercise::Parsed;
use clearway_core::engine::search::{Solve, Solver};
use clearway_core::engine::settings::Settings;
use clearway_course::marking::Marking;
use clearway_judge::examine::Examine;

use super::arguments::FieldAndScript;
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

/// Reads the field and the script, and passes on the field's notes.
pub(super) fn field_and_script<E: Describe>(
    paths: &FieldAndScript,
    options: &E::Options,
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
    let inputs = read::field_and_script::<E>(&field, &script, options, Catalogue::identify)?;
    console::tell(&inputs.field.notes);
    Ok(inputs)
}

pub(super) fn assignment<E: Examine>(folder: &Path) -> Result<Assignment, Diagnostic> {
    let source = files::read(&folder.join(ASSIGNMENT_FILE), None).map_err(|error| {
        error.with_help(format!("`clearway {} assign` makes an assignment's folder", E::NAME))
    })?;
    let assignment = Assignment::read::<E>(&source, || {
        clearway_assignment::tasks::program::own_cases::own_cases(folder)
    })?;
    console::tell(&assignment.notes);
    Ok(assignment)
}

/// All that an assignment's folder holds.
pub(super) struct AssignmentFolder<E: Describe> {
    pub(super) problems: ProblemSet<E>,
    pub(super) marking: Marking,
    /// The exercise's options.
    pub(super) settings: Settings,
    /// The files that it was read from.
    pub(super) paths: Vec<PathBuf>,
}

/// Reads an assignment's fields, with the `given` options over its own, and passes on their notes.
pub(super) fn fields_of<E: Describe + Solve>(
    assignment: &Assignment,
    folder: &Path,
    given: Settings,
    solver: &Solver,
) -> Result<AssignmentFolder<E>, Failure> {
    let mut settings = assignment.options.clone();
    settings.0.extend(given.0);
    let stored = StoredFields::<E>::load(
        assignment,
        &settings,
        &|path| files::read(&folder.join(path), None),
        solver,
    )?;
    console::tell(&stored.notes);
    let names = stored.paths.iter().map(String::as_str).chain([ASSIGNMENT_FILE, STUDENTS_FILE]);
    let paths = names.map(|name| folder.join(name)).collect();
    Ok(AssignmentFolder {
        problems: stored.problems,
        marking: assignment.marking.clone(),
        settings,
        paths,
    })
}
