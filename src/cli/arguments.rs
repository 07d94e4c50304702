//! The arguments that several verbs share.

use std::ffi::OsString;
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

use crate::base::random::MAX_SEED;
use crate::engine::present::{Flag, Manual, Present, Scope, Setting};

pub(super) const FIELD: &str = "field";
pub(super) const SCRIPT: &str = "script";

fn input(id: &'static str, name: &'static str, what: &str) -> Arg {
    Arg::new(id)
        .value_name(name)
        .help(format!("The {what} file, or - for standard input"))
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::FilePath)
        .required(true)
}

pub(super) fn field<E: Present>() -> Arg {
    input(FIELD, E::MANUAL.field, &E::MANUAL.field.to_lowercase())
}

pub(super) fn script<E: Present>() -> Arg {
    input(SCRIPT, E::MANUAL.script, &E::MANUAL.script.to_lowercase())
}

pub(super) fn path<'a>(matches: &'a ArgMatches, id: &str) -> Option<&'a Path> {
    matches.get_one::<PathBuf>(id).map(PathBuf::as_path)
}

/// A flag that names a file.
pub(super) fn file(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .help(help)
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::FilePath)
}

pub(super) fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

pub(super) fn text_or_json() -> Arg {
    Arg::new("format")
        .long("format")
        .value_name("FORMAT")
        .help("How to write the result")
        .value_parser(["text", "json"])
        .default_value("text")
}

pub(super) fn wants_json(matches: &ArgMatches) -> bool {
    matches.get_one::<String>("format").is_some_and(|format| format == "json")
}

/// The arguments for those of an exercise's `flags` that are in `scopes`.
pub(super) fn flags<T>(flags: &'static [Flag<T>], scopes: &[Scope]) -> impl Iterator<Item = Arg> {
    flags.iter().filter(|flag| scopes.contains(&flag.scope)).map(|flag| match flag.setting {
        Setting::Switch(_) => switch(flag.name, flag.help),
        Setting::Number { most, .. } => number(flag.name, flag.help, 0..=most),
    })
}

pub(super) fn number(name: &'static str, help: &'static str, range: RangeInclusive<u64>) -> Arg {
    bounded(name, help, "a whole number", range)
}

pub(super) fn decimal(name: &'static str, help: &'static str, range: RangeInclusive<f64>) -> Arg {
    bounded(name, help, "a number", range)
}

fn bounded<T>(
    name: &'static str,
    help: &'static str,
    kind: &'static str,
    range: RangeInclusive<T>,
) -> Arg
where
    T: FromStr + PartialOrd + Display + Clone + Send + Sync + 'static,
{
    let parse = move |text: &str| {
        let expected = || format!("expected {kind} from {} to {}", range.start(), range.end());
        text.parse().ok().filter(|number: &T| range.contains(number)).ok_or_else(expected)
    };
    Arg::new(name)
        .long(name)
        .help(help)
        .value_name("N")
        .allow_negative_numbers(true)
        .value_parser(parse)
}

/// What those of `flags` that were given set.
pub(super) fn settings<T: Default>(flags: &[Flag<T>], matches: &ArgMatches) -> T {
    let mut settings = T::default();
    for flag in flags {
        match flag.setting {
            Setting::Switch(set) if matches!(matches.try_get_one(flag.name), Ok(Some(true))) => {
                set(&mut settings)
            }
            Setting::Switch(_) => {}
            Setting::Number { set, .. } => {
                if let Ok(Some(&number)) = matches.try_get_one(flag.name) {
                    set(&mut settings, number);
                }
            }
        }
    }
    settings
}

/// The exercise's options, with a fresh seed in case the field needs one.
pub(super) fn options<E: Present>(matches: &ArgMatches) -> E::Options {
    let mut options = settings(E::FLAGS, matches);
    E::lend_seed(&mut options, fresh_seed());
    options
}

pub(super) fn fresh_seed() -> u64 {
    // The standard library keys its hasher from the operating system's randomness.
    RandomState::new().hash_one(0) & MAX_SEED
}

/// The end of a verb's `--help`: an example with these arguments, and the file formats.
pub(super) fn epilogue<E: Present>(example: &str) -> String {
    let Manual {
        field,
        script,
        field_format,
        script_format,
        example_files: [field_file, script_file],
        ..
    } = E::MANUAL;
    let example = example.replace("FIELD", field_file).replace("SCRIPT", script_file);
    let [field_format, script_format] =
        [field_format, script_format].map(|format| format.replace('\n', "\n  "));
    format!(
        "Example:\n  clearway {} {example}\n\n{field}:\n  {field_format}\n\n{script}:\n  {script_format}",
        E::NAME
    )
}

/// Moves a verb that follows flags to just after the exercise, where the parser looks for it.
pub(super) fn verb_first(mut words: Vec<OsString>, command: fn() -> Command) -> Vec<OsString> {
    let is_flag = |word: &OsString| {
        word.to_str().is_some_and(|word| word.starts_with('-') && !matches!(word, "-" | "--"))
    };
    if !words.get(2).is_some_and(is_flag) {
        return words;
    }
    let mut command = command();
    command.build();
    let Some(exercise) = command.find_subcommand(&words[1]) else { return words };
    let takes_value = |word: &OsString| {
        let is_spelt = |arg: &Arg| {
            let spellings = [
                arg.get_long().map(|long| format!("--{long}")),
                arg.get_short().map(|short| format!("-{short}")),
            ];
            spellings.into_iter().flatten().any(|spelling| *word == *spelling)
        };
        exercise
            .get_subcommands()
            .flat_map(Command::get_arguments)
            .any(|arg| arg.get_action().takes_values() && is_spelt(arg))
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
