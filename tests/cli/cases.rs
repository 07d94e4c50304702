//! The worked cases in `tests/cases/`.

use serde_json::json;

use crate::support::TestDir;

#[test]
fn starfleet_transcripts_match_byte_for_byte() {
    let dir = TestDir::new();
    for (number, score) in (1..).zip([5, 8, 1, 0, 0]) {
        let case = format!("starfleet/example-{number}");
        let ran = dir.run(&format!("starfleet {case}.field {case}.script"));
        assert_eq!(
            (ran.status, ran.out, ran.err),
            (0, dir.read(&format!("{case}.out")), String::new())
        );
        assert_eq!(
            dir.run(&format!("starfleet {case}.field {case}.script --format json")).json()["score"],
            score
        );
    }
}

#[test]
fn starfleet_json_has_every_count() {
    let ran = TestDir::new()
        .run("starfleet run starfleet/example-2.field starfleet/example-2.script --format json");
    let expected = json!({"exercise": "starfleet", "outcome": "cleared", "passed": true, "score": 8,
        "steps": 8, "volleys": 4, "moves": 7, "mines": 4, "mines_left": 0});
    assert_eq!(ran.json(), expected);
}

#[test]
fn a_blank_step_prints_an_empty_instruction() {
    let ran = TestDir::new().pipe("\n", "starfleet starfleet/example-1.field -");
    assert_eq!(ran.out, "Step 1\n\nz\n\n\n\ny\n\nfail (0)\n");
}

#[test]
fn turtle_cases_end_as_worked_out() {
    let dir = TestDir::new();
    let run = |case| {
        dir.run(&format!("turtle turtle/{case}.json turtle/{case}.actions --format json")).json()
    };
    let listed = json!({"exercise": "turtle", "passed": true, "seed": null, "sequences":
        [{"line": 1, "outcome": "success", "passed": true, "actions": 15, "x": 4, "y": 4, "heading": "east"}]});
    assert_eq!(run("listed"), listed);

    let endings = |case| -> Vec<_> {
        let sequences = run(case)["sequences"].as_array().unwrap().clone();
        sequences
            .iter()
            .map(|end| json!([end["outcome"], end["actions"], end["x"], end["y"]]))
            .collect()
    };
    let classic = json!([
        ["success", 9, 4, 2],
        ["mine-hit", 2, 1, 1],
        ["still-in-danger", 4, 2, 0],
        ["out-of-bounds", 2, 0, 0]
    ]);
    assert_eq!(json!(endings("classic")), classic);
    assert_eq!(run("classic")["passed"], false);
    assert_eq!(endings("exit-first"), [json!(["success", 1, 3, 0])]);
}

#[test]
fn a_drawn_seed_is_reported_and_lays_the_same_two_mines_again() {
    let dir = TestDir::new();
    let first = dir.pipe("r", "turtle turtle/random.json -");
    let seed = first
        .err
        .split(|character: char| !character.is_ascii_digit())
        .find(|digits| !digits.is_empty())
        .unwrap();
    assert_eq!(first.out.matches('#').count(), 2);
    assert!(first.out.starts_with("Sequence 1: Still in danger!\n<") && first.out.ends_with("O\n"));

    let again = dir.pipe("r", &format!("turtle turtle/random.json - --seed {seed}"));
    assert_eq!((again.out, again.err), (first.out, String::new()));
    assert_eq!(
        dir.pipe("r", "turtle turtle/random.json - --seed 7 --format json").json()["seed"],
        7
    );
}

#[test]
fn the_standard_site_is_billed_130() {
    let ran = TestDir::new()
        .run("bulldozer bulldozer/standard.map bulldozer/standard.commands --format json");
    let expected = json!({"exercise": "bulldozer", "outcome": "quit", "passed": true, "total": 130, "items": {
        "communication": {"quantity": 7, "cost": 7}, "fuel": {"quantity": 19, "cost": 19},
        "uncleared": {"quantity": 34, "cost": 102}, "protected_tree": {"quantity": 0, "cost": 0},
        "paint_damage": {"quantity": 1, "cost": 2}}});
    assert_eq!(ran.json(), expected);
}
