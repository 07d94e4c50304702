//! The verbs as commands, a file or a folder for each, and the catalogue that offers them for each
//! exercise.

mod assign;
mod dialogue;
mod generate;
mod grade;
pub(super) mod handout;
mod play;
mod replay;
mod run;
mod solve;
mod verify;

use std::process::ExitCode;
use std::sync::LazyLock;

use clap::{ArgMatches, Command};
use clearway_assignment::Assignable;
use clearway_assignment::handout::Lesson;
use clearway_core::engine::settings::{Purpose, Settings};
use clearway_core::{Bulldozer, Source, Starfleet, Turtle};

use crate::failure::Failure;
use crate::read::{self, FileRole, Identify};

/// The one list of the exercises that the command line has.
pub(super) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    Catalogue([
        Entry::new::<Starfleet>(run::define::<Starfleet>, run::execute::<Starfleet>),
        Entry::new::<Turtle>(run::define::<Turtle>, run::execute::<Turtle>),
        Entry::new::<Bulldozer>(
            run::define_with_dialogue::<Bulldozer>,
            run::execute_with_dialogue::<Bulldozer>,
        ),
    ])
});

pub(super) const TAKE_A_FOLDER: [&str; 2] = ["grade", "handout"];

pub(super) struct Catalogue([Entry; 3]);

/// One exercise.
pub(super) struct Entry {
    name: &'static str,
    about: &'static str,
    /// The first is the one meant when none is named.
    verbs: Vec<Verb>,
    recognise: Identify,
    lesson: fn() -> Lesson,
}

struct Verb {
    name: &'static str,
    about: &'static str,
    define: Define,
    execute: Execute,
}

/// Adds a verb's arguments and help to a command.
type Define = fn(Command) -> Command;
type Execute = fn(&ArgMatches) -> Result<ExitCode, Failure>;

impl Catalogue {
    /// The exercise that `source` is a valid file of.
    pub(super) fn identify(source: &Source) -> Option<FileRole> {
        CATALOGUE.0.iter().find_map(|entry| (entry.recognise)(source))
    }

    fn lessons(&self) -> Vec<Lesson> {
        self.0.iter().map(|entry| (entry.lesson)()).collect()
    }

    pub(super) fn find(&self, name: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.name == name)
    }

    /// The verbs that need no exercise, since an assignment's folder names it.
    pub(super) fn shortcuts(&self) -> impl Iterator<Item = Command> {
        // Their help is the same for every exercise, but for its own options.
        let verbs = self.0[0].verbs.iter().filter(|verb| TAKE_A_FOLDER.contains(&verb.name));
        verbs.map(|verb| Command::new(verb.name).about(verb.about).defer(verb.define))
    }

    /// A command for each exercise. They are deferred, so that start-up builds only the one in use.
    pub(super) fn commands(&self) -> impl Iterator<Item = Command> {
        let define = |command: Command| match CATALOGUE.find(command.get_name()) {
            Some(entry) => entry.define(command),
            None => command,
        };
        self.0.iter().map(move |entry| Command::new(entry.name).about(entry.about).defer(define))
    }
}

/// The verb that the module of this name has.
macro_rules! verb {
    ($name:ident, $about:literal) => {
        Verb {
            name: stringify!($name),
            about: $about,
            define: $name::define::<E>,
            execute: $name::execute::<E>,
        }
    };
}

impl Entry {
    /// The arguments are those of `run`, which differs from exercise to exercise.
    fn new<E: Assignable>(define: Define, execute: Execute) -> Self {
        let verbs = vec![
            Verb {
                name: "run",
                about: "Run a script and give its verdict (the default)",
                define,
                execute,
            },
            verb!(solve, "Find the best script for a field, and prove it"),
            verb!(grade, "Mark a class's scripts, tests or programs"),
            verb!(assign, "Make an assignment of puzzles, tests or a program, for `grade` to mark"),
            verb!(handout, "Write what students get: a page to solve puzzles on, or a kit"),
            verb!(generate, "Make a field that is certain to be solvable"),
            verb!(replay, "Write a page that shows a run step by step"),
            verb!(play, "Play in the terminal, or step through a script and change it"),
            verb!(verify, "Test anyone's program for the exercise, and name what it gets wrong"),
        ];
        let lesson = || Lesson::new::<E>(&E::options(&Settings::default(), Purpose::Marking));
        Self {
            name: E::NAME,
            about: E::MANUAL.about,
            verbs,
            recognise: read::recognise::<E>,
            lesson,
        }
    }

    fn define(&self, command: Command) -> Command {
        let verbs = self
            .verbs
            .iter()
            .map(|verb| Command::new(verb.name).about(verb.about).defer(verb.define));
        (self.verbs[0].define)(command)
            .subcommands(verbs)
            .args_conflicts_with_subcommands(true)
            .subcommand_negates_reqs(true)
            .arg_required_else_help(true)
            .disable_help_subcommand(true)
            .subcommand_value_name("VERB")
            .subcommand_help_heading("Verbs")
    }

    pub(super) fn execute(&self, matches: &ArgMatches) -> Result<ExitCode, Failure> {
        let default = &self.verbs[0];
        let (name, matches) = matches.subcommand().unwrap_or((default.name, matches));
        (self.verbs.iter().find(|verb| verb.name == name).unwrap_or(default).execute)(matches)
    }
}
