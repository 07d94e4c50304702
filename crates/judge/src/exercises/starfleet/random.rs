//! Random Starfleet cases.

use clearway_core::base::grid::{Heading, Point};
use clearway_core::exercises::starfleet::{Step, Volley};

use super::case::{Case, Line, has_two_words, mine_symbol};
use super::rules::Rules;
use crate::exam::recipe::Draw;

/// Lays mines where a random flight's volleys land, and then may spoil the script a little.
pub(super) fn case(Draw { random, rules }: &mut Draw<Rules>) -> Case {
    // Most fields are square, so that a program which is wrong on other shapes can be judged on the rest.
    let width = 2 * (rules.reach() as usize + random.below(3)) + 1;
    let height = if random.below(6) == 0 {
        2 * (rules.reach() as usize + random.below(4)) + 1
    } else {
        width
    };
    let mut rows = vec![vec![b'.'; width]; height];
    let square = |at: Point| {
        ((0..width as i64).contains(&at.x) && (0..height as i64).contains(&at.y))
            .then_some((at.x as usize, at.y as usize))
    };
    let is_tight = random.below(3) == 0;
    let mut ship = Point::new(width as i64 / 2, height as i64 / 2);
    let mut steps = Vec::new();
    let length = if random.below(8) == 0 { 12 + random.below(20) } else { 1 + random.below(8) };
    let mut lines_needed = 0;
    while steps.len() < length || lines_needed == 0 {
        let (heading, volley) = (Heading::ALL[random.below(4)], Volley::ALL[random.below(4)]);
        let next = ship.ahead(heading, 1);
        let (step, from) = match random.below(20) {
            0 => (Step::Drop, None),
            _ if square(next).is_none() => (Step::Fire(volley), Some(ship)),
            1..=6 => (Step::Fire(volley), Some(ship)),
            7..=15 => (Step::Move(heading), None),
            16..=18 => (Step::FireThenMove(volley, heading), Some(ship)),
            _ => (Step::MoveThenFire(heading, volley), Some(next)),
        };
        if !matches!(step, Step::Drop | Step::Fire(_)) {
            ship = next;
        }
        steps.push(step);
        for (x, y) in from.iter().flat_map(|from| {
            rules.offsets(volley).iter().filter_map(|&offset| square(from.offset(offset)))
        }) {
            if rows[y][x] == b'.' && random.below(2) == 0 {
                let slack = if is_tight { random.below(3) } else { 2 + random.below(45) };
                rows[y][x] = mine_symbol((steps.len() + slack) as i64);
                lines_needed = steps.len();
            }
        }
    }
    steps.truncate(lines_needed);
    match random.below(10) {
        0 => steps.push(Step::Fire(Volley::Alpha)),
        1 => steps.insert(0, Step::Fire(Volley::ALL[random.below(4)])),
        2 if steps.len() > 1 => _ = steps.remove(random.below(steps.len() - 1)),
        // A program for which north raises y clears this one.
        3 | 4 => rows.reverse(),
        _ => {}
    }
    let has_two_spaces = random.below(8) == 0;
    let line = |step| Line { step, has_two_spaces: has_two_spaces && has_two_words(step) };
    Case { rows, lines: steps.into_iter().map(line).collect() }
}
