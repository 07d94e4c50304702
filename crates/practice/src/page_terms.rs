//! What a practice page, as the command line writes it, and the module within it must agree on.

use clearway_core::base::grid::Heading;
use clearway_core::base::text::hex;
use clearway_core::engine::controls::Key;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The most bytes of a field, and of a script. The page reads both again at every key.
pub const LONGEST_TEXT: usize = 200_000;

/// What earns full marks.
#[derive(Clone, Deserialize, Serialize)]
pub struct Goal {
    pub value: u64,
    /// No script does better than this. It is the value, if that is proven.
    pub bound: u64,
    /// Such as `a score of 8`.
    pub phrase: String,
    /// A script with that value, to show beside the student's. No handout has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
}

/// What text is filed under, whatever its case. It keeps names from a reader, but not from a guesser.
pub fn key(text: &str) -> String {
    hex(&Sha256::digest(text.trim().to_lowercase())[..8])
}

/// What a browser calls a key.
pub fn key_name(key: Key) -> String {
    match key {
        Key::Arrow(Heading::North) => "ArrowUp".to_owned(),
        Key::Arrow(Heading::East) => "ArrowRight".to_owned(),
        Key::Arrow(Heading::South) => "ArrowDown".to_owned(),
        Key::Arrow(Heading::West) => "ArrowLeft".to_owned(),
        Key::Tab => "Tab".to_owned(),
        Key::Letter(letter) => letter.to_string(),
    }
}
