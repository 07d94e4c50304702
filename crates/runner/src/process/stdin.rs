//! Types a program's input, all at once or as it asks for it.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::time::{Duration, Instant};

use crate::program::Typing;

/// Where no prompt comes, how long after a line was read the next is typed. A reader that is thrown
/// away with its buffer looks for more input at once, and must find none.
const AFTER_A_READ: Duration = Duration::from_millis(50);

/// What a pipe holds for certain.
const MOST_INPUT: usize = if cfg!(windows) { 4 << 10 } else { 16 << 10 };

pub(super) struct StdinFeeder<'a> {
    typing: Typing<'a>,
    /// `None` once all is typed.
    pipe: Option<PipeWriter>,
    /// The program's own end, which shows how much it has still to read.
    unread: PipeReader,
    lines: Vec<&'a [u8]>,
    typed: usize,
    /// When it was first seen to have read all that was typed.
    read_at: Option<Instant>,
}

impl<'a> StdinFeeder<'a> {
    /// Also gives the program's standard input.
    pub(super) fn new(input: &'a str, typing: Typing<'a>) -> io::Result<(Self, PipeReader)> {
        let (unread, pipe) = io::pipe()?;
        // The pipe stays open at both ends, so more than it holds would block for ever.
        if input.len() > MOST_INPUT {
            return Err(io::Error::other(format!(
                "its input is over the limit of {} KiB",
                MOST_INPUT >> 10
            )));
        }
        let lines = match typing {
            Typing::AtOnce => vec![input.as_bytes()],
            Typing::ByLine(_) => input.split_inclusive('\n').map(str::as_bytes).collect(),
            Typing::FirstByte => vec![input.as_bytes().get(..1).unwrap_or_default(), &[]],
        };
        let stdin = unread.try_clone()?;
        Ok((Self { typing, pipe: Some(pipe), unread, lines, typed: 0, read_at: None }, stdin))
    }

    /// Whether there is nothing more to type, or to watch for.
    pub(super) fn is_done(&self) -> bool {
        self.pipe.is_none()
    }

    /// Whether the program has read the one byte that it was given, and so has printed its prompt.
    pub(super) fn is_at_prompt(&self) -> bool {
        self.typing == Typing::FirstByte && self.has_waited()
    }

    fn has_waited(&self) -> bool {
        self.read_at.is_some_and(|read_at| read_at.elapsed() >= AFTER_A_READ)
    }

    /// Types what is due, given all that the program has printed. Closes the input after its last line.
    pub(super) fn go_on(&mut self, printed: &[u8]) {
        if self.typed > 0
            && self.read_at.is_none()
            && self.pipe.is_some()
            && is_drained(&self.unread)
        {
            self.read_at = Some(Instant::now());
        }
        let is_due = match self.typing {
            _ if self.typed == 0 => true,
            Typing::ByLine(prompt) => {
                let has_prompted =
                    |prompt| memchr::memmem::find_iter(printed, prompt).count() > self.typed;
                self.has_waited() || (self.read_at.is_some() && prompt.is_some_and(has_prompted))
            }
            Typing::AtOnce | Typing::FirstByte => false,
        };
        if let (true, Some(pipe), Some(line)) = (is_due, &mut self.pipe, self.lines.get(self.typed))
        {
            let _ = pipe.write_all(line);
            (self.typed, self.read_at) = (self.typed + 1, None);
        }
        if self.typed == self.lines.len() {
            self.pipe = None;
        }
    }
}

#[cfg(unix)]
fn is_drained(pipe: &PipeReader) -> bool {
    rustix::io::ioctl_fionread(pipe).is_ok_and(|unread| unread == 0)
}

/// There is no safe way to ask here, so the prompt alone must do.
#[cfg(not(unix))]
fn is_drained(_: &PipeReader) -> bool {
    true
}
