//! Lays out the screen: the board, the figures, the script, a message and the keys.

use std::borrow::Cow;
use std::cmp::Ordering;

use clearway_core::base::grid::Point;
use clearway_core::base::styled::Tone;
use clearway_core::base::text::{capitalised, printable};
use clearway_core::engine::bounds::Playable;
use clearway_core::engine::controls::KeyHelp;
use clearway_core::engine::depict::Figure;
use clearway_core::engine::describe::ScriptLayout;
use clearway_core::engine::exercise::{Verdict, Written};
use clearway_practice::game::{Editor, Game, Hint};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};

use super::board;
use super::palette::Palette;
use super::session::{KEYS, Mode, Scroll, Session};

const LEAST_WIDTH: u16 = 44;
const LEAST_HEIGHT: u16 = 16;
const SIDE_PANEL: u16 = 24;
/// The most actions of a hint that are spelt out.
const HINT_LENGTH: usize = 4;

pub(super) struct Screen {
    palette: Palette,
    /// The top-left square in view.
    corner: Point,
}

impl Screen {
    pub(super) fn new(has_colour: bool) -> Self {
        Self { palette: Palette { has_colour }, corner: Point::new(-1, -1) }
    }

    pub(super) fn draw<E: Playable>(&mut self, frame: &mut Frame, session: &mut Session<E>) {
        let area = frame.area();
        if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
            let request =
                format!("Please make the window at least {LEAST_WIDTH} x {LEAST_HEIGHT}.");
            return frame.render_widget(Paragraph::new(request).wrap(Wrap::default()), area);
        }
        let [top, legend, message, keys] =
            Layout::vertical([Fill(1), Length(1), Length(2), Length(2)]).areas(area);
        let [stage, side] = Layout::horizontal([Fill(1), Length(SIDE_PANEL)]).areas(top);
        let figures = E::figures(&session.game.run.run(), false);
        let [figures_area, script] =
            Layout::vertical([Length(figures.len() as u16 + 2), Fill(1)]).areas(side);

        self.draw_stage(frame, stage, session);
        self.draw_figures(frame, figures_area, figures);
        self.draw_script(frame, script, &session.game.editor);
        frame.render_widget(self.legend::<E>(), legend);
        let padded = Block::new().padding(Padding::horizontal(1));
        frame.render_widget(
            Paragraph::new(self.message(session)).wrap(Wrap::default()).block(padded),
            message,
        );
        frame.render_widget(
            Paragraph::new(vec![self.key_line(E::KEYS), self.key_line(&KEYS)]),
            keys,
        );
        if matches!(session.mode, Mode::Help) {
            self.draw_help(frame, E::KEYS);
        }
    }

    fn span<'a>(&self, text: impl Into<Cow<'a, str>>, tone: Tone) -> Span<'a> {
        Span::styled(text, self.palette.style(tone))
    }

    fn block(&self, title: &str) -> Block<'static> {
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.palette.style(Tone::Faint))
            .title(self.span(format!(" {title} "), Tone::Strong))
            .padding(Padding::horizontal(1))
    }

    fn draw_stage<E: Playable>(&mut self, frame: &mut Frame, area: Rect, session: &mut Session<E>) {
        let title = format!("{} · {}", capitalised(E::NAME), printable(&session.title));
        let mut block = self.block(&title).padding(Padding::ZERO);
        let room = block.inner(area);
        if board::draw(
            frame.buffer_mut(),
            room,
            &session.game,
            session.scroll,
            &mut self.corner,
            self.palette,
        ) {
            block = block.title_bottom(format!(" from {}; Shift+arrows scroll ", self.corner));
        }
        if session.scroll != Scroll::FollowVehicle {
            session.scroll = Scroll::Stay;
        }
        frame.render_widget(block, area);
    }

    fn draw_figures(&self, frame: &mut Frame, area: Rect, figures: Vec<Figure>) {
        let line = |Figure { name, value }| {
            let width = usize::from(SIDE_PANEL) - 5 - name.chars().count();
            Line::from(vec![
                self.span(name, Tone::Plain),
                self.span(format!(" {value:>width$}"), Tone::Strong),
            ])
        };
        let lines: Vec<Line> = figures.into_iter().map(line).collect();
        frame.render_widget(Paragraph::new(lines).block(self.block("Now")), area);
    }

    fn draw_script<E: Playable>(&self, frame: &mut Frame, area: Rect, editor: &Editor<E>) {
        let cursor = editor.cursor;
        let length = editor.len();
        let unsaved = if editor.is_unsaved() { " *" } else { "" };
        let block = self.block(&format!("Script {cursor}/{length}{unsaved}"));
        let per_row = match E::MANUAL.script_layout {
            ScriptLayout::ActionPerLine => 1,
            ScriptLayout::RunPerLine => 10,
        };
        let all_rows = length.div_ceil(per_row);
        let rows_shown = usize::from(block.inner(area).height);
        let first_row = (cursor / per_row)
            .saturating_sub(rows_shown / 2)
            .min(all_rows.saturating_sub(rows_shown));
        let mut lines = Vec::new();
        for row in (first_row..all_rows).take(rows_shown) {
            let first = row * per_row;
            let mut line = Line::from(self.span(format!("{:>3} ", first + 1), Tone::Faint));
            for (number, action) in (first + 1..).zip(editor.actions().skip(first).take(per_row)) {
                let tone = match number.cmp(&cursor) {
                    Ordering::Less => Tone::Plain,
                    Ordering::Equal => Tone::Vehicle,
                    Ordering::Greater => Tone::Faint,
                };
                let text = action.to_string();
                line.push_span(
                    self.span(if text.is_empty() { "(blank)".to_owned() } else { text }, tone),
                );
            }
            lines.push(line);
        }
        frame.render_widget(Paragraph::new(lines).block(block), area);
    }

    fn legend<E: Playable>(&self) -> Line<'static> {
        let mut line = Line::default();
        for style in std::iter::once(&E::VEHICLE)
            .chain(E::TILE_STYLES)
            .filter(|style| !style.label.is_empty())
        {
            line.push_span(" ");
            line.push_span(self.span(style.glyph.to_string(), style.tone));
            line.push_span(self.span(format!(" {} ", style.label), Tone::Faint));
        }
        line
    }

    /// Some words in a tone, and more after them.
    fn sentence(&self, lead: &str, tone: Tone, rest: &str) -> Line<'static> {
        Line::from(vec![
            self.span(lead.to_owned(), tone),
            self.span(printable(rest).into_owned(), Tone::Plain),
        ])
    }

    fn message<E: Playable>(&self, session: &Session<E>) -> Vec<Line<'static>> {
        let game = &session.game;
        let mut lines = Vec::new();
        match &session.mode {
            Mode::AskingToSave => lines.push(self.sentence(
                "Save the script before you quit?",
                Tone::Caution,
                "  y yes   n no   Esc go back",
            )),
            Mode::AskingToReplace { name, .. } => lines.push(self.sentence(
                &format!("Replace {}?", printable(name)),
                Tone::Caution,
                "  y yes   n choose another name   Esc go back",
            )),
            Mode::Naming { name, .. } => lines.push(self.sentence(
                "Save as: ",
                Tone::Caution,
                &format!("{name}_   Enter saves, Esc goes back"),
            )),
            _ if game.is_won() && session.message.is_none() && game.draft.is_none() => {
                let offer = format!("{} Press p for the next puzzle.", game.standing());
                lines.extend([self.ending(game, false), self.sentence("", Tone::Plain, &offer)]);
            }
            _ if game.run.is_over() => lines.push(self.ending(game, session.message.is_none())),
            _ if session.message.is_none() => lines.extend(self.next_action(game)),
            _ => {}
        }
        if let Some(message) = &session.message {
            lines.push(self.sentence("", Tone::Plain, message));
        }
        lines
    }

    fn next_action<E: Playable>(&self, game: &Game<E>) -> Option<Line<'static>> {
        Some(match &game.hint {
            Hint::Wanted | Hint::Thinking => {
                self.sentence("Thinking...", Tone::Margin, " You can play on.")
            }
            Hint::Way { actions, outlook } => {
                let start: Vec<_> = actions.iter().copied().take(HINT_LENGTH).collect();
                let more = if actions.len() > HINT_LENGTH { " ..." } else { "" };
                let lead = format!("Hint: {}{more}", E::MANUAL.spell(&start));
                self.sentence(&lead, Tone::Margin, &format!(" gives {outlook}. Enter follows it."))
            }
            Hint::None => self.sentence(
                &format!("Next: {}", game.draft?),
                Tone::Margin,
                "   Enter does it, Esc drops it",
            ),
        })
    }

    fn ending<E: Playable>(&self, game: &Game<E>, has_room_for_why: bool) -> Line<'static> {
        let actions = game.editor.actions().map(|action| Written { action, span: 0..0 });
        let feedback = E::feedback(game.run.run().field(), &game.options, actions);
        let why = if has_room_for_why {
            format!("  {}.", capitalised(&feedback.ending.text))
        } else {
            String::new()
        };
        self.sentence(
            &E::verdict_line(&feedback.verdict),
            Tone::of_result(feedback.verdict.passed()),
            &why,
        )
    }

    fn key_line(&self, keys: &[KeyHelp]) -> Line<'static> {
        let mut line = Line::default();
        for KeyHelp { keys, brief, .. } in keys.iter().filter(|help| !help.brief.is_empty()) {
            line.push_span(self.span(format!(" {keys}"), Tone::Margin));
            line.push_span(self.span(format!(" {brief} "), Tone::Faint));
        }
        line
    }

    fn draw_help(&self, frame: &mut Frame, own_keys: &[KeyHelp]) {
        let line =
            |help: &KeyHelp| self.sentence(&format!("{:<14}", help.keys), Tone::Margin, help.full);
        let mut lines: Vec<Line> = own_keys.iter().map(line).collect();
        lines.push(Line::default());
        lines.extend(KEYS.iter().map(line));
        let area = frame.area().centered(Length(76), Length(lines.len() as u16 + 2));
        let block = self.block("Keys").title_bottom(" Any key closes this ");
        frame.render_widget(Clear, area);
        frame.render_widget(Paragraph::new(lines).block(block), area);
    }
}
