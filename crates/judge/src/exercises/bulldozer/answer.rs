//! A bill as a program prints it, which may leave items out.

use clearway_core::exercises::bulldozer::{Bill, Item};

use crate::examine::{Answer, Figure, Role};

/// In the order of `Item`, and then the total.
const NAMES: [&str; 6] =
    ["communication", "fuel", "uncleared", "protected-tree", "paint-damage", "total"];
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
    Figure { name: NAMES[TOTAL], role: Role::Total, pattern: PATTERNS[TOTAL] },
];

const fn quantity(item: Item) -> Figure {
    Figure { name: NAMES[item as usize], role: Role::Quantity, pattern: PATTERNS[item as usize] }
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
    let pairs = row(one, index).into_iter().zip(row(other, index));
    pairs.filter_map(|(one, other)| one.zip(other)).any(|(one, other)| one != other)
}

fn has_row(answer: &Answer, index: usize) -> bool {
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
    let mut rest = lines[heading..].iter();
    let mut numbers = |label: &str, count: usize| {
        rest.find_map(|line| {
            let words = line.strip_prefix(label)?.replace("- ", "-");
            let numbers = words.split_whitespace().map(|word| word.parse().ok());
            numbers.collect::<Option<Vec<i64>>>().filter(|numbers| numbers.len() == count)
        })
    };
    let (mut quantities, mut costs) = ([0; 5], [0; 5]);
    for (index, item) in Item::ALL.iter().enumerate() {
        let row = numbers(&item.to_string(), 2)?;
        (quantities[index], costs[index]) = (row[0], row[1]);
    }
    Some(bill(quantities, costs, numbers(NAMES[TOTAL], 1)?[0]))
}

pub(super) fn is_enough(answer: &Answer) -> bool {
    has_row(answer, TOTAL)
        || (0..TOTAL).all(|index| has_row(answer, index))
        || has_only_fuel(answer)
}

/// Each wrong row counts by its part of the rows. Where there are few, one is still only a slip.
pub(super) fn share_wrong(got: &Answer, expected: &Answer) -> f64 {
    let rows = (0..TOTAL).filter(|&index| has_row(got, index)).count();
    (differences(got, expected).len() as f64 / rows.max(2) as f64).min(1.0)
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
