//! What an exercise says when its script is typed as the run goes.

use std::io;

use super::exercise::{Exercise, Run};
use crate::base::styled::StyledWrite;

pub trait Dialogue: Exercise {
    const PROMPT: &'static str;

    /// Writes what comes before the first prompt, and before a full transcript.
    fn write_welcome(out: &mut impl StyledWrite, field: &Self::Field) -> io::Result<()>;

    /// Explains the commands and the map.
    fn write_help(out: &mut impl StyledWrite) -> io::Result<()>;

    /// Shows where a typed line has left things.
    fn write_progress(out: &mut impl StyledWrite, run: &Run<Self>) -> io::Result<()>;

    /// Whether nothing after these whole lines is to be read.
    fn ends_the_script(lines: &[u8]) -> bool;
}
