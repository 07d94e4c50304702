//! The WebAssembly module's entry points, which the practice page calls.

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::base::source::Source;
use crate::engine::front_end::{FrontEnd, Teachable};
use crate::exercises;
use crate::verbs::practice::{self, Request};

#[wasm_bindgen]
extern "C" {
    /// A worker defines this, to hear in JSON how a search is going.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(json: &str);
}

/// Hands a request to the exercise that it names.
struct Dispatcher {
    request: Request,
    answer: Option<Value>,
}

impl FrontEnd for Dispatcher {
    fn practice<E: Teachable>(&mut self) {
        if self.request.exercise == E::NAME {
            self.answer = Some(practice::answer::<E>(&self.request, &report_progress));
        }
    }
}

/// Answers a request. Both are JSON.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    let answer = match serde_json::from_str(request) {
        Ok(request) => {
            let mut dispatcher = Dispatcher { request, answer: None };
            exercises::list(&mut dispatcher);
            dispatcher.answer.unwrap_or_else(|| json!({ "error": "there is no such exercise" }))
        }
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
