//! A bill as a program prints it, which may leave items out.

use std::fmt::Display;

use clearway_core::base::text::or_blank;
use clearway_core::exercises::bulldozer::Item;

use crate::exam::examine::{Answer, Figure, Role};

/// In the order of `Item`, and then the total.
const NAMES: [&str; 6] =
    ["communication", "fuel", "uncleared", "protected-tree", "paint-damage", "total"];
const LABELS: [&str; 5] = [
    "line of communication",
    "line of fuel",
    "line of uncleared squares",
    "line of the protected tree",
    "line of paint damage",
];
const TOTAL: usize = 5;

const PATTERNS: [&str; 6] = [
    "communicat|overhead",
    "fuel",
    "un-?clear|not.?cleared",
    "protect|preserv|destr[uo]",
    "paint|scratch|repair",
    "total",
];

pub(super) const FIGURES: &[Figure] = &[
    quantity(Item::Communication),
    cost(Item::Communication),
    quantity(Item::Fuel),
    cost(Item::Fuel),
    quantity(Item::Uncleared),
    cost(Item::Uncleared),
    quantity(Item::ProtectedTree),
    cost(Item::ProtectedTree),
    quantity(Item::PaintDamage),
    cost(Item::PaintDamage),
    Figure { name: NAMES[TOTAL], label: "total", role: Role::Total, pattern: PATTERNS[TOTAL] },
];

const fn quantity(item: Item) -> Figure {
    Figure {
        name: NAMES[item as usize],
        label: LABELS[item as usize],
        role: Role::Quantity,
        pattern: PATTERNS[item as usize],
    }
}

const fn cost(item: Item) -> Figure {
    Figure { role: Role::Cost { price: item.price() as i64 }, ..quantity(item) }
}

/// The figures are each row's quantity and cost, and then the total.
pub(super) fn bill(quantities: [i64; 5], costs: [i64; 5], total: i64) -> Answer {
    let figure = |index: usize| match (index / 2, index % 2) {
        (TOTAL, _) => Some(total),
        (row, 0) => Some(quantities[row]),
        (row, _) => Some(costs[row]),
    };
    Answer { outcome: None, figures: std::array::from_fn(figure) }
}

/// The bill as `run` prints it.
pub(super) fn text(answer: &Answer) -> String {
    let line = |item: &dyn Display, [quantity, cost]: [String; 2]| {
        format!("{:<29}{quantity:>10}{cost:>10}\n", item.to_string())
    };
    let figures = |index: usize| row(answer, index).map(or_blank);
    let items = Item::ALL.iter().map(|&item| line(&item, figures(item as usize)));
    let [total, _] = figures(TOTAL);
    line(&"Item", ["Quantity", "Cost"].map(String::from))
        + &items.collect::<String>()
        + &line(&"Total", [String::new(), total])
}

/// A row's quantity and cost. The total has only the first.
fn row(answer: &Answer, row: usize) -> [Option<i64>; 2] {
    [answer.figures[2 * row], answer.figures.get(2 * row + 1).copied().flatten()]
}

fn row_differs(one: &Answer, other: &Answer, index: usize) -> bool {
    let pairs = row(one, index).into_iter().zip(row(other, index));
    pairs.filter_map(|(one, other)| one.zip(other)).any(|(one, other)| one != other)
}

pub(super) fn has_row(answer: &Answer, index: usize) -> bool {
    row(answer, index) != [None, None]
}

pub(super) const RESULT_LINES: &[&str] = &[
    "item quantity cost",
    r"communication overhead( (- )?\d+){2}",
    r"fuel usage( (- )?\d+){2}",
    r"uncleared squares( (- )?\d+){2}",
    r"destruction of protected tree( (- )?\d+){2}",
    r"paint damage to bulldozer( (- )?\d+){2}",
    r"total (- )?\d+",
];

/// The last heading, and after it each row and the total, in that order.
pub(super) fn read_exact(lines: &[String]) -> Option<Answer> {
    let heading = lines.iter().rposition(|line| line == "item quantity cost")?;
    read_rows(&lines[heading..], &Vec::from_iter(0..=TOTAL))
}

/// The last line of the first of these `rows`, and after it each of the others.
pub(super) fn read_without_heading(lines: &[String], rows: &[usize]) -> Option<Answer> {
    let first = lines.iter().rposition(|line| numbers_of(rows[0], line).is_some())?;
    read_rows(&lines[first..], rows)
}

fn read_rows(lines: &[String], rows: &[usize]) -> Option<Answer> {
    let (mut rest, mut answer) = (lines.iter(), Answer::default());
    for &row in rows {
        let numbers = rest.find_map(|line| numbers_of(row, line))?;
        for (figure, number) in answer.figures[2 * row..].iter_mut().zip(numbers) {
            *figure = Some(number);
        }
    }
    Some(answer)
}

/// The figures on a line, if it is that of this row.
fn numbers_of(row: usize, line: &str) -> Option<Vec<i64>> {
    let (label, count) =
        Item::ALL.get(row).map_or((NAMES[TOTAL].to_owned(), 1), |item| (item.to_string(), 2));
    let words = line.strip_prefix(&label)?.replace("- ", "-");
    let numbers = words.split_whitespace().map(|word| word.parse().ok());
    numbers.collect::<Option<Vec<i64>>>().filter(|numbers| numbers.len() == count)
}

pub(super) fn is_enough(answer: &Answer) -> bool {
    has_row(answer, TOTAL)
        || (0..TOTAL).all(|index| has_row(answer, index))
        || has_only_fuel(answer)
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
        [None, Some(cost)] => Some(format!("{} for {cost}", NAMES[index])),
        [quantity, _] => Some(format!("{} {}", NAMES[index], quantity?)),
    };
    (0..=TOTAL).filter(is_shown).filter_map(text).collect::<Vec<_>>().join(", ")
}

/// Such a program may count its commands too.
pub(super) fn has_only_fuel(answer: &Answer) -> bool {
    let fuel = Item::Fuel as usize;
    (fuel..=TOTAL).all(|index| has_row(answer, index) == (index == fuel))
}
