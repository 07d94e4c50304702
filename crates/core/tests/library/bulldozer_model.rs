//! The bulldozer against a naive model that walks square by square.

use clearway_core::bulldozer::Item;
use clearway_core::{Bulldozer, Verdict};
use proptest::prelude::*;

use crate::support::{drawn, grid, seeded, try_script, verdicts};

/// The outcome, and the quantities in the order of the cost table.
fn model(mut rows: Vec<Vec<char>>, commands: &[String]) -> (&'static str, Vec<u64>) {
    let (mut x, mut y, mut dx, mut dy) = (-1_i64, 0_i64, 1, 0);
    let (mut outcome, mut sent, mut fuel, mut paint) = ("quit", 0, 0, 0);
    'run: for command in commands.iter().take_while(|command| *command != "q") {
        sent += 1;
        match command.as_str() {
            "l" => (dx, dy) = (dy, -dx),
            "r" => (dx, dy) = (-dy, dx),
            advance => {
                let squares: u64 = advance[2..].parse().unwrap();
                for nth in 1..=squares {
                    (x, y) = (x + dx, y + dy);
                    let square = rows.get_mut(y as usize).and_then(|row| row.get_mut(x as usize));
                    let Some(square) = square.filter(|square| **square != 'T') else {
                        let is_on_site = x >= 0
                            && y >= 0
                            && (y as usize) < rows.len()
                            && (x as usize) < rows[0].len();
                        outcome = if is_on_site { "protected-tree" } else { "out-of-bounds" };
                        break 'run;
                    };
                    fuel += if "rt".contains(*square) { 2 } else { 1 };
                    paint += u64::from(*square == 't' && nth < squares);
                    *square = 'c';
                }
            }
        }
    }
    let uncleared = rows.iter().flatten().filter(|square| "ort".contains(**square)).count() as u64;
    (outcome, vec![sent, fuel, uncleared, u64::from(outcome == "protected-tree"), paint])
}

fn engine(map: &str, commands: &str) -> (&'static str, Vec<u64>) {
    let verdict = verdicts::<Bulldozer>(map, commands)[0];
    (verdict.outcome_name(), Item::ALL.iter().map(|&item| verdict.bill.quantity(item)).collect())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn bills_match_the_model(
        rows in grid("ooooorrttccT", 8, 8),
        mut commands in prop::collection::vec("l|r|r|a [1-3]|a 1|a 2", 0..20),
        quit in 0..40_usize,
    ) {
        commands.insert(0, "a 2".into());
        commands.insert(quit.min(commands.len()), "q".into());
        prop_assert_eq!(engine(&drawn(&rows), &commands.join("\n")), model(rows, &commands));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// Long advances over a mostly cleared site, which the engine skips and the model walks.
    #[test]
    fn long_tours_match_the_model(
        standing in prop::collection::vec((0..150_usize, 0..150_usize, prop::sample::select(&['o', 'r', 't'][..])), 0..400),
        stops in prop::collection::vec(0..150_i64, 60),
    ) {
        let mut rows = vec![vec!['c'; 150]; 150];
        standing.into_iter().for_each(|(x, y, terrain)| rows[y][x] = terrain);
        let (mut commands, mut at, mut heading) = (vec!["a 1".to_owned()], [0, 0], 0);
        for (index, &stop) in stops.iter().enumerate() {
            let distance = stop - std::mem::replace(&mut at[index % 2], stop);
            while heading != index % 2 + if distance < 0 { 2 } else { 0 } {
                heading = (heading + 1) % 4;
                commands.push("r".into());
            }
            commands.extend((distance != 0).then(|| format!("a {}", distance.abs())));
        }
        commands.push("a 200".into());
        prop_assert_eq!(engine(&drawn(&rows), &commands.join("\n")), model(rows, &commands));
    }
}

#[test]
fn every_spelling_of_a_command_is_read() {
    let plain = engine("ooo\nooo", "a 2\nr\na 1\nl\nq");
    assert_eq!(engine("ooo\nooo", "A2\n\nRight\nadvance\t1 # down\nLEFT"), plain);
    assert_eq!(
        engine("ooo\nooo", "advance 2, turn right,\nadvance 1, Turn Left, quit, this is not read"),
        plain
    );
}

#[test]
fn commands_after_the_end_of_the_run_are_still_checked() {
    assert!(try_script::<Bulldozer>("a 99\nnonsense\nq").is_err());
    assert!(try_script::<Bulldozer>(b"a 99\nq\nnonsense \xFF\0").is_ok());
}

#[test]
fn the_longest_advance_runs_off_the_map() {
    assert_eq!(engine("ot", &format!("a {}", u64::MAX)), ("out-of-bounds", vec![1, 3, 0, 0, 1]));
}
