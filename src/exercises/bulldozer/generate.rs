//! Makes a site whose protected trees wall nothing in.

use super::{Bulldozer, Terrain};
use crate::base::random::Random;
use crate::engine::present::{Flag, Generate, PuzzleSpec, at_most, knob};

#[derive(Default)]
pub(crate) struct Knobs {
    protected_trees: Option<u64>,
    trees: Option<u64>,
    rocks: Option<u64>,
}

impl Generate for Bulldozer {
    type Knobs = Knobs;

    const KNOBS: &[Flag<Knobs>] = &[
        knob(
            "protected-trees",
            "How many protected trees [default: on 4, 9 or 16% of the squares, by difficulty]",
            |knobs, count| knobs.protected_trees = Some(count),
        ),
        knob("trees", "How many trees to remove [default: 4, 7 or 11%]", |knobs, count| {
            knobs.trees = Some(count)
        }),
        knob("rocks", "How many squares of rock [default: 15, 22 or 28%]", |knobs, count| {
            knobs.rocks = Some(count)
        }),
    ];

    const SIZES: [(usize, usize); 3] = [(6, 5), (10, 7), (14, 9)];

    fn generate(spec: PuzzleSpec, knobs: &Knobs, random: &mut Random) -> Result<String, String> {
        let area = spec.area();
        let usual = |percents| area * spec.pick(percents) / 100;
        // What is asked for comes before what is usual.
        let room = |taken: usize, asked_later: [Option<u64>; 2], asked: Option<u64>| {
            let reserved = if asked.is_some() {
                0
            } else {
                asked_later.into_iter().flatten().fold(0, u64::saturating_add)
            };
            ((area - taken) as u64).saturating_sub(reserved) as usize
        };
        let protected = room(0, [knobs.trees, knobs.rocks], knobs.protected_trees).min(area - 1);
        let protected =
            at_most(protected, knobs.protected_trees, usual([4, 9, 16]), "protected-trees")?;
        let trees = at_most(
            room(protected, [knobs.rocks, None], knobs.trees),
            knobs.trees,
            usual([4, 7, 11]),
            "trees",
        )?;
        let rocks = at_most(area - protected - trees, knobs.rocks, usual([15, 22, 28]), "rocks")?;

        let mut site = vec![Terrain::Plain; area];
        plant_protected_trees(spec, protected, &mut site, random);
        let mut open: Vec<usize> =
            (0..area).filter(|&square| site[square] == Terrain::Plain).collect();
        let (with_trees, others) = random.shuffle(&mut open).split_at(trees);
        with_trees.iter().for_each(|&square| site[square] = Terrain::Tree);

        // Rock comes in patches: a random square, and those beside it.
        let mut rocks_left = rocks;
        for square in
            others.iter().flat_map(|&centre| std::iter::once(centre).chain(spec.neighbours(centre)))
        {
            if rocks_left > 0 && site[square] == Terrain::Plain {
                (site[square], rocks_left) = (Terrain::Rock, rocks_left - 1);
            }
        }
        Ok(spec.draw(&site.iter().map(|terrain| terrain.symbol()).collect::<Vec<_>>()))
    }
}

/// Grows a random spanning tree from the top-left square, and takes leaves off it. What is left of
/// it still reaches every other square.
fn plant_protected_trees(
    spec: PuzzleSpec,
    count: usize,
    site: &mut [Terrain],
    random: &mut Random,
) {
    let mut parents: Vec<Option<usize>> = vec![None; site.len()];
    let mut children = vec![0_u8; site.len()];
    let mut frontier = vec![(0, 0)];
    while !frontier.is_empty() {
        let (square, parent) = frontier.swap_remove(random.below(frontier.len()));
        if parents[square].is_none() {
            // The root is its own child, so it never becomes a leaf.
            (parents[square], children[parent]) = (Some(parent), children[parent] + 1);
            frontier.extend(
                spec.neighbours(square)
                    .filter(|&next| parents[next].is_none())
                    .map(|next| (next, square)),
            );
        }
    }
    let mut leaves: Vec<usize> = (0..site.len()).filter(|&square| children[square] == 0).collect();
    for _ in 0..count {
        let leaf = leaves.swap_remove(random.below(leaves.len()));
        site[leaf] = Terrain::ProtectedTree;
        let parent = parents[leaf].unwrap_or_default();
        children[parent] -= 1;
        leaves.extend((children[parent] == 0).then_some(parent));
    }
}
