//! Takes a script from the keyboard, line by line, with editing and history.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};

use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use super::console;
use super::failure::Failure;
use crate::base::source::{Diagnostic, Source};
use crate::engine::dialogue::Dialogue;
use crate::engine::exercise::Run;
use crate::engine::transcribe::Detail;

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
    E::write_welcome(&mut screen, field)?;

    let mut run = Run::<E>::new(field);
    let mut typed = String::new();
    while !run.is_over() {
        screen.flush()?;
        let line = match editor.readline(E::PROMPT) {
            Ok(line) => line,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => break,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                console::tell(&[Diagnostic::error("that was not UTF-8 text")]);
                continue;
            }
            Err(error) => return Err(unreadable(error).into()),
        };
        match E::parse_script(&Source::new(TYPED, line), options) {
            Err(error) => console::tell(error.diagnostics()),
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
