//! How an assignment is marked, in words for its students.

use clearway_core::base::text::printable;
use clearway_course::marking::{Marking, Several};

use crate::problem_set::Puzzle;

/// A sentence for everything besides the exercise's own rules that can change a mark.
pub(super) fn terms(marking: &Marking, puzzles: &[Puzzle]) -> Vec<String> {
    // Spelt out, so that a new option does not compile until it is thought of here.
    let Marking {
        assignment: _,
        pass_mark: _,
        points: _,
        criteria: _,
        late_penalty: _,
        late_penalty_per_day: _,
        several,
        partial_credit,
        missing_mark,
    } = marking;
    let failing = match partial_credit {
        Some(credit) => format!(
            "A script that fails earns up to {credit}%, by how far it came, and one that passes earns at least that."
        ),
        None => "A script that fails earns 0%.".to_owned(),
    };
    let several = several.filter(|&chosen| chosen != Several::Ask);
    let terms = [
        Some(failing),
        (puzzles.len() > 1).then(|| weights(puzzles)),
        missing_mark.map(|mark| format!("Handing in nothing earns a mark of {mark}.")),
        several.map(|chosen| format!("Of several scripts for one puzzle, the {chosen} counts.")),
    ];
    terms.into_iter().flatten().chain(marking.terms()).collect()
}

fn weights(puzzles: &[Puzzle]) -> String {
    let each: Vec<String> = puzzles
        .iter()
        .map(|puzzle| format!("{} for {}", puzzle.weight, printable(&puzzle.name)))
        .collect();
    format!("The total is the mean of the puzzles, with weights of {}.", each.join(", "))
}
