//! What is learnt from.

use super::speech::Speech;
use crate::engine::examine::Answer;
use crate::verbs::verify::exam::Case;

/// A case on which the statement is clear, and what the program printed.
pub(in crate::verbs::verify) struct Sample<'a> {
    pub(in crate::verbs::verify) case: &'a Case,
    pub(in crate::verbs::verify) right: Answer,
    pub(in crate::verbs::verify) speech: &'a Speech,
}
