//! Works out, on the simplest cases, which layout of its input a program needs.
//!
//! Its words are not yet known, so a layout is judged by what holds in any words: the right numbers
//! are somewhere in the output, and different cases give different outputs. The runs are made one at
//! a time, so that they cannot disturb each other.

use std::time::Duration;

use clearway_core::base::source::Diagnostic;
use clearway_runner::program::{End, Output, Typing};

use super::Unjudged;
use crate::exam::case::Case;
use crate::exam::checks::Check;
use crate::exam::examine::Tweak;
use crate::reading;
use crate::session::Session;
use crate::session::observation::Observation;

/// How long a program has until it has shown how long it needs.
pub(super) const FIRST_TIMEOUT: Duration = Duration::from_secs(10);
/// A program that hangs this often on the simplest case is given up on.
const MOST_TIMEOUTS: usize = 2;
/// The least time that a run has, and how many times as long as the simplest cases took. That allows
/// for the largest cases, on a machine that is busy with the other runs.
const LEAST_TIMEOUT: Duration = Duration::from_secs(2);
const PATIENCE: u32 = 15;
/// A prompt or a farewell is known by this many of its last characters, since its start may change.
const ENDING_LENGTH: usize = 12;

/// The simplest cases in one layout. It ends with the first that hangs.
struct Trial {
    tweaks: Vec<Tweak>,
    runs: Vec<(Observation, Output)>,
    /// For each figure, whether every output has its value.
    figures: Vec<bool>,
    /// How many runs ended with output, and with no crash.
    sound: usize,
    /// How many different outputs there are.
    different: usize,
}

impl Trial {
    fn new(session: &mut Session, cases: &[Case], tweaks: Vec<Tweak>) -> Result<Self, Diagnostic> {
        if tweaks.contains(&Tweak::AfterEachPrompt) && session.prompt.is_none() {
            let output = session.run(&cases[0], &tweaks, Typing::FirstByte, 1)?;
            session.prompt = ending(&output.out).filter(|_| output.end == End::StoppedEarly);
        }
        let mut runs: Vec<(Observation, Output)> = Vec::new();
        for case in cases {
            if runs.iter().all(|(seen, _)| !seen.is_timeout()) {
                runs.push(session.try_with(case, &tweaks, false)?);
            }
        }
        let spoken: Vec<&Observation> = runs
            .iter()
            .map(|it| &it.0)
            .filter(|it| !it.is_timeout() && !it.printout.is_empty())
            .collect();
        let is_found = |figure: usize| {
            let mut due = spoken
                .iter()
                .filter_map(|seen| {
                    Some((seen, seen.right.figures[figure].filter(|&figure| figure != 0)?))
                })
                .peekable();
            spoken.len() == cases.len()
                && due.peek().is_some()
                && due.all(|(seen, value)| seen.printout.has_number(value))
        };
        let is_new = |&index: &usize| {
            spoken[..index].iter().all(|seen| seen.printout != spoken[index].printout)
        };
        Ok(Self {
            figures: (0..session.exam.answers.figures.len()).map(is_found).collect(),
            sound: spoken.iter().filter(|it| !it.ending.has_crashed).count(),
            different: (0..spoken.len()).filter(is_new).count(),
            tweaks,
            runs,
        })
    }

    fn has_the_sum(&self) -> bool {
        self.figures.last() == Some(&true)
    }

    /// Whether the program seems to answer, rightly or not.
    fn speaks(&self) -> bool {
        self.has_the_sum() || (self.sound > 0 && self.different > 1)
    }

    fn leaves_no_doubt(&self, cases: usize) -> bool {
        self.has_the_sum()
            || (self.figures.is_empty() && self.sound == cases && self.different == cases)
    }

    /// A layout that loses a figure is no better, whatever else it gains by chance.
    fn is_better_than(&self, other: &Self) -> bool {
        let rank =
            |it: &Self| (it.figures.iter().filter(|&&it| it).count(), it.sound, it.different);
        let loses_a_figure =
            self.figures.iter().zip(&other.figures).any(|(own, other)| *other && !own);
        (self.has_the_sum() || !loses_a_figure) && rank(self) > rank(other)
    }

    fn has_hung(&self) -> bool {
        self.runs.iter().any(|(seen, _)| seen.is_timeout())
    }
}

/// The end of the last line.
fn ending(output: &str) -> Option<String> {
    let line = output.trim_end().lines().last()?;
    let start = line.char_indices().nth_back(ENDING_LENGTH - 1).map_or(0, |(start, _)| start);
    Some(line[start..].to_owned())
}

/// Unless the user `has_set_timeout`, that is found too.
pub(super) fn find_layout(
    session: &mut Session,
    checks: &[Check],
    has_set_timeout: bool,
) -> Result<(), Unjudged> {
    // The unseen ones have different answers.
    let cases = &checks[0].cases[checks[0].open..];
    let mut best = Trial::new(session, cases, Vec::new())?;
    if !best.speaks() {
        best = first_that_speaks(session, cases, &best)?.unwrap_or(best);
    }
    // A program that always gives the same verdict can still be judged.
    let is_a_verdict = |(seen, _): &(Observation, Output)| {
        seen.ending.is_clean() && reading::is_a_verdict(session.exam, &seen.printout)
    };
    let always_crashes = |trial: &Trial| trial.runs.iter().all(|(seen, _)| seen.ending.has_crashed);
    let may_speak = best.speaks() || (always_crashes(&best) && best.different > 1);
    if !may_speak && !best.runs.iter().all(is_a_verdict) && !varies(session, checks, &best)? {
        return Err(Unjudged::Unreadable(Box::new(best.runs.swap_remove(0).1)));
    }
    if !has_set_timeout {
        let finished = best.runs.iter().filter(|(seen, _)| !seen.is_timeout());
        let slowest = finished.map(|(_, output)| output.took).max().unwrap_or(FIRST_TIMEOUT);
        session.timeout = (slowest * PATIENCE).clamp(LEAST_TIMEOUT, 3 * FIRST_TIMEOUT);
    }
    // Some programs print a plausible wrong answer for a layout that they misread.
    for &tweak in session.exam.tweaks {
        if best.speaks() && !best.leaves_no_doubt(cases.len()) && !best.tweaks.contains(&tweak) {
            let trial = Trial::new(session, cases, [&best.tweaks[..], &[tweak]].concat())?;
            if trial.is_better_than(&best) {
                best = trial;
            }
        }
    }
    let farewell = ending(&best.runs[0].1.out);
    let is_said_last = |farewell: &String| {
        best.runs.iter().all(|(_, it)| {
            it.out.trim_end().ends_with(farewell) && it.out.matches(farewell).count() == 1
        })
    };
    session.farewell = farewell.filter(is_said_last);
    session.always_crashes = always_crashes(&best);
    session.tweaks = best.tweaks;
    for (seen, _) in best.runs {
        session.remember(seen);
    }
    Ok(())
}

/// Whether a program that ends well has other words on other cases. A fault may have made the
/// simplest ones alike.
fn varies(session: &Session, checks: &[Check], trial: &Trial) -> Result<bool, Diagnostic> {
    let first = &trial.runs[0].0;
    for case in
        checks.iter().filter_map(|check| check.cases.last()).filter(|_| first.ending.is_clean())
    {
        let (seen, _) = session.try_with(case, &trial.tweaks, false)?;
        if !seen.ending.is_clean() || seen.printout != first.printout {
            return Ok(seen.ending.is_clean());
        }
    }
    Ok(false)
}

/// Tries each tweak, and then each pair.
fn first_that_speaks(
    session: &mut Session,
    cases: &[Case],
    plain: &Trial,
) -> Result<Option<Trial>, Diagnostic> {
    let tweaks = match plain.has_hung() {
        // A program that hangs has found its files, but may have lost its lines, or have answered.
        true if plain.runs[0].0.printout.is_empty() => session.exam.tweaks.to_vec(),
        true => [&[Tweak::StoppedWhenQuiet], session.exam.tweaks].concat(),
        false => {
            [&[Tweak::CopiedFolder], session.exam.tweaks, &[Tweak::PathTyped, Tweak::ReadErrors]]
                .concat()
        }
    };
    let mut layouts: Vec<Vec<Tweak>> = tweaks.iter().map(|&tweak| vec![tweak]).collect();
    for (index, &one) in tweaks.iter().enumerate() {
        layouts.extend(tweaks[index + 1..].iter().map(|&other| vec![one, other]));
    }
    let mut timeouts = usize::from(plain.has_hung());
    for layout in layouts {
        // One case shows whether a layout makes any difference.
        let first = Trial::new(session, &cases[..1], layout)?;
        let (seen, before) = (&first.runs[0].0, &plain.runs[0].0);
        let is_different = seen.printout != before.printout || seen.ending.end != before.ending.end;
        timeouts += usize::from(first.has_hung());
        if is_different && !first.has_hung() && !seen.printout.is_empty() {
            let trial = Trial::new(session, cases, first.tweaks)?;
            // What a program says as it fails or waits differs from case to case too.
            let may_be_noise = trial.tweaks.contains(&Tweak::ReadErrors)
                || trial.tweaks.contains(&Tweak::StoppedWhenQuiet);
            let is_noise = may_be_noise
                && (trial.runs[0].0.ending.cause.is_some() || !trial.figures.is_empty())
                && !(trial.has_the_sum() && trial.different > 1);
            // With a fault, the simplest cases may all be alike. That it now ends well shows that it has its files.
            let has_found_its_files = trial.tweaks == [Tweak::CopiedFolder]
                && trial.runs.iter().all(|(seen, _)| seen.ending.is_clean())
                && !plain.runs[0].0.ending.is_clean();
            if (trial.speaks() && !is_noise) || has_found_its_files {
                return Ok(Some(trial));
            }
        }
        if timeouts == MOST_TIMEOUTS {
            break;
        }
    }
    Ok(None)
}
