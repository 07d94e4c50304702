//! The blocks of the field that ever come into view.
//!
//! The page counts squares along only those rows and columns of blocks. That keeps its numbers
//! small, where the field's own would not fit in JavaScript's.

use std::collections::{BTreeMap, BTreeSet};

use clearway_core::base::area::Area;
use clearway_core::base::grid::Point;
use clearway_core::engine::depict::Depict;
use clearway_core::engine::exercise::Run;
use serde::Serialize;

/// The squares along one side of a block.
const BLOCK: i64 = 16;

/// A square's x and y in the page's coordinates.
pub(super) type Place = [i64; 2];

pub(super) struct Atlas {
    /// Their top-left squares.
    blocks: BTreeSet<Point>,
    columns: Vec<i64>,
    rows: Vec<i64>,
}

#[derive(Serialize)]
pub(super) struct AtlasData {
    side: i64,
    /// The field's own coordinate of each column and row of blocks.
    columns: Vec<String>,
    rows: Vec<String>,
    blocks: BTreeMap<String, Block>,
}

#[derive(Default, Serialize)]
struct Block {
    /// A digit for each square's style, and `.` outside the field.
    styles: String,
    /// The squares that count down, and the step that each counts down to.
    dues: BTreeMap<i64, u8>,
    /// The squares that lead elsewhere, each with a number that its other end has too.
    pairs: BTreeMap<i64, usize>,
}

fn block_start(along: i64) -> i64 {
    along - along.rem_euclid(BLOCK)
}

impl Atlas {
    pub(super) fn new(views: impl Iterator<Item = Area>) -> Self {
        let starts = |low: i64, high: i64| (block_start(low)..=high).step_by(BLOCK as usize);
        let mut blocks = BTreeSet::new();
        for Area { low, high } in views {
            for x in starts(low.x, high.x) {
                blocks.extend(starts(low.y, high.y).map(|y| Point::new(x, y)));
            }
        }
        let distinct = |axis: fn(&Point) -> i64| {
            BTreeSet::from_iter(blocks.iter().map(axis)).into_iter().collect()
        };
        Self { columns: distinct(|block| block.x), rows: distinct(|block| block.y), blocks }
    }

    pub(super) fn shows(&self, at: Point) -> bool {
        self.blocks.contains(&Point::new(block_start(at.x), block_start(at.y)))
    }

    /// `at` must be in one of the blocks.
    pub(super) fn place(&self, at: Point) -> Place {
        let along = |starts: &[i64], along: i64| {
            let blocks_before = starts.partition_point(|&start| start < block_start(along));
            blocks_before as i64 * BLOCK + along.rem_euclid(BLOCK)
        };
        [along(&self.columns, at.x), along(&self.rows, at.y)]
    }

    pub(super) fn data<E: Depict>(&self, field: &E::Field) -> AtlasData {
        let run = Run::<E>::new(field);
        let mut blocks = BTreeMap::new();
        let mut pair_numbers = BTreeMap::new();
        for &corner in &self.blocks {
            let mut block = Block::default();
            for index in 0..BLOCK * BLOCK {
                let at = corner.offset((index % BLOCK, index / BLOCK));
                let Some(tile) = E::tile(&run, at) else {
                    block.styles.push('.');
                    continue;
                };
                block.styles.push(char::from_digit(tile.style as u32, 36).unwrap_or('.'));
                if let Some(other_end) = tile.other_end {
                    let next = pair_numbers.len() + 1;
                    block
                        .pairs
                        .insert(index, *pair_numbers.entry(at.min(other_end)).or_insert(next));
                }
                if let Some(due) = tile.due {
                    block.dues.insert(index, due);
                }
            }
            let [x, y] = self.place(corner);
            blocks.insert(format!("{},{}", x / BLOCK, y / BLOCK), block);
        }
        let as_text = |starts: &[i64]| starts.iter().map(i64::to_string).collect();
        AtlasData {
            side: BLOCK,
            columns: as_text(&self.columns),
            rows: as_text(&self.rows),
            blocks,
        }
    }
}
