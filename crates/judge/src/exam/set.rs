//! Small sets of an exercise's variants, and of its kinds of case.

use std::marker::PhantomData;

/// Of indices into the exercise's variants.
pub(crate) type VariantSet = Set<Variants>;
/// Of indices into its kinds of case.
pub(crate) type KindSet = Set<Kinds>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Variants;
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kinds;

/// A set of indices below 128. `Of` keeps those of different lists apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Set<Of>(u128, PhantomData<Of>);

impl<Of: Copy> Set<Of> {
    pub(crate) const EMPTY: Self = Self(0, PhantomData);

    pub(crate) fn with(self, index: usize) -> Self {
        Self(self.0 | 1 << index, PhantomData)
    }

    pub(crate) fn without(self, index: usize) -> Self {
        self.minus(Self::EMPTY.with(index))
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0, PhantomData)
    }

    pub(crate) fn within(self, other: Self) -> Self {
        Self(self.0 & other.0, PhantomData)
    }

    pub(crate) fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// In rising order.
    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..(u128::BITS - self.0.leading_zeros()) as usize).filter(move |&it| self.contains(it))
    }
}

impl<Of: Copy> FromIterator<usize> for Set<Of> {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        indices.into_iter().fold(Self::EMPTY, Self::with)
    }
}
