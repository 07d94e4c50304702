//! Help with words that are not in the order that the parser expects.

use std::ffi::OsString;

use clap::{Arg, Command};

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

fn is_flag(word: &OsString) -> bool {
    word.to_str().is_some_and(|word| word.starts_with('-') && !matches!(word, "-" | "--"))
}

fn spells(word: &OsString, arg: &Arg) -> bool {
    arg.get_long().is_some_and(|long| *word == *format!("--{long}"))
        || arg.get_short().is_some_and(|short| *word == *format!("-{short}"))
}
