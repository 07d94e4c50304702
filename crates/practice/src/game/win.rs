//! When a run has won, in the terminal and in a page.

use clearway_core::base::percent::Percent;
use clearway_core::engine::bounds::Playable;
use clearway_core::engine::exercise::{Run, Verdict};
use clearway_core::engine::search::Progress;

/// Of runs that pass, a win is one that has nothing left to do, or is as good as the best. It is never worth 0%.
///
/// `known` is what a search from the start has found, if one has been made.
pub fn is_a_win<E: Playable>(run: &Run<E>, known: Progress) -> bool {
    let value = u128::from(run.verdict().value());
    let is_the_best = known.value.is_some_and(|best| !E::beats(best, value));
    // No script beats the bound, so what earns something against it does so against any.
    let mark = E::mark_fraction(run.field(), value, known.bound.unwrap_or(value)).percent();
    let earns_something = known.bound == Some(value) || mark > Percent::ZERO;
    earns_something && (is_the_best || E::is_finished(run))
}
