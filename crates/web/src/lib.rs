//! The WebAssembly module's entry points, which the practice page calls.
//!
//! The page's script holds no rule: it puts each question as a [`Request`], and [`answer`] replies.

#![warn(clippy::unwrap_used, clippy::expect_used)]

mod check;
mod file;
mod puzzle;
mod request;
mod search;
mod sheet;
mod steer;

use clearway_core::base::source::Source;
use clearway_core::{Bulldozer, Exercise, Starfleet, Turtle};
use request::Request;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// A worker defines this, to hear in JSON how a search is going.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(json: &str);
}

/// Answers a request. Both are JSON.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    let answer = match serde_json::from_str::<Request>(request) {
        Ok(request) => match request.exercise.as_str() {
            Starfleet::NAME => request::answer::<Starfleet>(&request, &report_progress),
            Turtle::NAME => request::answer::<Turtle>(&request, &report_progress),
            Bulldozer::NAME => request::answer::<Bulldozer>(&request, &report_progress),
            _ => json!({ "error": "there is no such exercise" }),
        },
        Err(error) => json!({ "error": format!("the request cannot be read: {error}") }),
    };
    answer.to_string()
}

/// A file's text, as every command reads it. `None` for a file that is not text.
#[wasm_bindgen]
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    let source = Source::new("", bytes);
    source.kind().is_none().then(|| source.text().to_owned())
}
