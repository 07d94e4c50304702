//! `replay`: runs as frames. Rust computes every frame; a page only draws them, and knows no rule.

mod atlas;
mod frames;
mod listing;

mod recording;

use atlas::{Atlas, AtlasData};
use clearway_core::engine::depict::{Depict, NEAR, TileStyle, URGENT};
use clearway_core::engine::exercise::{Run, Verdict};
use clearway_core::engine::transcribe::Transcribe;
pub use frames::Look;
use frames::{Frame, Stage};
use listing::Line;
pub use recording::{RecordedRun, add_advice, record, record_best, record_nothing};
use serde::Serialize;

/// All that the player draws. `replay.d.ts` among the pages has the same types.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    vehicle: Style,
    styles: Vec<Style>,
    near: usize,
    urgent: usize,
    figures: Vec<&'static str>,
    view: [u64; 2],
    /// Whether there is more than the view shows.
    is_cropped: bool,
    atlas: AtlasData,
    /// The learner's runs, of which the reader chooses one.
    runs: Vec<RunData>,
    best: Option<RunData>,
}

#[derive(Serialize)]
struct Style {
    sprite: &'static str,
    label: &'static str,
}

#[derive(Serialize)]
struct RunData {
    title: String,
    frames: Vec<Frame>,
    lines: Vec<Line>,
    verdict: String,
    outcome: &'static str,
    passed: bool,
    value: u64,
    remarks: Vec<RemarkData>,
}

#[derive(Serialize)]
struct RemarkData {
    kind: RemarkKind,
    text: String,
    /// The step that it is about.
    step: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum RemarkKind {
    /// How a run failed.
    Ending,
    /// Where it lost its chance.
    Lost,
    Waste,
    Note,
}

impl Replay {
    pub fn new<E: Depict + Transcribe>(
        field: &E::Field,
        runs: &[RecordedRun<E>],
        best: Option<&RecordedRun<E>>,
    ) -> Self {
        Self::seen_from(Look::default(), field, runs, best)
    }

    pub fn seen_from<E: Depict + Transcribe>(
        look: Look,
        field: &E::Field,
        runs: &[RecordedRun<E>],
        best: Option<&RecordedRun<E>>,
    ) -> Self {
        let all = || runs.iter().chain(best);
        let stage = Stage::new(field, all(), look);
        // The trail needs its places even where the view does not go.
        let atlas =
            Atlas::new(all().flat_map(|run| stage.views(field, run)).chain(stage.fixed_view()));
        let style = |style: &TileStyle| Style { sprite: style.sprite.name, label: style.label };
        let run_data = |run: &RecordedRun<E>| {
            let verdict = &run.feedback.verdict;
            let remarks = run.feedback.all_remarks().enumerate().map(|(index, remark)| {
                let kind = match remark.mistake {
                    _ if index == 0 && !run.meets_goal => RemarkKind::Ending,
                    _ if remark.is_turning_point => RemarkKind::Lost,
                    Some(_) => RemarkKind::Waste,
                    None => RemarkKind::Note,
                };
                RemarkData { kind, text: run.one_line(remark), step: run.step_of(remark) }
            });
            RunData {
                title: run.title.clone(),
                frames: stage.frames(field, run, &atlas),
                lines: listing::lines(run),
                verdict: E::verdict_line(verdict),
                outcome: verdict.outcome_name(),
                passed: run.meets_goal,
                value: verdict.value(),
                remarks: remarks.collect(),
            }
        };
        let view = stage.view_size();
        Self {
            vehicle: style(&E::VEHICLE),
            styles: E::TILE_STYLES.iter().map(style).collect(),
            near: NEAR,
            urgent: URGENT,
            figures: E::figures(&Run::new(field), false).iter().map(|figure| figure.name).collect(),
            view: [view.width, view.height],
            is_cropped: stage.is_cropped(),
            runs: runs.iter().map(run_data).collect(),
            best: best.map(run_data),
            atlas: atlas.data::<E>(field),
        }
    }
}
