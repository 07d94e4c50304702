//! The two TOML files of an assignment's folder. Users keep these, so every version stays readable.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write as _;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use toml::Spanned;

use crate::base::source::{Diagnostic, Source};
use crate::base::text::{did_you_mean, quoted};
use crate::course::marking::Marking;
use crate::course::names;
use crate::course::puzzle_name;
use crate::course::roster::{Person, Roster};
use crate::engine::describe::Describe;
use crate::engine::generate::Difficulty;
use crate::engine::settings::{OptionKind, OptionSpec, Scope, Setting, Settings};

pub(crate) const ASSIGNMENT_FILE: &str = "assignment.toml";
pub(crate) const STUDENTS_FILE: &str = "students.toml";
pub(super) const VERSION: u32 = 1;

const ASSIGNMENT_NOTE: &str = "\
# You may edit the weights, the marking and the options. A checksum ties a proven best to its
# field; where they no longer agree, the field is solved again.
";
const STUDENTS_NOTE: &str =
    "# Whose fields are in which folder, with their proven bests. Do not hand this out.\n";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Assignment {
    pub(super) format: u32,
    pub(super) exercise: String,
    #[serde(default)]
    pub(crate) marking: Marking,
    /// The exercise's own.
    #[serde(default)]
    pub(crate) options: Settings,
    /// How to make fields for a student who joins late.
    pub(super) generator: Option<Generator>,
    #[serde(rename = "puzzle")]
    pub(super) puzzles: Vec<Puzzle>,
}

#[derive(Serialize, Deserialize)]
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

#[derive(Serialize, Deserialize)]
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

fn parse<T: for<'de> Deserialize<'de>>(source: &Source) -> Result<T, Diagnostic> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Spanned<u32>,
    }
    // A later version may have keys that this one does not know, so that is what to say.
    let check_version = || match toml::from_str(source.text()) {
        Ok(Versioned { format }) if *format.get_ref() != VERSION => {
            let error = Diagnostic::error(format!(
                "this release reads format {VERSION}, not {}",
                format.get_ref()
            ));
            Err(error
                .at(source, format.span(), "")
                .with_help("use a later release of Clearway".to_owned()))
        }
        _ => Ok(()),
    };
    let parsed = toml::from_str(source.text());
    if parsed.is_err() || !source.text().contains(&format!("\nformat = {VERSION}\n")) {
        check_version()?;
    }
    parsed.map_err(|error| {
        let span = error.span().filter(|span| source.text().get(span.clone()).is_some());
        Diagnostic::error(error.message().trim()).at(source, span.unwrap_or(0..0), "")
    })
}

/// An error that points at the line on which `key` is set.
fn error_at_key(source: &Source, key: &str, message: String) -> Diagnostic {
    let sets_key = |line: &&str| {
        line.trim_start().trim_start_matches('"').starts_with(key) && line.contains('=')
    };
    let line = source.text().lines().find(sets_key).unwrap_or(&source.text()[..0]);
    Diagnostic::error(message).at(source, source.span_of(line), "")
}

impl Assignment {
    pub(crate) fn read<E: Describe>(source: &Source) -> Result<Self, Diagnostic> {
        let assignment: Self = parse(source)?;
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
        for (index, Puzzle { name, weight, .. }) in assignment.puzzles.iter().enumerate() {
            let earlier =
                assignment.puzzles[..index].iter().map(|puzzle| puzzle.name.get_ref().as_str());
            if let Some(fault) = fault_in_name(name.get_ref(), earlier) {
                return Err(Diagnostic::error(fault).at(source, name.span(), ""));
            }
            if let Some(weight) = weight.as_ref().filter(|it| !(0.0..=1e6).contains(it.get_ref())) {
                return Err(Diagnostic::error("a weight must be from 0 to 1000000").at(
                    source,
                    weight.span(),
                    "",
                ));
            }
        }
        if assignment.puzzles.iter().all(|puzzle| puzzle.weight() == 0.0) {
            return Err(error_at_key(source, "weight", "no puzzle has any weight".to_owned()));
        }
        Ok(assignment)
    }

    pub(crate) fn has_own_fields(&self) -> bool {
        self.puzzles.iter().any(|puzzle| puzzle.own_fields)
    }

    pub(super) fn text(&self) -> String {
        ASSIGNMENT_NOTE.to_owned() + &toml::to_string(self).unwrap_or_default()
    }
}

/// Why a puzzle cannot have this name beside the `earlier` ones, if it cannot.
pub(super) fn fault_in_name<'a>(
    name: &str,
    mut earlier: impl Iterator<Item = &'a str>,
) -> Option<String> {
    if names::safe(name) != name || !name.contains(char::is_alphanumeric) {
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

impl Puzzle {
    pub(super) fn weight(&self) -> f64 {
        self.weight.as_ref().map_or(1.0, |weight| *weight.get_ref())
    }
}

impl Students {
    pub(super) fn read(source: &Source) -> Result<Self, Diagnostic> {
        let students: Self = parse(source)?;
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
