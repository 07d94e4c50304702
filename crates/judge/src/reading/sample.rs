//! What is learnt from.

use crate::exam::case::Case;
use crate::exam::examine::Answer;
use crate::session::printout::Printout;

/// A case on which the statement is clear, and what the program printed.
pub(crate) struct Sample<'a> {
    pub(crate) case: &'a Case,
    pub(crate) right: Answer,
    pub(crate) printout: &'a Printout,
}
