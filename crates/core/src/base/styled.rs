//! Output whose pieces say what they mean. A front end decides how that looks.

use std::fmt::Display;
use std::io::{self, Write};

/// What a piece of output means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Faint,
    Strong,
    Vehicle,
    Good,
    Caution,
    Danger,
    Margin,
}

impl Tone {
    pub fn of_result(passed: bool) -> Self {
        if passed { Self::Good } else { Self::Danger }
    }
}

pub trait StyledWrite: Write {
    /// Whether tones make any difference here.
    fn shows_tones(&self) -> bool;

    /// Sets the tone of what is written next.
    fn set_tone(&mut self, tone: Tone) -> io::Result<()>;

    fn write_in(&mut self, tone: Tone, text: impl Display) -> io::Result<()> {
        self.set_tone(tone)?;
        write!(self, "{text}")?;
        self.set_tone(Tone::Plain)
    }

    fn write_line_in(&mut self, tone: Tone, text: impl Display) -> io::Result<()> {
        self.write_in(tone, text)?;
        self.write_all(b"\n")
    }

    /// Writes ASCII symbols, each in the tone that its index and symbol give.
    #[inline]
    fn write_symbols(
        &mut self,
        symbols: &[u8],
        tone: impl Fn(usize, u8) -> Tone,
    ) -> io::Result<()> {
        if !self.shows_tones() {
            return self.write_all(symbols);
        }
        for (index, &symbol) in symbols.iter().enumerate() {
            self.set_tone(tone(index, symbol))?;
            self.write_all(&[symbol])?;
        }
        self.set_tone(Tone::Plain)
    }
}

impl StyledWrite for Vec<u8> {
    fn shows_tones(&self) -> bool {
        false
    }

    fn set_tone(&mut self, _: Tone) -> io::Result<()> {
        Ok(())
    }
}
