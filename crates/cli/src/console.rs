//! Standard output and standard error.

use std::io::{self, IsTerminal, Write};

use clearway_core::base::source::Diagnostic;
use indicatif::{ProgressBar, ProgressStyle};

pub(super) use super::printer::Printer;

/// Whether `stream` is a terminal on which colour is wanted.
pub(super) fn has_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && !anstyle_query::no_color()
        && std::env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}

pub(super) fn stdout() -> Printer<'static> {
    Printer::new(unbuffered_stdout(), has_colour(&io::stdout()))
}

pub(super) fn stderr() -> Printer<'static> {
    Printer::new(Box::new(io::stderr()), has_colour(&io::stderr()))
}

/// Has `printer` wrap between words, if the `stream` that it writes to is a terminal.
pub(super) fn fit_to_terminal(printer: &mut Printer, stream: &impl IsTerminal) {
    if stream.is_terminal()
        && let Ok((columns @ 1.., _)) = ratatui::crossterm::terminal::size()
    {
        printer.wrap_at(columns.into());
    }
}

/// Whether the terminal is one that cannot move its cursor.
pub(super) fn is_dumb() -> bool {
    let terminal = std::env::var("TERM").unwrap_or_default();
    ["dumb", "cons25", "emacs"].iter().any(|name| terminal.eq_ignore_ascii_case(name))
}

/// The standard library's line buffer would split each block that the printer writes in two.
fn unbuffered_stdout() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(descriptor));
    }
    Box::new(io::stdout())
}

/// Writes diagnostics to standard error. If that fails, there is nowhere left to say so.
pub(super) fn tell(diagnostics: &[Diagnostic]) {
    if diagnostics.is_empty() {
        return;
    }
    let _ = write_diagnostics(&mut stderr(), diagnostics);
}

pub(super) fn write_diagnostics(out: &mut Printer, diagnostics: &[Diagnostic]) -> io::Result<()> {
    for (index, diagnostic) in diagnostics.iter().enumerate() {
        if index > 0 && diagnostics[index - 1].position().is_some() {
            writeln!(out)?;
        }
        with_option_as_help(diagnostic.clone()).write(out)?;
        writeln!(out)?;
    }
    out.flush()
}

fn with_option_as_help(diagnostic: Diagnostic) -> Diagnostic {
    let advice =
        Vec::from_iter(diagnostic.help().into_iter().chain(diagnostic.option())).join("; ");
    if advice.is_empty() { diagnostic } else { diagnostic.with_help(advice) }
}

/// A line on standard error that shows progress, if that is a terminal. `length` makes it a bar.
pub(super) fn progress_line(length: Option<u64>, template: &str) -> ProgressBar {
    let line = length.map_or_else(ProgressBar::new_spinner, ProgressBar::new);
    if !line.is_hidden()
        && let Ok(style) = ProgressStyle::with_template(template)
    {
        line.set_style(style);
        line.enable_steady_tick(std::time::Duration::from_millis(100));
    }
    line
}
