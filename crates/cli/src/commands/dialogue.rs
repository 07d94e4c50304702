//! Takes a script from the keyboard, line by line, with editing and history.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::dialogue::Dialogue;
use clearway_core::engine::exercise::Run;
use clearway_core::engine::transcribe::Detail;
use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use crate::console;
use crate::failure::Failure;

const TYPED: &str = "<typed>";

/// Prompts until the run ends, and returns the script that was typed, without its bad lines.
pub(super) fn prompt_loop<E: Dialogue>(
    field: &E::Field,
    options: &E::Options,
    detail: Detail,
) -> Result<Source, Failure> {
    let unreadable =
        |error: ReadlineError| Diagnostic::error(format!("cannot read from the terminal: {error}"));
    let config = Config::builder().behavior(Behavior::PreferTerm).auto_add_history(true).build();
    let mut editor = DefaultEditor::with_config(config).map_err(unreadable)?;

    // The trainee needs the map even when the result goes to a file or is JSON.
    let is_in_result = detail == Detail::Transcript;
    let is_on_screen = io::stdout().is_terminal();
    let mut screen =
        if is_in_result && is_on_screen { console::stdout() } else { console::stderr() };
    if is_in_result && !is_on_screen {
        E::write_welcome(&mut console::stdout(), field)?;
    }
    console::fit_to_terminal(&mut screen, &io::stderr());
    E::write_welcome(&mut screen, field)?;

    let mut run = Run::<E>::new(field);
    let mut typed = String::new();
    while !run.is_over() {
        // On a dumb terminal, the editor would write its prompt to standard output.
        let (own_prompt, editors_prompt) =
            if console::is_dumb() { (E::PROMPT, "") } else { ("", E::PROMPT) };
        write!(screen, "{own_prompt}")?;
        screen.flush()?;
        let line = match editor.readline(editors_prompt) {
            Ok(line) if ["help", "h", "?"].contains(&line.trim().to_lowercase().as_str()) => {
                E::write_help(&mut screen)?;
                continue;
            }
            Ok(line) => line,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => break,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                console::tell(&[Diagnostic::error("that was not UTF-8 text")]);
                continue;
            }
            Err(error) => return Err(unreadable(error).into()),
        };
        match E::parse_script(&Source::new(TYPED, line), options) {
            Err(error) => {
                console::write_diagnostics(&mut screen, error.diagnostics())?;
                writeln!(screen, "Type `help` for the commands.")?;
            }
            Ok(script) => {
                let before = typed.len();
                for written in E::sequences(&script).flat_map(|sequence| sequence.actions) {
                    run.step(written.action);
                    let _ = writeln!(typed, "{}", written.action);
                }
                if typed.len() > before && !run.is_over() {
                    E::write_progress(&mut screen, &run)?;
                }
            }
        }
    }
    writeln!(screen)?;
    screen.flush()?;
    Ok(Source::new(TYPED, typed))
}
