//! Draws the field, the vehicle, its trail and the preview of the next action.

use clearway_core::base::area::{Area, Size};
use clearway_core::base::grid::Point;
use clearway_core::base::styled::Tone;
use clearway_core::engine::bounds::Playable;
use clearway_core::engine::depict::{COUNTDOWN, NEAR, StepEffects, URGENT};
use clearway_core::engine::exercise::Run;
use clearway_practice::game::Game;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::palette::Palette;
use super::session::Scroll;

/// The columns for the numbers of the rows.
const RULER: u16 = 4;
/// How many squares one key scrolls.
const SCROLL: i64 = 4;

/// The part of the field on screen.
struct Board<'a, E: Playable> {
    buffer: &'a mut Buffer,
    game: &'a Game<E>,
    run: Run<'a, E>,
    palette: Palette,
    view: Area,
    /// Where the view's top-left square is drawn.
    origin: Position,
    /// The columns for each square.
    pitch: u16,
}

/// Draws into `room`, moving the view on from `corner`. Returns whether that is not everything.
pub(super) fn draw<E: Playable>(
    buffer: &mut Buffer,
    room: Rect,
    game: &Game<E>,
    scroll: Scroll,
    corner: &mut Point,
    palette: Palette,
) -> bool {
    let run = game.run.run();
    let mut after = run.clone();
    let preview = game.draft.and_then(|action| StepEffects::of(&mut after, action));
    let next = E::vehicle(after.state()).at;
    let last_square = E::last_square(run.field());
    let needed = Area::up_to(last_square).with(E::vehicle(run.state()).at).with(next);

    let (columns, rows) = (room.width - RULER, room.height - 1);
    let has_countdowns = E::TILE_STYLES.iter().any(|style| style.sprite == COUNTDOWN);
    let pitch =
        if has_countdowns || needed.size().width + 2 <= u64::from(columns / 3) { 3 } else { 2 };
    let fits = Size { width: (columns / pitch).into(), height: rows.into() };
    // A margin of one square shows what happens at the edge, unless it alone would make the view scroll.
    let margin = |side: u64, room: u64| i64::from(!(side..side + 2).contains(&room));
    let margin_x = margin(needed.size().width, fits.width);
    let margin_y = margin(needed.size().height, fits.height);
    let whole = needed
        .with(Point::new(-margin_x, -margin_y))
        .with(last_square.offset((margin_x, margin_y)));
    let view = match scroll {
        Scroll::FollowVehicle => whole.view(fits, *corner, Some(next)),
        Scroll::Stay => whole.view(fits, *corner, None),
        Scroll::Towards(heading) => whole.view(fits, corner.ahead(heading, SCROLL), None),
    };
    *corner = view.low;
    let origin = Position {
        x: room.x + RULER + (columns - view.size().width as u16 * pitch) / 2,
        y: room.y + 1 + (rows - view.size().height as u16) / 2,
    };

    let mut board = Board { buffer, game, run, palette, view, origin, pitch };
    board.draw_rulers();
    board.draw_tiles();
    board.draw_effects(preview.as_ref());
    board.draw_vehicle();
    view != whole
}

/// Whether a tile's text shows only empty ground.
fn is_bare(text: &str) -> bool {
    matches!(text, "·" | " ")
}

impl<E: Playable> Board<'_, E> {
    fn write(&mut self, at: Point, text: &str, style: Style) {
        if self.view.contains(at) {
            let x = self.origin.x + (at.x - self.view.low.x) as u16 * self.pitch;
            let y = self.origin.y + (at.y - self.view.low.y) as u16;
            self.buffer.set_stringn(x, y, format!("{text:>2} "), self.pitch.into(), style);
        }
    }

    fn draw_rulers(&mut self) {
        let (Area { low, high }, style) = (self.view, self.palette.style(Tone::Faint));
        for (x, column) in (low.x..=high.x).zip(0..) {
            if self.pitch > 2 || x % 2 == 0 {
                let left = self.origin.x + column * self.pitch;
                self.buffer.set_string(left, self.origin.y - 1, format!("{:>2}", x % 100), style);
            }
        }
        for (y, row) in (low.y..=high.y).zip(0..) {
            self.buffer.set_string(
                self.origin.x - RULER,
                self.origin.y + row,
                format!("{:>3}", y % 1000),
                style,
            );
        }
    }

    /// The steps that a square has left, if it counts down.
    fn countdown(&self, at: Point) -> Option<usize> {
        let due = E::tile(&self.run, at)?.due?;
        Some(usize::from(due).saturating_sub(self.game.trail.len()))
    }

    fn tile(&self, at: Point) -> (String, Tone) {
        match (self.countdown(at), E::tile(&self.run, at)) {
            (Some(left), _) if left <= URGENT => (left.to_string(), Tone::Danger),
            (Some(left), _) if left <= NEAR => (left.to_string(), Tone::Caution),
            (Some(left), _) => (left.to_string(), Tone::Strong),
            (None, Some(tile)) => {
                (E::TILE_STYLES[tile.style].glyph.to_string(), E::TILE_STYLES[tile.style].tone)
            }
            (None, None) => (" ".to_owned(), Tone::Plain),
        }
    }

    fn draw_tiles(&mut self) {
        for at in self.view.squares() {
            let (text, tone) = self.tile(at);
            self.write(at, &text, self.palette.style(tone));
        }
        for &leg in &self.game.trail {
            for at in self.view.squares_within(leg) {
                if is_bare(&self.tile(at).0) {
                    self.write(at, "•", self.palette.style(Tone::Margin));
                }
            }
        }
    }

    /// Shows the preview, or else the last step.
    fn draw_effects(&mut self, preview: Option<&StepEffects>) {
        let mut struck_style = self.palette.style(Tone::Caution);
        if let Some(preview) = preview {
            struck_style = self.palette.reversed(Tone::Caution);
            for at in self.view.squares_within(preview.trail()) {
                self.mark(at, ['(', '•', ')'], self.palette.reversed(Tone::Faint));
            }
        }
        let effects = preview.unwrap_or(&self.game.last_effects);
        for &at in &effects.struck {
            self.mark(at, ['[', '+', ']'], struck_style);
        }
        for &at in &effects.alarms {
            self.mark(at, ['!', 'X', '!'], self.palette.reversed(Tone::Danger));
        }
    }

    /// Puts a square in brackets, if there is room.
    fn mark(&mut self, at: Point, [open, on_bare_ground, close]: [char; 3], style: Style) {
        let (mut text, _) = self.tile(at);
        if is_bare(&text) {
            text = on_bare_ground.to_string();
        }
        if self.pitch == 3 && text.chars().count() == 1 {
            text = format!("{open}{text}{close}");
        }
        self.write(at, &text, style);
    }

    fn draw_vehicle(&mut self) {
        let vehicle = E::vehicle(self.run.state());
        let glyph = vehicle.heading.map_or(E::VEHICLE.glyph, |heading| heading.arrow().into());
        let beneath = self.countdown(vehicle.at).map(|left| left.to_string()).unwrap_or_default();
        let style = if self.game.last_effects.alarms.contains(&vehicle.at) {
            self.palette.reversed(Tone::Danger)
        } else {
            self.palette.style(Tone::Vehicle)
        };
        self.write(vehicle.at, &format!("{glyph}{beneath}"), style);
    }
}
