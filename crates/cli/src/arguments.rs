//! The arguments that several verbs share.
//!
//! The structs that derive `Args` have plain comments, as clap would show a doc comment as help.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, ValueEnum, ValueHint};
use clearway_assignment::tasks::Context;
use clearway_core::base::random::MAX_SEED;
use clearway_core::engine::describe::{Describe, FileManual, Manual};
use clearway_core::engine::search::Solver;
use clearway_core::engine::settings::{OptionKind, OptionSpec, Purpose, Scope, Setting, Settings};
use clearway_practice::explain::Advice;
use strum::VariantArray;

pub(super) const EVERY_SCOPE: &[Scope] = &[Scope::Field, Scope::Script, Scope::Goal];

#[derive(Args)]
pub(super) struct FieldAndScript {
    #[arg(value_hint = ValueHint::FilePath)]
    pub(super) field: PathBuf,
    #[arg(value_hint = ValueHint::FilePath, required = true)]
    pub(super) script: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum TextOrJson {
    Text,
    Json,
}

#[derive(Args, Clone, Copy)]
pub(super) struct AdviceLevel {
    /// How much advice gives away: what went wrong, one action too, or a whole finish
    #[arg(long, value_name = "LEVEL", value_parser = one_of::<Advice>())]
    advice: Option<Advice>,
}

impl AdviceLevel {
    pub(super) fn is_given(self) -> bool {
        self.advice.is_some()
    }

    pub(super) fn or(self, usual: Advice) -> Advice {
        self.advice.unwrap_or(usual)
    }
}

// For every verb that runs the solver.
#[derive(Args, Clone, Copy)]
pub(super) struct Limits {
    /// How long the solver may search
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    pub(super) time_limit: Duration,
    /// How much memory the solver may use
    #[arg(long, value_name = "MB", default_value = "1000", value_parser = whole(64..=1_000_000), allow_negative_numbers = true)]
    memory_limit: u64,
}

impl Limits {
    pub(super) fn solver(self) -> Solver<'static> {
        let bytes = (self.memory_limit * 1_000_000).try_into().unwrap_or(usize::MAX);
        Solver::new().time_limit(self.time_limit).memory_limit(bytes)
    }

    /// What a task is told of the command line, which has these `settings` for the exercise.
    pub(super) fn context(self, settings: Settings, has_hints: bool) -> Context {
        Context { settings, solver: self.solver(), has_hints, tell: crate::console::tell }
    }

    /// A solver with its share of the memory, if every core runs one at once.
    pub(super) fn solver_for_each_core(self, is_parallel: bool) -> Solver<'static> {
        let cores = if is_parallel { rayon::current_num_threads() as u64 } else { 1 };
        Self { memory_limit: (self.memory_limit / cores).max(1), ..self }.solver()
    }

    /// For a verb that solves only on the side: gives the limits a heading and a shorter time.
    pub(super) fn aside(command: Command, heading: &'static str, seconds: &'static str) -> Command {
        command
            .mut_arg("time_limit", |arg| arg.default_value(seconds).help_heading(heading))
            .mut_arg("memory_limit", |arg| arg.help_heading(heading))
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or("expected a number of seconds, 0 or more, such as 2.5")
}

pub(super) fn whole(range: RangeInclusive<u64>) -> impl TypedValueParser<Value = u64> {
    within("a whole number", range)
}

pub(super) fn decimal(range: RangeInclusive<f64>) -> impl TypedValueParser<Value = f64> {
    within("a number", range)
}

fn within<T>(kind: &'static str, range: RangeInclusive<T>) -> impl TypedValueParser<Value = T>
where
    T: FromStr + PartialOrd + Display + Clone + Send + Sync + 'static,
{
    move |text: &str| match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!("expected {kind} from {} to {}", range.start(), range.end())),
    }
}

/// Takes one of an enum's variants by its name. The other crates do not use clap, so they cannot derive this.
pub(super) fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Into<&'static str> + Copy + Send + Sync,
{
    named(T::VARIANTS.iter().map(|&choice| (choice.into(), choice)).collect())
}

pub(super) fn named<T: Copy + Send + Sync + 'static>(
    choices: Vec<(&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |text| {
        choices.iter().find(|(name, _)| *name == text).map(|&(_, choice)| choice).ok_or("unknown")
    })
}

/// Adds a verb's fixed arguments `A` in the exercise's own words, its options for `scopes`, and an
/// `example` in which FIELD and SCRIPT stand for the two files.
pub(super) fn define<E: Describe, A: Args>(
    command: Command,
    scopes: &[Scope],
    example: &str,
) -> Command {
    let Manual { field, script, .. } = E::MANUAL;
    let as_input = |arg: Arg, file: &FileManual| {
        let help = format!("The {} file, or - for standard input", file.name.to_lowercase());
        let is_named = arg.get_value_names().is_some_and(|names| names[0].contains("FOLDER"));
        let arg = if is_named { arg } else { arg.value_name(file.name) };
        if arg.get_help().is_some() { arg } else { arg.help(help) }
    };
    let example = example.replace("FIELD", field.example).replace("SCRIPT", script.example);
    let example = example.replace('\n', &format!("\n  clearway {} ", E::NAME));
    let format =
        |file: &FileManual| format!("{}:\n  {}", file.name, file.format.replace('\n', "\n  "));
    A::augment_args(command)
        .next_help_heading(None)
        .mut_args(|arg| match arg.get_id().as_str() {
            "field" => as_input(arg, &field),
            "script" => as_input(arg, &script),
            _ => arg,
        })
        .args(E::OPTIONS.iter().filter(|option| scopes.contains(&option.scope)).map(flag))
        .after_help(format!(
            "Example:\n  clearway {} {example}\n\n{}\n\n{}",
            E::NAME,
            format(&field),
            format(&script)
        ))
}

pub(super) fn flag(option: &OptionSpec) -> Arg {
    let arg = Arg::new(option.name).long(option.name).help(option.help);
    match option.kind {
        OptionKind::Switch => arg.action(ArgAction::SetTrue),
        OptionKind::Number { most } => {
            arg.value_name("N").allow_negative_numbers(true).value_parser(whole(0..=most))
        }
    }
}

/// Those of `options` that were given.
pub(super) fn settings(options: &[OptionSpec], matches: &ArgMatches) -> Settings {
    let mut settings = Settings::default();
    for OptionSpec { name, kind, .. } in options {
        let setting = match kind {
            OptionKind::Switch if matches!(matches.try_get_one(name), Ok(Some(true))) => {
                Setting::Switch(true)
            }
            OptionKind::Switch => continue,
            OptionKind::Number { .. } => match matches.try_get_one(name) {
                Ok(Some(&number)) => Setting::Number(number),
                _ => continue,
            },
        };
        settings.0.insert((*name).to_owned(), setting);
    }
    settings
}

/// The exercise's options, with a fresh seed in case the field needs one.
pub(super) fn options<E: Describe>(matches: &ArgMatches) -> E::Options {
    E::options(&settings(E::OPTIONS, matches), Purpose::Trying { fresh_seed: fresh_seed() })
}

pub(super) fn fresh_seed() -> u64 {
    // The standard library keys its hasher from the operating system's randomness.
    RandomState::new().hash_one(0) & MAX_SEED
}
