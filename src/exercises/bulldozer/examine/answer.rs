//! A bill as a program prints it, which may leave items out.

use std::fmt;

use crate::engine::examine::{Said, Wording};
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Row {
    /// One number, which may be the quantity or the cost.
    Lone(i64),
    Full {
        quantity: i64,
        cost: i64,
    },
}

#[derive(Clone, Default)]
pub(crate) struct Answer([Option<Row>; 6]);

impl Row {
    fn fits(self, expected: Self) -> bool {
        match (self, expected) {
            (Self::Lone(number), Self::Full { quantity, cost }) => {
                number == quantity || number == cost
            }
            _ => self == expected,
        }
    }
}

impl Answer {
    /// Each item's quantity and cost.
    pub(super) fn new(items: [Row; 5], total: i64) -> Self {
        let mut rows = [Some(Row::Lone(total)); 6];
        rows[..TOTAL].copy_from_slice(&items.map(Some));
        Self(rows)
    }

    pub(super) fn of_bill(bill: &Bill) -> Self {
        let row = |item: Item| Row::Full {
            quantity: bill.quantity(item) as i64,
            cost: bill.cost(item) as i64,
        };
        Self::new(std::array::from_fn(|index| row(Item::ALL[index])), bill.total() as i64)
    }

    pub(super) fn read(output: &str, said: &[Said]) -> Option<Self> {
        let is_cost_first = output.to_lowercase().lines().any(|line| matches!((line.find("cost"), line.find("quantity")), (Some(cost), Some(quantity)) if cost < quantity));
        let mut answer = Self::default();
        for said in said {
            let index = NAMES.iter().position(|name| *name == said.outcome)?;
            let row = match (said.number, &numbers_in_row(said.line)[..]) {
                (Some(number), _) | (_, &[number]) => Row::Lone(number),
                (_, &[.., total]) if index == TOTAL => Row::Lone(total),
                (_, &[cost, .., quantity]) if is_cost_first => Row::Full { quantity, cost },
                (_, &[quantity, .., cost]) => Row::Full { quantity, cost },
                _ => continue,
            };
            answer.0[index] = Some(row);
        }
        answer.0.iter().any(Option::is_some).then_some(answer)
    }

    /// A wrong item makes the total wrong too, so that counts only by itself.
    pub(super) fn differences(&self, expected: &Self) -> Vec<&'static str> {
        let differs = |&index: &usize| {
            self.0[index].zip(expected.0[index]).is_some_and(|(got, expected)| !got.fits(expected))
        };
        let mut names: Vec<_> = (0..TOTAL).filter(differs).map(|index| NAMES[index]).collect();
        if names.is_empty() && differs(&TOTAL) {
            names.push(NAMES[TOTAL]);
        }
        names
    }

    /// The rows that differ from `other`'s, and the total.
    pub(super) fn contrast(&self, other: &Self) -> String {
        let mut shown = self.clone();
        for (index, (own, other)) in shown.0.iter_mut().zip(other.0).enumerate() {
            let differs =
                own.zip(other).is_some_and(|(own, other)| !own.fits(other) && !other.fits(own));
            if !differs && (index != TOTAL || other.is_none()) {
                *own = None;
            }
        }
        shown.to_string()
    }

    pub(super) fn has_only_fuel(&self) -> bool {
        self.0.iter().flatten().count() == 1 && self.0[Item::Fuel as usize].is_some()
    }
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

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |(name, row): (&str, Option<Row>)| match row? {
            Row::Full { quantity, cost } if quantity != cost => {
                Some(format!("{name} {quantity} for {cost}"))
            }
            Row::Full { cost: number, .. } | Row::Lone(number) => Some(format!("{name} {number}")),
        };
        f.write_str(&NAMES.into_iter().zip(self.0).filter_map(text).collect::<Vec<_>>().join(", "))
    }
}
