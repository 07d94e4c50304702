//! Draws the field, the vehicle, its trail and the preview of the next action.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use super::game::Game;
use crate::base::grid::Point;
use crate::engine::present::{Area, COUNTDOWN, Controls, StepEffects, Tone, URGENCY};

/// The columns for the numbers of the rows.
const RULER: u16 = 4;
/// How many squares one key scrolls.
const SCROLL: i64 = 4;

/// Turns tones into styles.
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
}

/// The part of the field on screen.
struct Grid<'a> {
    buffer: &'a mut Buffer,
    view: Area,
    /// Where the view's top-left square is drawn.
    origin: (u16, u16),
    /// The columns for each square.
    pitch: u16,
}

impl Grid<'_> {
    fn write(&mut self, at: Point, text: &str, style: Style) {
        if self.view.contains(at) {
            let (x, y) = ((at.x - self.view.low.x) as u16, (at.y - self.view.low.y) as u16);
            self.buffer.set_stringn(
                self.origin.0 + x * self.pitch,
                self.origin.1 + y,
                format!("{text:>2} "),
                self.pitch.into(),
                style,
            );
        }
    }

    fn draw_rulers(&mut self, style: Style) {
        let Area { low, high } = self.view;
        let last_digits =
            |number: i64, modulus: i64| if number >= modulus { number % modulus } else { number };
        for (x, column) in (low.x..=high.x).zip(0..).filter(|&(x, _)| self.pitch > 2 || x % 2 == 0)
        {
            self.buffer.set_string(
                self.origin.0 + column * self.pitch,
                self.origin.1 - 1,
                format!("{:>2}", last_digits(x, 100)),
                style,
            );
        }
        for (y, row) in (low.y..=high.y).zip(0..) {
            self.buffer.set_string(
                self.origin.0 - RULER,
                self.origin.1 + row,
                format!("{:>3}", last_digits(y, 1000)),
                style,
            );
        }
    }
}

/// Draws into `room`, moving the view on from `corner`. Returns the view, if it is not everything.
pub(super) fn draw<E: Controls>(
    buffer: &mut Buffer,
    room: Rect,
    game: &Game<E>,
    corner: &mut Point,
    palette: Palette,
) -> Option<Area> {
    let mut after = game.run.clone();
    let preview = game.draft.and_then(|action| StepEffects::of(&mut after, action));
    let ((at, heading), (next, _)) = (E::vehicle(game.run.state()), E::vehicle(after.state()));
    let needed = Area::of_field::<E>(game.run.field()).with(at).with(next);

    let (columns, rows) = (room.width - RULER, room.height - 1);
    let has_countdowns = E::TILE_STYLES.iter().any(|look| look.sprite == COUNTDOWN);
    let pitch = if has_countdowns || needed.size().0 + 2 <= u64::from(columns / 3) { 3 } else { 2 };
    // A margin of one square shows what happens at the edge, unless it alone would make the view scroll.
    let margin = |side: u64, room: u16| i64::from(!(side..side + 2).contains(&room.into()));
    let (margin_x, margin_y) =
        (margin(needed.size().0, columns / pitch), margin(needed.size().1, rows));
    let whole = needed
        .with(Point::new(-margin_x, -margin_y))
        .with(E::last_square(game.run.field()).offset((margin_x, margin_y)));
    let (dx, dy) = game.scroll.unwrap_or_default();
    let scrolled =
        Point::new(corner.x.saturating_add(SCROLL * dx), corner.y.saturating_add(SCROLL * dy));
    let view = whole.view((columns / pitch, rows), scrolled, game.scroll.is_none().then_some(next));
    *corner = view.low;
    let (width, height) = view.size();
    let origin = (
        room.x + RULER + (columns - width as u16 * pitch) / 2,
        room.y + 1 + (rows - height as u16) / 2,
    );
    let mut grid = Grid { buffer, view, origin, pitch };
    grid.draw_rulers(palette.style(Tone::Faint));

    let symbol = |at: Point| match E::tile(&game.run, at) {
        None => (" ".to_owned(), Tone::Plain),
        Some(tile) => match tile.due.map(|due| usize::from(due).saturating_sub(game.trail.len())) {
            Some(left) if left <= URGENCY[1] => (left.to_string(), Tone::Danger),
            Some(left) => {
                (left.to_string(), if left <= URGENCY[0] { Tone::Caution } else { Tone::Strong })
            }
            None => (E::TILE_STYLES[tile.look].glyph.to_string(), E::TILE_STYLES[tile.look].tone),
        },
    };
    let reversed = |tone| palette.style(tone).add_modifier(Modifier::REVERSED);
    for at in view.squares_between([view.low, view.high]) {
        let (text, tone) = symbol(at);
        grid.write(at, &text, palette.style(tone));
    }
    for &leg in &game.trail {
        for at in view.squares_between(leg).filter(|&at| matches!(symbol(at).0.as_str(), "·" | " "))
        {
            grid.write(at, "•", palette.style(Tone::Margin));
        }
    }
    let mut mark = |at: Point, brackets: [char; 2], style: Style, fallback: &str| {
        let text = symbol(at).0;
        let text = if matches!(text.as_str(), "·" | " ") { fallback } else { &text };
        let text = if pitch == 3 && text.chars().count() == 1 {
            format!("{}{text}{}", brackets[0], brackets[1])
        } else {
            text.to_owned()
        };
        grid.write(at, &text, style);
    };
    let glyph = heading.map_or(E::VEHICLE.glyph, |heading| heading.arrow().into()).to_string();
    let shown = preview.as_ref().unwrap_or(&game.last_beat);
    if let Some(preview) = &preview {
        view.squares_between(preview.trail())
            .for_each(|at| mark(at, ['(', ')'], reversed(Tone::Faint), "•"));
    }
    shown.struck.iter().for_each(|&at| {
        mark(
            at,
            ['[', ']'],
            if preview.is_some() { reversed(Tone::Caution) } else { palette.style(Tone::Caution) },
            "+",
        )
    });
    shown.alarms.iter().for_each(|&at| mark(at, ['!', '!'], reversed(Tone::Danger), "X"));
    let is_on_alarm = game.last_beat.alarms.contains(&at);
    let beneath = E::tile(&game.run, at).and_then(|tile| tile.due).map(|_| symbol(at).0);
    let text = beneath.map_or(glyph.clone(), |countdown| format!("{glyph}{countdown}"));
    grid.write(
        at,
        &text,
        if is_on_alarm { reversed(Tone::Danger) } else { palette.style(Tone::Vehicle) },
    );
    (view != whole).then_some(view)
}
