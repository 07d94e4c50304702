//! `solve`: the best script for a field, ready to show.

use std::time::Duration;

use clearway_core::engine::describe::Describe;
use clearway_core::engine::search::{Progress, Solution, Solve, Status};
use serde::Serialize;

/// A solution with its script spelt out. It serialises as the JSON of `solve`.
#[derive(Serialize)]
pub struct Solved {
    exercise: &'static str,
    #[serde(serialize_with = "as_text")]
    pub status: Status,
    pub value: Option<u128>,
    pub bound: Option<u128>,
    pub script: Option<String>,
    pub seconds: f64,
    pub remark: Option<String>,
    /// Only an exercise that takes a seed has this key.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<Option<u64>>,
}

fn as_text<S: serde::Serializer>(status: &Status, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(status)
}

impl Solved {
    /// `seed` is the one that laid the field.
    pub fn new<E: Describe + Solve>(
        solution: Solution<E>,
        seed: Option<u64>,
        took: Duration,
    ) -> Self {
        let takes_a_seed = E::OPTIONS.iter().any(|option| option.name == "seed");
        Self {
            exercise: E::NAME,
            status: solution.status,
            value: solution.value,
            bound: solution.bound,
            script: solution.actions.map(|actions| E::script_text(&actions)),
            seconds: took.as_millis() as f64 / 1000.0,
            remark: solution.remark,
            seed: takes_a_seed.then_some(seed),
        }
    }
}

/// Such as `total 369, bound 363, gap 1.7%`.
pub fn describe_progress<E: Describe>(Progress { value, bound }: Progress) -> String {
    let best = match value {
        Some(value) => format!("{} {value}", E::MANUAL.value_name),
        None => "no script found".to_owned(),
    };
    match (value, bound) {
        (Some(value), Some(bound)) if value != bound => {
            let gap = 100.0 * value.abs_diff(bound) as f64 / bound.max(1) as f64;
            format!("{best}, bound {bound}, gap {gap:.1}%")
        }
        (_, Some(bound)) => format!("{best}, bound {bound}"),
        (_, None) => best,
    }
}

/// Why a solution has no value.
pub fn why_none<E: Solve>(solution: &Solution<E>) -> String {
    solution.remark.clone().unwrap_or_else(|| "the solver found none in the time".to_owned())
}
