//! Each guard of the sandbox, tried by a solver whose one run earns 100% if it gets past the guard.
//!
//! The programs touch only the test's own files and its own server.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::support::{TestDir, columns, has};

/// An assignment `week` for a solver, on one field, for which `gamma` is the best script.
pub fn one_field() -> TestDir {
    let dir = TestDir::new();
    let ran = dir.write("q.txt", "z\n").run("starfleet assign week q.txt --task solver --seed 1");
    assert_eq!(ran.status, 0, "{ran:#?}");
    dir
}

pub fn edit(dir: &TestDir, file: &str, old: &str, new: &str) {
    let text = dir.read(file);
    assert!(text.contains(old), "{text}");
    dir.write(file, text.replacen(old, new, 1));
}

fn try_it(dir: &TestDir, line: &str, options: &str) -> Value {
    dir.write("class/a/run", format!("#!/bin/bash\n({line}) >&2 && echo gamma\n"));
    let report = dir
        .run(&format!("starfleet grade week class/a --layout folders --format json {options}"))
        .json();
    report["submissions"][0].clone()
}

#[track_caller]
fn assert_only_without_the_sandbox(dir: &TestDir, line: &str) {
    assert_eq!(try_it(dir, line, "")["percent"], 0.0, "{line}");
    assert_eq!(try_it(dir, line, "--no-sandbox")["percent"], 100.0, "{line}");
}

#[test]
fn a_program_may_use_its_own_folders() {
    if !has(&["bwrap"]) {
        return;
    }
    let row = try_it(&one_field(), r#"cp "$1" copy && cp copy /tmp/copy && grep z /tmp/copy"#, "");
    assert_eq!(json!([row["outcome"], row["percent"]]), json!(["right", 100.0]));
}

#[test]
fn there_is_no_network() {
    if !has(&["bwrap"]) {
        return;
    }
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    assert_only_without_the_sandbox(&one_field(), &format!("echo > /dev/tcp/127.0.0.1/{port}"));
}

#[test]
fn the_assignment_and_a_classmates_work_cannot_be_read_or_changed() {
    if !has(&["bwrap"]) {
        return;
    }
    let dir = one_field();
    dir.write("class/b/main.py", "print('mine')");
    for file in ["week/assignment.toml", "class/b/main.py"] {
        assert_only_without_the_sandbox(&dir, &format!("cat '{}'", dir.path(file).display()));
    }
    assert_only_without_the_sandbox(&dir, &format!("touch '{}'", dir.path("new").display()));
    let read_only = "test -w /usr || test -w /etc || test -w /";
    assert_eq!(try_it(&dir, read_only, "")["percent"], 0.0);
}

#[test]
fn the_home_folder_and_the_environment_are_hidden_from_the_build_too() {
    if !has(&["bwrap"]) {
        return;
    }
    let dir = one_field();
    let secret = dir.write("home/secret", "gamma\n").path("home/secret");
    let script = |line: &str| format!("#!/bin/sh\n{line}\n");
    dir.write("class/build/build", script(&format!("cp '{}' found; true", secret.display())));
    dir.write("class/build/run", script("cat found"));
    dir.write("class/home/run", script("cat ~/secret"));
    dir.write("class/variable/run", script("echo $SECRET"));
    for (option, sandbox, percent) in [("", "bubblewrap", 0.0), ("--no-sandbox", "none", 100.0)] {
        let mut command =
            dir.command(&format!("starfleet grade week class --format json {option}"));
        command.env("HOME", dir.path("home")).env("SECRET", "gamma");
        let report = crate::support::Ran::from(command.output().unwrap()).json();
        assert_eq!(report["sandbox"], sandbox);
        assert_eq!(columns(&report, &["percent"]), json!([[percent], [percent], [percent]]));
    }
}

#[test]
fn a_link_that_a_build_leaves_leads_nowhere() {
    if !has(&["bwrap"]) {
        return;
    }
    let dir = one_field();
    let secret = dir.write("secret", "gamma\n").path("secret");
    dir.write("class/a/build", format!("#!/bin/sh\nln -s '{}' link\n", secret.display()));
    assert_eq!(try_it(&dir, "grep gamma link", "")["percent"], 0.0);
}

#[test]
fn each_limit_stops_a_run_and_is_named() {
    if !has(&["bwrap"]) {
        return;
    }
    let dir = one_field();
    edit(&dir, "week/assignment.toml", "memory = 1000", "memory = 100");
    // Each is bounded, and then waits to be stopped.
    for (line, words) in [
        ("(head -c 200000000 /dev/zero; sleep 8) | tail", "limit on memory"),
        ("for i in $(seq 100); do sleep 8 & done; wait", "limit on processes"),
        ("touch $(seq 1100); sleep 8", "limit on files"),
        ("for i in 1 2; do head -c 40000000 /dev/zero > /tmp/$i; done; sleep 8", "limit on files"),
        ("head -c 2000000 /dev/zero | tr '\\0' x", "output without end"),
    ] {
        let row = try_it(&dir, line, "");
        let feedback = row["puzzles"][0]["feedback"].as_str().unwrap();
        assert!(row["percent"] == 0.0 && feedback.contains(words), "{line}: {row:#}");
    }
    edit(&dir, "week/assignment.toml", "timeout = 10.0", "timeout = 0.2");
    assert!(
        try_it(&dir, "sleep 8", "")["puzzles"][0]["feedback"]
            .as_str()
            .unwrap()
            .contains("it takes too long")
    );
}

#[test]
fn no_process_outlives_its_run() {
    if !has(&["bwrap"]) {
        return;
    }
    let seconds = format!("30.{}", std::process::id());
    let row = try_it(&one_field(), &format!("setsid sleep {seconds} &> /dev/null & sleep 0.1"), "");
    assert_eq!(row["percent"], 100.0);
    let command_lines = || {
        std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|it| std::fs::read(it.path().join("cmdline")).ok())
    };
    assert!(!command_lines().any(|it| it == format!("sleep\0{seconds}\0").as_bytes()));
}

#[test]
fn without_bubblewrap_nothing_is_run_and_both_ways_out_are_named() {
    let dir = one_field();
    dir.write("class/a/run", format!("#!/bin/sh\n: > '{}'\n", dir.path("ran").display()));
    for arguments in ["starfleet grade week class", "starfleet verify --source class/a"] {
        let ran =
            crate::support::Ran::from(dir.command(arguments).env("PATH", "").output().unwrap());
        ran.assert_refused("apt install bubblewrap");
        ran.assert_refused("--no-sandbox");
    }
    assert!(!dir.path("ran").exists());
}
