//! Makes a student's result from the files that count.

use clearway_core::base::names;
use clearway_core::base::percent::Percent;
use clearway_core::base::text::counted;
use clearway_course::marks::{Assessment, Feedback, Flag, Outcome, PuzzleResult};
use clearway_course::submissions::claim::Role;
use clearway_practice::attempt::Attempt;

use super::choose::Choices;
use super::read::{Content, Judged};
use crate::fields::Puzzle;

pub(super) fn assess(puzzles: &[Puzzle], judged: &[Judged], choices: &Choices) -> Assessment {
    let mut row = Assessment::default();
    for (puzzle, files) in puzzles.iter().zip(&choices.by_puzzle) {
        let files: Vec<&Judged> = files.iter().map(|&file| &judged[file]).collect();
        let result = puzzle_result(&puzzle.name, &files, &mut row);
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
    for &file in choices.unreadable.iter().filter(|_| lacks_a_script).take(1) {
        let Content::Unreadable { reason, .. } = &judged[file].content else { continue };
        row.flag(Flag::UNREADABLE);
        row.is_incomplete = true;
        for result in row
            .puzzles
            .iter_mut()
            .filter(|result| result.outcome == Outcome::Missing || result.name.is_empty())
        {
            result.feedback = Feedback::of(format!("no script could be read; {reason}"));
        }
    }
    sum_up(puzzles, &mut row);
    for &file in &choices.unplaced {
        let name = names::file_name(&judged[file].file.file.shown);
        row.feedback
            .asides
            .push(format!("{name} is not marked, as there is no telling which puzzle it is for"));
    }
    row
}

/// The result of one puzzle, which has no name if it is a field by itself. Its files, flags and
/// mistakes go into `row`.
fn puzzle_result(name: &str, files: &[&Judged], row: &mut Assessment) -> PuzzleResult {
    let mut shown: Vec<String> = files.iter().map(|it| it.file.file.shown.clone()).collect();
    shown.dedup();
    let noun = if shown.len() < files.len() { "section" } else { "file" };
    let result = PuzzleResult { file: shown.first().cloned(), ..PuzzleResult::missing(name) };
    if files.iter().any(|file| file.file.handed_in.role == Role::TextEntry) {
        row.flag(Flag::TEXT_ENTRY);
    }
    let result = match files.first().map(|it| &it.content) {
        _ if files.len() > 1 => {
            row.add_mistake("handed in several scripts");
            row.flag(Flag::SEVERAL_FILES);
            let count = counted(files.len(), noun);
            let mut names = Vec::from_iter(files.iter().map(|it| it.file.own_name()));
            names.dedup();
            let names = names.join(", ");
            let feedback =
                Feedback::of(format!("{count} are valid scripts, so none is marked: {names}"));
            PuzzleResult { outcome: Outcome::Ambiguous, percent: None, feedback, ..result }
        }
        Some(Content::Script { attempt: Some(attempt), .. }) => {
            PuzzleResult { file: result.file, ..result_of(name, attempt, row) }
        }
        Some(Content::Script { .. }) => {
            let feedback = Feedback::of("the assignment has no field for this student");
            row.flag(Flag::NOT_ON_ROSTER);
            PuzzleResult { outcome: Outcome::Unmarked, percent: None, feedback, ..result }
        }
        None if !name.is_empty() => result,
        other => {
            row.add_mistake("handed in no valid script");
            let feedback = match other {
                Some(Content::Faulty { faults, .. }) => {
                    Feedback { reasons: faults.clone(), ..Feedback::default() }
                }
                Some(Content::Unreadable { reason, .. }) => {
                    row.flag(Flag::UNREADABLE);
                    row.is_incomplete = true;
                    Feedback::of(reason)
                }
                _ => Feedback::of("no file was handed in, or the folder is empty"),
            };
            PuzzleResult { outcome: Outcome::Invalid, feedback, ..result }
        }
    };
    // One file may hold the scripts for several puzzles.
    shown.retain(|file| !row.files.contains(file));
    row.files.extend(shown);
    result
}

/// A script's result on a puzzle. Its flag and its mistakes go into `row`.
pub fn result_of(name: &str, attempt: &Attempt, row: &mut Assessment) -> PuzzleResult {
    attempt.mistakes.iter().for_each(|mistake| row.add_mistake(mistake));
    if let Some(flag) = attempt.flag {
        row.flag(Flag(flag));
    }
    PuzzleResult {
        script: None,
        outcome: Outcome::Run(attempt.outcome),
        passed: attempt.passed,
        value: Some(attempt.value),
        percent: Some(attempt.percent),
        feedback: Feedback::of(&attempt.feedback),
        ..PuzzleResult::missing(name)
    }
}

/// Sets the row's own outcome and percent from those of its puzzles.
fn sum_up(puzzles: &[Puzzle], row: &mut Assessment) {
    let results = &row.puzzles;
    let any = |outcome| results.iter().any(|result| result.outcome == outcome);
    row.outcome = if any(Outcome::Ambiguous) {
        Outcome::Ambiguous
    } else if any(Outcome::Unmarked) {
        Outcome::Unmarked
    } else if results.iter().all(|result| result.value.is_none()) {
        Outcome::Invalid
    } else if results.iter().all(|result| result.outcome == results[0].outcome) {
        results[0].outcome
    } else {
        Outcome::Mixed
    };
    row.passed = results.iter().all(|result| result.passed);
    if let [only] = &results[..] {
        row.value = only.value;
    }
    let parts: Option<Vec<_>> = results
        .iter()
        .zip(puzzles)
        .map(|(it, puzzle)| Some((it.percent?, puzzle.weight)))
        .collect();
    row.percent = parts.map(Percent::weighted_mean);
    if puzzles[0].name.is_empty() {
        row.feedback = std::mem::take(&mut row.puzzles).remove(0).feedback;
    }
}
