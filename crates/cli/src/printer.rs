//! Buffered output that is coloured only where that is wanted.

use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use clearway_core::base::styled::{StyledWrite, Tone};

pub(super) struct Printer<'sink> {
    sink: BufWriter<Box<dyn Write + 'sink>>,
    has_colour: bool,
    tone: Tone,
}

impl<'sink> Printer<'sink> {
    pub(super) fn new(sink: Box<dyn Write + 'sink>, has_colour: bool) -> Self {
        // As much as a Linux pipe holds.
        Self { sink: BufWriter::with_capacity(1 << 16, sink), has_colour, tone: Tone::Plain }
    }

    /// From here on, breaks lines between words so that they fit `width` columns.
    pub(super) fn wrap_at(&mut self, width: usize) {
        let sink = std::mem::replace(self.sink.get_mut(), Box::new(io::sink()));
        *self.sink.get_mut() = Box::new(Wrapping { sink, width, text: Vec::new() });
    }
}

/// Holds text until it is flushed, and then writes it wrapped.
struct Wrapping<'sink> {
    sink: Box<dyn Write + 'sink>,
    width: usize,
    text: Vec<u8>,
}

impl Write for Wrapping<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let options = textwrap::Options::new(self.width)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let text = textwrap::fill(&String::from_utf8_lossy(&self.text), options);
        self.text.clear();
        self.sink.write_all(text.as_bytes())?;
        self.sink.flush()
    }
}

/// The terminal's own palette gives each tone its colour.
fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Faint => Style::new().dimmed(),
        Tone::Strong => Style::new().bold(),
        Tone::Vehicle => AnsiColor::Cyan.on_default().bold().invert(),
        Tone::Good => AnsiColor::Green.on_default().bold(),
        Tone::Caution => AnsiColor::Yellow.on_default(),
        Tone::Danger => AnsiColor::Red.on_default().bold(),
        Tone::Margin => AnsiColor::Blue.on_default().bold(),
    }
}

impl StyledWrite for Printer<'_> {
    #[inline]
    fn shows_tones(&self) -> bool {
        self.has_colour
    }

    fn set_tone(&mut self, tone: Tone) -> io::Result<()> {
        if self.has_colour && tone != self.tone {
            write!(self.sink, "{:#}{}", style(self.tone), style(tone))?;
            self.tone = tone;
        }
        Ok(())
    }
}

impl Write for Printer<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.sink.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
