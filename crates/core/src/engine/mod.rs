//! What all exercises have in common, and the traits by which one serves the verbs.
//!
//! [`Exercise`](exercise::Exercise) is the rules. The other traits are siblings: each needs only
//! that one, and a verb asks for those that it uses.

pub mod bounds;
pub mod coach;
pub mod controls;
pub mod depict;
pub mod describe;
pub mod dialogue;
pub mod exercise;
pub mod generate;
pub mod mark;
pub mod report;
pub mod search;
pub mod settings;
pub mod teach;
pub mod transcribe;
