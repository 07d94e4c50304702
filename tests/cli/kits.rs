//! The students' kit: its statement is enough, its starters build, and `check.py` agrees with `grade`.

use std::process::Command;
use std::sync::LazyLock;

use clearway_runner::program::CaseFiles;
use serde_json::{Value, json};

use crate::models::{MODELS, Resident, classic, mark, model};
use crate::support::{Ran, TestDir, columns, has};

pub fn kit(exercise: &str, options: &str) -> TestDir {
    let dir = TestDir::new();
    dir.run(&format!("{exercise} assign week {options}"));
    let ran = dir.run_without_tools(&format!("{exercise} handout week --output kit"));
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
fn a_program_written_from_the_statement_gets_full_marks() {
    if !has(&["bwrap", "python3"]) {
        return;
    }
    let dir = kit("bulldozer", "--task program --stage 1 --seed 3");
    dir.write("main.py", model("bill.py"));
    let report = dir.run("grade week main.py --format json").json();
    assert_eq!(columns(&report, &["outcome", "findings"]), json!([["right", []]]));
    assert_eq!(shell(&dir, "python3 kit/check.py -- python3 main.py").status, 0);
}

#[test]
fn the_kit_works_on_the_oldest_python_on_any_code_page_and_beside_any_file() {
    if !has(&["python-3.8"]) {
        return;
    }
    for (exercise, _) in MODELS {
        let dir = kit(exercise, "--task program --seed 3");
        assert!(dir.read("kit/statement.html").contains("Python 3.8 or later"));
        dir.write("kit/random.py", "1 / 0").write("kit/json.py", "1 / 0");
        let check = |command: &str| {
            shell(
                &dir,
                &format!("cd kit; PYTHONIOENCODING=cp1252 python-3.8 check.py -- {command}"),
            )
        };
        let ran = check("echo 🐢");
        assert!(ran.err.is_empty() && ran.out.contains("open cases pass"), "{ran:#?}");
        let starter = shell(
            &dir,
            "python-3.8 -c \"exec(open('kit/starter/python/main.py').read(), {'__name__': ''})\"",
        );
        assert_eq!(starter.err, "");
    }
}

#[test]
fn every_starter_builds_and_reads_its_input() {
    if !has(&["python3", "javac", "cc"]) {
        return;
    }
    for (exercise, _) in MODELS {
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
                "java -XX:TieredStopAtLevel=1 kit/starter/java/Main.java",
                "cc -Wall -Wextra -Werror -o main kit/starter/c/main.c && ./main",
            ] {
                let ran = shell(&dir, &format!("{start} {files}"));
                assert_eq!(ran.status, 0, "{exercise} {task} {start}: {ran:#?}");
            }
        }
    }
}

#[test]
#[rustfmt::skip]
fn the_self_test_and_grade_agree_on_a_table_of_outputs() {
    if !has(&["python3"]) {
        return;
    }
    // What is done to a right output, what it then earns, and whether only `grade` can read it.
    agree(MODELS[0], &[
        (|out| out.replace(" (", "(  ").replace('\n', "\r\n").replace("Step", "STEP ").replace("pass", "PASS"), 100.0, false),
        (|out| format!("pass (99)\n\x1b[32m{out}\x1b[0m\nBye\n"), 100.0, false),
        (|out| format!("\u{FEFF}\x1bc\x1b(B\x1b]0;title\x07{out}"), 100.0, false),
        (|out| format!("z.\nReady\n{out}"), 100.0, false),
        (|out| out.replace("Step 2", "Thinking...\nStep 2"), 93.0, false),
        (|out| out.replace("Step", "Turn"), 93.0, false),
        (|out| out.replace("alpha", "ALPHA"), 93.0, false),
        (|out| out.replace("pass (", "Step 99\npass (").replace("fail (", "Step 99\nfail ("), 93.0, false),
        (|out| out.replace("Step 1\n", "Step 1\n...\n"), 82.0, false),
        (|out| out.replace("pass (", ".\npass (").replace("fail (", ".\nfail ("), 82.0, false),
        (|out| out.replace('*', "`"), 94.0, false),
        (|out| out.to_lowercase(), 94.0, false),
        (|out| out.lines().last().unwrap().to_owned(), 75.0, false),
        (|out| out.replace("pass (", "Pass: ").replace(")", ""), 90.0, true),
        (|_| String::new(), 0.0, false),
    ]);
    agree(MODELS[1], &[
        (|out| out.replace('!', " !").replace("Seq", "  seq"), 100.0, false),
        (|out| format!("\u{FEFF}{out}"), 100.0, false),
        (|out| out.lines().next().unwrap().to_owned(), 88.0, false),
        (|out| format!("Ready> {out}"), 90.0, true),
        (|out| out.replace("Sequence 2", "> Sequence 2"), 90.0, true),
        (|out| out.replace('!', ""), 90.0, true),
    ]);
    agree(MODELS[2], &[
        (|out| out.replace(' ', "\t").replace('\n', "\n\n"), 100.0, false),
        (|out| out.replace("Total ", "Total 1"), 87.0, false),
        (|out| format!("> > {out}"), 90.0, true),
    ]);
}

#[test]
fn the_self_test_shows_a_crashs_own_line_and_does_not_call_it_a_slip_of_format() {
    if !has(&["python3", "node"]) {
        return;
    }
    let dir = kit("starfleet", "--task program --stage 1 --seed 3");
    dir.write("main.js", "console.log('Step 1');\nnull.length;");
    shell(&dir, "node main.js 2> trace");
    let said = shell(&dir, "python3 kit/check.py -- sh -c 'echo Step 1; cat trace >&2'").out;

    assert!(said.contains("TypeError: Cannot read") && said.contains("main.js:2"), "{said}");
    assert!(!said.contains("node:internal") && !said.contains("not written as asked"), "{said}");
}

type Change = fn(String) -> String;

fn agree((exercise, name): (&str, &str), table: &[(Change, f64, bool)]) {
    let dir = kit(exercise, "--task program --seed 3");
    let (python, source) = (Resident::python(), model(&format!("{name}.py")));
    let list: Value = serde_json::from_str(&dir.read("kit/cases/cases.json")).unwrap();
    for (row, &(change, percent, is_a_slip_of_format)) in table.iter().enumerate() {
        let output = |files: &CaseFiles| change(python.run(&source, files)[0].clone());
        let (result, program) = mark(classic(exercise, 3), |files| [output(files), String::new()]);
        assert_eq!(
            result.percent.unwrap().number(),
            percent,
            "{exercise}, row {row}: {:?}",
            result.feedback.reasons
        );

        for case in list["cases"].as_array().unwrap() {
            let [field, script] = ["field", "script"]
                .map(|part| format!("kit/cases/{}", case[part].as_str().unwrap()));
            dir.write(
                &format!("{field}.out"),
                output(&CaseFiles { field: dir.read(&field), script: dir.read(&script) }),
            );
        }
        let said = shell(&dir, r#"python3 kit/check.py -- sh -c 'exec cat "$0.out"'"#).out;
        assert_eq!(
            said.contains("not written as asked"),
            is_a_slip_of_format,
            "{exercise}, row {row}: {said}"
        );
        for check in program.checks.iter().filter(|_| !is_a_slip_of_format) {
            let line =
                format!("{} {} (weight", if check.passed { "ok  " } else { "FAIL" }, check.name);
            assert!(said.contains(&line), "{exercise}, row {row}: {line}\n{said}");
        }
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
    dir.run_without_tools("bulldozer handout week --hints -o other").assert_refused("--hints");
}

#[test]
fn the_examples_show_every_ending_and_every_item_and_the_folder_knows_its_exercise() {
    let has_all = |exercise: &str, wanted: &[&str]| {
        let dir = TestDir::new();
        dir.run(&format!("{exercise} assign week --task program"));
        dir.run_without_tools("handout --output kit weak").assert_refused("no assignment's folder");
        assert_eq!(dir.run_without_tools("handout --output kit week").status, 0);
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
