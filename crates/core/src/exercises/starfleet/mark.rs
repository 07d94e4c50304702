//! Marks for Starfleet.

use super::transcribe::score_without_trailing_blanks;
use super::{Field, Script, Starfleet, Step, Verdict};
use crate::engine::exercise::Run;
use crate::engine::mark::{Fraction, Mark};

impl Mark for Starfleet {
    fn mark_fraction(_: &Field, score: u128, best: u128) -> Fraction {
        Fraction { part: score, whole: best }
    }

    fn progress(field: &Field, steps: impl Iterator<Item = Step>, _: u128) -> Fraction {
        let Verdict { mines, mines_left, .. } = Run::<Self>::new(field).finish(steps);
        Fraction { part: (mines - mines_left).into(), whole: mines.max(1).into() }
    }

    fn review_flag(field: &Field, script: &Script, verdict: &Verdict) -> Option<&'static str> {
        let score = score_without_trailing_blanks(field, script)?;
        (score > verdict.score).then_some("trailing-blanks")
    }
}
