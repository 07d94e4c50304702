//! How an assignment is marked, in words for its students.

use clearway_core::base::text::printable;
use clearway_course::marking::Marking;

use crate::fields::Puzzle;

/// A sentence for everything besides the exercise's own rules that can change a mark.
pub(super) fn terms(marking: &Marking, puzzles: &[Puzzle]) -> Vec<String> {
    let failing = match marking.partial_credit {
        Some(credit) => format!(
            "A script that fails earns up to {credit}%, by how far it came, and one that passes earns at least that."
        ),
        None => "A script that fails earns 0%.".to_owned(),
    };
    let weights = (puzzles.len() > 1).then(|| weights(puzzles));
    [failing].into_iter().chain(weights).chain(marking.terms()).collect()
}

fn weights(puzzles: &[Puzzle]) -> String {
    let each: Vec<String> = puzzles
        .iter()
        .map(|puzzle| format!("{} for {}", puzzle.weight, printable(&puzzle.name)))
        .collect();
    format!("The total is the mean of the puzzles, with weights of {}.", each.join(", "))
}
