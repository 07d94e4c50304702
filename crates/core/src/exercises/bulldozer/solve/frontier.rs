//! A number for every way of crossing a strip's frontier, carried over one square at a time.
//!
//! A frontier is numbered in base 3, as a window's is: the edge across the lanes, the edge of the
//! next square's lane, and then the other lanes in the order of the sweep. At either end of a rank,
//! that first edge is on a seam.

/// By the crossings into a square and out of it. `None` for what is left out.
pub(super) type Weights<T> = [[Option<T>; 9]; 9];

/// Likelihoods stay above this, since arithmetic near zero is slow.
const LEAST_LIKELY: f64 = 1e-100;

/// The frontier at either end of a strip, where no lane is crossed.
pub(super) fn uncrossed<T: Copy>(lanes: usize, allowed: T, barred: T) -> Vec<T> {
    let per_seam = 3_usize.pow(lanes as u32);
    (0..3 * per_seam).map(|state| if state % per_seam == 0 { allowed } else { barred }).collect()
}

/// The numbers after a square. `extend` adds a number from before, with a weight, to a result.
pub(super) fn forward<T: Copy>(
    before: &[T],
    weights: &Weights<T>,
    nothing: T,
    extend: impl Fn(T, T, T) -> T,
) -> Vec<T> {
    let others = before.len() / 9;
    let (mut after, mut results) = (vec![nothing; before.len()], vec![nothing; others]);
    for way_out in 0..9 {
        results.fill(nothing);
        for (block, weights) in before.chunks_exact(others).zip(weights) {
            let Some(weight) = weights[way_out] else { continue };
            for (result, &so_far) in results.iter_mut().zip(block) {
                *result = extend(*result, so_far, weight);
            }
        }
        let triples = after[3 * others * (way_out / 3)..].as_chunks_mut::<3>().0;
        for (triple, &result) in triples.iter_mut().zip(&results) {
            triple[way_out % 3] = result;
        }
    }
    after
}

/// The likelihoods after a square.
pub(super) fn spread(before: &[f64], weights: &Weights<f64>) -> Vec<f64> {
    forward(before, weights, 0.0, |sum, so_far, weight| sum + so_far * weight)
}

/// The numbers before a square, from those after it.
pub(super) fn backward<T: Copy>(
    after: &[T],
    weights: &Weights<T>,
    nothing: T,
    extend: impl Fn(T, T, T) -> T,
) -> Vec<T> {
    let others = after.len() / 9;
    let (mut before, mut onward) = (vec![nothing; after.len()], vec![nothing; others]);
    for way_out in 0..9 {
        let triples = after[3 * others * (way_out / 3)..].as_chunks::<3>().0;
        for (entry, triple) in onward.iter_mut().zip(triples) {
            *entry = triple[way_out % 3];
        }
        for (block, weights) in before.chunks_exact_mut(others).zip(weights) {
            let Some(weight) = weights[way_out] else { continue };
            for (result, &rest) in block.iter_mut().zip(&onward) {
                *result = extend(*result, rest, weight);
            }
        }
    }
    before
}

/// The likelihoods before a square, from those after it.
pub(super) fn gather(after: &[f64], weights: &Weights<f64>) -> Vec<f64> {
    backward(after, weights, 0.0, |sum, rest, weight| sum + rest * weight)
}

/// In the same proportions, but adding up to 1.
pub(super) fn scaled(mut likelihoods: Vec<f64>) -> Vec<f64> {
    // Nine sums side by side, so that they vectorise.
    let mut sums = [0.0; 9];
    for nine in likelihoods.as_chunks::<9>().0 {
        sums = std::array::from_fn(|index| sums[index] + nine[index]);
    }
    let scale = 1.0 / (sums.iter().sum::<f64>() + f64::MIN_POSITIVE);
    for likelihood in &mut likelihoods {
        *likelihood = *likelihood * scale + LEAST_LIKELY;
    }
    likelihoods
}

pub(super) fn overlap(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// How likely each number of crossings of the seam is, given both halves of the strip.
pub(super) fn by_seam(so_far: &[f64], onward: &[f64]) -> [f64; 3] {
    let third = so_far.len() / 3;
    [0, third, 2 * third].map(|start| overlap(&so_far[start..][..third], &onward[start..]))
}

pub(super) fn reweigh_seam(likelihoods: &mut [f64], factors: [f64; 3]) {
    let third = likelihoods.len() / 3;
    for (block, factor) in likelihoods.chunks_exact_mut(third).zip(factors) {
        for likelihood in block {
            *likelihood *= factor;
        }
    }
}

/// Passes from one rank to the next: however one seam was crossed, the other may be crossed in any way.
pub(super) fn forget_seam<T: Copy>(numbers: &mut [T], merge: impl Fn(T, T) -> T) {
    let third = numbers.len() / 3;
    for state in 0..third {
        numbers[state] =
            merge(merge(numbers[state], numbers[third + state]), numbers[2 * third + state]);
    }
    numbers.copy_within(..third, third);
    numbers.copy_within(..third, 2 * third);
}
