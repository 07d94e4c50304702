//! Runs a program that writes scripts.

use std::time::Duration;

use clearway_core::Diagnostic;
use clearway_runner::program::{CaseFiles, Clock, End, Job, Output, Program};

/// After so many timeouts, the larger fields are not tried.
pub const MOST_TIMEOUTS: usize = 3;
/// The most characters that are kept of output that is no script.
const LONGEST_KEPT: usize = 4000;

/// The output for each field, or `None` where it was not tried. The runs are made one at a time and
/// the smallest field first, so that a slow solver loses none that it could have done, on any machine.
pub fn run_all(
    program: &dyn Program,
    fields: &[String],
    copies_folder: bool,
    timeout: Duration,
) -> Result<Vec<Option<Output>>, Diagnostic> {
    let mut order: Vec<usize> = (0..fields.len()).collect();
    order.sort_by_key(|&index| fields[index].len());
    let mut runs = vec![None; fields.len()];
    let mut timeouts = 0;
    for index in order {
        let files = CaseFiles { field: fields[index].clone(), script: String::new() };
        let mut output =
            program.run(&Job { copies_folder, ..Job::new(files, timeout, Clock::Cpu) })?;
        output.errors = last_part(&output.errors);
        if !matches!(output.end, End::Exited(_)) {
            output.out = last_part(&output.out);
        }
        timeouts += usize::from(output.end == End::TimedOut);
        runs[index] = Some(output);
        if timeouts == MOST_TIMEOUTS {
            break;
        }
    }
    Ok(runs)
}

fn last_part(text: &str) -> String {
    let start = text.char_indices().nth_back(LONGEST_KEPT).map_or(0, |(index, _)| index);
    text[start..].to_owned()
}
