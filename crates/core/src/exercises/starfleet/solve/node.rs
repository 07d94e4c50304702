//! A state of the search.

use super::clock::Clock;
use super::subsets::Mines;
use crate::exercises::starfleet::rules::{MOVE_PENALTY, VOLLEY_PENALTY};

/// The ship just after a volley.
#[derive(Clone, Copy)]
pub(super) struct Node<const WORDS: usize> {
    pub(super) left: Mines<WORDS>,
    pub(super) link: Link,
    pub(super) clock: Clock,
    pub(super) volleys: u8,
    pub(super) moves: u8,
    /// No way on from here has a lower penalty.
    pub(super) bound: u16,
    /// The lowest are kept.
    pub(super) rank: u16,
}

/// The last shot, and where in the history the state before it is.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
pub(super) struct Link {
    pub(super) parent: u32,
    pub(super) shot: u16,
}

impl<const WORDS: usize> Node<WORDS> {
    pub(super) fn spot(&self) -> usize {
        usize::from(self.link.shot) / 4
    }

    /// The penalty so far, without the caps.
    pub(super) fn cost(&self) -> u32 {
        VOLLEY_PENALTY as u32 * u32::from(self.volleys)
            + MOVE_PENALTY as u32 * u32::from(self.moves)
    }
}
