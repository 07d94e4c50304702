//! `play`: a full-screen game, on the same rules as `run`.

mod board;
mod hint;
mod palette;
mod screen;
mod session;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use clearway_core::base::files::{is_stdin, short_name};
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::{cause, printable};
use clearway_core::engine::bounds::Playable;
use clearway_core::engine::generate::{Difficulty, Generate};
use clearway_core::engine::settings::Settings;
use clearway_practice::game::{Editor, Game};
use clearway_practice::generate::{Recipe, generate};
use session::{Exit, Session};
use terminal::Terminal;

use crate::arguments::{self, EVERY_SCOPE, FieldAndScript, Limits};
use crate::failure::Failure;
use crate::output::OutputFile;
use crate::{console, load};

#[derive(Args)]
struct PlayArgs {
    /// The field to play on [default: a new, easy one]
    #[arg(value_hint = ValueHint::FilePath)]
    field: Option<PathBuf>,
    /// A script to load
    #[arg(value_hint = ValueHint::FilePath)]
    script: Option<PathBuf>,
    /// Where to save the script; it may be the one that is loaded
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

pub(super) fn define<E: Playable>(command: Command) -> Command {
    let command =
        arguments::define::<E, PlayArgs>(command, EVERY_SCOPE, "play FIELD --save SCRIPT");
    Limits::aside(command, "For a hint", "3")
}

pub(super) fn execute<E: Playable + Generate>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let PlayArgs { field, script, save, limits } = PlayArgs::from_arg_matches(matches)?;
    // If standard input holds a file, the keys are read from the terminal itself.
    let has_keyboard =
        io::stdin().is_terminal() || field.iter().chain(&script).any(|it| is_stdin(it));
    if !has_keyboard || !io::stdout().is_terminal() {
        let error = Diagnostic::error(
            "`play` needs a terminal, but its input or output is a file or a pipe",
        );
        return Err(error.with_help("`run` and `replay` work without one").into());
    }
    let save_file = save.map(|path| OutputFile::new(&path, field.as_deref())).transpose()?;
    let options = arguments::options::<E>(matches);
    let mut notes = Vec::new();
    let mut difficulty = Difficulty::Easy;
    let mut session = match field {
        Some(field) => from_files::<E>(FieldAndScript { field, script }, matches, save_file)?,
        None => generated::<E>(difficulty, &options, save_file, &mut notes)?,
    };

    let cannot_use =
        |error| Diagnostic::error(format!("cannot use the terminal: {}", cause(&error)));
    let mut terminal = Terminal::open().map_err(cannot_use)?;
    let exit = loop {
        let exit = terminal.play(&mut session, limits.solver());
        notes.extend(session.last_save.take().map(Diagnostic::note));
        if !matches!(exit, Ok(Exit::Asked)) || !session.wants_next {
            break exit;
        }
        difficulty = difficulty.harder();
        session = generated::<E>(difficulty, &options, None, &mut notes)?;
    };
    drop(terminal);

    let game = &session.game;
    if !matches!(exit, Ok(Exit::Asked)) && game.editor.is_unsaved() {
        rescue(&game.editor.text(&game.options))?;
    }
    console::tell(&notes);
    exit.map_err(cannot_use)?;
    Ok(ExitCode::SUCCESS)
}

fn from_files<E: Playable>(
    paths: FieldAndScript,
    matches: &ArgMatches,
    save_file: Option<OutputFile>,
) -> Result<Session<E>, Failure> {
    let (field, editor, options) = if paths.script.is_some() {
        let inputs = load::field_and_script::<E>(&paths, matches, None)?;
        (inputs.field, Editor::<E>::load(&inputs.source, &inputs.script)?, inputs.options)
    } else {
        let options = arguments::options::<E>(matches);
        (load::field::<E>(&paths.field, &options)?, Editor::default(), options)
    };
    let game = Game::new(Arc::new(field.value), options, editor);
    Ok(Session::new(game, short_name(&paths.field), paths, save_file))
}

/// A game on a new field. One of the `notes` then says how to make that field again.
fn generated<E: Playable + Generate>(
    difficulty: Difficulty,
    options: &E::Options,
    save_file: Option<OutputFile>,
    notes: &mut Vec<Diagnostic>,
) -> Result<Session<E>, Failure> {
    // Short enough to copy by hand.
    let seed = arguments::fresh_seed() % 1_000_000;
    let level = difficulty;
    let recipe = Recipe { difficulty, size: None, options: Settings::default() };
    let field = E::parse_field(&Source::new("", generate::<E>(&recipe, seed)?), options)?.value;
    notes.push(Diagnostic::note(format!(
        "the field is `clearway {} generate --difficulty {level} --seed {seed}`",
        E::NAME
    )));
    let game = Game::new(Arc::new(field), options.clone(), Editor::default());
    let paths = FieldAndScript { field: PathBuf::new(), script: None };
    Ok(Session::new(game, format!("{level}, seed {seed}"), paths, save_file))
}

/// With no chance to ask, puts unsaved work where it can still be had: on the terminal, or in a new
/// file if the terminal has gone.
fn rescue(script: &str) -> io::Result<()> {
    if !io::stdout().is_terminal() {
        let mut names = tempfile::Builder::new();
        names.prefix("unsaved-").suffix(".txt");
        let file = names.tempfile_in(Path::new(".")).or_else(|_| names.tempfile())?;
        return file.keep()?.0.write_all(script.as_bytes());
    }
    console::tell(&[Diagnostic::note("the script was not saved; here it is")]);
    let mut out = console::stdout();
    for line in script.lines() {
        writeln!(out, "{}", printable(line))?;
    }
    out.flush()
}
