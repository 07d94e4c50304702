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
fn a_statement_names_no_version_of_a_tool_that_does_not_start() {
    let dir = TestDir::new();
    assert_eq!(dir.run("turtle assign week --task program").status, 0);
    for (status, is_named) in [(0, true), (1, false)] {
        dir.write_program("bin/cc", &format!("echo its first line; exit {status}"));
        let mut command = dir.command(&format!("handout week --output kit{status}"));
        assert!(command.env("PATH", dir.path("bin")).output().unwrap().status.success());
        let statement = dir.read(&format!("kit{status}/statement.html"));
        assert_eq!(statement.contains("its first line"), is_named);
    }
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

/// Every student's program is right, and they are flagged only if `flagged` names them.
fn assert_all_right(report: &Value, flagged: &[&str]) {
    for row in report["submissions"].as_array().unwrap() {
        let is_flagged = row["flags"].as_array().unwrap().contains(&json!("several-files"));
        assert!(
            row["outcome"] == "right"
                && is_flagged == flagged.iter().any(|name| row["name"] == *name),
            "{row:#}"
        );
    }
}

#[test]
fn go_and_c_sharp_build_too() {
    if !has(&["bwrap", "go", "dotnet"]) {
        return;
    }
    let files = [
        ("a/main.go", "package main\nfunc main() { say() }"),
        (
            "a/say.go",
            "package main\nimport \"syscall\"\nfunc say() { syscall.Write(1, []byte(\"gamma\")) }",
        ),
        ("a/scratch.go", "package main\nfunc broken( {"),
        (
            "b/App/Program.cs",
            "class Program { static void Main() { System.Console.WriteLine(Words.Best); } }",
        ),
        ("b/App/Words.cs", "static class Words { public const string Best = \"gamma\"; }"),
        ("b/Tests/WordsTests.cs", "using Xunit; class WordsTests {}"),
    ];
    let report = grade(&one_field(), &files);
    assert_eq!(
        columns(&report, &["language", "outcome"]),
        json!([["go", "right"], ["c#", "right"]]),
        "{report:#}"
    );
}

#[test]
fn only_what_the_entry_needs_is_built() {
    if !has(&["bwrap", "javac", "cc", "c++"]) {
        return;
    }
    let (calls, says) = (
        "void say(void);\nint main(void) { say(); }",
        "#include <stdio.h>\nvoid say(void) { puts(\"gamma\"); }",
    );
    let files = [
        ("backup/main.c", calls),
        ("backup/say.c", says),
        ("backup/old/say.c", "void say(void) {}"),
        ("c-in-cpp/main.cpp", &format!("extern \"C\" {calls}")),
        ("c-in-cpp/say.c", says),
        (
            "global/main.c",
            "#include <stdio.h>\nextern char word[];\nint main(void) { puts(word); }",
        ),
        ("global/word.c", "char word[] = \"gamma\";"),
        ("scratch/Main.java", JAVA),
        ("scratch/Scratch.java", "class Scratch { int broken = ; }"),
        ("scratch/TestMines.java", "import org.junit.Test; class TestMines {}"),
    ];
    assert_all_right(&grade(&one_field(), &files), &[]);
}

#[test]
fn a_program_builds_as_it_did_at_home() {
    if !has(&["bwrap", "python3", "cc", "c++", "cargo"]) {
        return;
    }
    let deep = "#include <stdio.h>\nint main(void) { volatile char big[50000000]; big[0] = 0; puts(\"gamma\"); return big[0]; }";
    let files = [
        ("capital/mines.C", "#include <iostream>\nint main() { std::cout << \"gamma\"; }"),
        (
            "cargo/Cargo.toml",
            "[package]\nname = \"mines\"\nversion = \"0.1.0\"\nedition = \"2024\"",
        ),
        ("cargo/src/lib.rs", "pub const WORD: &str = \"gamma\";"),
        ("cargo/src/main.rs", "fn main() { println!(\"{}\", mines::WORD); }"),
        ("named-package/lab/words.py", "WORD = 'gamma'"),
        ("named-package/lab/main.py", "from lab.words import WORD\nprint(WORD)"),
        ("old-bool/main.c", &format!("typedef enum {{ false, true }} bool;\n{C}")),
        ("package/words.py", "WORD = 'gamma'"),
        ("package/main.py", "from .words import WORD\nprint(WORD)"),
        ("stack/main.c", deep),
        ("text/main.py.txt", "print('gamma')"),
        ("user/main.py", "import getpass\ngetpass.getuser()\nprint('gamma')"),
        (
            "windows/src/main.c",
            "#include \"..\\Include\\WORD.h\"\n#include <StdIO.h>\nint main(void) { puts(WORD); }",
        ),
        ("windows/include/word.h", "#define WORD \"gamma\""),
    ];
    assert_all_right(&grade(&one_field(), &files), &[]);
}

#[test]
fn the_entry_is_the_file_that_answers_or_that_an_exception_names() {
    if !has(&["bwrap", "python3"]) {
        return;
    }
    let dir = one_field();
    let files = [
        ("named/one.py", "print('gamma')"),
        ("named/two.py", "print('delta')"),
        ("old/old/main.py", "print('alpha')"),
        ("old/final.py", "print('gamma')"),
        ("stub/main.py", "if __name__ == '__main__':\n    print('Hi')"),
        ("stub/mines.py", "print('gamma')"),
    ];
    let undecided = &grade(&dir, &files)["submissions"][0];
    assert!(
        undecided["mark"].is_null() && undecided["to_settle"].to_string().contains("`entry`"),
        "{undecided:#}"
    );
    dir.write("week/exceptions.csv", "student,entry\nnamed,two.py\n");
    let report = grade(&dir, &files);
    assert_all_right(&report, &["old"]);
    assert_eq!(columns(&report, &["entry"]), json!([["two.py"], ["final.py"], ["mines.py"]]));
}

#[test]
fn what_this_machine_may_lack_is_flagged_by_its_cause_and_never_kept() {
    if !has(&["bwrap", "python3"]) {
        return;
    }
    let files = [
        ("old/main.py", "print 'gamma'"),
        ("pip/main.py", "import no_such_library"),
        ("typo/main.py", "\nimport no_such_library"),
    ];
    let dir = one_field();
    let flagged = json!([0.0, ["one-cause"]]);
    assert_eq!(
        columns(&grade(&dir, &files), &["mark", "flags"]),
        json!([flagged, flagged, flagged])
    );
    assert!(!dir.path("week/results").exists());
    let table = dir.run("grade week class").out;
    assert!(
        table.contains(
            "2 programs: ModuleNotFoundError: No module named 'no_such_library' (pip and typo)"
        ),
        "{table}"
    );
    assert!(
        table.contains("in main.py at line 2") && table.contains("1 program: SyntaxError: Missing"),
        "{table}"
    );
}

#[test]
fn a_crash_is_placed_in_the_students_own_file() {
    if !has(&["bwrap", "javac", "cc", "node"]) {
        return;
    }
    let files = [
        ("c/main.c", "int main(void) { return *(volatile int *)0; }"),
        (
            "java/Main.java",
            &format!("\n{}", JAVA.replace("\"gamma\"", "new java.util.ArrayList<String>().get(0)")),
        ),
        ("node/main.mjs", "\n\nJSON.parse('');"),
    ];
    let said = columns(&grade(&one_field(), &files), &["feedback"]).to_string();
    for words in
        ["a segmentation fault", "length 0, in Main.java at line 2", "input, in main.mjs at line 3"]
    {
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn old_c_builds_alike_with_an_old_and_a_new_compiler() {
    if !has(&["cc", "gcc-14"]) {
        return;
    }
    let dir = one_field();
    dir.write(
        "class/main.c",
        "say(n) { int *p = n; puts(\"gamma\"); return; }\nint main(void) { say(abs(0)); }",
    );
    dir.write_program("bin/cc", r#"exec gcc-14 "$@""#);
    let usual = std::env::var("PATH").unwrap();
    for path in [format!("{}:{usual}", dir.path("bin").display()), usual] {
        let mut command = dir.command("grade week class --no-sandbox --format json");
        let row = &Ran::from(command.env("PATH", path).output().unwrap()).json()["submissions"][0];
        assert!(
            row["outcome"] == "right" && !row["build_output"].to_string().contains("permissive"),
            "{row:#}"
        );
    }
}

#[test]
fn a_new_compiler_runs_its_programs_again() {
    if !has(&["cc"]) {
        return;
    }
    let dir = one_field();
    dir.write("class/main.c", C);
    let install = |version: &str| {
        dir.write_program("bin/cc", &format!("# {version}\nPATH=/usr/bin:/bin exec cc \"$@\""));
    };
    let is_reused = || {
        let mut command = dir.command("starfleet grade week class --no-sandbox");
        let ran = Ran::from(command.env("PATH", dir.path("bin")).output().unwrap());
        ran.err.contains("had been run before")
    };

    install("9");
    assert_eq!([is_reused(), is_reused()], [false, true]);
    install("10");
    assert!(!is_reused());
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
fn a_compiler_that_builds_or_runs_nothing_is_no_fault_of_the_program() {
    let dir = one_field();
    dir.write("class/main.c", C);
    let makes_a_crash = r#"until [ "$1" = -o ]; do shift; done
        printf '#!/bin/sh\nexit 9' > "$2"; /bin/chmod +x "$2""#;
    for body in ["echo 'error: no linker' >&2; exit 1", makes_a_crash] {
        dir.write_program("bin/cc", body);
        let mut command = dir.command("starfleet grade week class --no-sandbox --format json");
        let report = Ran::from(command.env("PATH", dir.path("bin")).output().unwrap()).json();

        assert_eq!(columns(&report, &["outcome", "mark"]), json!([["unmarked", null]]));
        assert!(report.to_string().contains("even an empty program"), "{report:#}");
    }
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
    let report = grade(&dir, &[("a/word-1", "ammag\n"), ("b/other", "ammag\n")]);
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
            (
                "b/lab.c",
                &format!(
                    "/* All my own work. */\n{}",
                    own.replace("    ", "\t").replace("obey", "carry_out")
                ),
            ),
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
