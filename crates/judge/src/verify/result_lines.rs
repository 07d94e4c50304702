//! Reads the lines that a contract fixes, and says how an output departs from them.
//!
//! The kit's `check.py` reads an output in the same way.

use clearway_core::base::text::shortened;
use regex_lite::Regex;

use crate::examine::{Answer, Answers, plain_form};

/// A line of the result that an output lacks.
#[derive(Clone)]
pub(super) struct Breach {
    pub(super) wanted: String,
    /// The line of the output that is most like it.
    pub(super) given: Option<String>,
}

/// The most characters of a line that are compared or shown.
const LONGEST_LINE: usize = 160;
/// The last lines of an output, among which the one most like the line wanted is looked for.
const LINES_COMPARED: usize = 200;

/// `result` has the right lines.
pub(super) fn read(answers: &Answers, output: &str, result: &str) -> Result<Answer, Breach> {
    // The stripper would drop these two along with the escapes.
    let text = strip_ansi_escapes::strip_str(output.replace('\r', "\n").replace('\t', " "));
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let plain: Vec<String> = lines.iter().map(|line| plain_form(line)).collect();
    (answers.read_exact)(&plain).ok_or_else(|| {
        let (found, after) = lines_found(answers, &plain);
        let wanted = result.lines().nth(found).or(result.lines().last()).unwrap_or_default();
        Breach { wanted: wanted.to_owned(), given: most_like(wanted, &lines[after..]) }
    })
}

/// How many of the result's lines an output has in their order, and where the last of them ends.
fn lines_found(answers: &Answers, plain: &[String]) -> (usize, usize) {
    let mut after = 0;
    for (index, pattern) in answers.result_lines.iter().enumerate() {
        let Ok(pattern) = Regex::new(&format!("^(?:{pattern})$")) else { break };
        let mut matches = (after..plain.len()).filter(|&line| pattern.is_match(&plain[line]));
        match if index == 0 { matches.next_back() } else { matches.next() } {
            Some(line) => after = line + 1,
            None => return (index, after),
        }
    }
    (0, 0)
}

fn most_like(wanted: &str, lines: &[&str]) -> Option<String> {
    let wanted = plain_form(wanted);
    let likeness = |line: &String| strsim::sorensen_dice(&wanted, &plain_form(line));
    let last_lines = lines[lines.len().saturating_sub(LINES_COMPARED)..].iter();
    last_lines
        .map(|line| shortened(line, LONGEST_LINE))
        .max_by(|one, other| likeness(one).total_cmp(&likeness(other)))
}
