//! `play`: a full-screen game, on the same rules as `run`.

mod board;
mod hint;
mod palette;
mod screen;
mod session;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use super::arguments::{self, EVERY_SCOPE, FieldAndScript, Limits};
use super::failure::Failure;
use super::files::is_stdin;
use super::output::OutputFile;
use super::{console, load, signals};
use crate::base::source::Diagnostic;
use crate::base::text::{cause, printable};
use crate::engine::front_end::Playable;
use crate::verbs::game::{Editor, Game};
use hint::Hints;
use session::{Exit, Session};

/// How long the game waits for a key before it looks for a hint or a signal.
const KEY_WAIT: Duration = Duration::from_millis(50);

#[derive(Args)]
struct PlayArgs {
    #[command(flatten)]
    paths: FieldAndScript,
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
        .mut_arg("script", |arg| arg.required(false).help("A script to load"))
}

pub(super) fn execute<E: Playable>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let PlayArgs { paths, save, limits } = PlayArgs::from_arg_matches(matches)?;
    // If standard input holds a file, the keys are read from the terminal itself.
    let has_keyboard = io::stdin().is_terminal()
        || is_stdin(&paths.field)
        || paths.script.as_deref().is_some_and(is_stdin);
    if !has_keyboard || !io::stdout().is_terminal() {
        let error = Diagnostic::error(
            "`play` needs a terminal, but its input or output is a file or a pipe",
        );
        return Err(error.with_help("`run` and `replay` work without one".to_owned()).into());
    }
    let save_file = save.map(|path| OutputFile::new(&path, [paths.field.as_path()])).transpose()?;
    let options = arguments::options::<E>(matches);
    let (field, editor) = if paths.script.is_some() {
        let inputs = load::field_and_script::<E>(&paths, &options, None)?;
        (inputs.field, Editor::<E>::load(&inputs.source, &inputs.script)?)
    } else {
        (load::field::<E>(&paths.field, &options)?, Editor::default())
    };
    let mut session =
        Session::new(Game::new(Arc::new(field.value), options, editor), paths, save_file);

    let mut hints = Hints::new(limits.solver());
    // This also sets a panic hook that restores the terminal.
    let exit = ratatui::try_init()
        .and_then(|mut terminal| event_loop(&mut terminal, &mut session, &mut hints));
    ratatui::restore();

    // With no chance to ask, unsaved work goes where it can still be copied from.
    let game = &session.game;
    if !matches!(exit, Ok(Exit::Asked)) && game.editor.is_unsaved() {
        console::tell(&[Diagnostic::note("the script was not saved; here it is")]);
        let mut out = console::stdout();
        for line in game.editor.text(&game.options).lines() {
            writeln!(out, "{}", printable(line))?;
        }
        out.flush()?;
    }
    console::tell(session.last_save.map(Diagnostic::note).as_slice());
    exit.map_err(|error| Diagnostic::error(format!("cannot use the terminal: {}", cause(&error))))?;
    Ok(ExitCode::SUCCESS)
}

fn event_loop<E: Playable>(
    terminal: &mut DefaultTerminal,
    session: &mut Session<E>,
    hints: &mut Hints<E>,
) -> io::Result<Exit> {
    let is_killed = signals::catch(signals::ENDING);
    let mut screen = screen::Screen::new(console::has_colour(&io::stdout()));
    'drawing: loop {
        hints.serve(session);
        terminal.draw(|frame| screen.draw(frame, session))?;
        while !event::poll(KEY_WAIT)? {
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
            && let Some(exit) = session.press(key)
        {
            return Ok(exit);
        }
    }
}
