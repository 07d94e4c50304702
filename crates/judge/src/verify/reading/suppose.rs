//! A faulty program gives other answers than the right ones. So where those do not fit what it
//! prints, the answers of the known wrong rules are tried in their place.

use clearway_core::base::parallel;

use crate::verify::exam::Exam;
use crate::verify::set::VariantSet;

/// The most wrong rules that are supposed at once in order to read a program.
const MOST_SUPPOSED: usize = 4;
/// A gain that is too small to be more than one odd output.
const LEAST_GAIN: f64 = 0.005;

/// How well the outputs fit some wrong rules, from 0 to 1.
pub(super) type Fit<'a> = dyn Fn(VariantSet) -> f64 + Sync + 'a;

/// A greedy search for the few wrong rules that fit best.
pub(super) fn suppose(exam: &Exam, fit: &Fit) -> VariantSet {
    let mut found = (VariantSet::EMPTY, fit(VariantSet::EMPTY));
    while found.1 < 1.0 && found.0.len() < MOST_SUPPOSED {
        let free = (0..exam.variants.len()).filter(|&new| !exam.rivals[new].overlaps(found.0));
        let fits = parallel::map(&Vec::from_iter(free), |&new| {
            (found.0.with(new), fit(found.0.with(new)))
        });
        match fits.into_iter().rev().max_by(|one, other| one.1.total_cmp(&other.1)) {
            Some(better) if better.1 > found.1 + LEAST_GAIN => found = better,
            _ => break,
        }
    }
    found.0
}
