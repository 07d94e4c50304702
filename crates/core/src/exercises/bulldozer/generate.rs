//! Makes a site whose protected trees wall nothing in.

use super::{Bulldozer, Terrain};
use crate::base::area::Size;
use crate::base::random::Random;
use crate::engine::generate::{Difficulty, Generate, PuzzleSpec, count_option, count_within};
use crate::engine::settings::{OptionSpec, Settings};

impl Generate for Bulldozer {
    const GENERATOR_OPTIONS: &[OptionSpec] = &[
        count_option(
            "protected-trees",
            "How many protected trees [default: on 4, 9 or 16% of the squares, by difficulty]",
        ),
        count_option("trees", "How many trees to remove [default: 4, 7 or 11%]"),
        count_option("rocks", "How many squares of rock [default: 15, 22 or 28%]"),
    ];

    fn usual_size(difficulty: Difficulty) -> Size {
        let (width, height) = difficulty.pick((6, 5), (10, 7), (14, 9));
        Size { width, height }
    }

    fn generate(
        spec: PuzzleSpec,
        options: &Settings,
        random: &mut Random,
    ) -> Result<String, String> {
        let area = spec.area();
        let usual = |easy, medium, hard| area * spec.difficulty.pick(easy, medium, hard) / 100;
        // What is asked for comes before what is usual, so a usual count leaves room for it.
        let count = |name: &str, usual: usize, room: usize, later: &[&str]| {
            let asked_later = later.iter().filter_map(|name| options.number(name));
            let reserved = asked_later.fold(0, u64::saturating_add);
            let spare = (room as u64).saturating_sub(reserved) as usize;
            count_within(options, name, usual.min(spare), room)
        };
        let protected = count("protected-trees", usual(4, 9, 16), area, &["trees", "rocks"])?;
        // The top-left square is the way in.
        let protected = count_within(options, "protected-trees", protected, area - 1)?;
        let trees = count("trees", usual(4, 7, 11), area - protected, &["rocks"])?;
        let rocks = count("rocks", usual(15, 22, 28), area - protected - trees, &[])?;

        let mut site = vec![Terrain::Plain; area];
        plant_protected_trees(spec, protected, &mut site, random);
        let mut open: Vec<usize> =
            (0..area).filter(|&square| site[square] == Terrain::Plain).collect();
        let (with_trees, others) = random.shuffle(&mut open).split_at(trees);
        for &square in with_trees {
            site[square] = Terrain::Tree;
        }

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
        if children[parent] == 0 {
            leaves.push(parent);
        }
    }
}
