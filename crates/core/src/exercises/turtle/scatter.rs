//! Random mines that take no memory.
//!
//! The squares that may hold a mine are numbered row by row, a keyed permutation shuffles those
//! numbers, and the ones that land below the number of mines are the mines. Users keep seeds, so
//! nothing here may ever change its results.

use crate::base::grid::Point;
use crate::base::random::{Random, mix};

/// Exactly so many mines, spread uniformly.
#[derive(Clone, Debug)]
pub(super) struct Scatter {
    seed: u64,
    width: u128,
    /// The row-major numbers of the squares kept free, in order.
    reserved: Vec<u128>,
    mines: u128,
    shuffle: Shuffle,
}

impl Scatter {
    pub(super) fn new(
        seed: u64,
        (width, height): (i64, i64),
        reserved: impl Iterator<Item = Point>,
        mines: u128,
    ) -> Self {
        let width = width as u128;
        let mut reserved: Vec<u128> = reserved.map(|at| number(width, at)).collect();
        reserved.sort_unstable();
        reserved.dedup();
        let free = width * height as u128 - reserved.len() as u128;
        Self { seed, width, reserved, mines: mines.min(free), shuffle: Shuffle::new(seed, free) }
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed
    }

    pub(super) fn count(&self) -> u128 {
        self.mines
    }

    /// All the mines, in no useful order.
    pub(super) fn mines(&self) -> impl Iterator<Item = Point> {
        let free_before: Vec<u128> =
            (0..).zip(&self.reserved).map(|(index, number)| number - index).collect();
        (0..self.mines).map(move |mine| {
            let rank = self.shuffle.backward(mine);
            let number = rank + free_before.partition_point(|&free| free <= rank) as u128;
            Point::new((number % self.width) as i64, (number / self.width) as i64)
        })
    }

    /// `at` must be inside the field.
    pub(super) fn has_mine(&self, at: Point) -> bool {
        let number = number(self.width, at);
        match self.reserved.binary_search(&number) {
            Ok(_) => false,
            Err(reserved_before) => {
                self.shuffle.forward(number - reserved_before as u128) < self.mines
            }
        }
    }
}

fn number(width: u128, at: Point) -> u128 {
    at.y as u128 * width + at.x as u128
}

/// A keyed permutation of `0..size`: a Feistel network over the next power of two, applied again
/// until the result is in range.
#[derive(Clone, Debug)]
struct Shuffle {
    size: u128,
    low_bits: u32,
    low_mask: u64,
    high_mask: u64,
    keys: [(u64, u64); 4],
}

impl Shuffle {
    /// A Feistel network on fewer bits is measurably not uniform.
    const FEWEST_BITS: u32 = 8;

    fn new(seed: u64, size: u128) -> Self {
        let bits = size.next_power_of_two().ilog2().max(Self::FEWEST_BITS);
        let (low_bits, high_bits) = (bits / 2, bits - bits / 2);
        let mut random = Random::new(seed);
        let keys = std::array::from_fn(|_| (random.bits(), random.bits()));
        Self {
            size,
            low_bits,
            low_mask: (1 << low_bits) - 1,
            high_mask: (1 << high_bits) - 1,
            keys,
        }
    }

    fn forward(&self, number: u128) -> u128 {
        self.walk(number, |high, low| {
            for (high_key, low_key) in self.keys {
                *high ^= mix(*low ^ high_key) & self.high_mask;
                *low ^= mix(*high ^ low_key) & self.low_mask;
            }
        })
    }

    fn backward(&self, number: u128) -> u128 {
        self.walk(number, |high, low| {
            for (high_key, low_key) in self.keys.into_iter().rev() {
                *low ^= mix(*high ^ low_key) & self.low_mask;
                *high ^= mix(*low ^ high_key) & self.high_mask;
            }
        })
    }

    fn walk(&self, number: u128, rounds: impl Fn(&mut u64, &mut u64)) -> u128 {
        let (mut high, mut low) = ((number >> self.low_bits) as u64, number as u64 & self.low_mask);
        loop {
            rounds(&mut high, &mut low);
            let number = u128::from(high) << self.low_bits | u128::from(low);
            if number < self.size {
                return number;
            }
        }
    }
}
