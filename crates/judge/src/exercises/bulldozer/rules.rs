//! The prices and the fuel, which an instructor may set.

use clearway_core::base::random::Random;
use clearway_core::exercises::bulldozer::{Item, Terrain};
use serde::{Deserialize, Serialize};

use crate::exam::examine;
use crate::exam::examine::{BadRule, validate_prices};
use crate::exam::recipe::between_but_not;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Rules {
    pub(super) command_price: i64,
    pub(super) fuel_price: i64,
    pub(super) uncleared_price: i64,
    pub(super) protected_tree_price: i64,
    pub(super) paint_price: i64,
    pub(super) plain_fuel: i64,
    pub(super) rock_fuel: i64,
    pub(super) tree_fuel: i64,
    pub(super) cleared_fuel: i64,
}

pub(super) const CLASSIC: Rules = Rules {
    command_price: Item::Communication.price() as i64,
    fuel_price: Item::Fuel.price() as i64,
    uncleared_price: Item::Uncleared.price() as i64,
    protected_tree_price: Item::ProtectedTree.price() as i64,
    paint_price: Item::PaintDamage.price() as i64,
    plain_fuel: 1,
    rock_fuel: 2,
    tree_fuel: 2,
    cleared_fuel: 1,
};

impl Default for Rules {
    fn default() -> Self {
        CLASSIC
    }
}

impl Rules {
    /// What it takes to enter a square.
    pub fn fuel(&self, terrain: Terrain) -> i64 {
        match terrain {
            Terrain::Plain => self.plain_fuel,
            Terrain::Rock => self.rock_fuel,
            Terrain::Tree => self.tree_fuel,
            Terrain::Cleared => self.cleared_fuel,
            Terrain::ProtectedTree => 0,
        }
    }

    /// In the order of `Item`.
    pub(super) fn prices(&self) -> [i64; 5] {
        [
            self.command_price,
            self.fuel_price,
            self.uncleared_price,
            self.protected_tree_price,
            self.paint_price,
        ]
    }
}

impl examine::Rules for Rules {
    fn draw(random: &mut Random) -> Self {
        let plain_fuel = between_but_not(random, 1..=3, CLASSIC.plain_fuel);
        Self {
            command_price: between_but_not(random, 1..=4, CLASSIC.command_price),
            fuel_price: between_but_not(random, 1..=4, CLASSIC.fuel_price),
            uncleared_price: between_but_not(random, 2..=9, CLASSIC.uncleared_price),
            protected_tree_price: between_but_not(random, 10..=40, CLASSIC.protected_tree_price),
            paint_price: between_but_not(random, 2..=9, CLASSIC.paint_price),
            plain_fuel,
            rock_fuel: between_but_not(random, plain_fuel..=7, plain_fuel),
            tree_fuel: between_but_not(random, plain_fuel..=7, plain_fuel),
            cleared_fuel: between_but_not(random, 0..=plain_fuel, 0),
        }
    }

    fn validate(&self) -> Result<(), BadRule> {
        validate_prices(&[
            ("command-price", self.command_price),
            ("fuel-price", self.fuel_price),
            ("uncleared-price", self.uncleared_price),
            ("protected-tree-price", self.protected_tree_price),
            ("paint-price", self.paint_price),
            ("plain-fuel", self.plain_fuel),
            ("rock-fuel", self.rock_fuel),
            ("tree-fuel", self.tree_fuel),
            ("cleared-fuel", self.cleared_fuel),
        ])
    }
}
