//! The marks of programs as students write them.

use clearway::{Bulldozer, Starfleet, Turtle};
use clearway_judge::exam::Exam;
use clearway_judge::exam::examine::Examine;
use clearway_judge::marking::{Contract, varied_rules};
use clearway_runner::program::CaseFiles;

use crate::kits::{kit, shell};
use crate::models::{MODELS, Resident, classic, edited, mark, model};
use crate::support::*;

const NO_REAL_WORK: [f64; 2] = [0.0, 29.9];
const HALF: [f64; 2] = [20.0, 65.0];
const ONE_PART_MISSING: [f64; 2] = [60.0, 90.0];
const ONE_SLIP: [f64; 2] = [80.0, 97.0];

/// A student, the band that a teacher would give, and what their program has in place of what.
type Student<'a> = (&'a str, [f64; 2], &'a [(&'a str, &'a str)]);

/// Each mark is in its band, and work that is not done is not taken for a slip.
fn assert_bands((exercise, name): (&str, &str), students: &[Student]) {
    if !has(&["python3"]) {
        return;
    }
    let python = Resident::python();
    for (student, [least, most], edits) in students {
        let source = edited(&format!("{name}.py"), edits);
        let (result, _) = mark(classic(exercise, 11), |files| python.run(&source, files));
        let percent = result.percent.unwrap().number();
        assert!((*least..=*most).contains(&percent), "{student}: {percent}");
        assert_eq!(result.cause, None, "{student}");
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
    fn try_seeds<E: Examine>(python: &Resident, file: &str) {
        for seed in 0..4 {
            let contract = || Contract::new(Exam::with_rules::<E>(varied_rules::<E>(seed)), seed);
            let own_rules = format!("OWN_RULES = {}", contract().exam.rules);
            let (new, old) = (edited(file, &[("OWN_RULES = {}", &own_rules)]), model(file));
            assert!(mark(contract(), |files| python.run(&new, files)).0.passed, "{own_rules}");
            let (old, _) = mark(contract(), |files| python.run(&old, files));
            assert!(
                old.percent.unwrap().number() <= 70.0 && old.flags[0].0 == "classic-rules",
                "{own_rules}"
            );
        }
    }
    let python = Resident::python();
    try_seeds::<Starfleet>(&python, "flight.py");
    try_seeds::<Turtle>(&python, "walk.py");
    try_seeds::<Bulldozer>(&python, "bill.py");
}

#[test]
fn a_right_answer_in_other_words_never_earns_less_than_a_wrong_one() {
    if !has(&["python3"]) {
        return;
    }
    let (python, right) = (Resident::python(), model("flight.py"));
    let cases: Vec<CaseFiles> = classic("starfleet", 3).files().collect();
    for spoilt in cases.iter().step_by(17) {
        let percent = |change: fn(&str) -> String| {
            let (result, _) = mark(classic("starfleet", 3), |files| {
                let [out, errors] = python.run(&right, files);
                [if files == spoilt { change(&out) } else { out }, errors]
            });
            result.percent.unwrap()
        };
        let in_other_words = percent(|out| {
            out.replace("pass (", "Pass: ").replace("fail (", "Fail: ").replace(')', "")
        });
        let wrong = percent(|out| match out.contains("pass (") {
            true => out.replace("pass (", "fail (9"),
            false => out.replace("fail (", "pass (9"),
        });
        assert!(in_other_words >= wrong && in_other_words.number() >= 90.0, "{spoilt:?}");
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
