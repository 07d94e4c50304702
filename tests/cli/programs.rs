//! An assignment of programs: its marks, and marking it again.

use serde_json::{Value, json};

use crate::sandbox::{edit, one_field};
use crate::support::{BINARY, TestDir, columns, eventually, has, send};

fn week() -> TestDir {
    let dir = TestDir::new();
    assert_eq!(dir.run("starfleet assign week --task program --seed 1").status, 0);
    dir
}

/// A program that adds a line to the file `runs` each time. Its `$RIGHT` is Clearway's own `run`.
fn hand_in(dir: &TestDir, student: &str, body: &str) {
    let runs = dir.path("runs");
    let start = format!("#!/bin/sh\nRIGHT='{BINARY} starfleet run'\necho >> '{}'", runs.display());
    dir.write(&format!("class/{student}/run"), format!("{start}\n{body}\n"));
}

/// The report, and the number of runs that it took.
fn grade(dir: &TestDir) -> (Value, usize) {
    dir.write("runs", "");
    let ran = dir.run("starfleet grade week class --layout folders --no-sandbox --format json");
    (ran.json(), dir.read("runs").len())
}

const RIGHT: &str = r#"$RIGHT "$1" "$2""#;
const SKIPS_BLANK_LINES: &str = r#"sed '/^$/d' "$2" | $RIGHT "$1" -"#;

#[test]
fn a_right_program_takes_150_runs_and_only_changed_work_is_run_again() {
    let dir = week();
    hand_in(&dir, "a", RIGHT);
    hand_in(&dir, "b", SKIPS_BLANK_LINES);
    let (first, _) = grade(&dir);
    assert_eq!(
        columns(&first, &["outcome", "percent"]),
        json!([["right", 100.0], ["wrong", 94.0]])
    );
    assert_eq!(grade(&dir), (first, 0));

    edit(&dir, "week/assignment.toml", "weight = 1.0", "weight = 101");
    let (weighted, runs) = grade(&dir);
    assert_eq!((columns(&weighted, &["percent"]), runs), (json!([[100.0], [97.0]]), 0));

    hand_in(&dir, "b", &format!("echo Working...; {RIGHT} | sed s/pass/PASS/; exit 3"));
    let (mended, runs) = grade(&dir);
    assert_eq!((columns(&mended, &["percent"]), runs), (json!([[100.0], [100.0]]), 150));

    edit(&dir, "week/assignment.toml", "seed = 1", "seed = 2");
    assert_eq!(grade(&dir).1, 300);
}

#[test]
fn other_words_cost_a_tenth_and_both_lines_are_shown() {
    let dir = week();
    hand_in(&dir, "a", &format!("{RIGHT} | sed '$s/^/Result: /'"));
    let row = &grade(&dir).0["submissions"][0];
    assert_eq!((&row["percent"], &row["flags"]), (&json!(90.0), &json!(["format"])));
    let (wanted, given) = (&row["findings"][0]["expected"], &row["findings"][0]["got"]);
    assert_eq!(*given, format!("Result: {}", wanted.as_str().unwrap()));
}

#[test]
fn one_cause_is_one_message() {
    let dir = week();
    hand_in(&dir, "asks", &format!("echo Which field?; read -r field || exit 1; {RIGHT}"));
    hand_in(&dir, "crashes", "echo 'IndexError: list index out of range' >&2; exit 1");
    hand_in(&dir, "unreadable", &format!("{RIGHT} | sed '$d'; cksum <\"$2\""));
    let (report, _) = grade(&dir);
    let rows = report["submissions"].as_array().unwrap();
    assert_eq!(columns(&report, &["percent"]), json!([[0.0], [0.0], [25.0]]));
    assert!(rows.iter().all(|row| row["findings"].as_array().unwrap().len() == 1), "{report:#}");
    assert!(rows[0]["feedback"].as_str().unwrap().contains("from its arguments"));
    dir.run("starfleet grade week class/crashes --layout folders --no-sandbox --feedback out");
    assert!(!dir.read("out/crashes.html").contains("two squares away"));
}

#[test]
fn a_check_with_no_weight_is_neither_asked_for_nor_spoken_of() {
    let dir = week();
    let text = dir
        .read("week/assignment.toml")
        .replace("weight = 7.0", "weight = 0")
        .replace("weight = 6.0", "weight = 0");
    dir.write("week/assignment.toml", text);
    hand_in(&dir, "a", &format!("{RIGHT} -q"));
    let (report, _) = grade(&dir);
    assert_eq!(
        columns(&report, &["outcome", "percent", "findings"]),
        json!([["right", 100.0, []]])
    );
    dir.run("starfleet handout week -o kit");
    assert!(
        !(dir.read("kit/statement.html") + &dir.read("kit/cases/cases.json"))
            .contains("transcript")
    );
}

#[test]
fn an_endless_loop_costs_a_few_timeouts() {
    let dir = week();
    edit(&dir, "week/assignment.toml", "timeout = 5.0", "timeout = 0.5");
    hand_in(&dir, "a", "while :; do :; done");
    let (report, runs) = grade(&dir);
    assert_eq!(columns(&report, &["outcome", "percent"]), json!([["wrong", 0.0]]));
    assert!(runs <= 6, "{runs}");
}

#[test]
fn an_interrupted_run_keeps_what_is_done_and_nothing_else() {
    let dir = one_field();
    hand_in(&dir, "a", "echo gamma");
    hand_in(&dir, "b", &format!("test -e '{}' || sleep 60; echo gamma", dir.path("go").display()));
    let mut child = dir.command("starfleet grade week class --no-sandbox").spawn().unwrap();
    let kept = || {
        dir.path("week/results")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter(|it| it.path().extension().is_some_and(|end| end == "json"))
            .count()
    };
    eventually(&|| kept() == 1 && dir.read("runs").len() == 2);
    send("INT", child.id());
    child.wait().unwrap();
    let (report, runs) = grade(dir.write("go", ""));
    assert_eq!((columns(&report, &["percent"]), runs), (json!([[100.0], [100.0]]), 1));
}

#[test]
fn a_damaged_result_is_worked_out_again() {
    let dir = one_field();
    hand_in(&dir, "a", "echo gamma");
    let first = grade(&dir);
    for kept in dir.path("week/results").read_dir().unwrap() {
        std::fs::write(kept.unwrap().path(), "{\"format\":1,\"res").unwrap();
    }
    assert_eq!(grade(&dir), first);
}

#[test]
fn solvers_are_marked_against_the_best_and_ranked() {
    let dir = one_field();
    hand_in(&dir, "best", "echo gamma");
    hand_in(&dir, "chatty", "echo Thinking; echo gamma");
    hand_in(&dir, "dawdler", "echo gamma north");
    let (report, _) = grade(&dir);
    // One mine is worth 10, a volley costs 5 and a move 2.
    assert_eq!(columns(&report, &["percent"]), json!([[100.0], [0.0], [60.0]]));
    assert_eq!(report["submissions"][2]["puzzles"][0]["value"], 3);
    let page = dir.run("starfleet grade week class --no-sandbox --format html").out;
    let ranking = page.split_once("Ranking").unwrap().1;
    assert!(ranking.find("dawdler").unwrap() < ranking.find("chatty").unwrap());
}

#[test]
fn gradescope_gets_a_test_for_each_check_and_no_score_for_this_machines_fault() {
    let dir = week();
    hand_in(&dir, "a", SKIPS_BLANK_LINES);
    let results = || {
        dir.run("starfleet grade week class/a --no-sandbox --points 10 --format gradescope").json()
    };
    let marked = results();
    assert_eq!(
        json!([marked["score"], marked["tests"].as_array().unwrap().len()]),
        json!([9.4, 32])
    );
    // Only the last test has a case, and students do not see that yet.
    let hidden = &marked["tests"][31];
    assert!(
        hidden["visibility"] == "after_published"
            && hidden["output"].as_str().unwrap().contains("it gives")
    );
    assert_eq!(marked.to_string().matches("it gives").count(), 1);
    hand_in(&dir, "a", "no-such-interpreter");
    let unmarked = results();
    assert_eq!(
        (unmarked.get("score"), &unmarked["tests"][0]["name"]),
        (None, &json!("not marked"))
    );
}

#[test]
fn folders_of_format_2_open_whole() {
    if !has(&["bwrap"]) {
        return;
    }
    let dir = TestDir::new();
    for (task, marks) in [
        ("program", json!([["right", 100.0], ["does-not-build", 0.0]])),
        ("solver", json!([["wrong", 0.0], ["does-not-build", 0.0]])),
    ] {
        let ran = dir.run(&format!(
            "starfleet grade assignment-v2/{task} assignment-v2/class --format json"
        ));
        assert_eq!(columns(&ran.json(), &["outcome", "percent"]), marks);

        assert_eq!(
            dir.run(&format!("starfleet handout assignment-v2/{task} -o {task}.zip")).status,
            0
        );
    }
}

#[test]
fn folders_of_formats_2_and_3_keep_their_own_checks_and_weights() {
    let dir = TestDir::new();
    hand_in(&dir, "a", &format!("{SKIPS_BLANK_LINES} -q"));
    let mark = |folder: &str| {
        let ran = dir.run(&format!(
            "starfleet grade {folder} class --layout folders --no-sandbox --format json"
        ));
        let row = &ran.json()["submissions"][0];
        (row["checks"].as_array().unwrap().len(), row["percent"].as_f64().unwrap())
    };
    // It fails the two checks of blank lines and the random cases, and prints no transcript.
    assert_eq!(mark("assignment-v2/program"), (27, 88.9));
    // It passes 65.23 of 103.23 by weight, with the instructor's own check, and has 4 of 5 for style.
    assert_eq!(mark("assignment-v3/program"), (32, 67.4));
}
