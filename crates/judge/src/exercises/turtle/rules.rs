//! The turn, the north and the edge, which an instructor may set.

use clearway_core::base::random::Random;
use serde::{Deserialize, Serialize};

use crate::exam::examine;
use crate::exam::examine::BadRule;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub(super) turn: Turn,
    pub(super) north: North,
    pub(super) edge: Edge,
}

/// Which way `r` turns.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Turn {
    #[default]
    Right,
    Left,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum North {
    /// It lowers y.
    #[default]
    Up,
    Down,
}

/// What a move off the field does.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Edge {
    #[default]
    Ends,
    Blocks,
    Wraps,
}

impl Turn {
    /// Clockwise.
    pub(super) fn quarters(self) -> usize {
        if self == Self::Left { 3 } else { 1 }
    }
}

impl examine::Rules for Rules {
    fn draw(random: &mut Random) -> Self {
        Self {
            turn: [Turn::Right, Turn::Left][random.below(2)],
            north: [North::Up, North::Down][random.below(2)],
            edge: [Edge::Ends, Edge::Blocks, Edge::Wraps][random.below(3)],
        }
    }

    fn validate(&self) -> Result<(), BadRule> {
        Ok(())
    }
}
