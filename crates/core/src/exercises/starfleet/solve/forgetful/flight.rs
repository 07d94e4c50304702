//! A flight of the forgetful ship, and where flights hit a mine again.

use std::collections::BTreeMap;

pub(super) struct Flight {
    pub(super) squares: Vec<usize>,
    /// For each mine, the places in `squares` at which it earned its bounty.
    pub(super) hits: Vec<Vec<usize>>,
}

/// How often flights hit a mine again, by the mine and the squares flown in between.
#[derive(Default)]
pub(super) struct Repeats(pub(super) BTreeMap<(u8, Vec<usize>), usize>);

impl Repeats {
    pub(super) fn count(&mut self, flight: &Flight) {
        for (mine, hits) in flight.hits.iter().enumerate() {
            for pair in hits.windows(2) {
                let mut between = flight.squares[pair[0]..pair[1]].to_vec();
                between.sort_unstable();
                between.dedup();
                *self.0.entry((mine as u8, between)).or_default() += 1;
            }
        }
    }
}
