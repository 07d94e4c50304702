//! Works out, on the simplest cases, which layout of its input a program needs.

use std::time::Duration;

use crate::base::parallel;

use super::Unjudged;
use super::exam::{Case, Exam};
use super::observation::Observation;
use super::program::{End, Output};
use super::session::{FIRST_TIMEOUT, Session};
use crate::base::source::Diagnostic;
use crate::engine::examine::Tweak;

/// A program that hangs this often on the simplest case is given up on.
const MOST_TIMEOUTS: usize = 2;
/// The least time that a run has, and how many times as long as the simplest cases took.
const LEAST_TIMEOUT: Duration = Duration::from_secs(2);
const PATIENCE: u32 = 15;
/// A prompt is known by this many of its last characters, since its start may change.
const PROMPT_LENGTH: usize = 12;

/// The simplest cases in one layout.
struct Trial<'a> {
    exam: &'a Exam,
    tweaks: Vec<Tweak>,
    runs: Vec<(Observation, Output)>,
}

impl<'a> Trial<'a> {
    fn new(
        session: &mut Session<'a>,
        cases: &[Case],
        tweaks: Vec<Tweak>,
    ) -> Result<Self, Diagnostic> {
        if tweaks.contains(&Tweak::AfterEachPrompt) && session.prompt.is_none() {
            session.prompt = learn_prompt(session, &cases[0], &tweaks)?;
        }
        let runs = parallel::try_map(cases, |case| session.try_with(case, &tweaks))?;
        Ok(Self { exam: session.exam, tweaks, runs })
    }

    /// Lower is better: the cases with no answer, and then the wrong parts of the answers.
    fn faults(&self) -> (usize, usize) {
        let wrong_parts = |(seen, _): &(Observation, _)| {
            seen.got.as_ref().map_or(0, |got| self.exam.differences(got, &seen.right).len())
        };
        (
            self.runs.iter().filter(|(seen, _)| seen.got.is_err()).count(),
            self.runs.iter().map(wrong_parts).sum(),
        )
    }

    fn has_an_answer(&self) -> bool {
        self.faults().0 < self.runs.len()
    }

    /// Whether every case ends in an error that reads alike. Such words are no verdict.
    fn always_fails_alike(&self) -> bool {
        let is_like_the_first = |seen: &Observation| match (&seen.got, &self.runs[0].0.got) {
            (Ok(got), Ok(first)) => self.exam.differences(got, first).is_empty(),
            _ => false,
        };
        self.faults() != (0, 0)
            && self.runs.iter().all(|(seen, output)| !output.is_clean() && is_like_the_first(seen))
    }
}

pub(super) fn find_layout(session: &mut Session, cases: &[Case]) -> Result<(), Unjudged> {
    let mut best = Trial::new(session, cases, Vec::new())?;
    if !best.has_an_answer() {
        let Some(tweaks) = first_that_answers(session, &cases[..1], &best)? else {
            return Err(Unjudged::Unreadable(Box::new(best.runs.swap_remove(0).1)));
        };
        best = Trial::new(session, cases, tweaks)?;
    }
    // Some programs print a plausible wrong answer for a layout that they misread.
    for &tweak in session.exam.tweaks {
        if best.faults() != (0, 0) && !best.tweaks.contains(&tweak) {
            let trial = Trial::new(session, cases, [&best.tweaks[..], &[tweak]].concat())?;
            if trial.faults() < best.faults() {
                best = trial;
            }
        }
    }
    if best.always_fails_alike() {
        return Err(Unjudged::Unreadable(Box::new(best.runs.swap_remove(0).1)));
    }
    if session.plan.timeout.is_none() {
        let answered = best.runs.iter().filter(|(seen, _)| seen.got.is_ok());
        let slowest = answered.map(|(_, output)| output.took).max().unwrap_or(FIRST_TIMEOUT);
        session.timeout = (slowest * PATIENCE).clamp(LEAST_TIMEOUT, 3 * FIRST_TIMEOUT);
    }
    session.tweaks = best.tweaks;
    for (seen, _) in best.runs {
        session.remember(seen);
    }
    Ok(())
}

/// Tries each tweak, and then each pair, on one case.
fn first_that_answers(
    session: &mut Session,
    case: &[Case],
    plain: &Trial,
) -> Result<Option<Vec<Tweak>>, Diagnostic> {
    let tweaks = [&[Tweak::LinkedFolder], session.exam.tweaks, &[Tweak::ReadErrors]].concat();
    let mut layouts: Vec<Vec<Tweak>> = tweaks.iter().map(|&tweak| vec![tweak]).collect();
    for (index, &one) in tweaks.iter().enumerate() {
        layouts.extend(tweaks[index + 1..].iter().map(|&other| vec![one, other]));
    }
    let has_hung = |trial: &Trial| trial.runs[0].1.end == End::TimedOut;
    if has_hung(plain) {
        // A program that hangs has found its files, but may have lost its lines.
        layouts.retain(|layout| {
            !layout.contains(&Tweak::LinkedFolder) && !layout.contains(&Tweak::ReadErrors)
        });
    }
    let mut timeouts = usize::from(has_hung(plain));
    for layout in layouts {
        let trial = Trial::new(session, case, layout)?;
        timeouts += usize::from(has_hung(&trial));
        if trial.has_an_answer() {
            return Ok(Some(trial.tweaks));
        }
        if timeouts == MOST_TIMEOUTS {
            break;
        }
    }
    Ok(None)
}

/// Types nothing, and takes what the program has last printed when it falls quiet.
fn learn_prompt(
    session: &Session,
    case: &Case,
    tweaks: &[Tweak],
) -> Result<Option<String>, Diagnostic> {
    let output = session.run(case, tweaks, Some(""), &|_| true)?;
    let last_line = output.out.trim_end().lines().last().unwrap_or_default();
    let start = last_line.char_indices().nth_back(PROMPT_LENGTH - 1).map_or(0, |(start, _)| start);
    Ok((output.end == End::Lingered && !last_line.is_empty())
        .then(|| last_line[start..].to_owned()))
}
