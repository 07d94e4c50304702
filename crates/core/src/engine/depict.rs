//! A run as a picture, in terms that a page and the terminal can both draw.

use super::exercise::{Exercise, Run};
use crate::base::area::Area;
use crate::base::grid::{Heading, Point};
use crate::base::styled::Tone;

pub trait Depict: Exercise {
    const VEHICLE: TileStyle;
    /// What a [`Tile`] can show.
    const TILE_STYLES: &'static [TileStyle];

    /// The bottom-right square.
    fn last_square(field: &Self::Field) -> Point;

    /// `None` outside the field.
    fn tile(run: &Run<Self>, at: Point) -> Option<Tile>;

    fn vehicle(state: &Self::State) -> Vehicle;

    /// Adds what an event shows to the effects of its step.
    fn show(event: Self::Event, effects: &mut StepEffects);

    /// The square on which a run that is over failed, if there is one.
    fn failure_square(run: &Run<Self>) -> Option<Point>;

    /// The live figures, such as the score. `is_final` once the script has no more actions.
    fn figures(run: &Run<Self>, is_final: bool) -> Vec<Figure>;
}

#[derive(Clone, Copy)]
pub struct Vehicle {
    pub at: Point,
    /// `None` for one that faces no way.
    pub heading: Option<Heading>,
}

pub struct Figure {
    pub name: &'static str,
    pub value: String,
}

impl Figure {
    pub fn new(name: &'static str, value: impl ToString) -> Self {
        Self { name, value: value.to_string() }
    }
}

/// A drawing for the pages: SVG elements that fill a square of 20 units about the origin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sprite {
    pub name: &'static str,
    pub svg: &'static str,
}

/// The sprite in `sprites/NAME.svg`. One that is missing does not compile.
macro_rules! sprite {
    ($name:literal) => {
        $crate::engine::depict::Sprite {
            name: $name,
            svg: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/sprites/", $name, ".svg")),
        }
    };
}
pub(crate) use sprite;

/// What the player draws for every exercise, and the shapes that other sprites are built of.
pub const COMMON_SPRITES: [Sprite; 6] = [
    sprite!("tile"),
    sprite!("empty"),
    sprite!("spikes"),
    sprite!("struck"),
    sprite!("alarm"),
    sprite!("trail"),
];

/// The sprite of tiles that count down, on which the number of steps left is written.
pub const COUNTDOWN: Sprite = sprite!("countdown");

/// With this many steps to go or fewer, a countdown is near.
pub const NEAR: usize = 9;
/// With this many or fewer, it is urgent.
pub const URGENT: usize = 3;

/// One kind of thing in the picture, and its line in the legend.
pub struct TileStyle {
    pub sprite: Sprite,
    /// The terminal draws this, in this tone.
    pub glyph: char,
    pub tone: Tone,
    /// Empty for what needs no legend.
    pub label: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// An index into [`Depict::TILE_STYLES`].
    pub style: usize,
    /// The step that the square counts down to.
    pub due: Option<u8>,
    /// The square that it leads to, which is drawn with the same number.
    pub other_end: Option<Point>,
}

impl Tile {
    pub fn plain(style: usize) -> Self {
        Self { style, due: None, other_end: None }
    }
}

/// What one step shows.
#[derive(Default)]
pub struct StepEffects {
    pub from: Point,
    /// Where the vehicle's straight way from there ended, even if it was then carried elsewhere.
    pub reached: Option<Point>,
    /// Squares whose tile is new.
    pub changed: Vec<Point>,
    /// Squares that were struck from afar.
    pub struck: Vec<Point>,
    /// Squares on which something went wrong.
    pub alarms: Vec<Point>,
}

impl StepEffects {
    /// The effects of no step at all.
    pub fn none<E: Depict>(run: &Run<E>) -> Self {
        Self { from: E::vehicle(run.state()).at, ..Self::default() }
    }

    /// Does one action. `None` if the run was over.
    pub fn of<E: Depict>(run: &mut Run<E>, action: E::Action) -> Option<Self> {
        let mut effects = Self::none(run);
        if !run.step_observed(action, |event| E::show(event, &mut effects)) {
            return None;
        }
        effects.reached.get_or_insert(E::vehicle(run.state()).at);
        if run.is_over() {
            effects.alarms.extend(E::failure_square(run));
        }
        Some(effects)
    }

    /// The end of the step's trail.
    pub fn trail_end(&self) -> Point {
        self.reached.unwrap_or(self.from)
    }

    pub fn trail(&self) -> Area {
        Area::between(self.from, self.trail_end())
    }
}
