//! Students write the tests.

use clearway::{Bulldozer, Starfleet, Turtle};
use clearway_core::base::random::Random;
use clearway_judge::exam::examine::Examine;
use clearway_judge::marking::varied_rules;
use clearway_judge::mutants::{Input, Mutants};
use serde_json::{Value, json};

use crate::support::*;

const BLANK_LINE: &str =
    "=== a blank line\n--- field\na\n--- script\n\ndelta\n--- result\nfail (0)\n";
const DEEP: &str =
    "=== capitals\n--- field\n...\n.A.\n...\n--- script\ndelta\ndelta\n--- result\npass (1)\n";
const FIRE_FIRST: &str =
    "=== order\n--- field\n..z\n--- script\neast delta\n--- result\npass (3)\n";

const NO_SCRIPT: &str = "=== no script\n--- field\nz\n--- script\n--- result\nfail (0)\n";

fn classic_week() -> TestDir {
    let dir = TestDir::new();
    assert_eq!(dir.run("starfleet assign week --task tests").status, 0);
    dir
}

fn rows(dir: &TestDir, arguments: &str) -> Vec<Value> {
    dir.run(&format!("{arguments} --format json")).json()["submissions"].as_array().unwrap().clone()
}

fn written(input: &Input, result: &str) -> String {
    let files = input.files();
    format!("===\n--- field\n{}--- script\n{}--- result\n{result}", files.field, files.script)
}

/// The students are named so that their rows come in this order.
fn marks_follow_the_valid_tests<E: Examine>() {
    let dir = TestDir::new();
    for seed in 1..4 {
        let week = format!("{} grade week{seed} class{seed}", E::NAME);
        dir.run(&format!("{} assign week{seed} --task tests --vary --seed {seed}", E::NAME));
        dir.run(&format!("{} handout week{seed} -o kit{seed}", E::NAME));
        let rules = Mutants::new::<E>(varied_rules::<E>(seed));
        let pool = rules.pool();
        let catcher = |mutant| pool.iter().find(|input| input.catches(&mutant)).unwrap();
        let mut suite: Vec<&Input> = rules.subtlest().into_iter().map(catcher).collect();
        Random::new(seed).shuffle(&mut suite);

        let hand_in =
            |name: &str, text: String| dir.write(&format!("class{seed}/{name}.txt"), text);
        let wrong = |input: &&Input| {
            written(
                input,
                pool.iter().map(Input::right_result).find(|it| input.check(it).is_err()).unwrap(),
            )
        };
        hand_in("a examples", dir.read(&format!("kit{seed}/tests.txt")));
        hand_in("b wrong", suite.iter().map(wrong).collect());
        for count in 1..=suite.len() {
            hand_in(
                &format!("c{count:02}"),
                suite[..count].iter().map(|it| written(it, it.right_result())).collect(),
            );
        }

        let rows = rows(&dir, &week);
        let percents = Vec::from_iter(rows.iter().map(|row| row["percent"].as_f64().unwrap()));
        assert!(
            percents[..2] == [0.0, 0.0] && percents.is_sorted() && percents.ends_with(&[100.0]),
            "{percents:?}"
        );
        assert!(rows[0]["tests"].as_array().unwrap().iter().all(|test| test["valid"] == true));
        assert!(rows[1]["tests"].as_array().unwrap().iter().all(|test| test["valid"] == false));
    }
}

#[test]
fn a_valid_test_never_lowers_a_mark_and_only_valid_ones_earn_any() {
    marks_follow_the_valid_tests::<Starfleet>();
    marks_follow_the_valid_tests::<Turtle>();
    marks_follow_the_valid_tests::<Bulldozer>();
}

#[test]
fn a_file_as_students_save_it_reads_as_a_clean_one() {
    let dir = classic_week();
    let clean = [BLANK_LINE, DEEP, FIRE_FIRST].join("\n");
    let utf16: Vec<u8> =
        format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [
        clean.clone().into_bytes(),
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")).into_bytes(),
        utf16,
        clean
            .replace("---", "\x01")
            .replace("...", "\x02")
            .bytes()
            .map(|it| [it, 0x97, 0x85][usize::from(it) * usize::from(it < 3)])
            .collect(),
        format!("```\n{clean}```\n").into_bytes(),
        format!("My tests\n========\nby me\n\n```text\n{clean}```\n").into_bytes(),
        clean.replace("---", "—").replace("...", "…").replace(' ', "\u{A0}").into_bytes(),
        clean
            .replace("--- field", "Why I test this.\n---Field:")
            .replace("pass (", "PASS(")
            .into_bytes(),
        clean.lines().map(|line| format!("  {line}  \n")).collect::<String>().trim_end().into(),
    ];
    for (number, bytes) in files.iter().enumerate() {
        dir.write(&format!("class/{number}.txt"), bytes);
    }

    let rows = rows(&dir, "starfleet grade week class");
    assert_eq!(rows.len(), files.len());
    assert!(
        rows[0]["tests"][0]["caught"].as_array().unwrap().contains(&json!("blank-line-is-no-step"))
    );
    for row in &rows {
        assert_eq!(
            (&row["tests"], &row["flags"]),
            (&rows[0]["tests"], &json!(["similar"])),
            "{}",
            row["name"]
        );
    }

    #[cfg(unix)]
    if has(&["python3"]) {
        dir.run("starfleet handout week -o kit");
        for number in 0..files.len() {
            let ran = crate::kits::shell(&dir, &format!("python3 kit/check.py class/{number}.txt"));
            assert!(ran.status == 0 && ran.out.contains("3 of 3 tests"), "{number}: {ran:#?}");
        }
    }
}

#[test]
fn a_first_test_that_has_lost_its_title_still_counts() {
    let dir = classic_week();
    dir.run("starfleet handout week -o kit");
    for title in ["", "== two signs\n", "-- my notes\n\u{1B}[1m=== in colour\n"] {
        dir.write("class/ann.txt", BLANK_LINE.replace("=== a blank line\n", title) + DEEP);
        let tests = &rows(&dir, "starfleet grade week class")[0]["tests"];
        let read = [0, 1].map(|index| json!([tests[index]["name"], tests[index]["valid"]]));
        assert_eq!(read, [json!(["test 1", true]), json!(["capitals", true])], "{title}");
        #[cfg(unix)]
        if has(&["python3"]) {
            let ran = crate::kits::shell(&dir, "python3 kit/check.py class/ann.txt");
            assert!(ran.out.contains("2 of 2 tests"), "{ran:#?}");
        }
    }
}

#[test]
fn a_broken_test_is_reported_at_its_line_and_the_others_are_marked() {
    let dir = classic_week();
    dir.run("starfleet handout week -o kit");
    for (old, new, why) in [
        (
            "--- script",
            "--- scirpt",
            "line 12: a test has no part called `scirpt`; did you mean `script`?",
        ),
        ("--- result\npass (3)\n", "", "line 9: the test has no line `--- result`"),
        ("pass (3)\n", "pass (3)\n--- field\nz\n", "line 16: the test has a second field"),
        ("..z", "..z\n.", "line 12"),
        ("..z", "..z\n\n...", "line 12"),
        ("east delta", "east omega", "line 13"),
        ("pass (3)", "it passes", "line 15: the result is not written as asked"),
        ("pass (3)", "pass (5)", "line 15: the result is wrong; the right one is `pass (3)`"),
    ] {
        dir.write("class/ann.txt", [BLANK_LINE, &FIRE_FIRST.replace(old, new), DEEP].concat());
        let row = &rows(&dir, "starfleet grade week class")[0];
        let valid =
            Vec::from_iter(row["tests"].as_array().unwrap().iter().map(|it| it["valid"] == true));
        let told = row["tests"][1]["why"].as_str().unwrap().replace(", column 1:", ":");
        assert!(valid == [true, false, true] && told.starts_with(why), "{told}");
        let is_of_form = !why.contains("is wrong");
        assert_eq!(row["flags"] == json!(["format"]), is_of_form);
        #[cfg(unix)]
        if has(&["python3"]) {
            assert_eq!(
                crate::kits::shell(&dir, "python3 kit/check.py class/ann.txt").status,
                i32::from(is_of_form)
            );
        }
    }
}

#[test]
fn a_blank_line_before_the_result_is_explained_and_flagged() {
    let dir = classic_week();
    dir.write("class/ann.txt", FIRE_FIRST.replace("--- result", "\n--- result"));
    let row = &rows(&dir, "starfleet grade week class")[0];
    assert!(
        row["tests"][0]["why"].as_str().unwrap().contains("blank line")
            && row["flags"] == json!(["format"])
    );
}

#[test]
fn only_twenty_tests_are_marked_and_the_student_is_told() {
    let dir = classic_week();
    dir.write("class/ann.txt", DEEP.repeat(20) + BLANK_LINE).write("class/bob.txt", DEEP);
    let rows = rows(&dir, "starfleet grade week class");
    assert_eq!(rows[0]["percent"], rows[1]["percent"]);
    assert!(rows[0]["feedback"].as_str().unwrap().contains("the file has 1 more test"));
}

#[test]
fn the_students_own_file_is_found_and_one_that_cannot_be_read_gets_no_mark() {
    let dir = classic_week();
    dir.run("starfleet handout week -o class/ann");
    dir.write("class/ann/mine", BLANK_LINE).write("class/ann/README.md", "My tests are in `mine`.");
    dir.write("class/bob/one.txt", BLANK_LINE)
        .write("class/bob/two.txt", [BLANK_LINE, NO_SCRIPT].concat());
    dir.write("class/cat/tests.pdf", b"%PDF-1.7\n\xff\0");
    let grade = |more| {
        columns(
            &dir.run(&format!("starfleet grade week class --format json {more}")).json(),
            &["outcome", "file", "flags"],
        )
    };
    assert_eq!(
        grade(""),
        json!([
            ["wrong", "class/ann/mine", []],
            ["ambiguous", "class/bob/one.txt", ["several-files"]],
            ["invalid", "class/cat/tests.pdf", ["unreadable"]],
        ])
    );
    assert_eq!(
        grade("--several best")[1],
        json!(["wrong", "class/bob/two.txt", ["other-attempt"]])
    );
}

#[test]
fn neither_the_kit_nor_gradescope_names_a_wrong_program() {
    let dir = classic_week();
    dir.run("starfleet handout week -o kit");
    dir.write("submission/tests.txt", [BLANK_LINE, &FIRE_FIRST.replace("(3)", "(5)")].concat());
    let mut results = dir.run("starfleet grade week submission --format gradescope").json();
    assert!(results["tests"][0]["output"].as_str().unwrap().contains("`pass (3)`"));
    results["tests"].as_array_mut().unwrap().retain(|test| test["visibility"] != "after_published");
    assert!(results["output"].as_str().unwrap().contains("1 valid, 1 with a wrong result"));

    let kit = ["statement.html", "tests.txt", "check.py", "cases/cases.json", "cases/own_tests.py"];
    let seen = kit.map(|file| dir.read(&format!("kit/{file}"))).concat() + &results.to_string();
    for mutant in Mutants::new::<Starfleet>(Default::default()).subtlest() {
        assert!(!seen.contains(mutant.name) && !seen.contains(&mutant.summary));
    }
    assert!(!results.to_string().contains("pass (3)"));
}

#[test]
fn weights_count_and_a_check_that_no_test_could_catch_is_refused() {
    let dir = classic_week();
    let head = "format = 4\nexercise = \"starfleet\"\ntask = \"tests\"\n";
    let checks = "[[check]]\nname = \"blank-line-is-no-step\"\nweight = 3\n[[check]]\nname = \"move-costs-1\"\n";
    dir.write("class/ann.txt", BLANK_LINE).write("week/assignment.toml", [head, checks].concat());
    assert_eq!(rows(&dir, "starfleet grade week class")[0]["percent"], 75.0);
    dir.write("week/assignment.toml", [head, "[rules]\nmove-price = 1\n", checks].concat());
    dir.run("starfleet grade week class").assert_refused("no test can catch `move-costs-1`");
}

#[cfg(unix)]
#[test]
fn a_later_kit_runs_the_students_own_tests() {
    if !has(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    for (exercise, model) in crate::models::MODELS {
        dir.run(&format!("{exercise} assign {exercise}-tests --task tests"));
        dir.run(&format!("{exercise} handout {exercise}-tests -o {exercise}-kit"));
        for (week, stage) in [("first", "--stage 1"), ("whole", "")] {
            dir.run(&format!("{exercise} assign {exercise}-{week} --task program {stage}"));
            dir.run_without_tools(&format!(
                "{exercise} handout {exercise}-{week} -o {exercise}-{week}-kit"
            ));
            let check = |program: String| {
                crate::kits::shell(
                    &dir,
                    &format!(
                        "python3 {exercise}-{week}-kit/check.py {exercise}-kit/tests.txt -- python3 -S {program}"
                    ),
                )
            };
            let ran = check(format!("{ROOT}/tests/models/{model}.py"));
            assert!(ran.status == 0 && ran.out.contains("ok   example 1"), "{ran:#?}");
            assert_eq!(check(format!("{exercise}-{week}-kit/starter/python/main.py")).status, 1);
        }
    }
}

#[test]
fn folders_of_format_4_keep_their_marks() {
    let dir = TestDir::new();
    let ran = dir.run("starfleet grade assignment-v4/tests assignment-v4/class --format json");
    assert_eq!(columns(&ran.json(), &["value", "percent"]), json!([[9, 56.3]]));
    assert_eq!(dir.run("starfleet handout assignment-v4/stage -o kit").status, 0);
    assert!(dir.read("kit/statement.html").contains("What is new in stage 2"));
}
