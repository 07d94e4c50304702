//! Standard output, standard error and signals.

use std::ffi::c_int;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::source::Diagnostic;
use crate::engine::present::Printer;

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
    let mut err = stderr();
    let _ = diagnostics.iter().enumerate().try_for_each(|(index, diagnostic)| {
        if index > 0 && diagnostics[index - 1].position().is_some() {
            writeln!(err)?;
        }
        err.write_diagnostic(diagnostic)
    });
    let _ = err.flush();
}

/// A line on standard error that shows progress, if that is a terminal. `length` makes it a bar.
pub(super) fn progress_line(length: Option<u64>, template: &str) -> ProgressBar {
    let line = length.map_or_else(ProgressBar::new_spinner, ProgressBar::new);
    if let Some(style) = ProgressStyle::with_template(template).ok().filter(|_| !line.is_hidden()) {
        line.set_style(style);
        line.enable_steady_tick(std::time::Duration::from_millis(100));
    }
    line
}

/// A flag that any of `signals` sets, instead of ending the process. A second signal does end it,
/// and so does the first if it cannot be caught.
pub(super) fn catch(signals: &[c_int]) -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    for &signal in signals {
        let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&flag))
            .and_then(|_| signal_hook::flag::register(signal, Arc::clone(&flag)));
    }
    flag
}
