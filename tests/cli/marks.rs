//! The marks of programs as students write them, and `check.py` beside `grade`.

use serde_json::{Value, json};

use crate::kits::{PYTHON, kit, shell};
use crate::support::*;

/// A right program for each exercise, in `tests/models/`.
const MODELS: [(&str, &str); 3] =
    [("starfleet", "flight"), ("turtle", "walk"), ("bulldozer", "bill")];

const NO_REAL_WORK: [f64; 2] = [0.0, 29.9];
const HALF: [f64; 2] = [20.0, 65.0];
const ONE_PART_MISSING: [f64; 2] = [60.0, 90.0];
const ONE_SLIP: [f64; 2] = [80.0, 97.0];

/// A student, the band that a teacher would give, and what their program has in place of what.
type Student<'a> = (&'a str, [f64; 2], &'a [(&'a str, &'a str)]);

fn model(name: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/tests/models/{name}.py")).unwrap()
}

fn grade(dir: &TestDir) -> Vec<Value> {
    let run = json!(format!("{} *.py", *PYTHON));
    dir.write("week/assignment.toml", format!("run = {run}\n{}", dir.read("week/assignment.toml")));
    let report = dir.run("grade week class --no-sandbox --format json").json();
    report["submissions"].as_array().unwrap().clone()
}

/// Each mark is in its band, and each check that fails in `check.py` fails in `grade`.
fn assert_bands((exercise, name): (&str, &str), students: &[Student]) {
    if !has(&["python3"]) {
        return;
    }
    let dir = kit(exercise, "--task program --seed 11");
    for (student, _, edits) in sample(students.iter().rev()) {
        let edit = |text: String, (old, new): &(&str, &str)| {
            assert!(text.contains(old), "{old}");
            text.replace(old, new)
        };
        dir.write(&format!("class/{student}.py"), edits.iter().fold(model(name), edit));
    }
    for row in grade(&dir) {
        let (student, [least, most], _) =
            students.iter().find(|student| row["name"] == student.0).unwrap();
        let percent = row["percent"].as_f64().unwrap();
        assert!((*least..=*most).contains(&percent), "{student}: {percent}");

        let predicted =
            shell(&dir, &format!("python3 kit/check.py -- python3 class/{student}.py")).out;
        assert!(predicted.contains("FAIL"), "{student}");
        for check in
            row["checks"].as_array().unwrap().iter().filter(|check| check["passed"] == true)
        {
            let line = format!("ok   {} (weight", check["name"].as_str().unwrap());
            assert!(predicted.contains(&line), "{student}: {line}\n{predicted}");
        }
    }
}

#[test]
fn starfleet_programs_get_what_a_teacher_would_give() {
    let no_transcript = ("    for y in range(-down, down + 1):", "    for y in []:");
    assert_bands(
        MODELS[0],
        &[
            (
                "stub",
                NO_REAL_WORK,
                &[("    for number,", "    return f'pass ({10 * count})'\n    for number,")],
            ),
            ("never-moves", HALF, &[no_transcript, ("= MOVES[word]", "= 0, 0")]),
            ("no-transcript", ONE_PART_MISSING, &[no_transcript]),
            ("passes-late", ONE_SLIP, &[("if 0 in mines", "if -1 in mines")]),
        ],
    );
}

#[test]
fn turtle_programs_get_what_a_teacher_would_give() {
    let no_edge = ("if not (0 <= next_x", "if False and not (0 <= next_x");
    assert_bands(
        MODELS[1],
        &[
            ("stub", NO_REAL_WORK, &[("for action in actions", "for action in []")]),
            ("no-mine-or-edge", HALF, &[no_edge, ("in settings[\"MineCoordinates\"]", "in []")]),
            ("one-sequence", ONE_PART_MISSING, &[("script.split(),", "script.split()[:1],")]),
            ("one-column-more", ONE_SLIP, &[("next_x < width", "next_x <= width")]),
        ],
    );
}

#[test]
fn bulldozer_programs_get_what_a_teacher_would_give() {
    let (no_paint, no_total) = (("paint += ", "_ = "), ("sum(quantity *", "0 * sum(quantity *"));
    assert_bands(
        MODELS[2],
        &[
            (
                "never-moves",
                NO_REAL_WORK,
                &[("if words[0] == \"a\" else 0", "* 0 if words[0] == \"a\" else 0")],
            ),
            (
                "only-drives",
                HALF,
                &[no_paint, no_total, ("fuel += ", "_ = "), ("commands += 1", "pass")],
            ),
            ("no-total", ONE_PART_MISSING, &[no_total]),
            ("scrapes-on-stopping", ONE_SLIP, &[(" and to_go > 0", "")]),
        ],
    );
}

#[test]
fn a_program_for_the_statements_rules_earns_100_and_one_for_the_classic_rules_is_flagged() {
    if !has(&["python3"]) {
        return;
    }
    for (seed, (exercise, name)) in
        sample((0..3).flat_map(|seed| MODELS.map(|model| (seed, model))))
    {
        let dir = kit(exercise, &format!("--task program --vary --seed {seed}"));
        let assignment: toml::Table = dir.read("week/assignment.toml").parse().unwrap();
        let own_rules = format!("OWN_RULES = {}", json!(assignment["rules"]));
        dir.write("class/new.py", model(name).replace("OWN_RULES = {}", &own_rules));
        dir.write("class/old.py", model(name));
        let rows = grade(&dir);
        assert_eq!(
            (&rows[0]["percent"], &rows[0]["findings"]),
            (&json!(100.0), &json!([])),
            "{own_rules}"
        );
        assert!(rows[1]["percent"].as_f64().unwrap() <= 70.0, "{own_rules}");
        assert!(
            rows[1]["flags"].as_array().unwrap().contains(&json!("classic-rules")),
            "{own_rules}"
        );
        assert_eq!(shell(&dir, "python3 kit/check.py -- python3 class/new.py").status, 0);
    }
}

#[test]
fn a_solvers_self_test_gives_the_percents_that_grade_does() {
    if !has(&["python3"]) {
        return;
    }
    // Each solver wastes something, so that its percents are not all 100.
    for (exercise, waste) in
        [("starfleet", "$s/$/ north/"), ("turtle", "1s/^/rrrr/"), ("bulldozer", "1s/^/l\\nr\\n/")]
    {
        let dir = kit(exercise, "--task solver --seed 3");
        dir.write(
            "solver",
            format!("{BINARY} {exercise} solve \"$1\" 2>/dev/null | sed '{waste}'"),
        );
        let checked = shell(&dir, "python3 kit/check.py -- sh solver").out;
        let lines: Vec<&str> = checked.lines().filter(|line| line.contains(" cases/")).collect();
        assert!(
            lines.iter().any(|line| line.starts_with("ok") && !line.ends_with("100.0%")),
            "{checked}"
        );
        for line in lines {
            let field = format!("kit/{}", line[5..].split(':').next().unwrap());
            dir.write("ann.txt", shell(&dir, &format!("sh solver {field}")).out);
            let row = &dir.run(&format!("{exercise} grade {field} ann.txt --format json")).json()["submissions"]
                [0];
            let percent = format!(" {:.1}%", row["percent"].as_f64().unwrap());
            assert!(
                if row["passed"] == true {
                    line.ends_with(&percent)
                } else {
                    line.starts_with("FAIL")
                },
                "{line}: {row}"
            );
        }
    }
}
