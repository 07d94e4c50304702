//! Buffered output that is coloured only where that is wanted.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};

use crate::base::source::{Diagnostic, Piece, Severity};
use crate::base::text::is_unprintable;
use crate::engine::exercise::Verdict;

/// What a piece of output means. The terminal's own palette gives it a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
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
    pub(crate) fn of_verdict(verdict: &impl Verdict) -> Self {
        if verdict.passed() { Self::Good } else { Self::Danger }
    }

    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Faint => Style::new().dimmed(),
            Self::Strong => Style::new().bold(),
            Self::Vehicle => AnsiColor::Cyan.on_default().bold().invert(),
            Self::Good => AnsiColor::Green.on_default().bold(),
            Self::Caution => AnsiColor::Yellow.on_default(),
            Self::Danger => AnsiColor::Red.on_default().bold(),
            Self::Margin => AnsiColor::Blue.on_default().bold(),
        }
    }
}

pub(crate) struct Printer<'sink> {
    sink: BufWriter<Box<dyn Write + 'sink>>,
    has_colour: bool,
}

impl<'sink> Printer<'sink> {
    pub(crate) fn new(sink: Box<dyn Write + 'sink>, has_colour: bool) -> Self {
        // As much as a Linux pipe holds.
        Self { sink: BufWriter::with_capacity(1 << 16, sink), has_colour }
    }

    pub(crate) fn paint<T: Display>(&self, tone: Tone, text: T) -> Painted<T> {
        Painted { style: self.has_colour.then(|| tone.style()), text }
    }

    /// Writes ASCII symbols, each in the tone that its index and symbol give.
    pub(crate) fn write_symbols(
        &mut self,
        symbols: &[u8],
        tone: impl Fn(usize, u8) -> Tone,
    ) -> io::Result<()> {
        if !self.has_colour {
            return self.write_all(symbols);
        }
        let mut current = Tone::Plain;
        for (index, &symbol) in symbols.iter().enumerate() {
            let tone = tone(index, symbol);
            if tone != current {
                write!(self, "{:#}{}", current.style(), tone.style())?;
                current = tone;
            }
            self.write_all(&[symbol])?;
        }
        write!(self, "{:#}", current.style())
    }

    pub(crate) fn write_json(&mut self, value: &serde_json::Value) -> io::Result<()> {
        writeln!(self, "{}", printable_json(value.to_string()))
    }

    /// Writes an object with no line end, and with no map in between. Its keys need no escapes.
    pub(crate) fn write_object(&mut self, members: &[(&str, serde_json::Value)]) -> io::Result<()> {
        for (index, (key, value)) in members.iter().enumerate() {
            [if index == 0 { "{\"" } else { ",\"" }, key, "\":"]
                .iter()
                .try_for_each(|part| self.write_all(part.as_bytes()))?;
            self.write_all(printable_json(value.to_string()).as_bytes())?;
        }
        self.write_all(b"}")
    }

    pub(crate) fn write_diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        let tone = |piece| match (piece, diagnostic.severity()) {
            (Piece::Message, _) => Tone::Strong,
            (Piece::Margin, _) | (Piece::Severity, Severity::Note) => Tone::Margin,
            (Piece::Severity, Severity::Warning) => Tone::Caution,
            (Piece::Severity, Severity::Error) => Tone::Danger,
        };
        let text = diagnostic.render(|piece, text| self.paint(tone(piece), text).to_string());
        writeln!(self, "{text}")
    }
}

/// JSON escapes only ASCII's control characters, but a terminal obeys some others too.
fn printable_json(json: String) -> String {
    if !json.contains(is_unprintable) {
        return json;
    }
    let spelt = |character| {
        if is_unprintable(character) {
            format!("\\u{:04x}", u32::from(character))
        } else {
            character.to_string()
        }
    };
    json.chars().map(spelt).collect()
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

/// Text that displays in a tone.
pub(crate) struct Painted<T> {
    style: Option<Style>,
    text: T,
}

impl<T: Display> Display for Painted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.style {
            Some(style) => write!(f, "{style}{}{style:#}", self.text),
            None => self.text.fmt(f),
        }
    }
}
