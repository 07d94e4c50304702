//! Help with words that are not in the order that the parser expects.

use std::ffi::OsString;
use std::path::Path;

use clap::{Arg, Command};
use clearway_assignment::folder;
use clearway_core::base::files;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{near_miss, printable, quoted};

use super::commands::{Catalogue, TAKE_A_FOLDER};

/// Refuses a missing exercise or a misspelt verb, of which the parser would say something else.
pub(super) fn check(words: &[OsString], command: fn() -> Command) -> Result<(), Diagnostic> {
    let Some(first) = words.get(1).filter(|word| !is_flag(word)) else { return Ok(()) };
    let mut command = command();
    let wants_help = words.iter().any(|word| word == "--help" || word == "-h");
    if command.find_subcommand(first).is_none() || (takes_a_folder(first) && !wants_help) {
        command.build();
        return check_exercise(&words[1..], &command);
    }
    let Some(second) = words.get(2).filter(|word| !is_flag(word) && !Path::new(word).exists())
    else {
        return Ok(());
    };
    command.build();
    let second = second.to_string_lossy();
    let verbs = command.find_subcommand(first).into_iter().flat_map(Command::get_subcommands);
    match near_miss(&second, verbs.map(Command::get_name)) {
        Some(verb) if verb != second => {
            let error = Diagnostic::error(format!("there is no file or verb {}", quoted(&second)));
            Err(error.with_help(format!("did you mean the verb `{verb}`?")))
        }
        _ => Ok(()),
    }
}

/// Shows the command with an exercise in it, if `words` begin with a verb or a file instead.
fn check_exercise(words: &[OsString], command: &Command) -> Result<(), Diagnostic> {
    let exercises =
        || command.get_subcommands().filter(|command| command.find_subcommand("run").is_some());
    let is_a_verb = exercises().any(|exercise| exercise.find_subcommand(&words[0]).is_some());
    if !is_a_verb && !Path::new(&words[0]).exists() {
        return Ok(());
    }
    let names: Vec<&str> = exercises().map(Command::get_name).collect();
    let paths = words.iter().map(Path::new).filter(|path| path.is_file());
    let likely =
        paths.filter_map(|path| Catalogue::identify(&files::read(path, None).ok()?)).next();
    let exercise = likely.map_or(names[0], |role| role.exercise);
    let rest: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    let why = match takes_a_folder(&words[0]) {
        true => "no assignment's folder is named, so ",
        false => "",
    };
    let error = Diagnostic::error(format!("{why}the exercise comes first: {}", names.join(", ")));
    Err(error.with_help(format!("try `clearway {exercise} {}`", printable(&rest.join(" ")))))
}

/// Puts the exercise before `grade` or `handout`, if one of their words is an assignment's folder.
pub(super) fn exercise_first(mut words: Vec<OsString>) -> Vec<OsString> {
    if words.get(1).is_some_and(takes_a_folder)
        && let Some(exercise) =
            words[2..].iter().find_map(|word| folder::exercise_of(Path::new(word)))
    {
        words.insert(1, exercise.into());
    }
    words
}

/// Moves a verb that follows flags to just after the exercise, where the parser looks for it.
pub(super) fn verb_first(mut words: Vec<OsString>, command: fn() -> Command) -> Vec<OsString> {
    if !words.get(2).is_some_and(is_flag) {
        return words;
    }
    let mut command = command();
    command.build();
    let Some(exercise) = command.find_subcommand(&words[1]) else { return words };
    let takes_value = |word: &OsString| {
        let mut arguments = exercise.get_subcommands().flat_map(Command::get_arguments);
        arguments.any(|arg| arg.get_action().takes_values() && spells(word, arg))
    };
    let mut index = 2;
    while let Some(flag) = words.get(index).filter(|word| is_flag(word)) {
        index += 1 + usize::from(takes_value(flag));
    }
    if words.get(index).is_some_and(|word| exercise.find_subcommand(word).is_some()) {
        words[2..=index].rotate_right(1);
    }
    words
}

fn takes_a_folder(verb: &OsString) -> bool {
    TAKE_A_FOLDER.iter().any(|name| verb == name)
}

fn is_flag(word: &OsString) -> bool {
    word.to_str().is_some_and(|word| word.starts_with('-') && !matches!(word, "-" | "--"))
}

fn spells(word: &OsString, arg: &Arg) -> bool {
    arg.get_long().is_some_and(|long| *word == *format!("--{long}"))
        || arg.get_short().is_some_and(|short| *word == *format!("-{short}"))
}
