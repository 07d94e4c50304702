//! Learns which number follows which figure of the answer.
//!
//! A place that always holds the right value is sure. One that sometimes holds another is a charge
//! against the program, so it is taken for a figure only on further evidence.

use rustc_hash::FxHashMap;

use super::places::{Number, Place, places};
use super::says::Says;
use crate::exam::examine::{Answer, Figure, Role};
use crate::session::printout::Printout;

/// Fewer values than this could agree by chance.
const FEWEST_VALUES: usize = 5;
/// The part of the outputs in which a sure figure must be found. The rest may be a program's errors.
const LEAST_COVER: f64 = 0.9;
/// The most places that one figure may have, as where a total is worded by how the run ended.
const MOST_PLACES: usize = 4;
/// How often a place that is sometimes wrong must be right. A number that only goes with a figure,
/// as the squares driven go with the fuel, stays well below this.
const LEAST_AGREEMENT: f64 = 0.75;
/// The same, where its line has the usual words.
const LEAST_AGREEMENT_WITH_WORDS: f64 = 0.1;
/// A cost at a higher price than this is more likely in cents.
const HIGHEST_PRICE: i64 = 20;

/// One place, and what each output has there.
struct Column {
    place: Place,
    /// -1 where every cost is written as a debit.
    sign: i64,
    numbers: Vec<Option<Number>>,
}

impl Column {
    fn value(&self, output: usize) -> Option<i64> {
        self.numbers[output].map(|number| self.sign * number.value)
    }

    /// Whether it is mostly alike to another, where both have a number.
    fn is_mostly(&self, other: &Self, are_alike: fn(Number, Number) -> bool) -> bool {
        let both =
            || self.numbers.iter().zip(&other.numbers).filter_map(|(one, other)| one.zip(*other));
        2 * both().filter(|&(one, other)| are_alike(one, other)).count() > both().count()
    }

    /// Whether it is only another way to one of the numbers that are `taken`.
    fn is_among(&self, taken: &[&Self]) -> bool {
        taken.iter().any(|it| it.is_mostly(self, |one, other| one == other))
    }

    /// How often it is right: the lower of the shares for the zeros and for the other values, since
    /// most cases have a 0 for most items.
    fn agreement(&self, wanted: &[i64]) -> f64 {
        let (mut right, mut all) = ([0; 2], [0; 2]);
        for (output, &wanted) in wanted.iter().enumerate() {
            // A row of zeros may be left out.
            right[usize::from(wanted == 0)] +=
                usize::from(self.value(output).unwrap_or(0) == wanted);
            all[usize::from(wanted == 0)] += 1;
        }
        let share = |kind: usize| right[kind] as f64 / all[kind] as f64;
        if all[0] < FEWEST_VALUES {
            0.0
        } else if all[1] < FEWEST_VALUES {
            share(0)
        } else {
            share(0).min(share(1))
        }
    }

    fn is_never_wrong(&self, wanted: &[i64]) -> bool {
        wanted
            .iter()
            .enumerate()
            .all(|(output, &it)| self.value(output).is_none_or(|value| value == it))
    }

    /// Whether it is always the wanted value, but for one step that `relation` finds, such as a factor.
    fn follows(&self, wanted: &[i64], relation: impl Fn(i64, i64) -> Option<i64>) -> bool {
        let values = || wanted.iter().enumerate().filter(|it| *it.1 != 0);
        let mut counts: FxHashMap<i64, usize> = FxHashMap::default();
        for step in values().filter_map(|(output, &wanted)| relation(self.value(output)?, wanted)) {
            *counts.entry(step).or_default() += 1;
        }
        let varies = (0..wanted.len()).any(|it| self.value(it) != self.value(0));
        let least = (LEAST_AGREEMENT * values().count() as f64).max(FEWEST_VALUES as f64);
        varies && counts.values().any(|&count| count as f64 >= least)
    }
}

/// Where a figure is read: in the first of these places that an output has.
#[derive(Clone, Default)]
pub(super) struct Location {
    places: Vec<(Place, i64)>,
    /// Whether the program leaves it out when it is 0.
    omits_zero: bool,
}

impl Location {
    pub(super) fn find(&self, numbers: &FxHashMap<Place, Number>) -> Option<Number> {
        let at = |&(place, sign): &(Place, i64)| {
            numbers.get(&place).map(|number| Number { value: sign * number.value, ..*number })
        };
        self.places.iter().find_map(at)
    }

    pub(super) fn read(&self, numbers: &FxHashMap<Place, Number>) -> Option<i64> {
        self.find(numbers).map(|it| it.value).or(self.omits_zero.then_some(0))
    }
}

pub(super) struct Learner<'a> {
    figures: &'a [Figure],
    outputs: Vec<&'a Printout>,
    columns: Vec<Column>,
}

/// The values that one figure should have, output by output.
pub(super) fn values(answers: &[Answer], figure: usize) -> Vec<i64> {
    answers.iter().map(|answer| answer.figures[figure].unwrap_or_default()).collect()
}

impl<'a> Learner<'a> {
    pub(super) fn new(figures: &'a [Figure], outputs: Vec<&'a Printout>) -> Self {
        let mut by_place: FxHashMap<Place, Vec<Option<Number>>> = FxHashMap::default();
        for (index, printout) in outputs.iter().enumerate() {
            for (place, number) in places(printout) {
                by_place.entry(place).or_insert_with(|| vec![None; outputs.len()])[index] =
                    Some(number);
            }
        }
        // Of the places that always hold the same number, the firmest will do.
        let mut firmest: FxHashMap<Vec<Option<Number>>, Place> = FxHashMap::default();
        for (place, numbers) in by_place
            .into_iter()
            .filter(|(_, numbers)| numbers.iter().flatten().count() >= FEWEST_VALUES)
        {
            let known = firmest.entry(numbers).or_insert(place);
            *known = place.min(*known);
        }
        let column = |(numbers, place): (Vec<Option<Number>>, Place)| {
            let sign =
                if numbers.iter().flatten().all(|number| number.value <= 0) { -1 } else { 1 };
            Column { place, sign, numbers }
        };
        let mut columns: Vec<Column> = firmest.into_iter().map(column).collect();
        columns.sort_unstable_by_key(|column| column.place);
        Self { figures, outputs, columns }
    }

    /// How well any place follows these values, from 0 to 1.
    pub(super) fn fit(&self, wanted: &[i64]) -> f64 {
        self.columns.iter().map(|column| column.agreement(wanted)).fold(0.0, f64::max)
    }

    /// Whether these values are all there, in places that never hold another.
    pub(super) fn is_sure(&self, wanted: &[i64]) -> bool {
        !self.sure(wanted, &[]).is_empty()
    }

    fn sure(&self, wanted: &[i64], taken: &[&Column]) -> Vec<&Column> {
        let mut candidates: Vec<&Column> =
            self.columns.iter().filter(|column| column.is_never_wrong(wanted)).collect();
        candidates.retain(|column| !column.is_among(taken));
        let mut missing: Vec<usize> = (0..wanted.len()).filter(|&it| wanted[it] != 0).collect();
        let most_missing = (1.0 - LEAST_COVER) * missing.len() as f64;
        let mut chosen = Vec::new();
        while chosen.len() < MOST_PLACES {
            let found = |column: &Column| {
                missing.iter().filter(|&&it| column.numbers[it].is_some()).count()
            };
            let Some(&best) = candidates
                .iter()
                .rev()
                .max_by_key(|candidate| found(candidate))
                .filter(|it| found(it) >= FEWEST_VALUES)
            else {
                break;
            };
            missing.retain(|&output| best.numbers[output].is_none());
            chosen.push(best);
        }
        if missing.len() as f64 <= most_missing { chosen } else { Vec::new() }
    }

    /// Where each figure is, if it can be told. `answers` are those that the outputs should have.
    pub(super) fn locate(&self, answers: &[Answer]) -> Vec<Location> {
        let count = self.figures.len();
        let mut found: Vec<Vec<&Column>> = vec![Vec::new(); count];
        for figure in 0..count {
            found[figure] = self.sure(&values(answers, figure), &found.concat());
        }
        let is_sum_sure = found.last().is_some_and(|it| !it.is_empty());
        for figure in 0..count {
            if found[figure].is_empty() {
                found[figure] = Vec::from_iter(self.doubtful(figure, answers, &found, is_sum_sure));
            }
        }
        let location = |(figure, columns): (usize, &Vec<&Column>)| {
            let wanted = values(answers, figure);
            let is_absent =
                |&output: &usize| columns.iter().all(|column| column.numbers[output].is_none());
            let absent: Vec<usize> = (0..wanted.len()).filter(is_absent).collect();
            // A row of zeros may be left out, but a sum that is missing is not 0.
            let is_an_item = figure + 1 < count;
            // If another value is absent too, it may stand in a place that was not learnt.
            let omits_zero = !columns.is_empty()
                && is_an_item
                && absent.len() >= FEWEST_VALUES
                && absent.iter().all(|&output| wanted[output] == 0);
            Location {
                places: columns.iter().map(|column| (column.place, column.sign)).collect(),
                omits_zero,
            }
        };
        found.iter().enumerate().map(location).collect()
    }

    /// The place of a figure that the program sometimes or always gets wrong.
    fn doubtful(
        &self,
        figure: usize,
        answers: &[Answer],
        found: &[Vec<&Column>],
        is_sum_sure: bool,
    ) -> Option<&Column> {
        let Figure { name, role, pattern, .. } = self.figures[figure];
        let usual = Says::usual(name, pattern)?;
        // A place may be on another line in each output, so one line with the words shows nothing.
        let has_usual_words = |column: &Column| {
            let numbers = column.numbers.iter().zip(self.outputs.iter());
            let mut lines =
                numbers.filter_map(|(number, output)| output.lines().nth(number.as_ref()?.line));
            lines.all(|line| usual.pattern.is_match(line))
        };
        let sibling = (0..found.len())
            .find(|&it| it != figure && self.figures[it].name == name)
            .and_then(|it| found[it].first());
        let is_beside_sibling = |column: &Column| {
            sibling.is_some_and(|sibling| {
                sibling.is_mostly(column, |one, other| one.line == other.line)
            })
        };
        let wanted = self.following_through(figure, answers, found);
        let quantities = self.printed(figure.saturating_sub(1), answers, found);
        let rows_have_both = (1..found.len()).any(|it| {
            matches!(self.figures[it].role, Role::Cost { .. })
                && !found[it].is_empty()
                && !found[it - 1].is_empty()
        });

        let evidence = |column: &Column| {
            let agreement = column.agreement(&wanted);
            let is_shifted = || match role {
                Role::Cost { .. } => column.follows(&quantities, |cost, quantity| {
                    (cost % quantity == 0)
                        .then_some(cost / quantity)
                        .filter(|it| (1..=HIGHEST_PRICE).contains(it))
                }),
                _ => column.follows(&wanted, |value, wanted| Some(value - wanted)),
            };
            let is_figure = if is_sum_sure {
                // The bill is right, so a number that differs is an item only if it stands as one.
                let stands_as_one = if sibling.is_some() {
                    is_beside_sibling(column) && rows_have_both
                } else {
                    has_usual_words(column)
                };
                stands_as_one
                    && (agreement >= LEAST_AGREEMENT || (sibling.is_some() && is_shifted()))
            } else {
                agreement >= LEAST_AGREEMENT
                    || is_shifted()
                    || (agreement >= LEAST_AGREEMENT_WITH_WORDS && has_usual_words(column))
            };
            is_figure.then(|| (is_beside_sibling(column), agreement))
        };
        let taken = found.concat();
        let mut best: Option<(&Column, (bool, f64))> = None;
        for column in &self.columns {
            let is_better = |it: &(bool, f64)| best.is_none_or(|(_, best)| *it > best);
            if let Some(evidence) = evidence(column).filter(is_better)
                && !column.is_among(&taken)
            {
                best = Some((column, evidence));
            }
        }
        best.map(|(column, _)| column)
    }

    /// A figure as the program prints it, or else as it should be.
    fn printed(&self, figure: usize, answers: &[Answer], found: &[Vec<&Column>]) -> Vec<i64> {
        let printed = |output| found[figure].iter().find_map(|column| column.value(output));
        values(answers, figure)
            .into_iter()
            .enumerate()
            .map(|(output, it)| printed(output).unwrap_or(it))
            .collect()
    }

    /// What a figure should be, given the program's own figures that it is made of.
    fn following_through(
        &self,
        figure: usize,
        answers: &[Answer],
        found: &[Vec<&Column>],
    ) -> Vec<i64> {
        match self.figures[figure].role {
            Role::Cost { price } => {
                let errors = self
                    .printed(figure - 1, answers, found)
                    .into_iter()
                    .zip(values(answers, figure - 1));
                values(answers, figure)
                    .into_iter()
                    .zip(errors)
                    .map(|(cost, (own, right))| cost + price * (own - right))
                    .collect()
            }
            Role::Total => {
                let mut total = values(answers, figure);
                for cost in
                    (0..figure).filter(|&it| matches!(self.figures[it].role, Role::Cost { .. }))
                {
                    let own = if found[cost].is_empty() {
                        self.following_through(cost, answers, found)
                    } else {
                        self.printed(cost, answers, found)
                    };
                    for ((total, own), right) in
                        total.iter_mut().zip(own).zip(values(answers, cost))
                    {
                        *total += own - right;
                    }
                }
                total
            }
            _ => values(answers, figure),
        }
    }
}
