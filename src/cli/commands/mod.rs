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

use crate::cli::failure::Failure;
use crate::engine::depict::Depict;
use crate::engine::describe::Describe;
use crate::engine::dialogue::Dialogue;
use crate::engine::front_end::{Assignable, Explainable, FrontEnd, Gradable, Playable, Verifiable};
use crate::engine::generate::Generate;
use crate::engine::search::Solve;
use crate::engine::transcribe::Transcribe;
use crate::exercises;

pub(super) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Catalogue(Vec::new());
    // The unit tests need only this one, which saves compiling every command a second time.
    #[cfg(test)]
    catalogue.run::<exercises::rover::Rover>();
    #[cfg(not(test))]
    exercises::list(&mut catalogue);
    catalogue
});

pub(super) struct Catalogue(Vec<Entry>);

/// One exercise.
pub(super) struct Entry {
    name: &'static str,
    about: &'static str,
    /// The first is the one meant when none is named.
    verbs: Vec<Verb>,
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

const RUN: &str = "Run a script and give its verdict (the default)";

impl FrontEnd for Catalogue {
    fn run<E: Describe + Transcribe>(&mut self) {
        self.add::<E>("run", RUN, run::define::<E>, run::execute::<E>);
    }

    fn explain<E: Explainable>(&mut self) {
        self.add::<E>("run", RUN, run::define_with_advice::<E>, run::execute_with_advice::<E>);
    }

    fn dialogue<E: Explainable + Dialogue>(&mut self) {
        self.add::<E>("run", RUN, run::define_with_dialogue::<E>, run::execute_with_dialogue::<E>);
    }

    fn solve<E: Describe + Solve>(&mut self) {
        let about = "Find the best script for a field, and prove it";
        self.add::<E>("solve", about, solve::define::<E>, solve::execute::<E>);
    }

    fn grade<E: Assignable>(&mut self) {
        let about = "Mark a class's scripts or programs";
        self.add::<E>("grade", about, grade::define::<E>, grade::execute::<E>);
    }

    fn assign<E: Assignable>(&mut self) {
        let about = "Make an assignment of puzzles, or of a program, for `grade` to mark";
        self.add::<E>("assign", about, assign::define::<E>, assign::execute::<E>);
    }

    fn handout<E: Assignable>(&mut self) {
        let about = "Write what students get: a page to solve puzzles on, or the kit for a program";
        self.add::<E>("handout", about, handout::define::<E>, handout::execute::<E>);
    }

    fn generate<E: Describe + Generate>(&mut self) {
        let about = "Make a field that is certain to be solvable";
        self.add::<E>("generate", about, generate::define::<E>, generate::execute::<E>);
    }

    fn replay<E: Explainable + Depict>(&mut self) {
        let about = "Write a page that shows a run step by step";
        self.add::<E>("replay", about, replay::define::<E>, replay::execute::<E>);
    }

    fn verify<E: Verifiable + Gradable + Generate>(&mut self) {
        let about = "Test anyone's program for the exercise, and name what it gets wrong";
        self.add::<E>("verify", about, verify::define::<E>, verify::execute::<E>);
    }

    fn play<E: Playable + Generate>(&mut self) {
        let about = "Play in the terminal, or step through a script and change it";
        self.add::<E>("play", about, play::define::<E>, play::execute::<E>);
    }
}

impl Catalogue {
    /// Adds a verb, in place of any that the exercise has by that name.
    fn add<E: Describe>(
        &mut self,
        name: &'static str,
        about: &'static str,
        define: Define,
        execute: Execute,
    ) {
        let index = self.0.iter().position(|entry| entry.name == E::NAME).unwrap_or_else(|| {
            self.0.push(Entry { name: E::NAME, about: E::MANUAL.about, verbs: Vec::new() });
            self.0.len() - 1
        });
        let verbs = &mut self.0[index].verbs;
        let verb = Verb { name, about, define, execute };
        match verbs.iter_mut().find(|old| old.name == name) {
            Some(old) => *old = verb,
            None => verbs.push(verb),
        }
    }

    pub(super) fn find(&self, name: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.name == name)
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

impl Entry {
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
