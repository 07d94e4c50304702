//! The replay page. Rust computes every frame; the page only draws them, and knows no rule.

mod atlas;
mod frames;
mod listing;

use maud::{PreEscaped, html};
use serde_json::{Value, json};

use crate::base::source::Source;
use crate::base::text::printable;
use crate::engine::exercise::{Verdict, Written};
use crate::engine::present::{Depict, Feedback, TileStyle, URGENCY};
use crate::verbs::page::Page;
use atlas::Atlas;
use frames::Stage;

/// The most steps in a page, for the learner's runs together, and again for the best.
pub(crate) const MOST_STEPS: usize = 10_000;
/// The most actions after a run's end that are listed.
const MOST_LEFT_OVER: usize = 200;

/// One run to show.
pub(crate) struct RecordedRun<E: Depict> {
    pub(crate) title: String,
    source: Source,
    first_line: usize,
    actions: Vec<Written<E::Action>>,
    account: Feedback<E>,
}

impl<E: Depict> RecordedRun<E> {
    pub(crate) fn new(
        title: String,
        source: &Source,
        first_line: usize,
        actions: impl Iterator<Item = Written<E::Action>>,
        account: Feedback<E>,
    ) -> Self {
        Self {
            title,
            source: source.clone(),
            first_line,
            actions: actions.take(account.done + MOST_LEFT_OVER).collect(),
            account,
        }
    }

    fn to_json(&self, field: &E::Field, stage: &Stage, atlas: &Atlas) -> Value {
        let Feedback { verdict, remarks, .. } = &self.account;
        let step_of = |start| {
            self.actions
                .iter()
                .position(|written| written.span.start == start)
                .map(|index| index + 1)
        };
        let remarks = remarks.iter().map(|remark| {
            json!({"text": remark.one_line(&self.source), "step": remark.span.as_ref().and_then(|span| step_of(span.start))})
        });
        json!({
            "title": printable(&self.title),
            "frames": stage.frames(field, self, atlas),
            "lines": listing::lines(&self.source, self.first_line, self.actions.iter().map(|written| written.span.clone())),
            "verdict": E::verdict_line(verdict),
            "outcome": verdict.outcome_name(),
            "passed": verdict.passed(),
            "value": verdict.value(),
            "remarks": remarks.collect::<Vec<_>>(),
        })
    }
}

/// The whole page. `takes` are the learner's runs, of which the reader chooses one.
pub(crate) fn page<E: Depict>(
    names: [&str; 2],
    field: &E::Field,
    takes: &[RecordedRun<E>],
    best: Option<&RecordedRun<E>>,
) -> String {
    let [field_name, script_name] = names.map(printable);
    let all = || takes.iter().chain(best);
    let stage = Stage::new(field, all());
    let atlas = Atlas::new(all().flat_map(|take| stage.views(field, take)));
    let look = |look: &TileStyle| json!({"sprite": look.sprite, "label": look.label});
    let replay = json!({
        "vehicle": look(&E::VEHICLE),
        "looks": E::TILE_STYLES.iter().map(look).collect::<Vec<_>>(),
        "urgency": URGENCY,
        "figures": E::figures(&crate::Run::new(field)).iter().map(|(name, _)| *name).collect::<Vec<_>>(),
        "view": stage.view_size(),
        "atlas": atlas.to_json::<E>(field),
        "runs": takes.iter().map(|take| take.to_json(field, &stage, &atlas)).collect::<Vec<_>>(),
        "best": best.map(|take| take.to_json(field, &stage, &atlas)),
    });
    // In JSON, `<` can only be within a string, where this spelling cannot end the element.
    let replay = replay.to_string().replace('<', "\\u003c");
    let body = html! {
        header {
            p.eyebrow { "Clearway · " (E::NAME) }
            h1 { (script_name) " " span.muted { "on " (field_name) } }
        }
        (PreEscaped(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/sprites.svg"))))
        (PreEscaped(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/player.html"))))
        script #replay type="application/json" { (PreEscaped(replay)) }
    };
    let title = format!("{script_name} on {field_name}");
    Page {
        title: &title,
        style: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/replay.css")),
        script: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/replay.js")),
        body,
    }
    .render()
}
