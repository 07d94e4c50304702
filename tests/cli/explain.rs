//! `run --explain`.

use crate::support::TestDir;

#[track_caller]
fn assert_explains(command: &str, field: &str, script: &str, expected: &[&str]) -> String {
    let dir = TestDir::new();
    let plain = dir.write("field", field).pipe(script, &format!("{command} field -"));
    let explained = dir.pipe(script, &format!("{command} field - --explain --time-limit 60"));
    assert_eq!((explained.status, &explained.out), (0, &plain.out));
    for words in expected {
        assert!(explained.err.contains(words), "no `{words}` in:\n{}", explained.err);
    }
    explained.err
}

/// The value and the actions of the way to finish that an explanation offers.
fn way_to_finish(explanation: &str) -> (u64, String) {
    let line = explanation.split_once("finishes: ").unwrap().1.lines().next().unwrap();
    let (way, value) = line.split_once("; ").unwrap();
    (
        value.matches(|digit: char| digit.is_ascii_digit()).collect::<String>().parse().unwrap(),
        way.replace(", ", "\n"),
    )
}

#[test]
fn starfleet_names_the_mine_and_the_line_that_lost_it() {
    // The mine is 2 moves away and 4 km down, so there is time for one step the wrong way.
    let expected = [
        "passes the mine at (0, 0), 4 km down, in step 4\n --> <stdin>:5:1",
        "first point after which no script can clear the field\n --> <stdin>:3:1",
        "`beta` from (5, 0) hits nothing",
    ];
    let explanation =
        assert_explains("starfleet", "d......", "# plan\neast\neast\nbeta\nwest\n", &expected);
    let (score, way) = way_to_finish(&explanation);
    let finished = TestDir::new()
        .write("field", "d......")
        .pipe(&format!("east\n{way}"), "starfleet field - -q");
    assert_eq!(finished.out, format!("pass ({score})\n"));
}

#[test]
fn starfleet_says_what_cost_the_score() {
    assert_explains(
        "starfleet",
        "z",
        "gamma\nnorth\n\n",
        &["with 2 lines left over, the score is 1 instead of 5\n --> <stdin>:2:1", "4 better"],
    );
    assert_explains(
        "starfleet",
        "z",
        "gamma east",
        &["`east` comes after the last mine", "begins: gamma"],
    );
    assert_explains("starfleet", "z", "gamma", &["no script does better"]);
    assert_explains(
        "starfleet",
        "z.z",
        "",
        &[
            "2 mines left, at (0, 0) and (2, 0)",
            "adding this finishes: beta; the whole script then has a score of 15",
        ],
    );
    assert_explains(
        "starfleet",
        "a......",
        "west",
        &["no script can clear the field: the mine at (0, 0) is out of reach"],
    );
}

#[test]
fn the_turtle_names_the_action_and_a_way_that_works() {
    let dir = TestDir::new();
    let field = dir.read("turtle/classic.json");
    let explanation = assert_explains(
        "turtle",
        &field,
        "rrrr r m",
        &["action 6 steps on the mine at (1, 1)\n --> <stdin>:1:8", "four turns in a row"],
    );
    let (actions, way) = way_to_finish(&explanation);
    let finished =
        dir.pipe(&format!("rrrrr {way}"), "turtle turtle/classic.json - --format json").json();
    assert_eq!(
        (&finished["passed"], &finished["sequences"][0]["actions"]),
        (&true.into(), &actions.into())
    );
    assert_explains(
        "turtle",
        &field,
        "mm\nr",
        &["sequence 1: action 2 walks off the north edge", "sequence 2: the actions end at (0, 1)"],
    );
}

#[test]
fn the_bulldozer_names_trees_and_squares() {
    assert_explains(
        "bulldozer",
        "oto\nooo",
        "a 3",
        &["the tree at (1, 0) scrapes the paint", "(0, 1), (1, 1) and (2, 1)", "has a bill of 13"],
    );
    assert_explains(
        "bulldozer",
        "ooT",
        "a 1\na 2",
        &[
            "hits the protected tree at (2, 0)\n --> <stdin>:2:1",
            "finishes: a 1, q; the whole script then has a bill of 4",
        ],
    );
    assert_explains(
        "bulldozer --clear-all",
        "ccco",
        "q",
        &["1 square within reach uncleared, and all must be", "a 4, q"],
    );
}

#[test]
fn nothing_is_called_impossible_without_a_proof() {
    let dir = TestDir::new();
    let ran = dir.pipe("north", "starfleet starfleet/example-2.field - --explain --time-limit 0");
    assert!(ran.err.contains("4 mines left") && !ran.err.contains("no script"), "{ran:#?}");
}
