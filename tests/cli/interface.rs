//! Arguments, streams, limits and exit status.

use std::io::Write;

use crate::support::{Ran, TestDir};

const FAILING_RUNS: [(&str, &str); 3] = [
    ("starfleet starfleet/example-2.field", "north"),
    ("turtle turtle/classic.json", "r"),
    ("bulldozer bulldozer/standard.map", "a 11"),
];

#[test]
fn a_failed_run_exits_1_only_when_asked() {
    let dir = TestDir::new();
    for (command, script) in FAILING_RUNS {
        assert_eq!(dir.pipe(script, &format!("{command} -")).status, 0);
        assert_eq!(dir.pipe(script, &format!("{command} - --exit-code")).status, 1);
    }
    assert_eq!(dir.pipe("gamma", "starfleet starfleet/example-1.field - --exit-code").status, 0);
}

#[test]
fn a_fault_anywhere_prints_no_partial_result() {
    let dir = TestDir::new();
    for (command, script) in FAILING_RUNS {
        dir.pipe(&format!("{script}\n?"), &format!("{command} -")).assert_refused("<stdin>:2:1");
    }
}

#[test]
fn either_file_may_be_standard_input_but_not_both() {
    let dir = TestDir::new();
    assert_eq!(dir.pipe("z", "starfleet - starfleet/example-1.script -q").out, "pass (5)\n");
    dir.run("starfleet - -").assert_refused("cannot both");
    dir.run("bulldozer -").assert_refused("cannot both");
}

#[test]
fn a_verb_wins_over_a_file_of_its_name() {
    let dir = TestDir::new();
    dir.write("run", "z").write("script", "gamma");
    dir.run("starfleet run script").assert_refused("<SCRIPT>");
    for arguments in [
        "run run script -q",
        "./run script -q",
        "-q run run script",
        "--format text -q run run script",
    ] {
        assert_eq!(dir.run(&format!("starfleet {arguments}")).out, "pass (5)\n", "{arguments}");
    }
}

#[test]
fn the_likely_cause_of_an_unreadable_file_is_named() {
    let dir = TestDir::new();
    dir.run("starfleet starfleet/example-1.script starfleet/example-1.field")
        .assert_refused("wrong order");
    dir.run("turtle turtle/listed.actions turtle/listed.json").assert_refused("wrong order");
    dir.run("bulldozer bulldozer/standard.commands bulldozer/standard.map")
        .assert_refused("wrong order");
    dir.run("starfleet turtle/listed.json starfleet/example-1.script")
        .assert_refused("a turtle settings file");
    dir.run("turtle turtle/listed.json bulldozer/standard.commands")
        .assert_refused("a bulldozer commands file");
    dir.run("bulldozer starfleet/example-2.field -").assert_refused("a starfleet field file");
    dir.run("bulldozer missing.txt").assert_refused("cannot read missing.txt");
    dir.run("starfleet rnu script").assert_refused("did you mean the verb `run`?");
    dir.run("turtle turtle/listed.json - --seed 9007199254740992")
        .assert_refused("from 0 to 9007199254740991");
}

#[test]
fn input_past_the_size_limit_is_refused() {
    let dir = TestDir::new();
    std::fs::File::create(dir.path("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    dir.run("bulldozer huge").assert_refused("limit of 256 MiB");
    #[cfg(unix)]
    dir.run("bulldozer /dev/zero").assert_refused("limit of 256 MiB");
}

#[test]
fn a_quit_ends_the_run_while_the_pipe_is_still_open() {
    let dir = TestDir::new();
    let mut child = dir.command("bulldozer bulldozer/standard.map --format json").spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(b"a 1\nq\n").unwrap();
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).json()["total"], 143);
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_status() {
    let dir = TestDir::new();
    dir.write("actions", "r\n".repeat(100_000));
    for (flag, status) in [("", 0), ("--exit-code", 1)] {
        let mut child =
            dir.command(&format!("turtle turtle/classic.json actions {flag}")).spawn().unwrap();
        drop(child.stdout.take());
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!((ran.status, ran.err.as_str()), (status, ""));
    }
}

#[test]
fn help_version_and_completions_are_there() {
    let dir = TestDir::new();
    for (exercise, format) in
        [("starfleet", "alpha"), ("turtle", "FieldWidth"), ("bulldozer", "protected tree")]
    {
        let help = dir.run(&format!("{exercise} --help")).out;
        assert!(
            help.contains(&format!("Example:\n  clearway {exercise}")) && help.contains(format),
            "{help}"
        );
    }
    assert_eq!(dir.run("--version").out, concat!("clearway ", env!("CARGO_PKG_VERSION"), "\n"));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            dir.run(&format!("completions {shell}")).out.contains("ignore-trailing-blanks"),
            "{shell}"
        );
    }
}

#[test]
fn a_misspelt_verb_or_a_missing_exercise_is_put_right() {
    let dir = TestDir::new();
    dir.run("starfleet grde f s").assert_refused("did you mean the verb `grade`?");
    let map = "examples/bulldozer/map.txt";
    dir.run(&format!("solve {map}")).assert_refused(&format!("`clearway bulldozer solve {map}`"));
    dir.run(&format!("{map} s")).assert_refused(&format!("`clearway bulldozer {map} s`"));
}

#[test]
fn grade_and_handout_are_in_the_help_and_the_completions() {
    let dir = TestDir::new();
    assert!(
        dir.run("--help").out.contains("\n  grade ")
            && dir.run("--help").out.contains("\n  handout ")
    );
    assert!(
        dir.run("help grade").out.contains("--roster")
            && dir.run("handout -h").out.contains("--hints")
    );
    assert!(
        dir.run("completions fish").out.contains("__fish_clearway_needs_command\" -f -a \"grade\"")
    );
    dir.run("grade nowhere examples/class").assert_refused("no assignment's folder is named");
}

#[test]
fn a_solved_script_runs_as_it_is_with_random_mines() {
    let dir = TestDir::new();
    let settings = r#"{"FieldWidth":30,"FieldHeight":30,"InitCoordinate":{"X":5,"Y":5},"InitDirection":"E",
        "ExitCoordinate":{"X":25,"Y":25},"RandomMines":true,"NumberOfMines":150"#;
    dir.write("random.json", format!("{settings}}}"))
        .write("seeded.json", format!("{settings},\"Seed\":1}}"));
    for seed in 1..4 {
        dir.write("best.txt", dir.run(&format!("turtle solve random.json --seed {seed}")).out);
        assert_eq!(dir.run("turtle run random.json best.txt -q").out, "Sequence 1: Success!\n");
    }
    assert!(!dir.run("turtle solve seeded.json").out.contains("seed"));
}

#[test]
fn advice_says_to_shorten_a_script_with_lines_to_spare_and_needs_explain() {
    let dir = TestDir::new();
    dir.write("field", "z\n").write("script", "gamma\nnorth\n");
    assert!(
        dir.run("starfleet field script --explain")
            .err
            .contains("without this and what follows it")
    );
    assert!(
        dir.run("starfleet field script --advice full").err.contains("no effect without --explain")
    );
}

#[test]
fn messages_about_a_class_name_people_and_files_as_they_know_them() {
    let dir = TestDir::new();
    dir.run("starfleet assign week --difficulty easy,easy,easy --seed 1");
    for puzzle in 1..=3 {
        dir.write(&format!("private/lee_4101_900{puzzle}_q{puzzle}.txt"), "gamma\n");
    }
    assert_eq!(dir.run("grade week private").err, "");
    dir.write("private/lee_4101_9004_q1-1.txt", "delta\n");
    let feedback = dir.run("grade week private --format json").json()["submissions"][0]["feedback"]
        .to_string();
    assert!(feedback.contains("q1.txt, q1-1.txt") && !feedback.contains("private"), "{feedback}");

    dir.write(
        "week/assignment.toml",
        dir.read("week/assignment.toml") + "[[criterion]]\nname = \"style\"\npoints = 5\n",
    );
    for (name, id) in [("onestudent", 101), ("twostudent", 102), ("threestudent", 103)] {
        dir.write(&format!("canvas/{name}_{id}_9{id}_q1.txt"), "gamma\n");
    }
    let warnings =
        dir.run("grade week canvas --roster examples/canvas/export.csv --format canvas").err;
    assert!(
        warnings
            .contains("a line in the exceptions settles it, for: One, Student; Three, Student and Two, Student"),
        "{warnings}"
    );
}
