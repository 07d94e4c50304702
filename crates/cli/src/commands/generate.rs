//! `generate`: a new field that can be solved.

use std::io::Write;
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use clearway_core::base::area::Size;
use clearway_core::base::random::MAX_SEED;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::describe::Describe;
use clearway_core::engine::generate::{Difficulty, Generate};
use clearway_practice::generate::{Recipe, generate, parse_size};

use crate::arguments::{self, one_of, whole};
use crate::console;
use crate::failure::Failure;

#[derive(Args)]
struct GenerateArgs {
    /// The same seed and options always give the same field [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = whole(0..=MAX_SEED), allow_negative_numbers = true)]
    seed: Option<u64>,
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// How hard the puzzle is
    #[arg(long, value_name = "LEVEL", default_value = "medium", value_parser = one_of::<Difficulty>())]
    difficulty: Difficulty,
}

pub(super) fn define<E: Describe + Generate>(command: Command) -> Command {
    let example = "generate --seed 7 --difficulty hard > FIELD";
    with_generator_options::<E>(arguments::define::<E, GenerateArgs>(command, &[], example))
}

/// Adds the generator's own options to a command that has `--size`.
pub(super) fn with_generator_options<E: Generate>(command: Command) -> Command {
    let [easy, medium, hard] =
        Difficulty::ALL.map(E::usual_size).map(|size| format!("{}x{}", size.width, size.height));
    let help = format!("Width and height [default: {easy}, {medium} or {hard}, by difficulty]");
    command
        .mut_arg("size", |arg| arg.help(help))
        .args(E::GENERATOR_OPTIONS.iter().map(arguments::flag))
}

pub(super) fn execute<E: Generate>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let GenerateArgs { seed, size, difficulty } = GenerateArgs::from_arg_matches(matches)?;
    let seed = seed.unwrap_or_else(arguments::fresh_seed);
    let options = arguments::settings(E::GENERATOR_OPTIONS, matches);
    let field = generate::<E>(&Recipe { difficulty, size, options }, seed)?;
    console::tell(&[Diagnostic::note(format!("seed {seed}"))]);
    let mut out = console::stdout();
    out.write_all(field.as_bytes())?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
