//! Reading an assignment's two files, which people edit. An error points at its line.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use clearway_core::base::files;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::quoted;
use clearway_core::engine::describe::Describe;
use clearway_core::engine::settings::{OptionKind, OptionSpec, Setting, Settings};
use clearway_course::exceptions::fault_in_criterion;
use clearway_course::marking::{Criterion, Marking};
use clearway_judge::exam::stage::STAGE_COUNT;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::folder::format::{
    ASSIGNMENT_FILE, Assignment, FIRST_FORMAT, LATEST_FORMAT, ListedCriterion, Student, Students,
    THIRD_FORMAT, fault_in_name, weight_of,
};
use crate::folder::kind::{Feature, TaskKind};

/// Java and Node do not start in less.
const MEMORIES: RangeInclusive<u64> = 100..=64_000;
const TIMEOUTS: RangeInclusive<f64> = 0.1..=3600.0;

impl Assignment {
    pub(super) fn read<E: Describe>(source: &Source) -> Result<Self, Diagnostic> {
        let mut assignment: Self = parse(source, LATEST_FORMAT)?;
        if assignment.exercise != E::NAME {
            let exercise = quoted(&assignment.exercise);
            return Err(error_at_key(
                source,
                "exercise",
                format!("this assignment is for {exercise}, not `{}`", E::NAME),
            ));
        }
        if let Some((key, range)) = assignment.marking.out_of_range() {
            return Err(error_at_key(
                source,
                key,
                format!("`{key}` must be from {} to {}", range.start(), range.end()),
            ));
        }
        check_options(source, &assignment.options, E::OPTIONS)?;
        assignment.check_task(source)?;
        assignment.marking.criteria = assignment.read_criteria(source)?;
        let all =
            || assignment.puzzles.iter().chain(&assignment.examples).map(|puzzle| &puzzle.name);
        for (index, name) in all().enumerate() {
            let earlier = all().take(index).map(|name| name.get_ref().as_str());
            if let Some(fault) = fault_in_name(name.get_ref(), earlier) {
                return Err(Diagnostic::error(fault).at(source, name.span()));
            }
        }
        if let Some(weight) = assignment.examples.iter().find_map(|example| example.weight.as_ref())
        {
            let error = Diagnostic::error("an example earns no mark, so it has no weight");
            return Err(error.at(source, weight.span()));
        }
        if assignment.task.has(Feature::Fields) {
            check_weights(source, assignment.puzzles.iter().map(|it| &it.weight), "puzzle")?;
        }
        Ok(assignment)
    }

    fn read_criteria(&self, source: &Source) -> Result<Vec<Criterion>, Diagnostic> {
        let mut criteria = Vec::new();
        // Without `points`, a gradebook's column may yet say what the marks are out of.
        let mut left = self.marking.points.unwrap_or(*Marking::POINTS.end());
        for ListedCriterion { name, points } in &self.criteria {
            if let Some(fault) = fault_in_criterion(name.get_ref(), &criteria) {
                return Err(Diagnostic::error(fault).at(source, name.span()));
            }
            let least = *Marking::POINTS.start();
            if !(least..=left).contains(points.get_ref()) {
                let error = format!(
                    "a criterion must have from {least} points to the {left} that are left"
                );
                return Err(Diagnostic::error(error).at(source, points.span()));
            }
            left -= points.get_ref();
            criteria.push(Criterion { name: name.get_ref().clone(), points: *points.get_ref() });
        }
        Ok(criteria)
    }

    /// Refuses a key that the task would ignore, or that is out of its range.
    fn check_task(&self, source: &Source) -> Result<(), Diagnostic> {
        let refuse = |key: &str, message: String| Err(error_at_key(source, key, message));
        let task = self.task;
        if self.format < LATEST_FORMAT && (task == TaskKind::Tests || self.stage.is_some()) {
            return refuse("format", format!("tests and stages need format {LATEST_FORMAT}"));
        }
        if self.format == FIRST_FORMAT && !task.is_scripts() {
            return refuse("format", format!("a {task} needs format {THIRD_FORMAT}"));
        }
        if self.stage.is_some_and(|stage| !(1..=STAGE_COUNT).contains(&stage)) {
            return refuse("stage", format!("`stage` must be from 1 to {STAGE_COUNT}"));
        }
        let keys = [
            ("stage", self.stage.is_some(), Feature::Cases),
            ("seed", self.seed.is_some(), Feature::Cases),
            ("timeout", self.timeout.is_some(), Feature::Runs),
            ("memory", self.memory.is_some(), Feature::Runs),
            ("build", self.build.is_some(), Feature::Runs),
            ("run", self.run.is_some(), Feature::Runs),
            ("check", !self.checks.is_empty(), Feature::Checks),
            ("rules", self.rules.is_some(), Feature::Checks),
            ("puzzle", !self.puzzles.is_empty(), Feature::Fields),
            ("example", !self.examples.is_empty(), Feature::OpenFields),
            (
                "own-fields",
                self.puzzles.iter().chain(&self.examples).any(|it| it.own_fields),
                Feature::HandedInScripts,
            ),
        ];
        let options = self.options.0.keys().map(|name| (name.as_str(), true, Feature::Fields));
        let idle = task.idle(keys.into_iter().chain(options)).next();
        if let Some(key) = idle.or(task.idle_options(&self.marking).pop()) {
            return refuse(key, format!("`{key}` has no meaning where the task is `{task}`"));
        }
        if self.timeout.is_some_and(|timeout| !TIMEOUTS.contains(&timeout)) {
            let (least, most) = TIMEOUTS.into_inner();
            return refuse("timeout", format!("`timeout` must be from {least} to {most} seconds"));
        }
        if self.memory.is_some_and(|memory| !MEMORIES.contains(&memory)) {
            let (least, most) = MEMORIES.into_inner();
            return refuse("memory", format!("`memory` must be from {least} to {most} MB"));
        }
        match (task, &self.build, &self.run) {
            (_, Some(_), None) => {
                refuse("build", "`build` needs a `run`, to start what it builds".to_owned())
            }
            (_, _, Some(run)) if run.trim().is_empty() => {
                refuse("run", "`run` is empty".to_owned())
            }
            (TaskKind::Program, ..) if self.seed.is_none() => {
                refuse("task", "a program needs a `seed` for its cases".to_owned())
            }
            (TaskKind::Solver, ..) if self.examples.is_empty() => {
                refuse("task", "a solver needs an [[example]] for its kit".to_owned())
            }
            _ => Ok(()),
        }
    }
}

/// The exercise of the assignment in a folder, if it has one. The line is looked for by itself, so
/// that a fault elsewhere in the file is reported as that.
pub fn exercise_of(folder: &Path) -> Option<String> {
    let source = files::read(&folder.join(ASSIGNMENT_FILE), None).ok()?;
    let mut lines = source.text().lines().filter_map(|line| line.parse::<toml::Table>().ok());
    lines.find_map(|line| Some(line.get("exercise")?.as_str()?.to_owned()))
}

impl Students {
    pub fn read(source: &Source) -> Result<Self, Diagnostic> {
        let students: Self = parse(source, FIRST_FORMAT)?;
        // Many file systems take `Ann` and `ann` for one folder.
        let mut keys = HashSet::new();
        for Student { key, .. } in &students.students {
            let fault = if key.is_empty() || key.contains(['/', '\\']) || key.starts_with('.') {
                "is no folder's name"
            } else if !keys.insert(key.to_lowercase()) {
                "is given twice, so two students would have the same fields"
            } else {
                continue;
            };
            let error =
                Diagnostic::error(format!("in {}, the key {} {fault}", source.name(), quoted(key)));
            return Err(match source.text().rfind(&format!("key = \"{key}\"")) {
                Some(start) => error.at(source, start..source.text().len()),
                None => error,
            });
        }
        if students.students.is_empty() {
            return Err(Diagnostic::error(format!("{} lists no student", source.name())));
        }
        Ok(students)
    }
}

fn parse<T: DeserializeOwned>(source: &Source, latest: u32) -> Result<T, Diagnostic> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Spanned<u32>,
    }
    // A later version may have keys that this one does not know, so that is what to say.
    if let Ok(Versioned { format }) = toml::from_str(source.text())
        && !(FIRST_FORMAT..=latest).contains(format.get_ref())
    {
        let known = match latest {
            FIRST_FORMAT => format!("format {FIRST_FORMAT}"),
            _ => format!("formats {FIRST_FORMAT} to {latest}"),
        };
        let error =
            Diagnostic::error(format!("this release reads {known}, not {}", format.get_ref()));
        return Err(error.at(source, format.span()).with_help("use a later release of Clearway"));
    }
    from_toml(source)
}

pub fn from_toml<T: DeserializeOwned>(source: &Source) -> Result<T, Diagnostic> {
    toml::from_str(source.text()).map_err(|error| {
        let span = error.span().filter(|span| source.text().get(span.clone()).is_some());
        Diagnostic::error(error.message().trim()).at(source, span.unwrap_or(0..0))
    })
}

/// An error that points at the first place where `key` is set, in any table.
pub fn error_at_key(source: &Source, key: &str, message: String) -> Diagnostic {
    fn first_in(table: &DeTable, key: &str) -> Option<Range<usize>> {
        let span = |(name, value): (&Spanned<DeString>, &Spanned<DeValue>)| match value.get_ref() {
            _ if name.get_ref() == key => Some(name.span()),
            DeValue::Table(table) => first_in(table, key),
            DeValue::Array(items) => {
                items.iter().find_map(|it| first_in(it.get_ref().as_table()?, key))
            }
            _ => None,
        };
        table.iter().filter_map(span).min_by_key(|span| span.start)
    }
    let span = DeTable::parse(source.text()).ok().and_then(|table| first_in(table.get_ref(), key));
    Diagnostic::error(message).at(source, span.unwrap_or(0..0))
}

fn check_options(
    source: &Source,
    settings: &Settings,
    known: &[OptionSpec],
) -> Result<(), Diagnostic> {
    for (name, setting) in &settings.0 {
        let message = match (
            known.iter().find(|option| option.name == name).map(|option| option.kind),
            setting,
        ) {
            (Some(OptionKind::Switch), Setting::Switch(_)) => continue,
            (Some(OptionKind::Number { most }), Setting::Number(number)) if *number <= most => {
                continue;
            }
            (Some(OptionKind::Switch), _) => format!("`{name}` must be true or false"),
            (Some(OptionKind::Number { most }), _) => {
                format!("`{name}` must be a whole number up to {most}")
            }
            (None, _) => {
                let message = format!("this exercise has no option {}", quoted(name));
                let names = known.iter().map(|option| option.name);
                return Err(error_at_key(source, name, message).suggesting(name, names));
            }
        };
        return Err(error_at_key(source, name, message));
    }
    Ok(())
}

/// `noun` is what has the weights.
pub fn check_weights<'a>(
    source: &Source,
    weights: impl Iterator<Item = &'a Option<Spanned<f64>>> + Clone,
    noun: &str,
) -> Result<(), Diagnostic> {
    if let Some(weight) =
        weights.clone().flatten().find(|weight| !(0.0..=1e6).contains(weight.get_ref()))
    {
        return Err(
            Diagnostic::error("a weight must be from 0 to 1000000").at(source, weight.span())
        );
    }
    if weights.map(weight_of).all(|weight| weight == 0.0) {
        return Err(error_at_key(source, "weight", format!("no {noun} has any weight")));
    }
    Ok(())
}
