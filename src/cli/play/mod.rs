//! `play`: a full-screen game, on the same rules as `run`.

mod board;
mod editor;
mod game;
mod hint;
mod screen;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::{ArgMatches, Command};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::failure::Failure;
use super::output::OutputFile;
use super::{Complete, Verb, arguments, console, load, solve};
use crate::base::source::Diagnostic;
use crate::cli::disk::{cause, is_stdin};
use crate::engine::present::Scope;
use editor::Editor;
use game::{Exit, Game};
use hint::Hints;

pub(super) fn verb<E: Complete>() -> Verb {
    Verb {
        name: "play",
        about: "Play in the terminal, or step through a script and change it",
        define: define::<E>,
        execute: execute::<E>,
    }
}

fn define<E: Complete>(command: Command) -> Command {
    command
        .args([
            arguments::field::<E>(),
            arguments::script::<E>().required(false).help("A script to load"),
        ])
        .arg(arguments::file("save", "Where to save the script; it may be the one that is loaded"))
        .args(solve::limits("3").map(|limit| limit.help_heading("For a hint")))
        .args(arguments::flags(E::FLAGS, &[Scope::Field, Scope::Script, Scope::Goal]))
        .after_help(arguments::epilogue::<E>("play FIELD --save SCRIPT"))
}

fn execute<E: Complete>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let (field_path, script_path) =
        (load::field_path(matches), arguments::path(matches, arguments::SCRIPT));
    // If standard input holds a file, the keys are read from the terminal itself.
    let has_keyboard =
        io::stdin().is_terminal() || std::iter::once(field_path).chain(script_path).any(is_stdin);
    if !has_keyboard || !io::stdout().is_terminal() {
        let error = Diagnostic::error(
            "`play` needs a terminal, but its input or output is a file or a pipe",
        );
        return Err(error.with_help("`run` and `replay` work without one".to_owned()).into());
    }
    let save = arguments::path(matches, "save")
        .map(|path| OutputFile::new(path, [field_path]))
        .transpose()?;
    let options = arguments::options::<E>(matches);
    let (field, editor) = match script_path {
        Some(path) => {
            let inputs = load::field_and_script::<E>(matches, path, &options)?;
            (inputs.field, Editor::<E>::load(&inputs.script_source, &inputs.script)?)
        }
        None => (load::field::<E>(matches, &options)?, Editor::default()),
    };

    let (exit, game) = std::thread::scope(|scope| {
        let mut game = Game::new(&field, &options, editor, field_path, save, script_path);
        let mut hints = Hints::new(scope, solve::solver(matches), &options);
        // This also sets a panic hook that restores the terminal.
        let exit = ratatui::try_init()
            .and_then(|mut terminal| converse(&mut terminal, &mut game, &mut hints));
        ratatui::restore();
        (exit, game)
    });

    // With no chance to ask, unsaved work goes where it can still be copied from.
    if !matches!(exit, Ok(Exit::Asked)) && game.editor.is_unsaved() {
        console::tell(&[Diagnostic::note("the script was not saved; here it is")]);
        let mut out = console::stdout();
        game.editor
            .text(&options)
            .lines()
            .try_for_each(|line| writeln!(out, "{}", crate::base::text::printable(line)))?;
        out.flush()?;
    }
    console::tell(game.last_save.map(Diagnostic::note).as_slice());
    exit.map_err(|error| Diagnostic::error(format!("cannot use the terminal: {}", cause(&error))))?;
    Ok(ExitCode::SUCCESS)
}

fn converse<'a, E: Complete>(
    terminal: &mut DefaultTerminal,
    game: &mut Game<'a, E>,
    hints: &mut Hints<'_, 'a, E>,
) -> io::Result<Exit> {
    const GLANCE: Duration = Duration::from_millis(50);
    let is_killed = console::catch(&[SIGINT, SIGTERM]);
    let mut screen = screen::Screen::new(console::has_colour(&io::stdout()));
    'drawing: loop {
        hints.serve(game);
        terminal.draw(|frame| screen.draw(frame, game))?;
        while !event::poll(GLANCE)? {
            if is_killed.load(Ordering::Relaxed) {
                return Ok(Exit::Interrupted);
            }
            if hints.is_ready() {
                continue 'drawing;
            }
        }
        // Any other event, such as a resize, only needs the screen drawn again.
        if let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
            && let Some(exit) = game.press(key)
        {
            return Ok(exit);
        }
    }
}
