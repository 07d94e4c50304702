//! Building programs as students send them. Each is a solver that prints `gamma`, and so takes one run.

use serde_json::{Value, json};

use crate::sandbox::{edit, one_field};
use crate::support::{Ran, TestDir, columns, has};

const JAVA: &str =
    r#"public class Main { public static void main(String[] a) { System.out.println("gamma"); } }"#;
const C: &str = "#include <stdio.h>\nint main(void) { puts(\"gamma\"); }\n";

fn grade(dir: &TestDir, files: &[(&str, &str)]) -> Value {
    for (path, text) in files {
        dir.write(&format!("class/{path}"), text);
    }
    dir.run("starfleet grade week class --layout folders --format json").json()
}

#[test]
fn programs_build_as_they_are_sent() {
    if !has(&["bwrap", "python3", "javac", "cc", "c++", "node", "rustc"]) {
        return;
    }
    let report = grade(
        &one_field(),
        &[
            ("a/Main-1.java", JAVA),
            ("b/work/src/edu/lab/Main.java", &format!("package edu.lab;\n{JAVA}")),
            ("b/work/src/edu/lab/MainTest.java", "import org.junit.Test; class MainTest {}"),
            ("b/work/out/Main.class", "\0stale"),
            ("c/solver/__init__.py", ""),
            ("c/solver/words.py", "WORD = 'gamma'"),
            ("c/solver/main.py", "from .words import WORD\nprint(WORD)"),
            ("d/src/go.c", "#include \"say.h\"\nint main(void) { say(); }"),
            ("d/src/say.c", "#include <stdio.h>\nvoid say(void) { puts(\"gamma\"); }"),
            ("d/include/say.h", "void say(void);"),
            ("d/src/say.o", "\0stale"),
            ("e/one.cpp", &format!("\u{feff}{C}")),
            ("f/index.js", "console.log('gamma')"),
            ("g/src/main.rs", r#"fn main() { println!("gamma"); }"#),
            ("h/build", "#!/bin/sh\r\necho gamma > made\r\n"),
            ("h/run", "#!/bin/sh\r\ncat made\r\n"),
        ],
    );
    let languages = ["java", "java", "python", "c", "c++", "javascript", "rust", "run"];
    let all_right: Value = languages.iter().map(|it| json!([it, "right"])).collect();
    assert_eq!(columns(&report, &["language", "outcome"]), all_right, "{report:#}");
}

#[test]
fn a_compilers_error_is_0_and_a_doubt_is_no_mark() {
    if !has(&["bwrap", "python3", "cc"]) {
        return;
    }
    let dir = one_field();
    let report = grade(
        &dir,
        &[
            ("a/main.c", "int main(void) { return undeclared; }"),
            ("b/one.py", "print('gamma')"),
            ("b/two.py", "print('delta')"),
            ("c/run", "#!/bin/sh\nno-such-interpreter main.xyz\n"),
            ("d/notes.txt", "I ran out of time."),
        ],
    );
    assert_eq!(
        columns(&report, &["outcome", "percent"]),
        json!([
            ["does-not-build", 0.0],
            ["unmarked", null],
            ["unmarked", null],
            ["unmarked", null]
        ])
    );
    dir.run("starfleet grade week class --feedback feedback");
    assert!(dir.read("feedback/a.html").contains("undeclared"));
}

#[test]
fn a_missing_compiler_is_no_mark_and_is_tried_again() {
    if !has(&["cc"]) {
        return;
    }
    let dir = one_field();
    dir.write("class/main.c", C);
    let arguments = "starfleet grade week class --no-sandbox --format json";
    let without = Ran::from(dir.command(arguments).env("PATH", "").output().unwrap()).json();
    assert_eq!(columns(&without, &["outcome", "mark"]), json!([["unmarked", null]]));
    assert_eq!(columns(&dir.run(arguments).json(), &["outcome"]), json!([["right"]]));
}

#[test]
fn the_assignments_own_commands_hold_for_everyone() {
    if !has(&["bwrap"]) {
        return;
    }
    let dir = one_field();
    edit(
        &dir,
        "week/assignment.toml",
        "timeout =",
        "build = 'rev word > made'\nrun = 'cat made; test -f'\ntimeout =",
    );
    let report = grade(&dir, &[("a/word", "ammag\n"), ("b/other", "ammag\n")]);
    assert_eq!(columns(&report, &["outcome"]), json!([["right"], ["does-not-build"]]));
}

#[test]
fn a_copy_is_similar_whatever_its_names_and_comments_but_a_starter_is_not() {
    if !has(&["bwrap", "cc"]) {
        return;
    }
    let dir = one_field();
    dir.run("starfleet handout week --output kit");
    let (own, starter) = (
        dir.read("examples/submissions/threestudent_103_9003_mines.c"),
        dir.read("kit/starter/c/main.c"),
    );
    let report = grade(
        &dir,
        &[
            ("a/mines.c", &own),
            ("b/lab.c", &format!("/* All my own work. */\n{}", own.replace("    ", "\t"))),
            ("c/mines.c", &own.replace("MOST = 200", "MOST = 300")),
            ("d/main.c", &starter),
            ("e/main.c", &starter),
        ],
    );
    assert_eq!(
        columns(&report, &["flags"]),
        json!([[["similar"]], [["similar"]], [[]], [[]], [[]]])
    );
}

#[test]
fn verify_builds_one_candidates_source() {
    if !has(&["bwrap", "cc"]) {
        return;
    }
    let dir = TestDir::new();
    let ran = dir.run("starfleet verify --cases 0 --format json --source examples/submissions/threestudent_103_9003_mines.c");
    assert_eq!(
        json!([ran.status, ran.json()["findings"][0]["summary"]]),
        json!([1, "the penalty for moves has no cap"])
    );
    dir.write("broken/main.c", "int main(void) { return undeclared; }");
    dir.run("starfleet verify --source broken").assert_refused("undeclared");
}
