//! The game's keys, for a page that keeps the script as text.

use std::sync::Arc;

use clearway_core::base::grid::Heading;
use clearway_core::base::source::Source;
use clearway_core::engine::bounds::Teachable;
use clearway_core::engine::controls::Key;
use clearway_practice::game::{self, Editor, Game, Input};
use clearway_practice::page_terms::key_name;
use serde::Serialize;

use super::check::{read_actions, read_script};
use super::puzzle::{Puzzle, Refusal};

#[derive(Serialize)]
pub(super) struct Steered {
    /// The new text, if the actions have changed.
    pub(super) script: Option<String>,
    /// The action to preview.
    pub(super) draft: Option<String>,
    pub(super) message: Option<String>,
}

fn input_for(name: &str) -> Option<Input> {
    let letters = name.chars().take(1).map(Key::Letter);
    let mut keys = Heading::ALL.into_iter().map(Key::Arrow).chain([Key::Tab]).chain(letters);
    match name {
        "Enter" => Some(Input::Confirm),
        "Escape" => Some(Input::Cancel),
        "Backspace" => Some(Input::DeleteBefore),
        _ => keys.find(|&key| key_name(key) == name).map(Input::Steer),
    }
}

/// A game at the end of the script.
pub(super) fn game_after<E: Teachable>(
    puzzle: Puzzle<E>,
    source: &Source,
) -> Result<Game<E>, Refusal> {
    let script = read_script::<E>(source, &puzzle.options)
        .map_err(|_| Refusal::new("the script has a fault to mend first"))?;
    let editor = match script {
        Some(script) => Editor::load(source, &script)?,
        None => Editor::with_comments(source),
    };
    let mut game = Game::new(Arc::new(puzzle.field), puzzle.options, editor);
    game.handle(Input::ToEnd).map_err(reason_for)?;
    Ok(game)
}

pub(super) fn reason_for(refusal: game::Refusal) -> Refusal {
    match refusal {
        game::Refusal::NoSuchAction(reason) => Refusal::new(reason),
        _ => Refusal::new("the run is over; undo, or change the script"),
    }
}

pub(super) fn draft_of<E: Teachable>(game: &Game<E>) -> Option<String> {
    game.draft.map(|action| E::script_text(&[action]))
}

pub(super) fn press<E: Teachable>(
    puzzle: Puzzle<E>,
    source: &Source,
    key: &str,
    previous: Option<&str>,
    draft: Option<&str>,
) -> Result<Steered, Refusal> {
    let draft = draft.map(|draft| read_actions::<E>(draft, &puzzle.options)).transpose()?;
    let mut game = game_after(puzzle, source)?;
    game.draft = draft.and_then(|actions| actions.first().copied());
    if let Some(Input::Steer(key)) = previous.and_then(input_for) {
        game.last_key = Some(key);
    }
    if let Some(input) = input_for(key) {
        game.handle(input).map_err(reason_for)?;
    }
    let script = game.editor.is_unsaved().then(|| game.editor.text(&game.options));
    Ok(Steered { script, draft: draft_of(&game), message: None })
}
