//! The blocks of the field that ever come into view.
//!
//! The page counts squares along only those rows and columns of blocks. That keeps its numbers
//! small, where the field's own would not fit in JavaScript's.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use crate::base::grid::Point;
use crate::engine::exercise::Run;
use crate::engine::present::{Area, Depict};

const BLOCK: i64 = 16;

pub(super) struct Atlas {
    /// Their top-left squares.
    blocks: BTreeSet<Point>,
    columns: Vec<i64>,
    rows: Vec<i64>,
}

fn block_of(at: Point) -> Point {
    Point::new(at.x & -BLOCK, at.y & -BLOCK)
}

impl Atlas {
    pub(super) fn new(views: impl Iterator<Item = Area>) -> Self {
        let mut blocks = BTreeSet::new();
        for Area { low, high } in views {
            let steps = |low: i64, high: i64| (low & -BLOCK..=high).step_by(BLOCK as usize);
            blocks.extend(
                steps(low.x, high.x)
                    .flat_map(|x| steps(low.y, high.y).map(move |y| Point::new(x, y))),
            );
        }
        let distinct = |axis: fn(&Point) -> i64| {
            BTreeSet::from_iter(blocks.iter().map(axis)).into_iter().collect()
        };
        Self { columns: distinct(|block| block.x), rows: distinct(|block| block.y), blocks }
    }

    pub(super) fn shows(&self, at: Point) -> bool {
        self.blocks.contains(&block_of(at))
    }

    /// The page's coordinates for a square in one of the blocks.
    pub(super) fn place(&self, at: Point) -> [i64; 2] {
        [(&self.columns, at.x), (&self.rows, at.y)].map(|(starts, along)| {
            starts.partition_point(|&start| start < along & -BLOCK) as i64 * BLOCK
                + (along & (BLOCK - 1))
        })
    }

    /// Each block is a string of looks, `.` outside the field, and a list of the countdowns in it.
    pub(super) fn to_json<E: Depict>(&self, field: &E::Field) -> Value {
        let run = Run::<E>::new(field);
        let block = |&corner: &Point| {
            let tiles: Vec<_> = (0..BLOCK * BLOCK)
                .map(|index| E::tile(&run, corner.offset((index % BLOCK, index / BLOCK))))
                .collect();
            let looks: String = tiles
                .iter()
                .map(|tile| {
                    tile.and_then(|tile| char::from_digit(tile.look as u32, 36)).unwrap_or('.')
                })
                .collect();
            let dues: Map<_, _> = tiles
                .iter()
                .enumerate()
                .filter_map(|(index, tile)| Some((index.to_string(), tile.as_ref()?.due?.into())))
                .collect();
            let [x, y] = self.place(corner);
            (format!("{},{}", x / BLOCK, y / BLOCK), json!({"looks": looks, "dues": dues}))
        };
        let as_text = |starts: &[i64]| starts.iter().map(i64::to_string).collect::<Vec<_>>();
        json!({
            "side": BLOCK,
            "columns": as_text(&self.columns),
            "rows": as_text(&self.rows),
            "blocks": self.blocks.iter().map(block).collect::<Map<_, _>>(),
        })
    }
}
