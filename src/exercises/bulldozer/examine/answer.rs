//! A bill as a program prints it, which may leave items out.

use crate::engine::examine::{Answer, Said, Wording};
use crate::exercises::bulldozer::{Bill, Item};

/// In the order of `Item`, and then the total.
const NAMES: [&str; 6] =
    ["communication", "fuel", "uncleared", "protected-tree", "paint-damage", "total"];
const TOTAL: usize = 5;

pub(super) const WORDINGS: &[Wording] = &[
    Wording { outcome: NAMES[1], pattern: r"fuel" },
    Wording { outcome: NAMES[2], pattern: r"un-?clear|not.?cleared" },
    Wording { outcome: NAMES[4], pattern: r"paint|scratch|repair" },
    Wording { outcome: NAMES[3], pattern: r"protect|preserv|destr[uo]" },
    Wording { outcome: NAMES[4], pattern: r"damage" },
    Wording { outcome: NAMES[0], pattern: r"communicat|overhead|^\W*commands?\W+\d" },
    Wording { outcome: NAMES[TOTAL], pattern: r"total" },
];

/// The figures are each row's quantity and cost, and then the total.
pub(super) fn bill(quantities: [i64; 5], costs: [i64; 5], total: i64) -> Answer {
    let figure = |index: usize| match (index / 2, index % 2) {
        (TOTAL, _) => Some(total),
        (row, 0) => Some(quantities[row]),
        (row, _) => Some(costs[row]),
    };
    Answer { outcome: None, figures: std::array::from_fn(figure) }
}

pub(super) fn of_bill(it: &Bill) -> Answer {
    let column =
        |of: fn(&Bill, Item) -> u64| std::array::from_fn(|row| of(it, Item::ALL[row]) as i64);
    bill(column(Bill::quantity), column(Bill::cost), it.total() as i64)
}

/// A row's quantity and cost. The total has only the first.
fn row(answer: &Answer, row: usize) -> [Option<i64>; 2] {
    [answer.figures[2 * row], answer.figures.get(2 * row + 1).copied().flatten()]
}

fn row_differs(one: &Answer, other: &Answer, index: usize) -> bool {
    match (row(one, index), row(other, index)) {
        ([None, None], _) | (_, [None, None]) => false,
        // One number may be the quantity or the cost.
        ([lone, None], both) | (both, [lone, None]) => !both.contains(&lone),
        (one, other) => one != other,
    }
}

pub(super) fn read(output: &str, said: &[Said]) -> Option<Answer> {
    let is_cost_first = output.to_lowercase().lines().any(|line| {
        line.find("cost").zip(line.find("quantity")).is_some_and(|(cost, quantity)| cost < quantity)
    });
    let mut answer = Answer::default();
    for said in said {
        let index = NAMES.iter().position(|name| *name == said.outcome)?;
        let numbers = match (said.number, &numbers_in_row(said.line)[..]) {
            (Some(number), _) | (_, &[number]) => [Some(number), None],
            (_, &[.., total]) if index == TOTAL => [Some(total), None],
            (_, &[cost, .., quantity]) if is_cost_first => [Some(quantity), Some(cost)],
            (_, &[quantity, .., cost]) => [Some(quantity), Some(cost)],
            _ => continue,
        };
        answer.figures[2 * index..].iter_mut().zip(numbers).for_each(|(it, number)| *it = number);
    }
    (answer != Answer::default()).then_some(answer)
}

/// A wrong item makes the total wrong too, so that counts only by itself.
pub(super) fn differences(got: &Answer, expected: &Answer) -> Vec<&'static str> {
    let differs = |&index: &usize| row_differs(got, expected, index);
    let mut names: Vec<_> = (0..TOTAL).filter(differs).map(|index| NAMES[index]).collect();
    if names.is_empty() && differs(&TOTAL) {
        names.push(NAMES[TOTAL]);
    }
    names
}

/// Beside another answer, only the rows that differ, and the total.
pub(super) fn describe(answer: &Answer, other: Option<&Answer>) -> String {
    let is_shown = |&index: &usize| {
        other.is_none_or(|other| {
            row_differs(answer, other, index) || (index == TOTAL && row(other, TOTAL)[0].is_some())
        })
    };
    let text = |index: usize| match row(answer, index) {
        [Some(quantity), Some(cost)] if quantity != cost => {
            Some(format!("{} {quantity} for {cost}", NAMES[index]))
        }
        [quantity, cost] => Some(format!("{} {}", NAMES[index], quantity.or(cost)?)),
    };
    (0..=TOTAL).filter(is_shown).filter_map(text).collect::<Vec<_>>().join(", ")
}

pub(super) fn has_only_fuel(answer: &Answer) -> bool {
    (0..=TOTAL).all(|index| (row(answer, index) != [None, None]) == (index == Item::Fuel as usize))
}

/// The numbers of a row of the bill. A sentence, such as one that says where a protected tree
/// stood, has none.
fn numbers_in_row(line: &str) -> Vec<i64> {
    const SENTENCE_WORDS: [&str; 8] =
        ["simulation", "ended", "because", "attempt", "tried", " at ", "hit ", "position"];
    let line = line.to_lowercase();
    // A prompt has no line end, so the first row may be on its line.
    let line = line.rsplit_once("(q)uit").map_or(line.as_str(), |(_, after)| after);
    let is_row = !SENTENCE_WORDS.iter().any(|word| line.contains(word))
        || line.contains("uncleared")
        || line.contains("total");
    let after_label = line.trim_start_matches(|it: char| !it.is_alphabetic());
    let mut numbers = Vec::new();
    for word in after_label.split(|it: char| !it.is_ascii_digit() && !matches!(it, '.' | ',' | '-'))
    {
        // `1,234.00` is 1234, and a row of dashes is no number.
        let word =
            word.trim_end_matches(['.', ',', '-']).trim_start_matches(['.', ',']).replace(',', "");
        let word = if word.starts_with("--") { word.trim_start_matches('-') } else { &word };
        numbers.extend(word.parse::<f64>().ok().map(|number| number as i64));
    }
    if is_row && numbers.len() <= 3 { numbers } else { Vec::new() }
}
