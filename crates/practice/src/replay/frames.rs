//! A run as frames, each of which holds only what its step changes.

use clearway_core::base::area::{Area, Size};
use clearway_core::base::grid::Point;
use clearway_core::engine::depict::{Depict, StepEffects};
use clearway_core::engine::exercise::Run;
use serde::Serialize;

use super::atlas::{Atlas, Place};
use super::recording::RecordedRun;

/// The longest side that is shown whole.
const WHOLE: u64 = 40;
/// The view that follows the vehicle along a longer side.
const FOLLOWING: Size = Size { width: 25, height: 17 };

/// The state after one step, and what the step changed. The first frame is the start.
#[derive(Serialize)]
pub(super) struct Frame {
    /// The top-left square in view.
    view: Place,
    at: Place,
    figures: Vec<String>,
    /// Quarter turns clockwise from north.
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<u8>,
    /// Where the vehicle went before it was carried to `at`.
    #[serde(skip_serializing_if = "Option::is_none")]
    via: Option<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changes: Vec<Change>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    struck: Vec<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    alarms: Vec<Place>,
}

/// A rectangle of squares that now have one style.
#[derive(Serialize)]
struct Change {
    from: Place,
    to: Place,
    style: usize,
}

/// How a run is looked at.
#[derive(Clone, Copy, Default)]
pub struct Look {
    /// For a view that stays put: its top-left square, or the nearest that keeps it on the stage.
    /// Otherwise the view follows the vehicle.
    pub corner: Option<Point>,
    /// The most squares that there is room for, as on a phone or a sheet of paper.
    pub room: Option<Size>,
}

pub(super) struct Stage {
    /// All the squares that the field and the runs on it take up.
    area: Area,
    look: Look,
}

/// Calls `visit` before the first step and after each.
fn each_frame<E: Depict>(
    field: &E::Field,
    recorded: &RecordedRun<E>,
    mut visit: impl FnMut(&Run<E>, &StepEffects),
) {
    let mut run = Run::<E>::new(field);
    let mut effects = StepEffects::none(&run);
    for written in &recorded.actions {
        if !run.is_over() {
            visit(&run, &effects);
        }
        // An action that is left over makes no frame, but may change the last one's figures.
        effects = StepEffects::of(&mut run, written.action).unwrap_or(effects);
    }
    visit(&run, &effects);
}

impl Stage {
    pub(super) fn new<'a, E: Depict>(
        field: &E::Field,
        runs: impl Iterator<Item = &'a RecordedRun<E>>,
        look: Look,
    ) -> Self {
        let mut area = Area::up_to(E::last_square(field));
        for recorded in runs {
            each_frame(field, recorded, |run, effects| {
                area = area.with(E::vehicle(run.state()).at);
                for &at in effects.struck.iter().chain(&effects.alarms) {
                    area = area.with(at);
                }
            });
        }
        Self { area, look }
    }

    pub(super) fn view_size(&self) -> Size {
        let Size { width, height } = self.area.size();
        match self.look.room {
            Some(room) => {
                Size { width: width.min(room.width.max(1)), height: height.min(room.height.max(1)) }
            }
            None => Size {
                width: if width <= WHOLE { width } else { FOLLOWING.width },
                height: if height <= WHOLE { height } else { FOLLOWING.height },
            },
        }
    }

    pub(super) fn is_cropped(&self) -> bool {
        self.view_size() != self.area.size()
    }

    pub(super) fn fixed_view(&self) -> Option<Area> {
        self.look.corner.map(|corner| self.area.view(self.view_size(), corner, None))
    }

    /// The view that follows the vehicle, in each frame.
    pub(super) fn views<E: Depict>(
        &self,
        field: &E::Field,
        recorded: &RecordedRun<E>,
    ) -> Vec<Area> {
        let size = self.view_size();
        let mut views: Vec<Area> = Vec::new();
        each_frame(field, recorded, |run, _| {
            let mut at = E::vehicle(run.state()).at;
            // The last view goes to where the run failed, if that is out of sight.
            if run.is_over()
                && let (Some(view), Some(failure)) = (views.last(), E::failure_square(run))
                && !view.contains(failure)
            {
                at = failure;
            }
            let corner = match views.last() {
                Some(view) if view.contains(at) => view.low,
                _ => at.offset((-(size.width as i64 / 2), -(size.height as i64 / 2))),
            };
            views.push(self.area.view(size, corner, Some(at)));
        });
        views
    }

    pub(super) fn frames<E: Depict>(
        &self,
        field: &E::Field,
        recorded: &RecordedRun<E>,
        atlas: &Atlas,
    ) -> Vec<Frame> {
        let views = self.views(field, recorded);
        let places = |squares: &[Point]| {
            squares.iter().filter(|&&at| atlas.shows(at)).map(|&at| atlas.place(at)).collect()
        };
        let mut frames = Vec::new();
        each_frame(field, recorded, |run, effects| {
            let vehicle = E::vehicle(run.state());
            let reached = effects.trail_end();
            frames.push(Frame {
                view: atlas.place(self.fixed_view().unwrap_or(views[frames.len()]).low),
                at: atlas.place(vehicle.at),
                figures: E::figures(run, frames.len() + 1 == views.len())
                    .into_iter()
                    .map(|figure| figure.value)
                    .collect(),
                heading: vehicle.heading.map(|heading| heading as u8),
                via: (reached != vehicle.at).then(|| atlas.place(reached)),
                changes: changes(run, effects, atlas),
                struck: places(&effects.struck),
                alarms: places(&effects.alarms),
            });
        });
        frames
    }
}

/// The squares that changed, with those in a line as one rectangle.
fn changes<E: Depict>(run: &Run<E>, effects: &StepEffects, atlas: &Atlas) -> Vec<Change> {
    let squares = |area: Area| area.size().width * area.size().height;
    let mut rectangles: Vec<(Area, usize)> = Vec::new();
    for &at in effects.changed.iter().filter(|&&at| atlas.shows(at)) {
        let Some(tile) = E::tile(run, at) else { continue };
        match rectangles.last_mut() {
            Some((area, style))
                if *style == tile.style && squares(area.with(at)) == squares(*area) + 1 =>
            {
                *area = area.with(at)
            }
            _ => rectangles.push((Area::between(at, at), tile.style)),
        }
    }
    let change = |(area, style): (Area, usize)| Change {
        from: atlas.place(area.low),
        to: atlas.place(area.high),
        style,
    };
    rectangles.into_iter().map(change).collect()
}
