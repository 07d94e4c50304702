//! `generate`.

use clearway::{Bulldozer, Exercise, Run, Solve, Solver, Source, Starfleet, Turtle};

use crate::support::TestDir;

fn generated<E: Exercise>(dir: &TestDir, options: &str) -> (String, E::Field) {
    let ran = dir.run(&format!("{} generate {options}", E::NAME));
    assert_eq!(ran.status, 0, "{options}: {ran:#?}");
    let parsed =
        E::parse_field(&Source::new("field", ran.out.as_str()), &E::Options::default()).unwrap();
    assert!(
        parsed.notes.iter().all(|note| note.severity() == clearway::Severity::Note),
        "{options}"
    );
    (ran.out, parsed.value)
}

fn assert_solvable<E: Solve>(field: &E::Field, text: &str) {
    let solver = Solver::new().time_limit(None).work_limit(300_000);
    assert!(solver.solve(&Run::<E>::new(field), &E::Options::default()).value.is_some(), "{text}");
}

#[test]
fn every_field_can_be_solved() {
    let dir = TestDir::new();
    for (seed, size) in (0..).zip([
        "",
        "",
        "",
        "",
        "--size 2x1",
        "--size 1x9",
        "--size 4x4",
        "--size 31x3",
        "--size 40x40",
    ]) {
        for difficulty in ["easy", "medium", "hard"] {
            let options = format!("--seed {seed} --difficulty {difficulty} {size}");
            let (text, field) = generated::<Starfleet>(&dir, &options);
            assert_solvable::<Starfleet>(&field, &text);
            let (text, field) = generated::<Turtle>(&dir, &options);
            assert_solvable::<Turtle>(&field, &text);
            assert_eq!(generated::<Bulldozer>(&dir, &options).1.walled_in(), 0);
        }
    }
}

#[test]
fn knobs_are_met_exactly_up_to_a_full_field() {
    let dir = TestDir::new();
    for seed in 0..5 {
        let (text, field) = generated::<Starfleet>(
            &dir,
            &format!("--seed {seed} --size 5x5 --mines 25 --difficulty hard"),
        );
        assert_eq!(field.mine_count(), 25);
        assert_solvable::<Starfleet>(&field, &text);

        let (text, field) =
            generated::<Turtle>(&dir, &format!("--seed {seed} --size 5x5 --mines 19 --portals 2"));
        let settings: serde_json::Value = serde_json::from_str(&text).unwrap();
        assert_eq!(
            ["MineCoordinates", "PortalCoordinates"]
                .map(|key| settings[key].as_array().unwrap().len()),
            [19, 2]
        );
        assert_solvable::<Turtle>(&field, &text);

        let (text, site) = generated::<Bulldozer>(
            &dir,
            &format!("--seed {seed} --size 5x5 --protected-trees 15 --rocks 9"),
        );
        assert_eq!(
            (['T', 'r', 't'].map(|symbol| text.matches(symbol).count()), site.walled_in()),
            ([15, 9, 1], 0)
        );
    }
}

#[test]
fn impossible_options_are_refused() {
    let dir = TestDir::new();
    let cases = [
        ("starfleet generate --size 3x3 --mines 10", "at most 9"),
        ("starfleet generate --size 99x99 --mines 500", "too many"),
        ("starfleet generate --mines 0", "at least 1"),
        ("turtle generate --size 1x1", "two squares"),
        ("turtle generate --size 3x3 --portals 2 --mines 4", "at most 3"),
        ("bulldozer generate --size 3x3 --protected-trees 9", "at most 8"),
        ("bulldozer generate --size 0x5", "from 1 to 2000"),
        ("bulldozer generate --size 9", "such as 9x7"),
    ];
    for (arguments, words) in cases {
        dir.run(arguments).assert_refused(words);
    }
}

#[test]
fn a_fresh_seed_is_reported_and_makes_the_same_field_again() {
    let dir = TestDir::new();
    let first = dir.run("bulldozer generate");
    let seed = first.err.trim().strip_prefix("note: seed ").unwrap();
    assert_eq!(dir.run(&format!("bulldozer generate --seed {seed}")).out, first.out);
}

/// Users keep seeds. The fields in this file must never change.
#[test]
fn seeds_give_the_same_bytes_in_every_release() {
    let dir = TestDir::new();
    let cases: Vec<_> = include_str!("../cases/generated.txt")
        .split("$ ")
        .skip(1)
        .map(|case| case.split_once('\n').unwrap())
        .collect();
    assert_eq!(cases.len(), 12);
    for (arguments, field) in cases {
        assert_eq!(dir.run(arguments).out, field, "{arguments}");
    }
}
