//! The students' kit: its statement is enough, its starters build, and `check.py` agrees with `grade`.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::json;

use crate::support::{BINARY, ROOT, Ran, TestDir, columns, has, sample};

pub fn kit(exercise: &str, options: &str) -> TestDir {
    let dir = TestDir::new();
    dir.run(&format!("{exercise} assign week {options}"));
    let ran = dir.run(&format!("{exercise} handout week --output kit"));
    assert_eq!(ran.status, 0, "{ran:#?}");
    dir
}

/// Python by its own path, and without site packages. A version manager's stand-in, or a package's
/// start-up hook, would take longer than the program does on each case.
pub static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let asked = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    asked.map_or("python3".to_owned(), |output| format!("'{}' -S", Ran::from(output).out.trim()))
});

pub fn shell(dir: &TestDir, line: &str) -> Ran {
    Command::new("sh")
        .args(["-c", &line.replace("python3", &PYTHON)])
        .current_dir(dir.path(""))
        .output()
        .unwrap()
        .into()
}

#[test]
fn programs_written_from_the_statements_get_full_marks() {
    if !has(&["bwrap", "python3"]) {
        return;
    }
    for (exercise, program) in sample([
        ("starfleet", "tests/models/flight.py"),
        ("turtle", "tests/models/walk.py"),
        ("bulldozer", "tests/models/bill.py"),
    ]) {
        let dir = kit(exercise, "--task program --seed 3");
        dir.write("main.py", std::fs::read(format!("{ROOT}/{program}")).unwrap());
        let report = dir.run(&format!("{exercise} grade week main.py --format json")).json();
        assert_eq!(columns(&report, &["outcome", "findings"]), json!([["right", []]]));
        assert_eq!(shell(&dir, "python3 kit/check.py -- python3 main.py").status, 0);
    }
}

#[test]
fn every_starter_builds_and_reads_its_input() {
    if !has(&["python3", "javac", "cc"]) {
        return;
    }
    for exercise in sample(["starfleet", "turtle", "bulldozer"]) {
        for task in ["program", "solver"] {
            let dir = kit(exercise, &format!("--task {task} --seed 3"));
            let files = match (task, exercise) {
                ("solver", _) => "kit/cases/example-hard.*",
                (_, "starfleet") => "kit/cases/01-*/field.txt kit/cases/01-*/script.txt",
                (_, "turtle") => "kit/cases/01-*/settings.json kit/cases/01-*/actions.txt",
                _ => "kit/cases/01-*/map.txt < $(echo kit/cases/01-*/commands.txt)",
            };
            for start in [
                "python3 kit/starter/python/main.py",
                "javac -Xlint -Werror -d build kit/starter/java/Main.java && java -cp build Main",
                "cc -Wall -Wextra -Werror -o main kit/starter/c/main.c && ./main",
            ] {
                let ran = shell(&dir, &format!("{start} {files}"));
                assert_eq!(ran.status, 0, "{exercise} {task} {start}: {ran:#?}");
            }
        }
    }
}

#[test]
fn the_self_test_reads_output_as_grade_does() {
    if !has(&["python3"]) {
        return;
    }
    for (exercise, filter, is_right) in sample([
        ("starfleet", r"sed 's/ (/(  /; s/$/\r/; s/^Step/STEP /; s/^pass/PASS/'", true),
        (
            "starfleet",
            r#"(echo 'pass (99)'; printf '\033[32m%s\033[0m\n' "$(cat)"; echo Bye)"#,
            true,
        ),
        ("starfleet", "sed 's/$/./'", false),
        ("starfleet", "cat >&2", false),
        ("starfleet", "sed '/^Step 2/i Thinking'", false),
        ("starfleet", "sed '$i Step 99'", false),
        ("turtle", "head -n 1", false),
        ("turtle", "sed 's/^/  /; s/!/ !/'", true),
        ("turtle", "tr -d '!'", false),
        ("turtle", "sed 's/1:/2:/'", false),
        ("bulldozer", "tr -s ' ' | sed G", true),
        ("bulldozer", "sed /^Item/d", false),
        ("bulldozer", "sort", false),
    ]) {
        let dir = kit(exercise, "--task program --seed 3");
        let typed = if exercise == "bulldozer" { "-" } else { "" };
        dir.write("run", format!("#!/bin/sh\n{BINARY} {exercise} run \"$@\" {typed} | {filter}\n"));
        let report =
            dir.run(&format!("{exercise} grade week run --no-sandbox --format json")).json();
        let check = shell(&dir, "python3 kit/check.py -- sh run");
        let verdicts = [report["submissions"][0]["outcome"] == "right", check.status == 0];
        assert_eq!(verdicts, [is_right; 2], "{filter}: {check:#?}");
    }
}

#[test]
fn a_kit_gives_nothing_unseen_away() {
    let all_files = |dir: &TestDir| shell(dir, "find kit -type f | sort | xargs cat").out;
    let of_seed = |seed| all_files(&kit("turtle", &format!("--task program --seed {seed}")));
    assert!(of_seed(1) == of_seed(2));

    let dir = kit("bulldozer", "--task solver --seed 987654321");
    let text = all_files(&dir);
    assert!(text.contains(&dir.read("week/fields/example-easy.txt")));
    assert!(!text.contains("987654321"));
    assert!((1..=9).all(|puzzle| !text.contains(&dir.read(&format!("week/fields/q{puzzle}.txt")))));
    dir.run("bulldozer handout week --hints -o other").assert_refused("--hints");
}

#[test]
fn the_examples_show_every_ending_and_every_item_and_the_folder_knows_its_exercise() {
    let has_all = |exercise: &str, wanted: &[&str]| {
        let dir = TestDir::new();
        dir.run(&format!("{exercise} assign week --task program"));
        dir.run("handout --output kit weak").assert_refused("no assignment's folder");
        assert_eq!(dir.run("handout --output kit week").status, 0);
        let statement = dir.read("kit/statement.html");
        let examples = statement
            .split_once("Worked examples")
            .unwrap()
            .1
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        assert!(!statement.contains("<figcaption>portal"));
        for words in wanted {
            assert!(examples.contains(words), "{words}");
        }
    };
    has_all("starfleet", &["fail (0)", "pass (1)"]);
    has_all(
        "turtle",
        &["Success!", "Mine hit!", "Out of bounds!", "Still in danger!", "Sequence 2"],
    );
    has_all("bulldozer", &["#rock", "protected tree 1 10", "bulldozer 1 2"]);
}
