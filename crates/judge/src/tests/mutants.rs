//! The wrong programs that students' tests must catch.

use std::collections::HashSet;

use clearway_core::base::random::Random;
use clearway_core::base::source::Source;
use clearway_core::engine::report::Report;
use clearway_core::engine::transcribe::Detail;
use clearway_core::{Bulldozer, Starfleet, Turtle};

use crate::exam::Exam;
use crate::exam::examine::Examine;
use crate::marking::varied_rules;
use crate::mutants::{Input, MOST_TESTS, Mutants};

/// Students write inputs that no check draws, such as a start on a mine or a field with none. The engine
/// shares no code with the model.
fn any_input_has_the_engines_result<E: Examine>(draw: fn(&mut Random) -> [String; 2]) {
    let (exam, mut random) = (Exam::of::<E>(), Random::new(1));
    for _ in 0..2000 {
        let [field, script] = draw(&mut random).map(|text| Source::new("", text));
        let Ok(case) = (exam.read_case)(&field, &script) else { continue };
        let options = E::Options::default();
        let parsed = (
            E::parse_field(&field, &options).unwrap().value,
            E::parse_script(&script, &options).unwrap(),
        );
        let mut printed = Vec::new();
        E::write_text(
            &mut printed,
            &parsed.0,
            Detail::Verdict,
            Report::<E>::new(&parsed.0, &parsed.1).results(),
        )
        .unwrap();
        assert_eq!(
            String::from_utf8(printed).unwrap(),
            case.right_text().result,
            "{}{}",
            field.text(),
            script.text()
        );
    }
}

fn some(random: &mut Random, count: usize, pieces: &[&str]) -> String {
    (0..count).map(|_| pieces[random.below(pieces.len())]).collect()
}

fn grid_and_script(random: &mut Random, squares: &[&str], lines: &[&str]) -> [String; 2] {
    let [width, height, length] = [1 + random.below(3), 1 + random.below(3), random.below(6)];
    [
        (0..height).map(|_| some(random, width, squares) + "\n").collect(),
        some(random, length, lines),
    ]
}

#[test]
fn the_right_result_of_any_small_test_is_the_engines() {
    any_input_has_the_engines_result::<Starfleet>(|random| {
        grid_and_script(
            random,
            &[".", ".", ".", "a", "c", "Z"],
            &["\n", "alpha\n", "beta west\n", "north gamma\n", "delta\n"],
        )
    });
    any_input_has_the_engines_result::<Bulldozer>(|random| {
        grid_and_script(
            random,
            &["o", "r", "t", "t", "T"],
            &["l\n", "r\n", "a 1\n", "a 2\n", "a 99999999999\n"],
        )
    });
    any_input_has_the_engines_result::<Turtle>(|random| {
        let [start, exit, one, other] =
            [(); 4].map(|()| format!(r#"{{"X":{},"Y":{}}}"#, random.below(2), random.below(2)));
        let settings = format!(
            r#"{{"FieldWidth":2,"FieldHeight":2,"InitCoordinate":{start},"InitDirection":"E","ExitCoordinate":{exit},"MineCoordinates":[{one},{other}]}}"#
        );
        [settings, some(random, 4, &["m", "r", "rr", "\n"])]
    });
}

#[test]
fn a_turtle_with_the_wrong_size_of_field_wraps_round_that_size() {
    let rules = Mutants::new::<Turtle>(serde_json::from_str(r#"{"edge":"wraps"}"#).unwrap());
    let settings = r#"{"FieldWidth":4,"FieldHeight":2,"InitCoordinate":{"X":0,"Y":0},
        "InitDirection":"W","ExitCoordinate":{"X":3,"Y":0},"MineCoordinates":[]}"#;
    let one_step_west = rules.read(&Source::new("", settings), &Source::new("", "m")).unwrap();
    for name in ["width-height-swapped", "east-edge-too-far", "field-too-small"] {
        let mutant = rules.all().into_iter().find(|it| it.name == name).unwrap();
        assert!(one_step_west.catches(&mutant), "{name}");
    }
}

/// Run with `--nocapture` for the figures in the manual.
fn chance_does_worse_than_care<E: Examine>() {
    const SUITES: usize = 10;
    let (mut by_chance, mut by_one) = (Vec::new(), Vec::new());
    for seed in 0..8 {
        let rules =
            Mutants::new::<E>(if seed == 0 { Default::default() } else { varied_rules::<E>(seed) });
        let (mutants, pool) = (rules.subtlest(), rules.pool());
        assert!((15..=MOST_TESTS).contains(&mutants.len()), "{}", rules.exam().rules);
        let catchers =
            mutants.iter().map(|mutant| Vec::from_iter(pool.iter().map(|it| it.catches(mutant))));
        let catchers: HashSet<Vec<bool>> = catchers.filter(|it| it.contains(&true)).collect();
        assert_eq!(catchers.len(), mutants.len());
        assert!(!rules.harmless_cases(&Vec::from_iter(&mutants)).is_empty());

        let percent = |suite: &[Input]| {
            100 * mutants.iter().filter(|mutant| suite.iter().any(|it| it.catches(mutant))).count()
                / mutants.len()
        };
        let random = Vec::from_iter(rules.random(seed + 1).take(SUITES * MOST_TESTS));
        by_chance.push(random.chunks(MOST_TESTS).map(percent).sum::<usize>() / SUITES);
        by_one.extend(pool.chunks(1).map(percent).max());
    }
    println!("{}: random suites earn {by_chance:?}, and the best single case {by_one:?}", E::NAME);
    assert!(by_chance.iter().chain(&by_one).all(|&percent| percent <= 75));
}

#[test]
fn each_mutant_can_be_caught_and_behaves_like_no_other() {
    chance_does_worse_than_care::<Starfleet>();
    chance_does_worse_than_care::<Turtle>();
    chance_does_worse_than_care::<Bulldozer>();
}
