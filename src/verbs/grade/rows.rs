//! Makes a student's row from the files that count.

use super::class::{Flag, PuzzleResult, Row};
use super::judge::Content;
use super::marking::Percent;
use super::{Grader, Marked};
use crate::base::text::counted;
use crate::engine::front_end::Gradable;
use crate::verbs::submissions::{Role, names};

const INVALID: &str = "invalid";
const AMBIGUOUS: &str = "ambiguous";
/// There is a script, but no field of the student's to run it on.
const UNMARKED: &str = "unmarked";
/// The puzzles have different outcomes.
const MIXED: &str = "mixed";

pub(super) fn row<E: Gradable>(grader: &Grader<E>, marked: &Marked) -> Row {
    let Marked { student, choices, .. } = marked;
    let mut row = Row::new(student.who.clone(), student.person, INVALID, String::new());
    for (puzzle, files) in grader.paper.puzzles.iter().zip(&choices.by_puzzle) {
        let result =
            puzzle_result(grader, marked, files, PuzzleResult::missing(&puzzle.name), &mut row);
        row.puzzles.push(result);
    }
    if choices.has_other_attempt {
        row.flag(Flag::OTHER_ATTEMPT);
    }
    let lacks_a_script = row.puzzles.iter().any(|result| result.value.is_none());
    if !choices.unplaced.is_empty() {
        row.flag(Flag::UNKNOWN_PUZZLE);
        row.is_incomplete |= lacks_a_script;
    }
    // Blackboard keeps what a student typed in the receipt.
    let has_only_receipts = !marked.judged.is_empty()
        && marked.judged.iter().all(|it| matches!(it.content, Content::Receipt { .. }));
    if lacks_a_script && (choices.has_unplaced_unreadable || has_only_receipts) {
        row.flag(Flag::UNREADABLE);
        row.is_incomplete = true;
    }
    sum_up(grader, &mut row);
    for &file in &choices.unplaced {
        let name = names::file_name(&grader.inventory.files[student.files[file].file].shown);
        row.feedback +=
            &format!("\n{name} is not marked, as there is no telling which puzzle it is for");
    }
    row.percent =
        row.percent.map(|percent| grader.marking.after_lateness(percent, student.who.late));
    row
}

/// The result of one puzzle. Its files, flags and mistakes go into `row`.
fn puzzle_result<E: Gradable>(
    grader: &Grader<E>,
    marked: &Marked,
    files: &[usize],
    missing: PuzzleResult,
    row: &mut Row,
) -> PuzzleResult {
    let shown: Vec<String> = files
        .iter()
        .map(|&it| grader.inventory.files[marked.student.files[it].file].shown.clone())
        .collect();
    let result = PuzzleResult { file: shown.first().cloned(), ..missing };
    if files.iter().any(|&file| marked.student.files[file].role == Role::TextEntry) {
        row.flag(Flag::TEXT_ENTRY);
    }
    let mut add_mistakes = |mistakes: &[&'static str]| {
        for mistake in mistakes {
            if !row.mistakes.contains(mistake) {
                row.mistakes.push(mistake);
            }
        }
    };
    let result = match files.first().map(|&file| &marked.judged[file].content) {
        _ if files.len() > 1 => {
            add_mistakes(&["handed in several scripts"]);
            row.flag(Flag::SEVERAL_FILES);
            let feedback = format!(
                "{} are valid scripts, so none is marked: {}",
                counted(files.len(), "file"),
                shown.join(", ")
            );
            PuzzleResult { outcome: AMBIGUOUS, percent: None, feedback, ..result }
        }
        Some(Content::Script { attempt: Some(attempt), .. }) => {
            add_mistakes(&attempt.mistakes);
            if let Some(flag) = attempt.flag {
                row.flag(Flag(flag));
            }
            PuzzleResult {
                outcome: attempt.outcome,
                passed: attempt.passed,
                value: Some(attempt.value),
                percent: Some(attempt.percent),
                feedback: attempt.feedback.clone(),
                ..result
            }
        }
        Some(Content::Script { .. }) => {
            let feedback = "the assignment has no field for this student".to_owned();
            row.flag(Flag::NOT_ON_ROSTER);
            PuzzleResult { outcome: UNMARKED, percent: None, feedback, ..result }
        }
        None if !grader.paper.is_one_field() => result,
        other => {
            add_mistakes(&["handed in no valid script"]);
            let feedback = match other {
                Some(Content::Faulty { reason, .. }) => reason.clone(),
                Some(Content::Unreadable { reason, .. }) => {
                    row.flag(Flag::UNREADABLE);
                    row.is_incomplete = true;
                    reason.clone()
                }
                _ => "no file was handed in, or the folder is empty".to_owned(),
            };
            PuzzleResult { outcome: INVALID, feedback, ..result }
        }
    };
    row.files.extend(shown);
    result
}

/// Sets the row's own outcome, percent and feedback from those of its puzzles.
fn sum_up<E: Gradable>(grader: &Grader<E>, row: &mut Row) {
    let results = &row.puzzles;
    let any = |outcome: &str| results.iter().any(|result| result.outcome == outcome);
    row.outcome = if any(AMBIGUOUS) {
        AMBIGUOUS
    } else if any(UNMARKED) {
        UNMARKED
    } else if results.iter().all(|result| result.value.is_none()) {
        INVALID
    } else if results.iter().all(|result| result.outcome == results[0].outcome) {
        results[0].outcome
    } else {
        MIXED
    };
    row.passed = results.iter().all(|result| result.passed);
    if let [only] = &results[..] {
        row.value = only.value;
    }
    let weights = || grader.paper.puzzles.iter().map(|puzzle| puzzle.weight);
    let weighted: Option<f64> =
        results.iter().zip(weights()).map(|(it, weight)| Some(it.percent?.number() * weight)).sum();
    row.percent = weighted.map(|sum| Percent::rounded(sum / weights().sum::<f64>()));
    if grader.paper.is_one_field() {
        row.feedback = std::mem::take(&mut row.puzzles).remove(0).feedback;
    } else {
        row.feedback = feedback_on_puzzles(results);
    }
}

/// Each puzzle's feedback, with its name before every line.
pub(super) fn feedback_on_puzzles(results: &[PuzzleResult]) -> String {
    let lines = results
        .iter()
        .flat_map(|result| result.feedback.lines().map(|line| format!("{}: {line}", result.name)));
    lines.collect::<Vec<_>>().join("\n")
}
