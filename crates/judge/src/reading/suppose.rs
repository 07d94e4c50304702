//! A faulty program gives other answers than the right ones. So where those do not fit what it
//! prints, the answers of the known wrong rules are tried in their place.

use clearway_core::base::parallel;

use crate::exam::Exam;
use crate::exam::set::VariantSet;

/// The most wrong rules that are supposed at once in order to read a program.
const MOST_SUPPOSED: usize = 4;
/// A gain that is too small to be more than one odd output.
const LEAST_GAIN: f64 = 0.005;

/// How well the outputs fit some wrong rules, from 0 to 1.
pub(super) type Fit<'a> = dyn Fn(VariantSet) -> f64 + Sync + 'a;

/// A greedy search for the few wrong rules whose fit, less their `cost`, is best.
pub(super) fn suppose(exam: &Exam, fit: &Fit, cost: &Fit) -> VariantSet {
    let (mut found, mut its_fit) = (VariantSet::EMPTY, fit(VariantSet::EMPTY));
    while its_fit < 1.0 && found.len() < MOST_SUPPOSED {
        let free = (0..exam.variants.len()).filter(|&new| !exam.rivals[new].overlaps(found));
        let tried = parallel::map(&Vec::from_iter(free), |&new| {
            let set = found.with(new);
            (set, fit(set), cost(set))
        });
        // A rule that only lowers the cost may do so by taking two wordings for one.
        let better = tried.into_iter().filter(|&(_, fit, _)| fit > its_fit + LEAST_GAIN);
        let worth = |&(_, fit, cost): &(VariantSet, f64, f64)| fit - cost;
        match better.rev().max_by(|one, other| worth(one).total_cmp(&worth(other))) {
            Some(best) if worth(&best) > its_fit - cost(found) + LEAST_GAIN => {
                (found, its_fit, _) = best;
            }
            _ => break,
        }
    }
    found
}
