//! `solve` from the outside.

use serde_json::json;

use crate::support::TestDir;

fn huge_turtle_field(side: i64, more: &str) -> String {
    let last = side - 1;
    format!(
        r#"{{"FieldWidth": {side}, "FieldHeight": {side}, "InitCoordinate": {{"X": 0, "Y": 0}}, "InitDirection": "E",
            "ExitCoordinate": {{"X": {last}, "Y": {last}}}, {more}}}"#
    )
}

#[test]
fn the_script_runs_to_the_value_claimed() {
    let dir = TestDir::new();
    let cases = [
        ("starfleet", "starfleet/example-2.field", 18, "/score"),
        ("turtle", "turtle/listed.json", 11, "/sequences/0/actions"),
        ("turtle", "turtle/classic.json", 9, "/sequences/0/actions"),
        ("bulldozer", "bulldozer/standard.map", 83, "/total"),
    ];
    for (exercise, field, best, key) in cases {
        let (text, solved) = (
            dir.run(&format!("{exercise} solve {field}")),
            dir.run(&format!("{exercise} solve {field} --format json")).json(),
        );
        assert_eq!(
            json!([solved["status"], solved["value"], solved["bound"], solved["script"]]),
            json!(["optimal", best, best, text.out])
        );
        assert!(
            text.status == 0 && text.err.starts_with("optimal: ") && text.err.lines().count() == 1,
            "{text:#?}"
        );
        let ran = dir.pipe(&text.out, &format!("{exercise} run {field} - --format json")).json();
        assert_eq!((&ran["passed"], ran.pointer(key)), (&json!(true), Some(&json!(best))));
    }
}

#[test]
fn an_unsolvable_field_has_its_reason_and_no_script() {
    let dir = TestDir::new();
    let walled_in = huge_turtle_field(
        1_000_000_000,
        r#""MineCoordinates": [{"X": 999999998, "Y": 999999999}, {"X": 999999999, "Y": 999999998}]"#,
    );
    let cases = [
        ("starfleet", "a......", "the mine at (0, 0) is out of reach"),
        ("starfleet", "b.....b", "(0, 0) and (6, 0) cannot both be reached in time"),
        ("starfleet", "*", "passed-mine"),
        ("turtle", &walled_in, "the exit is walled in"),
    ];
    for (exercise, field, reason) in cases {
        let ran = dir.pipe(field, &format!("{exercise} solve -"));
        assert!(
            ran.status == 1
                && ran.out.is_empty()
                && ran.err.starts_with("unsolvable")
                && ran.err.contains(reason),
            "{ran:#?}"
        );
        let solved = dir.pipe(field, &format!("{exercise} solve - --format json")).json();
        assert_eq!(
            json!([solved["status"], solved["value"], solved["bound"], solved["script"]]),
            json!(["unsolvable", null, null, null])
        );
    }
}

#[test]
fn a_script_too_long_for_a_file_keeps_its_value() {
    let ran = TestDir::new().pipe(&huge_turtle_field(i64::MAX, ""), "turtle solve - --format json");
    let length = 2 * (i64::MAX as u128 - 1) + 1;
    assert!(
        ran.out.contains(&format!(
            r#""status":"optimal","value":{length},"bound":{length},"script":null"#
        )),
        "{ran:#?}"
    );
    assert!(ran.status == 1 && ran.out.contains("too long") && ran.json()["seed"].is_null());
}

#[test]
fn clear_all_counts_the_squares_that_are_walled_in() {
    let dir = TestDir::new();
    assert_eq!(dir.pipe("ccccrToo", "bulldozer solve -").out, "q\n");
    let ran = dir.pipe("ccccrToo", "bulldozer solve - --clear-all");
    assert!(ran.out == "a 5\nq\n" && ran.err.contains("2 squares walled in"), "{ran:#?}");
}

#[test]
fn with_no_time_there_is_still_a_bound() {
    let ran = TestDir::new()
        .run("starfleet solve starfleet/example-2.field --time-limit 0 --format json");
    assert_eq!((ran.status, &ran.json()["status"]), (1, &json!("unknown")));
    assert!(ran.json()["bound"].as_u64().unwrap() >= 18);
    for limit in ["-1", "nan", "soon", "1e99"] {
        TestDir::new()
            .run(&format!("starfleet solve starfleet/example-2.field --time-limit {limit}"))
            .assert_refused("seconds");
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_progress_and_ctrl_c_prints_the_best_so_far() {
    let dir = TestDir::new();
    let map = std::fs::read(
        std::path::Path::new(crate::support::ROOT)
            .join("benches/problems/bulldozer/site-30x30.txt"),
    )
    .unwrap();
    let mut terminal = crate::terminal::Terminal::start(
        dir.write("map", map),
        24,
        "",
        "bulldozer solve map --time-limit 600 >best",
    );
    terminal
        .wait_until(|screen| screen.contains("solving") && screen.contains("gap"))
        .press("\x03");
    assert_eq!(terminal.finish(), 0);
    let total = &dir.run("bulldozer map best --format json").json()["total"];
    assert!(terminal.screen().contents().contains(&format!("feasible: total {total}, bound")));
}
