//! A run as frames, each of which holds only what its step changes.

use serde_json::{Value, json};

use super::RecordedRun;
use super::atlas::Atlas;
use crate::base::grid::Point;
use crate::engine::exercise::Run;
use crate::engine::present::{Area, Depict, StepEffects};

/// The longest side that is shown whole.
const WHOLE: u64 = 40;
/// The width and height of the view that follows the vehicle along a longer side.
const FOLLOWING: (u16, u16) = (25, 17);

/// All the squares that the field and the runs on it take up.
pub(super) struct Stage(Area);

/// Calls `visit` before the first step and after each.
fn each_frame<E: Depict>(
    field: &E::Field,
    take: &RecordedRun<E>,
    mut visit: impl FnMut(&Run<E>, &StepEffects),
) {
    let mut run = Run::<E>::new(field);
    let mut beat = StepEffects { from: E::vehicle(run.state()).0, ..StepEffects::default() };
    for written in &take.actions {
        if !run.is_over() {
            visit(&run, &beat);
        }
        // An action that is left over makes no frame, but may change the last one's figures.
        beat = StepEffects::of(&mut run, written.action).unwrap_or(beat);
    }
    visit(&run, &beat);
}

impl Stage {
    pub(super) fn new<'a, E: Depict>(
        field: &E::Field,
        takes: impl Iterator<Item = &'a RecordedRun<E>>,
    ) -> Self {
        let mut area = Area::of_field::<E>(field);
        for take in takes {
            each_frame(field, take, |run, beat| {
                area = beat
                    .struck
                    .iter()
                    .chain(&beat.alarms)
                    .fold(area.with(E::vehicle(run.state()).0), |area, &at| area.with(at));
            });
        }
        Self(area)
    }

    pub(super) fn view_size(&self) -> (u16, u16) {
        let (width, height) = self.0.size();
        (
            if width <= WHOLE { width as u16 } else { FOLLOWING.0 },
            if height <= WHOLE { height as u16 } else { FOLLOWING.1 },
        )
    }

    /// What is in view in each frame.
    pub(super) fn views<E: Depict>(&self, field: &E::Field, take: &RecordedRun<E>) -> Vec<Area> {
        let (size, mut views) = (self.view_size(), Vec::<Area>::new());
        each_frame(field, take, |run, _| {
            let at = E::vehicle(run.state()).0;
            let centred = Point::new(at.x - i64::from(size.0 / 2), at.y - i64::from(size.1 / 2));
            let corner =
                views.last().filter(|view| view.contains(at)).map_or(centred, |view| view.low);
            views.push(self.0.view(size, corner, Some(at)));
        });
        views
    }

    pub(super) fn frames<E: Depict>(
        &self,
        field: &E::Field,
        take: &RecordedRun<E>,
        atlas: &Atlas,
    ) -> Vec<Value> {
        let (views, mut frames) = (self.views(field, take), Vec::new());
        each_frame(field, take, |run, beat| {
            let places = |points: &[Point]| {
                json!(
                    points
                        .iter()
                        .filter(|&&at| atlas.shows(at))
                        .map(|&at| atlas.place(at))
                        .collect::<Vec<_>>()
                )
            };
            let (at, heading) = E::vehicle(run.state());
            let reached = beat.trail()[1];
            let mut frame = json!({
                "view": atlas.place(views[frames.len()].low),
                "at": atlas.place(at),
                "figures": E::figures(run).into_iter().map(|(_, value)| value).collect::<Vec<_>>(),
            });
            let extras = [
                ("heading", json!(heading.map(|heading| heading as u8))),
                ("via", json!((reached != at).then(|| atlas.place(reached)))),
                ("changes", json!(changes(run, beat, atlas))),
                ("struck", places(&beat.struck)),
                ("alarms", places(&beat.alarms)),
            ];
            for (key, value) in
                extras.into_iter().filter(|(_, value)| !value.is_null() && *value != json!([]))
            {
                frame[key] = value;
            }
            frames.push(frame);
        });
        frames
    }
}

/// The squares that changed, as rectangles of one look: left, top, right, bottom, look.
fn changes<E: Depict>(run: &Run<E>, beat: &StepEffects, atlas: &Atlas) -> Vec<[i64; 5]> {
    let mut rectangles: Vec<[i64; 5]> = Vec::new();
    for (at, tile) in beat
        .changed
        .iter()
        .filter(|&&at| atlas.shows(at))
        .filter_map(|&at| Some((at, E::tile(run, at)?)))
    {
        let ([x, y], look) = (atlas.place(at), tile.look as i64);
        let squares =
            |[left, top, right, bottom, _]: [i64; 5]| (right - left + 1) * (bottom - top + 1);
        let grown = |[left, top, right, bottom, look]: [i64; 5]| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y), look]
        };
        match rectangles.last_mut() {
            Some(last) if last[4] == look && squares(grown(*last)) == squares(*last) + 1 => {
                *last = grown(*last)
            }
            _ => rectangles.push([x, y, x, y, look]),
        }
    }
    rectangles
}
