//! Learns which words go with which outcome.
//!
//! It makes a decision list: the wording that most surely goes with one outcome comes first, then the
//! surest among the outputs that are left, and so on. A wording is all that its outputs have in
//! common, so an output in other words fits none, and is not taken for the nearest.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::exam::examine::Answers;
use crate::session::printout::{Printout, Token, digest, masked, tokens};

/// The most outputs that are learnt from.
pub(super) const MOST_OUTPUTS: usize = 64 * WORDS;
const WORDS: usize = 6;
/// The most words in a row that are looked for, and the last lines in which their place counts too.
const LONGEST_PHRASE: usize = 3;
const PLACED_LINES: usize = 3;
/// A fault makes some outputs say another outcome than the right one, but a wording must be right
/// this often: twice as often as not.
const LEAST_PRECISION: f64 = 2.0 / 3.0;
/// A second wording for an outcome must always be right, and this often, so that chance is no cause.
const FEWEST_FOR_ANOTHER_WORDING: usize = 3;

/// Some of the outputs.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Outputs([u64; WORDS]);

impl Outputs {
    fn add(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

/// Digests of an output's phrases and lines, and of its set of lines as a whole. A number may
/// itself be the verdict, but not where the answer has figures: a score of 1 is no way to say `pass`.
pub(super) fn features(answers: &Answers, printout: &Printout) -> FxHashSet<u64> {
    let (mut features, mut shapes) = (FxHashSet::default(), Vec::new());
    let edge = [Token::Word(0)];
    for (from_end, line) in printout.lines().rev().enumerate() {
        let literal = [&edge, &tokens(line)[..], &edge].concat();
        let masked = masked(&literal);
        shapes.push(digest(&masked));
        let phrases = (1..=LONGEST_PHRASE).flat_map(|length| masked.windows(length));
        let with_numbers = literal.windows(2).filter(|_| answers.figures.is_empty());
        let digests = phrases
            .chain([&masked[..]])
            .map(digest)
            .chain(with_numbers.map(|pair| digest((pair, true))));
        for phrase in digests {
            features.insert(phrase);
            features.extend((from_end < PLACED_LINES).then(|| digest((phrase, from_end))));
        }
    }
    shapes.sort_unstable();
    shapes.dedup();
    features.insert(digest(shapes));
    features
}

pub(super) struct Wording {
    pub(super) outcome: &'static str,
    features: Vec<u64>,
}

impl Wording {
    pub(super) fn fits(&self, features: &FxHashSet<u64>) -> bool {
        self.features.iter().all(|feature| features.contains(feature))
    }
}

pub(super) struct Learner {
    /// The outputs that have each feature.
    by_feature: FxHashMap<u64, Outputs>,
    /// The same sets, each once.
    sets: Vec<Outputs>,
}

/// Each outcome with outputs that rightly say it in the same words, in the order of the list.
pub(super) struct DecisionList(Vec<(&'static str, Outputs)>);

impl DecisionList {
    /// How many outputs it accounts for.
    pub(super) fn fit(&self) -> usize {
        self.0.iter().map(|(_, outputs)| outputs.len()).sum()
    }
}

impl Learner {
    pub(super) fn new(answers: &Answers, outputs: &[&Printout]) -> Self {
        let mut by_feature: FxHashMap<u64, Outputs> = FxHashMap::default();
        for (index, printout) in outputs.iter().enumerate() {
            for feature in features(answers, printout) {
                by_feature.entry(feature).or_default().add(index);
            }
        }
        let mut sets: Vec<Outputs> =
            by_feature.values().copied().filter(|value| value.len() > 1).collect();
        sets.sort_unstable();
        sets.dedup();
        Self { by_feature, sets }
    }

    /// `outcomes` has the one that each output should say, if it is to be learnt from.
    pub(super) fn learn(&self, outcomes: &[Option<&'static str>]) -> DecisionList {
        let mut classes = Vec::<(&'static str, Outputs)>::new();
        let mut left = Outputs::default();
        for (index, outcome) in
            outcomes.iter().enumerate().filter_map(|(index, it)| Some((index, (*it)?)))
        {
            let class =
                classes.iter().position(|class| class.0 == outcome).unwrap_or(classes.len());
            classes.resize(classes.len().max(class + 1), (outcome, Outputs::default()));
            classes[class].1.add(index);
            left.add(index);
        }
        let mut list = DecisionList(Vec::new());
        while let Some((outcome, right)) = self.surest(&classes, left, &list) {
            let with_all_in_common = self.sets.iter().filter(|set| set.and(right) == right);
            left = left.minus(with_all_in_common.fold(left, |all, set| all.and(*set)));
            list.0.push((outcome, right));
        }
        list
    }

    /// The next entry of the list. Every outcome gets a first wording before any gets a second, so
    /// that a fault is not learnt as another way to say the right thing.
    fn surest(
        &self,
        classes: &[(&'static str, Outputs)],
        left: Outputs,
        so_far: &DecisionList,
    ) -> Option<(&'static str, Outputs)> {
        let mut best = None;
        for &(outcome, class) in classes {
            let class = class.and(left);
            let is_first = so_far.0.iter().all(|it| it.0 != outcome);
            for set in &self.sets {
                let (right, all) = (set.and(class).len(), set.and(left).len());
                let is_usual =
                    2 * right >= class.len().max(1) && right as f64 >= LEAST_PRECISION * all as f64;
                let is_sure = right == all && right >= FEWEST_FOR_ANOTHER_WORDING;
                // Laplace's rule, by which more outputs make a wording surer.
                let rank =
                    (is_first && is_usual, right == all, (right + 1) as f64 / (all + 2) as f64);
                if (rank.0 || is_sure) && best.as_ref().is_none_or(|(best, _)| rank > *best) {
                    best = Some((rank, (outcome, set.and(class))));
                }
            }
        }
        best.map(|(_, entry)| entry)
    }

    pub(super) fn wordings(&self, list: &DecisionList) -> Vec<Wording> {
        let wording = |&(outcome, right): &(&'static str, Outputs)| {
            let in_all = self.by_feature.iter().filter(|(_, set)| set.and(right) == right);
            Wording { outcome, features: in_all.map(|(&feature, _)| feature).collect() }
        };
        list.0.iter().map(wording).collect()
    }
}
