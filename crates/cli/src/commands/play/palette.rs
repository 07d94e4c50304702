//! Turns tones into the full-screen game's styles.

use clearway_core::base::styled::Tone;
use ratatui::style::{Color, Modifier, Style};

#[derive(Clone, Copy)]
pub(super) struct Palette {
    pub(super) has_colour: bool,
}

impl Palette {
    pub(super) fn style(self, tone: Tone) -> Style {
        let (colour, modifier) = match tone {
            Tone::Plain => (Color::Reset, Modifier::empty()),
            Tone::Faint => (Color::Reset, Modifier::DIM),
            Tone::Strong => (Color::Reset, Modifier::BOLD),
            Tone::Vehicle => (Color::Cyan, Modifier::BOLD | Modifier::REVERSED),
            Tone::Good => (Color::Green, Modifier::BOLD),
            Tone::Caution => (Color::Yellow, Modifier::empty()),
            Tone::Danger => (Color::Red, Modifier::BOLD),
            Tone::Margin => (Color::Cyan, Modifier::empty()),
        };
        Style::reset()
            .fg(if self.has_colour { colour } else { Color::Reset })
            .add_modifier(modifier)
    }

    pub(super) fn reversed(self, tone: Tone) -> Style {
        self.style(tone).add_modifier(Modifier::REVERSED)
    }
}
