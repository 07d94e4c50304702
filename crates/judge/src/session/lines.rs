//! Compares an output with the lines that a contract fixes, and says where it departs from them.
//!
//! The kit's `check.py` compares in the same way.

use clearway_core::base::text::shortened;
use regex_lite::Regex;

use crate::exam::examine::{Answers, plain_form};

/// How many of the last lines of an output are read. Every run's lines are kept, so this bounds the memory.
pub const MOST_LINES: usize = 5000;
/// The most characters of a line that are compared or shown.
const LONGEST_LINE: usize = 160;
/// The same for a drawing.
const LARGEST_DRAWING: usize = 2000;
/// The last lines of an output, among which the one most like the line wanted is looked for.
const LINES_COMPARED: usize = 200;

/// A line that an output lacks, and the one that it has instead.
#[derive(Clone)]
pub(crate) struct Mismatch {
    pub(crate) wanted: String,
    pub(crate) given: Option<String>,
}

impl Mismatch {
    pub(crate) fn new(wanted: &str, given: Option<&str>) -> Self {
        Self { wanted: wanted.to_owned(), given: given.map(|line| shortened(line, LONGEST_LINE)) }
    }

    pub(crate) fn of_drawings(wanted: String, given: Option<String>) -> Self {
        Self { wanted, given: given.map(|rows| rows.chars().take(LARGEST_DRAWING).collect()) }
    }

    /// The line wanted and the line given, for a finding.
    pub(crate) fn shown(&self) -> (String, String) {
        (self.wanted.clone(), self.given.clone().unwrap_or("no such line".to_owned()))
    }
}

/// An output's lines, without colours or blank lines.
#[derive(Clone, Default)]
pub(crate) struct Lines {
    pub(crate) printed: Vec<String>,
    /// The same, each in its [`plain_form`].
    pub(crate) plain: Vec<String>,
}

impl Lines {
    pub(crate) fn of(output: &str) -> Self {
        let text = visible(output);
        let lines: Vec<&str> =
            text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let last_lines = &lines[lines.len().saturating_sub(MOST_LINES)..];
        let printed: Vec<String> = last_lines.iter().map(|&line| line.to_owned()).collect();
        Self { plain: printed.iter().map(|line| plain_form(line)).collect(), printed }
    }

    /// Where the lines of the result are, as far as the output has them in their order.
    fn places_of_result(&self, answers: &Answers) -> Vec<usize> {
        let mut places: Vec<usize> = Vec::new();
        for pattern in answers.result_lines {
            let Ok(pattern) = Regex::new(&format!("^(?:{pattern})$")) else { break };
            let after = places.last().map_or(0, |place| place + 1);
            let mut matches =
                (after..self.plain.len()).filter(|&line| pattern.is_match(&self.plain[line]));
            let Some(place) = (if after == 0 { matches.next_back() } else { matches.next() })
            else {
                break;
            };
            places.push(place);
        }
        places
    }

    /// The first line of `result` that has no line of its form in the output.
    pub(crate) fn breach(&self, answers: &Answers, result: &str) -> Mismatch {
        let places = self.places_of_result(answers);
        let wanted = result.lines().nth(places.len()).or(result.lines().last()).unwrap_or_default();
        Mismatch::new(wanted, self.most_like(wanted, places.last().map_or(0, |place| place + 1)))
    }

    /// The lines of `result` that differ from the output's own, and those. `None` if it lacks any.
    pub(crate) fn wrong_lines(&self, answers: &Answers, result: &str) -> Option<(String, String)> {
        let places = self.places_of_result(answers);
        let pairs = result
            .lines()
            .zip(&places)
            .filter(|&(wanted, &place)| plain_form(wanted) != self.plain[place]);
        let (wanted, given): (Vec<_>, Vec<_>) = pairs
            .map(|(wanted, &place)| (wanted, shortened(&self.printed[place], LONGEST_LINE)))
            .unzip();
        (places.len() == answers.result_lines.len()).then(|| (wanted.join("\n"), given.join("\n")))
    }

    fn most_like(&self, wanted: &str, after: usize) -> Option<&str> {
        let wanted = plain_form(wanted);
        let likeness = |&line: &usize| {
            strsim::sorensen_dice(&wanted, &shortened(&self.plain[line], LONGEST_LINE))
        };
        let last_lines =
            after.max(self.plain.len().saturating_sub(LINES_COMPARED))..self.plain.len();
        let line = last_lines.max_by(|one, other| likeness(one).total_cmp(&likeness(other)))?;
        Some(&self.printed[line])
    }

    pub(crate) fn before_the_result(&self, answers: &Answers) -> &[String] {
        &self.printed
            [..self.places_of_result(answers).first().copied().unwrap_or(self.printed.len())]
    }

    /// The same lines, without any prompt or label before one of the result.
    pub(crate) fn without_prompts(&self, answers: &Answers) -> Self {
        // Only the first sequence has a pattern, and the others differ in their number.
        let patterns = answers.result_lines.join("|").replace(" 1 ", r" \d+ ");
        let Ok(prompted) = Regex::new(&format!(r"^.*[^\w ] ({patterns})$")) else {
            return self.clone();
        };
        let bare =
            |line: &String| prompted.captures(line).map_or(line.clone(), |it| it[1].to_owned());
        Self { printed: self.printed.clone(), plain: self.plain.iter().map(bare).collect() }
    }

    /// Each line of `result` must be the last one of the output that starts as it does.
    pub(crate) fn sequence_mismatch(&self, result: &str) -> Option<Mismatch> {
        result.lines().find_map(|wanted| {
            let start = plain_form(wanted.split_inclusive(':').next()?);
            let line = self.plain.iter().rposition(|line| line.starts_with(&start));
            let is_right = line.is_some_and(|line| self.plain[line] == plain_form(wanted));
            (!is_right).then(|| Mismatch::new(wanted, line.map(|line| &*self.printed[line])))
        })
    }
}

/// What a terminal would show: no colours, and no byte-order mark.
pub(crate) fn visible(output: &str) -> String {
    // The stripper would drop the first two along with the escapes.
    strip_ansi_escapes::strip_str(
        output.replace('\r', "\n").replace('\t', " ").replace('\u{FEFF}', ""),
    )
}
