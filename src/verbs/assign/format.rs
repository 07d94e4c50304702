//! The two TOML files of an assignment's folder. Users keep these, so every version stays readable.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write as _;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use toml::Spanned;

use super::task::TaskKind;
use crate::base::source::{Diagnostic, Source};
use crate::base::text::{did_you_mean, quoted};
use crate::course::marking::Marking;
use crate::course::names;
use crate::course::puzzle_name;
use crate::course::roster::{Person, Roster};
use crate::engine::describe::Describe;
use crate::engine::front_end::Verifiable;
use crate::engine::generate::Difficulty;
use crate::engine::settings::{OptionKind, OptionSpec, Scope, Setting, Settings};
use crate::verbs::verify::Exam;

pub(crate) const ASSIGNMENT_FILE: &str = "assignment.toml";
pub(crate) const STUDENTS_FILE: &str = "students.toml";
/// Scripts stay in the first format, which every release reads.
pub(super) const FIRST_FORMAT: u32 = 1;
pub(super) const LATEST_FORMAT: u32 = 2;

const ASSIGNMENT_NOTE: &str = "\
# You may edit the weights, the marking and the options. A checksum ties a proven best to its
# field; where they no longer agree, the field is solved again.
";
const PROGRAMS_NOTE: &str = "\
# Do not hand this folder out: it has what students must not see. `handout` makes their kit.
# You may edit the weights, the marking, and the limits on one run: `timeout` in seconds, and
# `memory` in MB. To build and start every program in one way, add lines such as these:
# build = \"make\"
# run = \"./main\"
";
const STUDENTS_NOTE: &str =
    "# Whose fields are in which folder, with their proven bests. Do not hand this out.\n";

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Assignment {
    pub(super) format: u32,
    pub(super) exercise: String,
    #[serde(default, skip_serializing_if = "TaskKind::is_scripts")]
    pub(crate) task: TaskKind,
    /// It chooses the random cases of a program.
    pub(super) seed: Option<u64>,
    pub(super) timeout: Option<f64>,
    pub(super) memory: Option<u64>,
    pub(super) build: Option<String>,
    pub(super) run: Option<String>,
    #[serde(default)]
    pub(crate) marking: Marking,
    /// The exercise's own.
    #[serde(default)]
    pub(crate) options: Settings,
    /// How to make fields for a student who joins late.
    pub(super) generator: Option<Generator>,
    #[serde(default, rename = "puzzle", skip_serializing_if = "Vec::is_empty")]
    pub(super) puzzles: Vec<Puzzle>,
    /// The fields in a solver's kit, which earn no mark.
    #[serde(default, rename = "example", skip_serializing_if = "Vec::is_empty")]
    pub(super) examples: Vec<Puzzle>,
    #[serde(default, rename = "check", skip_serializing_if = "Vec::is_empty")]
    pub(super) checks: Vec<Check>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Generator {
    pub(super) seed: u64,
    pub(super) size: Option<String>,
    #[serde(default, skip_serializing_if = "has_none")]
    pub(super) options: Settings,
}

fn has_none(settings: &Settings) -> bool {
    settings.0.is_empty()
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Check {
    pub(super) name: Spanned<String>,
    pub(super) weight: Option<Spanned<f64>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Puzzle {
    pub(super) name: Spanned<String>,
    pub(super) weight: Option<Spanned<f64>>,
    pub(super) difficulty: Option<Difficulty>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) own_fields: bool,
    /// With own fields, the value that all their bests are near.
    pub(super) best: Option<u64>,
    pub(super) checksum: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Students {
    pub(super) format: u32,
    /// The course site whose IDs these are.
    pub(super) site: Option<String>,
    #[serde(default, rename = "student")]
    pub(super) students: Vec<Student>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Student {
    /// The name of their folder.
    pub(super) key: String,
    #[serde(flatten)]
    pub(super) person: Person,
    /// By puzzle.
    #[serde(default)]
    pub(super) proofs: BTreeMap<String, Proof>,
}

/// A proven best, and the checksum of all that the proof rests on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Proof {
    pub(super) best: u64,
    pub(super) checksum: String,
}

impl Proof {
    pub(super) fn new<E: Describe>(field: &Source, options: &Settings, best: u64) -> Self {
        let mut text = format!("{}\n{best}\n", field.text().trim());
        for option in E::OPTIONS.iter().filter(|option| option.scope != Scope::Script) {
            let _ = match options.number(option.name) {
                Some(number) => writeln!(text, "{} {number}", option.name),
                None if options.is_on(option.name) => writeln!(text, "{}", option.name),
                None => Ok(()),
            };
        }
        Self {
            best,
            checksum: Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect(),
        }
    }
}

/// The path of a field within the folder. `key` is its owner's.
pub(super) fn field_path<E: Describe>(key: Option<&str>, puzzle: &str) -> String {
    let extension = names::extension(E::MANUAL.field.example).unwrap_or("txt");
    match key {
        Some(key) => format!("fields/{key}/{puzzle}.{extension}"),
        None => format!("fields/{puzzle}.{extension}"),
    }
}

fn parse<T: for<'de> Deserialize<'de>>(source: &Source, latest: u32) -> Result<T, Diagnostic> {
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
        return Err(error
            .at(source, format.span(), "")
            .with_help("use a later release of Clearway".to_owned()));
    }
    toml::from_str(source.text()).map_err(|error| {
        let span = error.span().filter(|span| source.text().get(span.clone()).is_some());
        Diagnostic::error(error.message().trim()).at(source, span.unwrap_or(0..0), "")
    })
}

/// An error that points at the line on which `key` is set.
pub(super) fn error_at_key(source: &Source, key: &str, message: String) -> Diagnostic {
    let sets_key = |line: &&str| {
        let line = line.trim_start();
        line.starts_with(&format!("[[{key}]]"))
            || (line.trim_start_matches('"').starts_with(key) && line.contains('='))
    };
    let line = source.text().lines().find(sets_key).unwrap_or(&source.text()[..0]);
    Diagnostic::error(message).at(source, source.span_of(line), "")
}

impl Assignment {
    pub(crate) fn read<E: Verifiable>(source: &Source) -> Result<Self, Diagnostic> {
        let assignment: Self = parse(source, LATEST_FORMAT)?;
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
        let all =
            || assignment.puzzles.iter().chain(&assignment.examples).map(|puzzle| &puzzle.name);
        for (index, name) in all().enumerate() {
            let earlier = all().take(index).map(|name| name.get_ref().as_str());
            if let Some(fault) = fault_in_name(name.get_ref(), earlier) {
                return Err(Diagnostic::error(fault).at(source, name.span(), ""));
            }
        }
        match assignment.task {
            TaskKind::Program => assignment.check_checks(source, &Exam::of::<E>())?,
            _ => check_weights(source, assignment.puzzles.iter().map(|it| &it.weight), "puzzle")?,
        }
        Ok(assignment)
    }

    pub(crate) fn has_own_fields(&self) -> bool {
        self.puzzles.iter().any(|puzzle| puzzle.own_fields)
    }

    pub(super) fn text(&self) -> String {
        let note = if self.task.is_scripts() { ASSIGNMENT_NOTE } else { PROGRAMS_NOTE };
        note.to_owned() + &toml::to_string(self).unwrap_or_default()
    }
}

/// Why a puzzle cannot have this name beside the `earlier` ones, if it cannot.
pub(super) fn fault_in_name<'a>(
    name: &str,
    mut earlier: impl Iterator<Item = &'a str>,
) -> Option<String> {
    if names::plain(name) != name || !name.contains(char::is_alphanumeric) {
        return Some(format!(
            "{} cannot name a puzzle; use letters, digits, `-` and `_`",
            quoted(name)
        ));
    }
    let twin = earlier.find(|other| puzzle_name::are_alike(name, other))?;
    Some(format!("students could not tell the puzzles {} and {} apart", quoted(twin), quoted(name)))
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
                let error = error_at_key(
                    source,
                    name,
                    format!("this exercise has no option {}", quoted(name)),
                );
                return Err(
                    error.with_help(did_you_mean(name, known.iter().map(|option| option.name)))
                );
            }
        };
        return Err(error_at_key(source, name, message));
    }
    Ok(())
}

pub(super) fn weight_of(weight: &Option<Spanned<f64>>) -> f64 {
    weight.as_ref().map_or(1.0, |weight| *weight.get_ref())
}

/// `noun` is what has the weights.
pub(super) fn check_weights<'a>(
    source: &Source,
    weights: impl Iterator<Item = &'a Option<Spanned<f64>>> + Clone,
    noun: &str,
) -> Result<(), Diagnostic> {
    if let Some(weight) = weights.clone().flatten().find(|it| !(0.0..=1e6).contains(it.get_ref())) {
        return Err(Diagnostic::error("a weight must be from 0 to 1000000").at(
            source,
            weight.span(),
            "",
        ));
    }
    if weights.map(weight_of).all(|weight| weight == 0.0) {
        return Err(error_at_key(source, "weight", format!("no {noun} has any weight")));
    }
    Ok(())
}

impl Students {
    pub(super) fn read(source: &Source) -> Result<Self, Diagnostic> {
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
                Some(start) => error.at(source, start..source.text().len(), ""),
                None => error,
            });
        }
        if students.students.is_empty() {
            return Err(Diagnostic::error(format!("{} lists no student", source.name())));
        }
        Ok(students)
    }

    pub(super) fn roster(&self) -> Roster {
        let people = self.students.iter().map(|student| student.person.clone()).collect();
        Roster::of_people(people, self.site.as_ref().and_then(|site| site.parse().ok()))
    }

    pub(super) fn text(&self) -> String {
        STUDENTS_NOTE.to_owned() + &toml::to_string(self).unwrap_or_default()
    }
}
