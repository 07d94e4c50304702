//! What a run costs.

use std::fmt;

/// A line of the bill. It displays as the cost table prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// Commands sent, but not quit.
    Communication,
    /// Fuel burnt.
    Fuel,
    /// Plain land, rock and removable trees left at the end.
    Uncleared,
    /// The protected tree that ended the run.
    ProtectedTree,
    /// Trees driven through without stopping.
    PaintDamage,
}

impl Item {
    /// Every item, in the order of the cost table.
    pub const ALL: &[Self] =
        &[Self::Communication, Self::Fuel, Self::Uncleared, Self::ProtectedTree, Self::PaintDamage];

    /// The credits for one of the item.
    pub const fn price(self) -> u64 {
        match self {
            Self::Communication | Self::Fuel => 1,
            Self::Uncleared => 3,
            Self::ProtectedTree => 10,
            Self::PaintDamage => 2,
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Communication => "communication overhead",
            Self::Fuel => "fuel usage",
            Self::Uncleared => "uncleared squares",
            Self::ProtectedTree => "destruction of protected tree",
            Self::PaintDamage => "paint damage to bulldozer",
        })
    }
}

/// The quantities that a run is billed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bill([u64; Item::ALL.len()]);

impl Bill {
    /// The bill before any command.
    pub(super) fn new(uncleared: u64) -> Self {
        let mut bill = Self(Default::default());
        bill.charge(Item::Uncleared, uncleared);
        bill
    }

    pub(super) fn charge(&mut self, item: Item, quantity: u64) {
        self.0[item as usize] += quantity;
    }

    pub(super) fn refund(&mut self, item: Item) {
        self.0[item as usize] -= 1;
    }

    /// How many of `item` are billed.
    pub fn quantity(&self, item: Item) -> u64 {
        self.0[item as usize]
    }

    /// The credits for all of `item`.
    pub fn cost(&self, item: Item) -> u64 {
        self.quantity(item) * item.price()
    }

    /// The credits for everything.
    pub fn total(&self) -> u64 {
        Item::ALL.iter().map(|&item| self.cost(item)).sum()
    }
}
