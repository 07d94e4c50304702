//! What a page for students says about an exercise, and how its fields are painted.

use super::controls::Key;
use super::depict::Sprite;
use super::exercise::Exercise;
use crate::base::grid::Point;

pub trait Teach: Exercise {
    /// The rules in brief, a paragraph each. What stands in backticks is code.
    const RULES: &'static [&'static str];
    /// A button for each key of the game that a touch screen needs, besides the arrows.
    const BUTTONS: &'static [(&'static str, Key)];
    /// What a click on a square can do.
    const BRUSHES: &'static [&'static str];

    /// What a script earns, with every option that bears on it.
    fn marking_rule(options: &Self::Options) -> String;

    /// What goes with the rules.
    fn pictures() -> Vec<Picture>;

    /// The text of `field` after the brush with this index has been put to a square within it.
    fn paint(field: &Self::Field, at: Point, brush: usize) -> String;
}

/// A few sprites, each at its place from the middle.
pub struct Picture {
    pub caption: String,
    pub sprites: Vec<(Point, Sprite)>,
}

impl Picture {
    pub fn of(sprite: Sprite, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), sprites: vec![(Point::default(), sprite)] }
    }
}
