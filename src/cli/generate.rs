//! `generate`: a new field that can be solved.

use std::io::Write;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};

use super::failure::Failure;
use super::{Complete, Verb, arguments, console};
use crate::base::random::{MAX_SEED, Random};
use crate::base::source::Diagnostic;
use crate::engine::present::{Difficulty, PuzzleSpec, Scope};

const LONGEST_SIDE: usize = 2000;

pub(super) fn verb<E: Complete>() -> Verb {
    Verb {
        name: "generate",
        about: "Make a field that is certain to be solvable",
        define: define::<E>,
        execute: execute::<E>,
    }
}

fn define<E: Complete>(command: Command) -> Command {
    let [easy, medium, hard] = E::SIZES.map(|(width, height)| format!("{width}x{height}"));
    let size = Arg::new("size")
        .long("size")
        .value_name("WxH")
        .help(format!("Width and height [default: {easy}, {medium} or {hard}, by difficulty]"));
    let levels =
        PossibleValuesParser::new(["easy", "medium", "hard"]).map(|level| match level.as_str() {
            "easy" => Difficulty::Easy,
            "hard" => Difficulty::Hard,
            _ => Difficulty::Medium,
        });
    let difficulty = Arg::new("difficulty")
        .long("difficulty")
        .value_name("LEVEL")
        .help("How hard the puzzle is");
    command
        .arg(arguments::number(
            "seed",
            "The same seed and options always give the same field [default: a fresh one]",
            0..=MAX_SEED,
        ))
        .args([
            size.value_parser(parse_size),
            difficulty.value_parser(levels).default_value("medium"),
        ])
        .args(arguments::flags(E::KNOBS, &[Scope::Field]))
        .after_help(arguments::epilogue::<E>("generate --seed 7 --difficulty hard > FIELD"))
}

fn parse_size(text: &str) -> Result<(usize, usize), String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or(format!("expected a width and a height from 1 to {LONGEST_SIDE}, such as 9x7"))
}

fn execute<E: Complete>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let seed = matches.get_one("seed").copied().unwrap_or_else(arguments::fresh_seed);
    let difficulty = matches.get_one("difficulty").copied().unwrap_or(Difficulty::Medium);
    let (width, height) = matches.get_one("size").copied().unwrap_or(E::SIZES[difficulty as usize]);
    let knobs = arguments::settings(E::KNOBS, matches);
    let field =
        E::generate(PuzzleSpec { width, height, difficulty }, &knobs, &mut Random::new(seed))
            .map_err(|reason| {
                Diagnostic::error(format!("cannot make a {width} x {height} field: {reason}"))
            })?;
    console::tell(&[Diagnostic::note(format!("seed {seed}"))]);
    let mut out = console::stdout();
    out.write_all(field.as_bytes())?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
