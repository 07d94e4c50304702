//! Makes a field by walking a way to the exit, and laying mines everywhere else.

use super::Turtle;
use crate::base::area::Size;
use crate::base::random::Random;
use crate::engine::generate::{Difficulty, Generate, PuzzleSpec, count_option, count_within};
use crate::engine::settings::{OptionSpec, Settings};

impl Generate for Turtle {
    const GENERATOR_OPTIONS: &[OptionSpec] = &[
        count_option(
            "mines",
            "How many mines to lay [default: on 10, 28 or 42% of the squares, by difficulty]",
        ),
        count_option("portals", "How many pairs of portal ends to add [default: 0]"),
    ];

    fn usual_size(difficulty: Difficulty) -> Size {
        let (width, height) = difficulty.pick((6, 5), (12, 10), (24, 16));
        Size { width, height }
    }

    fn generate(
        spec: PuzzleSpec,
        options: &Settings,
        random: &mut Random,
    ) -> Result<String, String> {
        let spare = spec
            .area()
            .checked_sub(2)
            .ok_or("a turtle needs at least two squares: its start and the exit")?;
        let portals = count_within(options, "portals", 0, spare / 2)?;
        let usual_mines = spec.area() * spec.difficulty.pick(10, 28, 42) / 100;
        let mines = count_within(options, "mines", usual_mines, spare - 2 * portals)?;

        let mut way = walk(spec, random);
        // On a crowded field the exit comes nearer.
        way.truncate(spec.area() - mines - 2 * portals);
        let mut is_free = vec![true; spec.area()];
        for &square in &way {
            is_free[square] = false;
        }
        let mut free: Vec<usize> = (0..spec.area()).filter(|&square| is_free[square]).collect();
        let (mines, ends) = random.choose(&mut free, mines + 2 * portals).split_at_mut(mines);
        mines.sort_unstable();

        // Seeds promise the same bytes for good, so the layout is spelt out here.
        let square = |square: &usize| {
            format!(r#"{{"X": {}, "Y": {}}}"#, square % spec.width, square / spec.width)
        };
        let list = |items: Vec<String>| {
            if items.is_empty() {
                "[]".to_owned()
            } else {
                format!("[\n    {}\n  ]", items.join(",\n    "))
            }
        };
        let mut members = vec![
            ("FieldWidth", spec.width.to_string()),
            ("FieldHeight", spec.height.to_string()),
            ("InitCoordinate", square(&way[0])),
            ("InitDirection", format!(r#""{}""#, ["N", "E", "S", "W"][random.below(4)])),
            ("ExitCoordinate", square(&way[way.len() - 1])),
            ("RandomMines", "false".to_owned()),
            ("NumberOfMines", "0".to_owned()),
            ("MineCoordinates", list(mines.iter().map(square).collect())),
        ];
        let pairs =
            ends.chunks(2).map(|pair| format!("[{}, {}]", square(&pair[0]), square(&pair[1])));
        if portals > 0 {
            members.push(("PortalCoordinates", list(pairs.collect())));
        }
        let lines: Vec<_> =
            members.iter().map(|(key, value)| format!(r#"  "{key}": {value}"#)).collect();
        Ok(format!("{{\n{}\n}}\n", lines.join(",\n")))
    }
}

/// A way of at least two squares from near one corner to near the opposite one, which enters no
/// square twice. The harder the puzzle, the more it strays.
fn walk(spec: PuzzleSpec, random: &mut Random) -> Vec<usize> {
    let mut ends = |side: usize| {
        let [near, far] = [0, 1].map(|_| random.below(side.div_ceil(4)));
        if random.below(2) == 0 { [near, side - 1 - far] } else { [side - 1 - near, far] }
    };
    let (xs, ys) = (ends(spec.width), ends(spec.height));
    let [start, exit] = [0, 1].map(|end| ys[end] * spec.width + xs[end]);
    let distance = |&square: &usize| {
        (square % spec.width).abs_diff(xs[1]) + (square / spec.width).abs_diff(ys[1])
    };

    let mut is_visited = vec![false; spec.area()];
    let mut way = vec![start];
    while let Some(&square) = way.last().filter(|&&square| square != exit) {
        is_visited[square] = true;
        let mut onward: Vec<usize> =
            spec.neighbours(square).filter(|&next| !is_visited[next]).collect();
        let onward = random.shuffle(&mut onward);
        let strays = random.below(100) < spec.difficulty.pick(0, 45, 70);
        let next =
            if strays { onward.first() } else { onward.iter().min_by_key(|it| distance(it)) };
        match next {
            Some(&next) => way.push(next),
            None => _ = way.pop(),
        }
    }
    way
}
