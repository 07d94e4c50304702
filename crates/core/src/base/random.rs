//! Seeded randomness.
//!
//! Users keep seeds, so every number drawn here is part of the file formats: the same seed must
//! give the same numbers on every platform and in every release. That is why no crate supplies
//! them.

/// The largest seed, 2^53 - 1, which any JSON reader keeps whole.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// Scrambles 64 bits, one to one. This is the output function of SplitMix64.
#[inline]
pub fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// The SplitMix64 generator.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        mix(self.0)
    }

    /// A number in `0..limit`, uniform to within `limit` parts in 2^64.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.bits()) * limit as u128) >> 64) as usize
    }

    /// Moves a uniform choice of `count` items to the front, and returns them.
    pub fn choose<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a mut [T] {
        for index in 0..count {
            items.swap(index, index + self.below(items.len() - index));
        }
        &mut items[..count]
    }

    /// Puts `items` in a uniform order, and returns them.
    pub fn shuffle<'a, T>(&mut self, items: &'a mut [T]) -> &'a mut [T] {
        self.choose(items, items.len())
    }
}
