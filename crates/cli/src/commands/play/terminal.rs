//! The terminal while a game has it: keys in, screens out, and its modes put back at the end.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use clearway_core::engine::bounds::Playable;
use clearway_core::engine::search::Solver;
use clearway_runner::signals;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use super::hint::Hints;
use super::screen::Screen;
use super::session::{Exit, Session};
use crate::console;

/// How long the game waits for a key before it looks for a hint or a signal.
const KEY_WAIT: Duration = Duration::from_millis(50);

pub(super) struct Terminal {
    /// Its own drop prints if the terminal has gone, and that would panic.
    backend: std::mem::ManuallyDrop<DefaultTerminal>,
    events: Receiver<io::Result<Event>>,
    is_killed: Arc<AtomicBool>,
}

impl Terminal {
    pub(super) fn open() -> io::Result<Self> {
        let is_killed = signals::catch(signals::Requests::All);
        // This also sets a panic hook that restores the terminal.
        let backend = std::mem::ManuallyDrop::new(ratatui::try_init()?);
        // On its own thread, since a read from a closed terminal never returns.
        let (sender, events) = mpsc::sync_channel(0);
        std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
        Ok(Self { backend, events, is_killed })
    }

    pub(super) fn play<E: Playable>(
        &mut self,
        session: &mut Session<E>,
        solver: Solver<'static>,
    ) -> io::Result<Exit> {
        let mut screen = Screen::new(console::has_colour(&io::stdout()));
        let mut hints = Hints::new(solver);
        loop {
            hints.serve(session);
            self.backend.draw(|frame| screen.draw(frame, session))?;
            let event = loop {
                if self.is_killed.load(Ordering::Relaxed) || !io::stdout().is_terminal() {
                    return Ok(Exit::Interrupted);
                }
                match self.events.recv_timeout(KEY_WAIT) {
                    Ok(event) => break Some(event?),
                    Err(_) if hints.is_ready() => break None,
                    Err(_) => {}
                }
            };
            // Any other event, such as a resize, only needs the screen drawn again.
            if let Some(Event::Key(key)) = event
                && key.kind != KeyEventKind::Release
                && let Some(exit) = session.press(key)
            {
                return Ok(exit);
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.backend.show_cursor();
        let _ = ratatui::try_restore();
    }
}
