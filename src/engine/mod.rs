//! What all exercises have in common, and the traits by which one serves the verbs.
//!
//! [`Exercise`](exercise::Exercise) is the rules. The other traits are siblings: each needs only
//! that one, and a verb asks for those that it uses.

pub(crate) mod brief;
pub(crate) mod coach;
pub(crate) mod controls;
pub(crate) mod depict;
pub(crate) mod describe;
pub(crate) mod dialogue;
pub(crate) mod examine;
pub(crate) mod exercise;
pub(crate) mod front_end;
pub(crate) mod generate;
pub(crate) mod mark;
pub(crate) mod search;
pub(crate) mod settings;
pub(crate) mod teach;
pub(crate) mod transcribe;
