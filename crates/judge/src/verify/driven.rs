//! Sees that a program's answers follow both of its inputs, before any is held against it.

use clearway_core::base::source::{Diagnostic, Source};
use clearway_runner::program::CaseFiles;

use crate::exam::examine::Answer;
use crate::exam::recipe::Part;
use crate::session::Session;
use crate::session::observation::Seen;

/// How many times an input is swapped to no effect, before it counts as ignored. A program with
/// faults may miss a few of the changes, but hardly all.
const SWAPS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Input {
    Field,
    Script,
}

/// An input that the program does not seem to get. `part` is that of the simplest check.
pub(super) fn ignored_input(session: &Session, part: Part) -> Result<Option<Input>, Diagnostic> {
    let mut answered = session.observations();
    answered.retain(|seen| seen.got.is_ok());
    for input in [Input::Field, Input::Script] {
        if is_ignored(session, part, &answered, input)? {
            return Ok(Some(input));
        }
    }
    Ok(None)
}

/// Gives some cases another's input, where that changes the right answer.
fn is_ignored(
    session: &Session,
    part: Part,
    answered: &[Seen],
    input: Input,
) -> Result<bool, Diagnostic> {
    // A bill changes with any command that is read, so only the way that was driven counts.
    let are_alike = |one: &Answer, other: &Answer| match part {
        Part::EitherFigure(both) if both.iter().any(|&it| one.figures[it].is_some()) => {
            both.iter().all(|&it| one.figures[it] == other.figures[it])
        }
        _ => one == other,
    };
    // A program that nearly always fails shows a change only where it gave some other answer.
    let mut rarest_first: Vec<&Seen> = answered.iter().rev().collect();
    rarest_first.sort_by_cached_key(|seen| answered.iter().filter(|it| it.got == seen.got).count());
    let mut swaps = 0;
    for (seen, other) in rarest_first.into_iter().zip(answered) {
        let (own, others) = (seen.case.files(), other.case.files());
        let CaseFiles { field, script } = match input {
            Input::Field => CaseFiles { field: others.field, ..own },
            Input::Script => CaseFiles { script: others.script, ..own },
        };
        let case = (session.exam.read_case)(&Source::new("", field), &Source::new("", script))?;
        if are_alike(&case.right_answer(), &seen.right) {
            continue;
        }
        let got = session.try_with(&case, &session.tweaks, true)?.0.got;
        if !got.is_ok_and(|got| seen.got.is_ok_and(|before| are_alike(&got, &before))) {
            return Ok(false);
        }
        swaps += 1;
        if swaps == SWAPS {
            return Ok(true);
        }
    }
    Ok(false)
}
