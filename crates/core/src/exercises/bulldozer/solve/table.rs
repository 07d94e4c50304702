//! For every way of crossing a window's frontier, the least that the squares to come can cost if they
//! need not hang together.

use super::sweep::Guide;
use super::window::{Cost, Frame, Window};
use crate::engine::search::{Budget, Stop};

pub(super) struct Table {
    frontiers: usize,
    squares: usize,
    /// From the last square back, which is the order that they are worked out in.
    entries: Vec<Cost>,
}

impl Table {
    /// The number of entries for a window.
    pub(super) fn size(frame: Frame) -> Option<usize> {
        3_usize
            .checked_pow(u32::try_from(frame.lanes() + 1).ok()?)?
            .checked_mul(frame.squares() + 1)
    }

    /// `entries` is only for its memory.
    pub(super) fn new(
        window: &Window,
        mut entries: Vec<Cost>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let others = 3_usize.pow(window.frame.lanes() as u32 - 1);
        let frontiers = 9 * others;
        entries.clear();
        entries.reserve_exact(frontiers * (window.cells.len() + 1));
        entries.resize(frontiers, Cost::MAX);
        entries[0] = 0;
        // The entries after a square, for one way out of it, side by side so that they vectorise.
        let mut onward = vec![0; others];
        for cell in window.cells.iter().rev() {
            budget.spend(2 + frontiers / 1000)?;
            let filled = entries.len();
            entries.resize(filled + frontiers, Cost::MAX);
            let (after, before) = entries[filled - frontiers..].split_at_mut(frontiers);
            let mut cheapest = [[[Cost::MAX; 9]; 2]; 9];
            for (way_in, choice) in
                cell.choices.iter().enumerate().flat_map(|(way_in, choices)| {
                    choices.iter().map(move |choice| (way_in, choice))
                })
            {
                let least = &mut cheapest[choice.way_out()][usize::from(choice.ends)][way_in];
                *least = choice.cost.min(*least);
            }
            for (way_out, [passing, ending]) in
                cheapest.iter().enumerate().filter(|(_, costs)| **costs != [[Cost::MAX; 9]; 2])
            {
                let (right, down) = (way_out / 3, way_out % 3);
                let triples = after[3 * others * right..][..3 * others].as_chunks::<3>().0;
                for (entry, triple) in onward.iter_mut().zip(triples) {
                    *entry = triple[down];
                }
                relax(before, &onward, passing);
                if *ending != [Cost::MAX; 9] {
                    // The drive ends once: no frontier after this may call for another end.
                    let first_odd = usize::from(!cell.leaves_an_end((right + down) as u64));
                    for entry in onward.iter_mut().skip(first_odd).step_by(2) {
                        *entry = Cost::MAX;
                    }
                    relax(before, &onward, ending);
                }
            }
        }
        Ok(Self { frontiers, squares: window.cells.len(), entries })
    }

    pub(super) fn into_entries(self) -> Vec<Cost> {
        self.entries
    }
}

impl Guide for Table {
    #[inline]
    fn least_from(&self, index: usize, frontier: u64) -> Cost {
        self.entries[(self.squares - index) * self.frontiers + frontier as usize]
    }
}

fn relax(before: &mut [Cost], onward: &[Cost], costs: &[Cost; 9]) {
    for (block, &cost) in
        before.chunks_exact_mut(onward.len()).zip(costs).filter(|&(_, &cost)| cost < Cost::MAX)
    {
        for (least, &rest) in block.iter_mut().zip(onward) {
            *least = rest.saturating_add(cost).min(*least);
        }
    }
}
