//! Checks what was learnt, and says how the output is read and what is still in doubt.

use std::collections::HashSet;

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::shortened;

use super::places::places;
use super::reader::{Reader, Source};
use super::sample::Sample;
use super::says::{pattern_for, usual_outcomes};
use crate::exam::examine::{Answers, Role};
use crate::session::printout::{Printout, numbers, shape};

/// The most characters of a line that are repeated.
const LONGEST_SHOWN: usize = 100;

pub(crate) struct Reading {
    pub reader: Reader,
    /// How the output is read, a line for each outcome or figure. Clearway's own lines need none.
    pub(crate) account: Vec<String>,
    pub doubts: Vec<Doubt>,
}

/// Something that cannot be read for sure.
#[derive(Clone)]
pub struct Doubt {
    /// The outcome or the figure.
    pub name: &'static str,
    /// What the program printed where that was due.
    pub line: String,
    /// For that line.
    pub(crate) pattern: String,
    /// Whether those cases seem to say another outcome, and so must not be judged.
    pub(crate) is_misread: bool,
}

impl Reading {
    pub fn exact() -> Self {
        Self { reader: Reader::exact(), account: Vec::new(), doubts: Vec::new() }
    }
}

fn shapes<'a>(outputs: impl Iterator<Item = &'a Printout>) -> HashSet<u64> {
    outputs.flat_map(Printout::lines).map(shape).collect()
}

/// Whether an output has a line that is like none in the `known` ones.
pub(crate) fn is_in_other_words<'a>(
    printout: &Printout,
    known: impl Iterator<Item = &'a Printout>,
) -> bool {
    let mut new = shapes([printout].into_iter());
    for line in known.flat_map(Printout::lines) {
        new.remove(&shape(line));
        if new.is_empty() {
            break;
        }
    }
    !new.is_empty()
}

/// The last line of an output that is like none in the `others`, or else its last.
fn telling_line<'a>(printout: &'a Printout, others: impl Iterator<Item = &'a Printout>) -> &'a str {
    let others = shapes(others);
    printout
        .lines()
        .rev()
        .find(|line| !others.contains(&shape(line)))
        .or(printout.lines().next_back())
        .unwrap_or_default()
}

impl Doubt {
    /// Says what is in doubt, and what would settle it.
    pub fn warning(&self) -> Diagnostic {
        let Self { name, line, pattern, .. } = self;
        let seen = if line.is_empty() {
            String::new()
        } else {
            format!("; where that is due, it prints `{line}`")
        };
        Diagnostic::warning(format!(
            "how it says `{name}` cannot be told for sure, so that is not judged{seen}"
        ))
        .with_option(format!("--says '{name}={pattern}' would settle it, if that is so"))
    }

    pub(crate) fn on_outcome<'a>(
        name: &'static str,
        printout: &'a Printout,
        others: impl Iterator<Item = &'a Printout>,
    ) -> Self {
        let line = telling_line(printout, others);
        Self {
            name,
            line: shortened(line, LONGEST_SHOWN),
            pattern: pattern_for(line),
            is_misread: false,
        }
    }

    pub(crate) fn on_figure(name: &'static str, printout: &Printout) -> Self {
        let line =
            printout.lines().rev().find(|line| !numbers(line).is_empty()).unwrap_or_default();
        let label =
            pattern_for(line.split(|it: char| it.is_ascii_digit()).next().unwrap_or_default());
        let label = if label.is_empty() { "WORDS" } else { &label };
        Self {
            name,
            line: shortened(line, LONGEST_SHOWN),
            pattern: format!("{label}\\D*(\\d+)"),
            is_misread: false,
        }
    }
}

pub(super) fn review(answers: &Answers, reader: Reader, samples: &[Sample]) -> Reading {
    let mut reading = Reading { reader, account: Vec::new(), doubts: Vec::new() };
    review_outcomes(answers, samples, &mut reading);
    review_figures(answers, samples, &mut reading);
    reading
}

fn review_outcomes(answers: &Answers, samples: &[Sample], reading: &mut Reading) {
    let read: Vec<Option<&str>> =
        samples.iter().map(|sample| reading.reader.outcome(answers, sample.printout)).collect();
    let usual = usual_outcomes(answers);
    // For each outcome that has words, the other one that those usually mean.
    let mut seems: Vec<(&str, &str, Doubt)> = Vec::new();
    for outcome in answers.outcomes.iter().map(|it| it.outcome) {
        let others = || {
            samples
                .iter()
                .zip(&read)
                .filter(|it| it.1.is_some_and(|it| it != outcome))
                .map(|it| it.0.printout)
        };
        if let Some(example) = read.iter().position(|&it| it == Some(outcome)) {
            let doubt = Doubt {
                is_misread: true,
                ..Doubt::on_outcome(outcome, samples[example].printout, others())
            };
            reading.account.push(format!("{outcome}: `{}`", doubt.line));
            let meant: Vec<_> =
                usual.iter().filter(|it| it.pattern.is_match(&doubt.line)).collect();
            if let [only] = meant[..]
                && reading.reader.said.iter().all(|it| it.name != outcome)
            {
                seems.push((outcome, &only.name, doubt));
            }
            continue;
        }
        // One wording for two outcomes may be a fault, or only a terse program.
        let due: Vec<usize> =
            (0..samples.len()).filter(|&it| samples[it].right.outcome == Some(outcome)).collect();
        let has_no_rule =
            |&first: &usize| due.iter().all(|&it| read[it] == read[first]) && read[first].is_some();
        if let Some(first) = due.first().copied().filter(has_no_rule) {
            reading.doubts.push(Doubt {
                is_misread: true,
                ..Doubt::on_outcome(outcome, samples[first].printout, others())
            });
        }
    }
    // Words that are learnt the wrong way round may be a fault that swaps two outcomes.
    for (outcome, meant, doubt) in &seems {
        if outcome != meant && seems.iter().any(|other| (other.0, other.1) == (*meant, *outcome)) {
            reading.doubts.push(doubt.clone());
        }
    }
}

fn review_figures(answers: &Answers, samples: &[Sample], reading: &mut Reading) {
    let (reader, Some(sum)) = (&reading.reader, answers.figures.last()) else { return };
    let with_figures = samples
        .iter()
        .filter(|sample| reader.outcome(answers, sample.printout) == reader.with_figures);
    // The case with the most figures that are not 0 shows the most.
    let Some(example) = with_figures.rev().max_by_key(|sample| {
        sample.right.figures.iter().flatten().filter(|figure| **figure != 0).count()
    }) else {
        return;
    };
    let answer = reader.read(answers, example.printout);
    if !answer.as_ref().is_some_and(answers.is_enough) {
        reading.doubts.push(Doubt::on_figure(sum.name, example.printout));
    }
    let numbers = places(example.printout);
    let mut rows: Vec<(&str, Vec<String>, String)> = Vec::new();
    for (index, (figure, source)) in answers.figures.iter().zip(&reader.figures).enumerate() {
        let line = match source {
            Source::Learnt(location) => location
                .find(&numbers)
                .and_then(|location| example.printout.lines().nth(location.line)),
            Source::Said { says, .. } => {
                example.printout.lines().rfind(|line| says.pattern.is_match(line))
            }
        };
        let (Some(line), Some(value)) = (line, answer.and_then(|answer| answer.figures[index]))
        else {
            continue;
        };
        let part = match figure.role {
            Role::Quantity => format!("quantity {value}"),
            Role::Cost { .. } => format!("cost {value}"),
            Role::Total | Role::Score => value.to_string(),
        };
        let line = shortened(&line.split_whitespace().collect::<Vec<_>>().join(" "), LONGEST_SHOWN);
        match rows.last_mut() {
            Some((name, parts, known)) if *name == figure.name && *known == line => {
                parts.push(part)
            }
            _ => rows.push((figure.name, vec![part], line)),
        }
    }
    reading.account.extend(
        rows.iter()
            .map(|(name, parts, line)| format!("{name}: {} in `{line}`", parts.join(" and "))),
    );
}
