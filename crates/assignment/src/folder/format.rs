//! The two TOML files of an assignment's folder. Users keep these, so every version stays readable.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::time::Duration;

use clearway_core::base::area::Size;
use clearway_core::base::source::Source;
use clearway_core::base::text::{hex, quoted};
use clearway_core::base::{names, puzzle_name};
use clearway_core::engine::describe::Describe;
use clearway_core::engine::generate::Difficulty;
use clearway_core::engine::settings::{Scope, Settings};
use clearway_course::exceptions;
use clearway_course::marking::Marking;
use clearway_course::roster::{Person, Roster};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use toml::Spanned;

use crate::folder::kind::{Feature, TaskKind};

pub const ASSIGNMENT_FILE: &str = "assignment.toml";
pub const STUDENTS_FILE: &str = "students.toml";
pub const FIELDS_FOLDER: &str = "fields";
pub const RESULTS_FOLDER: &str = "results";
/// The instructor's own cases, and own words.
pub const CASES_FOLDER: &str = "cases";
pub const INTRO_FILE: &str = "intro.md";

/// Whether a file or a folder of this name is the assignment's own, at the top of its folder.
pub fn is_part_of_folder(name: &str) -> bool {
    let own =
        [ASSIGNMENT_FILE, STUDENTS_FILE, RESULTS_FOLDER, CASES_FOLDER, INTRO_FILE, FIELDS_FOLDER];
    own.iter().any(|part| part.eq_ignore_ascii_case(name))
        || exceptions::is_named_like_exceptions(name)
}

/// Scripts stay in the first format, which every release reads.
pub const FIRST_FORMAT: u32 = 1;
/// It has programs and solvers. It need not list the checks that came later.
pub const SECOND_FORMAT: u32 = 2;
pub const THIRD_FORMAT: u32 = 3;
/// It has stages and tests.
pub const LATEST_FORMAT: u32 = 4;

/// In MB, for one run.
pub const USUAL_MEMORY: u64 = 1000;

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
const TESTS_NOTE: &str = "\
# Do not hand this folder out: each check names a wrong program. `handout` makes the students' kit.
# You may edit the weights and the marking.
";
const STUDENTS_NOTE: &str =
    "# Whose fields are in which folder, with their proven bests. Do not hand this out.\n";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Assignment {
    pub format: u32,
    pub exercise: String,
    #[serde(default, skip_serializing_if = "TaskKind::is_scripts")]
    pub task: TaskKind,
    /// From 1, if a program is written in stages.
    pub stage: Option<usize>,
    /// It chooses the unseen cases of a program.
    pub seed: Option<u64>,
    pub timeout: Option<f64>,
    pub memory: Option<u64>,
    pub build: Option<String>,
    pub run: Option<String>,
    #[serde(default)]
    pub marking: Marking,
    /// The exercise's own.
    #[serde(default)]
    pub options: Settings,
    /// Those that differ from the classic ones.
    pub rules: Option<toml::Table>,
    /// How to make fields for a student who joins late.
    pub generator: Option<Generator>,
    #[serde(default, rename = "puzzle", skip_serializing_if = "Vec::is_empty")]
    pub puzzles: Vec<Puzzle>,
    /// The fields in a solver's kit, which earn no mark.
    #[serde(default, rename = "example", skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<Puzzle>,
    #[serde(default, rename = "check", skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<ListedCheck>,
    #[serde(default, rename = "criterion", skip_serializing_if = "Vec::is_empty")]
    pub criteria: Vec<ListedCriterion>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Generator {
    pub seed: u64,
    pub size: Option<String>,
    #[serde(default, skip_serializing_if = "has_none")]
    pub options: Settings,
}

fn has_none(settings: &Settings) -> bool {
    settings.0.is_empty()
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedCriterion {
    pub name: Spanned<String>,
    pub points: Spanned<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedCheck {
    pub name: Spanned<String>,
    pub weight: Option<Spanned<f64>>,
}

impl ListedCheck {
    pub fn new(name: &str, weight: f64) -> Self {
        Self { name: Spanned::new(0..0, name.to_owned()), weight: Some(Spanned::new(0..0, weight)) }
    }
}

/// How a program is built and run.
#[derive(Debug)]
pub struct ProgramTerms {
    pub timeout: Duration,
    pub megabytes: u64,
    /// Lines for a shell, which hold for every student.
    pub build: Option<String>,
    pub run: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Puzzle {
    pub name: Spanned<String>,
    pub weight: Option<Spanned<f64>>,
    pub difficulty: Option<Difficulty>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own_fields: bool,
    /// With own fields, the value that all their bests are near.
    pub best: Option<u64>,
    pub checksum: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Students {
    pub format: u32,
    /// The course site whose IDs these are.
    pub site: Option<String>,
    #[serde(default, rename = "student")]
    pub students: Vec<Student>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Student {
    /// The name of their folder.
    pub key: String,
    #[serde(flatten)]
    pub person: Person,
    /// By puzzle.
    #[serde(default)]
    pub proofs: BTreeMap<String, Proof>,
}

/// A proven best, and the checksum of all that the proof rests on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    pub best: u64,
    pub checksum: String,
}

impl Proof {
    pub fn new<E: Describe>(field: &Source, options: &Settings, best: u64) -> Self {
        let mut text = format!("{}\n{best}\n", field.text().trim());
        for option in E::OPTIONS.iter().filter(|option| option.scope != Scope::Script) {
            let _ = match options.number(option.name) {
                Some(number) => writeln!(text, "{} {number}", option.name),
                None if options.is_on(option.name) => writeln!(text, "{}", option.name),
                None => Ok(()),
            };
        }
        Self { best, checksum: hex(&Sha256::digest(text)[..8]) }
    }
}

/// The path of a field within the folder. `key` is its owner's.
pub fn field_path<E: Describe>(key: Option<&str>, puzzle: &str) -> String {
    let extension = names::extension(E::MANUAL.field.example).unwrap_or("txt");
    match key {
        Some(key) => format!("{FIELDS_FOLDER}/{key}/{puzzle}.{extension}"),
        None => format!("{FIELDS_FOLDER}/{puzzle}.{extension}"),
    }
}

impl Assignment {
    /// An assignment with no puzzle or check yet.
    pub fn new<E: Describe>(
        task: TaskKind,
        stage: Option<usize>,
        marking: Marking,
        options: Settings,
    ) -> Self {
        let has_runs = task.has(Feature::Runs);
        Self {
            // The earliest that has all it needs, so that a colleague's older release reads it.
            format: match (task, stage) {
                (TaskKind::Scripts, _) => FIRST_FORMAT,
                (TaskKind::Tests, _) | (_, Some(_)) => LATEST_FORMAT,
                _ => THIRD_FORMAT,
            },
            exercise: E::NAME.to_owned(),
            task,
            stage,
            timeout: has_runs.then(|| task.usual_seconds()),
            memory: has_runs.then_some(USUAL_MEMORY),
            marking,
            options,
            ..Self::default()
        }
    }

    /// Says how its fields are generated.
    pub fn with_generator(self, seed: u64, size: Option<Size>, options: Settings) -> Self {
        let size = size.map(|size| format!("{}x{}", size.width, size.height));
        Self { generator: Some(Generator { seed, size, options }), ..self }
    }

    /// Each puzzle's name, and its best or the value that its bests are near.
    pub fn bests(&self) -> impl Iterator<Item = (&str, u64)> {
        self.puzzles.iter().map(|it| (it.name.get_ref().as_str(), it.best.unwrap_or_default()))
    }

    /// The exercise's options, with the `given` ones over its own.
    pub fn options_under(&self, given: &Settings) -> Settings {
        let mut settings = self.options.clone();
        settings.0.extend(given.0.clone());
        settings
    }

    pub fn terms(&self) -> ProgramTerms {
        ProgramTerms {
            timeout: Duration::from_secs_f64(self.timeout.unwrap_or(self.task.usual_seconds())),
            megabytes: self.memory.unwrap_or(USUAL_MEMORY),
            build: self.build.clone(),
            run: self.run.clone(),
        }
    }

    pub fn has_own_fields(&self) -> bool {
        self.puzzles.iter().any(|puzzle| puzzle.own_fields)
    }

    pub fn text(&self) -> String {
        let note = match self.task {
            TaskKind::Scripts => ASSIGNMENT_NOTE,
            TaskKind::Program | TaskKind::Solver => PROGRAMS_NOTE,
            TaskKind::Tests => TESTS_NOTE,
        };
        note.to_owned() + &toml::to_string(self).unwrap_or_default()
    }
}

/// Why a puzzle cannot have this name beside the `earlier` ones, if it cannot.
pub fn fault_in_name<'a>(name: &str, mut earlier: impl Iterator<Item = &'a str>) -> Option<String> {
    if names::plain(name) != name || !name.contains(char::is_alphanumeric) {
        return Some(format!(
            "{} cannot name a puzzle; use letters, digits, `-` and `_`",
            quoted(name)
        ));
    }
    let twin = earlier.find(|other| puzzle_name::are_alike(name, other))?;
    Some(format!("students could not tell the puzzles {} and {} apart", quoted(twin), quoted(name)))
}

pub fn weight_of(weight: &Option<Spanned<f64>>) -> f64 {
    weight.as_ref().map_or(1.0, |weight| *weight.get_ref())
}

impl Students {
    pub fn roster(&self) -> Roster {
        let people = self.students.iter().map(|student| student.person.clone()).collect();
        Roster::of_people(people, self.site.as_ref().and_then(|site| site.parse().ok()))
    }

    pub fn text(&self) -> String {
        STUDENTS_NOTE.to_owned() + &toml::to_string(self).unwrap_or_default()
    }
}
