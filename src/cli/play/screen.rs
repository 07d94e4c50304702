//! Lays out the screen: the board, the figures, the script, a message and the keys.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};

use super::board::{self, Palette};
use super::game::{Game, Hint, KEYS, Mode};
use crate::base::grid::Point;
use crate::base::text::{capitalised, printable};
use crate::engine::exercise::Verdict;
use crate::engine::present::{Controls, Tone};

const SMALLEST: (u16, u16) = (44, 16);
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

    pub(super) fn draw<E: Controls>(&mut self, frame: &mut Frame, game: &mut Game<E>) {
        let area = frame.area();
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            let plea = format!("Please make the window at least {} x {}.", SMALLEST.0, SMALLEST.1);
            return frame.render_widget(Paragraph::new(plea).wrap(Wrap::default()), area);
        }
        let [top, legend, message, keys] =
            Layout::vertical([Fill(1), Length(1), Length(2), Length(2)]).areas(area);
        let [stage, side] = Layout::horizontal([Fill(1), Length(SIDE_PANEL)]).areas(top);
        let figures = E::figures(&game.run);
        let [figures_area, script] =
            Layout::vertical([Length(figures.len() as u16 + 2), Fill(1)]).areas(side);

        let name = game.field_path.file_name().unwrap_or_default().to_string_lossy();
        let mut block = self
            .block(format!("{} · {}", capitalised(E::NAME), printable(&name)))
            .padding(Padding::ZERO);
        let room = block.inner(stage);
        if let Some(view) =
            board::draw(frame.buffer_mut(), room, game, &mut self.corner, self.palette)
        {
            block = block.title_bottom(format!(" from {}; Shift+arrows scroll ", view.low));
        }
        game.scroll = game.scroll.map(|_| (0, 0));
        frame.render_widget(block, stage);

        let width = usize::from(SIDE_PANEL) - 4;
        let figure = |(name, value): (&'static str, String)| {
            Line::from(vec![
                self.span(name, Tone::Plain),
                self.span(format!(" {value:>0$}", width - 1 - name.len()), Tone::Strong),
            ])
        };
        frame.render_widget(
            Paragraph::new(Vec::from_iter(figures.into_iter().map(figure)))
                .block(self.block("Now".into())),
            figures_area,
        );
        self.draw_script(frame, script, game);

        let looks = std::iter::once(&E::VEHICLE)
            .chain(E::TILE_STYLES)
            .filter(|look| !look.label.is_empty());
        let entries = looks.flat_map(|look| {
            [
                self.span(" ", Tone::Plain),
                self.span(look.glyph.to_string(), look.tone),
                self.span(format!(" {} ", look.label), Tone::Faint),
            ]
        });
        frame.render_widget(Line::from_iter(entries), legend);
        frame.render_widget(
            Paragraph::new(self.message(game))
                .wrap(Wrap::default())
                .block(Block::new().padding(Padding::horizontal(1))),
            message,
        );
        frame.render_widget(
            Paragraph::new(vec![self.key_line(E::KEYS), self.key_line(&KEYS)]),
            keys,
        );
        if matches!(game.mode, Mode::Help) {
            self.draw_help(frame, E::KEYS);
        }
    }

    fn span<'a>(&self, text: impl Into<std::borrow::Cow<'a, str>>, tone: Tone) -> Span<'a> {
        Span::styled(text, self.palette.style(tone))
    }

    fn block(&self, title: String) -> Block<'static> {
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.palette.style(Tone::Faint));
        block.title(self.span(format!(" {title} "), Tone::Strong)).padding(Padding::horizontal(1))
    }

    fn draw_script<E: Controls>(&self, frame: &mut Frame, area: Rect, game: &Game<E>) {
        let (cursor, length) = (game.editor.cursor, game.editor.len());
        let block = self.block(format!(
            "Script {cursor}/{length}{}",
            if game.editor.is_unsaved() { " *" } else { "" }
        ));
        let (per_row, rows) = (
            if E::HAS_A_LINE_FOR_EACH_ACTION { 1 } else { 10 },
            usize::from(block.inner(area).height),
        );
        let first_row = (cursor / per_row)
            .saturating_sub(rows / 2)
            .min(length.div_ceil(per_row).saturating_sub(rows));
        let row = |row: usize| {
            let actions = game.editor.actions().enumerate().skip(row * per_row).take(per_row).map(
                |(index, action)| {
                    let tone = [Tone::Plain, Tone::Vehicle, Tone::Faint]
                        [((index + 1).cmp(&cursor) as i8 + 1) as usize];
                    self.span(
                        Some(action.to_string())
                            .filter(|text| !text.is_empty())
                            .unwrap_or_else(|| "(blank)".to_owned()),
                        tone,
                    )
                },
            );
            Line::from_iter(
                std::iter::once(self.span(format!("{:>3} ", row * per_row + 1), Tone::Faint))
                    .chain(actions),
            )
        };
        frame.render_widget(
            Paragraph::new(Vec::from_iter(
                (first_row..length.div_ceil(per_row)).take(rows).map(row),
            ))
            .block(block),
            area,
        );
    }

    fn message<E: Controls>(&self, game: &Game<E>) -> Vec<Line<'static>> {
        let line = |lead: &str, tone, rest: String| {
            Line::from(vec![
                self.span(lead.to_owned(), tone),
                self.span(printable(&rest).into_owned(), Tone::Plain),
            ])
        };
        let said = game.message.clone().map(|message| line("", Tone::Plain, message));
        let main = match (&game.mode, &game.hint, game.draft) {
            (Mode::AskingToSave, ..) => line(
                "Save the script before you quit?",
                Tone::Caution,
                "  y yes   n no   Esc go back".to_owned(),
            ),
            (Mode::Naming { name, .. }, ..) => {
                line("Save as: ", Tone::Caution, format!("{name}_   Enter saves, Esc goes back"))
            }
            _ if said.is_some() && !game.run.is_over() => return said.into_iter().collect(),
            (_, Hint::Wanted | Hint::Thinking, _) => {
                line("Thinking...", Tone::Margin, " You can play on.".to_owned())
            }
            (_, Hint::Way(way, outlook), _) => {
                let start: Vec<_> = way.iter().copied().take(HINT_LENGTH).collect();
                let more = if way.len() > HINT_LENGTH { " ..." } else { "" };
                line(
                    &format!("Hint: {}{more}", E::spell(&start)),
                    Tone::Margin,
                    format!(" gives {outlook}. Enter follows it."),
                )
            }
            (_, _, Some(draft)) => line(
                &format!("Next: {draft}"),
                Tone::Margin,
                "   Enter does it, Esc drops it".to_owned(),
            ),
            _ if game.run.is_over() => {
                let actions =
                    game.editor.actions().map(|action| crate::Written { action, span: 0..0 });
                let account = E::account(game.run.field(), game.options, actions);
                let tone = if account.verdict.passed() { Tone::Good } else { Tone::Danger };
                let why = if said.is_some() {
                    String::new()
                } else {
                    format!("  {}.", capitalised(&account.remarks[0].text))
                };
                line(&E::verdict_line(&account.verdict), tone, why)
            }
            _ => Line::default(),
        };
        std::iter::once(main).chain(said).collect()
    }

    fn key_line(&self, keys: &[[&'static str; 3]]) -> Line<'static> {
        let named = keys.iter().filter(|[_, brief, _]| !brief.is_empty());
        named
            .flat_map(|[key, brief, _]| {
                [
                    self.span(format!(" {key}"), Tone::Margin),
                    self.span(format!(" {brief} "), Tone::Faint),
                ]
            })
            .collect()
    }

    fn draw_help(&self, frame: &mut Frame, own_keys: &[[&'static str; 3]]) {
        let line = |[key, _, meaning]: &[&'static str; 3]| {
            Line::from(vec![
                self.span(format!("{key:<14}"), Tone::Margin),
                self.span(*meaning, Tone::Plain),
            ])
        };
        let lines: Vec<_> = own_keys
            .iter()
            .map(line)
            .chain([Line::default()])
            .chain(KEYS.iter().map(line))
            .collect();
        let area = frame.area().centered(Length(76), Length(lines.len() as u16 + 2));
        frame.render_widget(Clear, area);
        frame.render_widget(
            Paragraph::new(lines)
                .block(self.block("Keys".into()).title_bottom(" Any key closes this ")),
            area,
        );
    }
}
