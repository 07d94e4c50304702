//! Sets of mines, and their parts within the small groups that tables are made for.

/// A set of up to `64 * WORDS` mines.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mines<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Mines<WORDS> {
    pub(super) fn of(mines: impl IntoIterator<Item = usize>) -> Self {
        let mut words = [0; WORDS];
        for mine in mines {
            words[mine / 64] |= 1 << (mine % 64);
        }
        Self(words)
    }

    #[inline]
    pub(super) fn contains(self, mine: u8) -> bool {
        self.0[usize::from(mine) / 64 % WORDS] >> (mine % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    pub(super) fn is_subset_of(self, other: Self) -> bool {
        self.without(other).0 == [0; WORDS]
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> + Clone {
        (0..WORDS).flat_map(move |word| bits(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

/// The places of the bits that are set in `word`, from the lowest.
#[inline]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Groups of at most 32 mines. The part of a set within a group is an index into its table.
pub(super) struct Groups {
    count: usize,
    /// For each mine, its bit in each group, or 0.
    bits: Vec<u32>,
}

impl Groups {
    pub(super) fn new(groups: &[Vec<usize>], mines: usize) -> Self {
        let mut bits = vec![0; mines * groups.len()];
        for (group, members) in groups.iter().enumerate() {
            for (bit, mine) in members.iter().enumerate() {
                bits[mine * groups.len() + group] = 1 << bit;
            }
        }
        Self { count: groups.len(), bits }
    }

    /// Sets `parts` to the part of `mines` in each group.
    pub(super) fn split(&self, mines: impl Iterator<Item = usize>, parts: &mut Vec<u32>) {
        parts.clear();
        parts.resize(self.count, 0);
        for mine in mines {
            for (part, bit) in parts.iter_mut().zip(&self.bits[mine * self.count..]) {
                *part |= bit;
            }
        }
    }
}
