//! `generate`: a new field that can be solved.

use clearway_core::base::area::Size;
use clearway_core::base::random::Random;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::generate::{Difficulty, Generate, PuzzleSpec};
use clearway_core::engine::settings::Settings;

const LONGEST_SIDE: u64 = 2000;

/// All that decides a field, but for the seed.
#[derive(Clone)]
pub struct Recipe {
    pub difficulty: Difficulty,
    /// `None` for the difficulty's own.
    pub size: Option<Size>,
    pub options: Settings,
}

/// The text of the field.
pub fn generate<E: Generate>(recipe: &Recipe, seed: u64) -> Result<String, Diagnostic> {
    let difficulty = recipe.difficulty;
    let Size { width, height } = recipe.size.unwrap_or(E::usual_size(difficulty));
    let spec = PuzzleSpec { width: width as usize, height: height as usize, difficulty };
    E::generate(spec, &recipe.options, &mut Random::new(seed)).map_err(|reason| {
        Diagnostic::error(format!("cannot make a {width} x {height} field: {reason}"))
    })
}

/// Reads a size such as `9x7`.
pub fn parse_size(text: &str) -> Result<Size, String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let (Some(width), Some(height)) = (side(width), side(height))
    {
        return Ok(Size { width, height });
    }
    Err(format!("expected a width and a height from 1 to {LONGEST_SIDE}, such as 9x7"))
}
