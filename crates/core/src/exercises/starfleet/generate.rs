//! Makes a field by flying a script, and laying mines where its volleys land.

use super::field::{MAX_DEPTH, Square};
use super::{Starfleet, Volley};
use crate::base::area::Size;
use crate::base::grid::{Heading, Point};
use crate::base::random::Random;
use crate::base::source::Legend;
use crate::engine::generate::{Difficulty, Generate, PuzzleSpec, count_option, count_within};
use crate::engine::settings::{OptionSpec, Settings};

impl Generate for Starfleet {
    const GENERATOR_OPTIONS: &[OptionSpec] =
        &[count_option("mines", "How many mines to lay [default: 4, 10 or 24, by difficulty]")];

    fn usual_size(difficulty: Difficulty) -> Size {
        let (width, height) = difficulty.pick((5, 5), (9, 9), (13, 13));
        Size { width, height }
    }

    fn generate(
        spec: PuzzleSpec,
        options: &Settings,
        random: &mut Random,
    ) -> Result<String, String> {
        if options.number("mines") == Some(0) {
            return Err("0 mines leave nothing to clear; ask for at least 1".to_owned());
        }
        let mines = count_within(options, "mines", spec.difficulty.pick(4, 10, 24), spec.area())?;
        // The more squares there are to choose from, the farther apart the mines lie.
        let wanted = (mines * spec.difficulty.pick(3, 4, 4)).min(spec.area());
        let mut hits = Vec::new();
        for wander in [true, true, false, false, false, false, false, false] {
            if hits.len() < mines {
                hits = std::cmp::max_by_key(hits, fly(spec, wanted, wander, random), Vec::len);
            }
        }
        let mines = count_within(options, "mines", mines, hits.len()).map_err(|_| {
            format!("{mines} mines are too many: this seed's flight clears only {}", hits.len())
        })?;

        let (least_slack, more_slack) = spec.difficulty.pick((16, 10), (2, 6), (0, 3));
        let mut symbols = vec![b'.'; spec.area()];
        for &mut (square, step) in random.choose(&mut hits, mines) {
            let depth = (step + least_slack + random.below(more_slack) as u8).min(MAX_DEPTH);
            symbols[square] = (b'A'..=b'z')
                .find(|&symbol| Square::from_symbol(symbol).and_then(Square::depth) == Some(depth))
                .unwrap_or(b'Z');
        }
        Ok(spec.draw(&symbols))
    }
}

/// Flies until it has hit `wanted` squares or the time is up. Returns each square hit, with the
/// step that first hits it. Each step is a move and then a volley.
fn fly(spec: PuzzleSpec, wanted: usize, wander: bool, random: &mut Random) -> Vec<(usize, u8)> {
    let (width, height) = (spec.width as i64, spec.height as i64);
    let square_at = |at: Point| {
        ((0..width).contains(&at.x) && (0..height).contains(&at.y))
            .then(|| (at.y * width + at.x) as usize)
    };
    let mut is_hit = vec![false; spec.area()];
    let (mut ship, mut heading, mut hits) =
        (Point::new(width / 2, height / 2), Heading::ALL[random.below(4)], Vec::new());
    for step in 1..=MAX_DEPTH {
        if hits.len() >= wanted {
            break;
        }
        let is_fresh = |at: Point| square_at(at).filter(|&square| !is_hit[square]);
        let fresh = |from: Point, volley: Volley| {
            volley.offsets().iter().filter_map(move |&offset| is_fresh(from.offset(offset)))
        };
        let distance_to_fresh = |from: Point| {
            let ring =
                |km: i64| (-km..=km).flat_map(move |dx| [(dx, km - dx.abs()), (dx, dx.abs() - km)]);
            (0..i64::from(MAX_DEPTH))
                .find(|&km| ring(km).any(|offset| is_fresh(from.offset(offset)).is_some()))
                .unwrap_or(MAX_DEPTH.into())
        };
        if wander && random.below(3) == 0 {
            heading = heading.turned(1 + 2 * random.below(2));
        }
        let mut choices: Vec<_> = Heading::ALL
            .into_iter()
            .flat_map(|way| Volley::ALL.map(|volley| (way, volley)))
            .collect();
        let merit = |&&(way, volley): &&(Heading, Volley)| {
            let (to, hits) = (ship.ahead(way, 1), fresh(ship.ahead(way, 1), volley).count());
            (
                wander && way == heading && hits > 0 && square_at(to).is_some(),
                hits,
                -distance_to_fresh(to),
            )
        };
        let Some(&(way, volley)) = random.shuffle(&mut choices).iter().max_by_key(merit) else {
            break;
        };
        (ship, heading) = (ship.ahead(way, 1), way);
        for square in fresh(ship, volley).collect::<Vec<_>>() {
            is_hit[square] = true;
            hits.push((square, step));
        }
    }
    hits
}
