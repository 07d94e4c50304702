//! What is learnt from.

use super::printout::Printout;
use crate::examine::Answer;
use crate::verify::case::Case;

/// A case on which the statement is clear, and what the program printed.
pub(in crate::verify) struct Sample<'a> {
    pub(in crate::verify) case: &'a Case,
    pub(in crate::verify) right: Answer,
    pub(in crate::verify) printout: &'a Printout,
}
