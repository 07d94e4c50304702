//! A run as a picture, in terms that the replay page and the terminal can both draw.

use super::{Coach, Tone};
use crate::base::grid::{Heading, Point};
use crate::engine::exercise::Run;

pub(crate) trait Depict: Coach {
    const VEHICLE: TileStyle;
    /// What a [`Tile`] can show.
    const TILE_STYLES: &'static [TileStyle];

    /// The bottom-right square.
    fn last_square(field: &Self::Field) -> Point;

    /// `None` outside the field.
    fn tile(run: &Run<Self>, at: Point) -> Option<Tile>;

    /// The vehicle's square, and its heading if it has one.
    fn vehicle(state: &Self::State) -> (Point, Option<Heading>);

    /// Adds what an event shows to the step's beat.
    fn show(event: Self::Event, beat: &mut StepEffects);

    /// The square on which a run that is over came to grief, if there is one.
    fn failure_square(_verdict: &Self::Verdict) -> Option<Point> {
        None
    }

    /// The names and values of the live figures.
    fn figures(run: &Run<Self>) -> Vec<(&'static str, String)>;

    /// The verdict in a few words, as `run` has them.
    fn verdict_line(verdict: &Self::Verdict) -> String;
}

/// One kind of thing in the picture, and its line in the legend.
pub(crate) struct TileStyle {
    /// The name of a drawing in `replay/sprites.svg`.
    pub(crate) sprite: &'static str,
    pub(crate) glyph: char,
    pub(crate) tone: Tone,
    /// Empty for what needs no legend.
    pub(crate) label: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    /// An index into [`Depict::TILE_STYLES`].
    pub(crate) look: usize,
    /// The step that the square counts down to.
    pub(crate) due: Option<u8>,
}

impl Tile {
    pub(crate) fn plain(look: usize) -> Self {
        Self { look, due: None }
    }
}

/// The sprite of tiles that count down, on which the number of steps left is written.
pub(crate) const COUNTDOWN: &str = "countdown";

/// With this many steps to go or fewer, a countdown is near, and urgent.
pub(crate) const URGENCY: [usize; 2] = [9, 3];

/// What one step shows.
#[derive(Default)]
pub(crate) struct StepEffects {
    pub(crate) from: Point,
    /// Where the vehicle's straight way from there ended, even if it was then carried elsewhere.
    pub(crate) reached: Option<Point>,
    /// Squares whose tile is new.
    pub(crate) changed: Vec<Point>,
    /// Squares that were struck from afar.
    pub(crate) struck: Vec<Point>,
    /// Squares on which something went wrong.
    pub(crate) alarms: Vec<Point>,
}

impl StepEffects {
    /// Does one action. `None` if the run was over.
    pub(crate) fn of<E: Depict>(run: &mut Run<E>, action: E::Action) -> Option<Self> {
        let mut beat = Self { from: E::vehicle(run.state()).0, ..Self::default() };
        if !run.step_observed(action, |event| E::show(event, &mut beat)) {
            return None;
        }
        beat.reached.get_or_insert(E::vehicle(run.state()).0);
        beat.alarms.extend(run.is_over().then(|| E::failure_square(&run.verdict())).flatten());
        Some(beat)
    }

    /// The two ends of the step's trail.
    pub(crate) fn trail(&self) -> [Point; 2] {
        [self.from, self.reached.unwrap_or(self.from)]
    }
}

/// A rectangle of squares, with both corners in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) low: Point,
    pub(crate) high: Point,
}

impl Area {
    pub(crate) fn of_field<E: Depict>(field: &E::Field) -> Self {
        Self { low: Point::new(0, 0), high: E::last_square(field) }
    }

    /// The smallest area that also holds `at`.
    pub(crate) fn with(self, at: Point) -> Self {
        Self {
            low: Point::new(self.low.x.min(at.x), self.low.y.min(at.y)),
            high: Point::new(self.high.x.max(at.x), self.high.y.max(at.y)),
        }
    }

    pub(crate) fn contains(self, at: Point) -> bool {
        self.with(at) == self
    }

    /// The squares of this area that lie in the rectangle between two corners.
    pub(crate) fn squares_between(self, [one, other]: [Point; 2]) -> impl Iterator<Item = Point> {
        let Self { low, high } = Self { low: one, high: one }.with(other);
        let columns = low.x.max(self.low.x)..=high.x.min(self.high.x);
        (low.y.max(self.low.y)..=high.y.min(self.high.y))
            .flat_map(move |y| columns.clone().map(move |x| Point::new(x, y)))
    }

    pub(crate) fn size(self) -> (u64, u64) {
        (self.high.x.abs_diff(self.low.x) + 1, self.high.y.abs_diff(self.low.y) + 1)
    }

    /// A view of at most `size` squares onto this area. It moves from `corner`, its top-left square,
    /// only as far as keeps `focus` clear of its edges.
    pub(crate) fn view(self, size: (u16, u16), corner: Point, focus: Option<Point>) -> Self {
        let along = |axis: fn(Point) -> i64, size: u16| {
            let [low, high, start] =
                [self.low, self.high, corner].map(|point| i128::from(axis(point)));
            let span = (i128::from(size.max(1)) - 1).min(high - low);
            let focus = focus.map(|focus| i128::from(axis(focus)));
            let start = focus
                .map_or(start, |focus| start.clamp(focus - span + span / 4, focus - span / 4))
                .clamp(low, high - span);
            (start as i64, (start + span) as i64)
        };
        let (xs, ys) = (along(|point| point.x, size.0), along(|point| point.y, size.1));
        Self { low: Point::new(xs.0, ys.0), high: Point::new(xs.1, ys.1) }
    }
}
