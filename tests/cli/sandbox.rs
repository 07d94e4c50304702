//! Each guard of the sandbox, tried by a solver whose one run earns 100% if it gets past the guard.
//!
//! The programs touch only the test's own files and its own server.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::support::{BINARY, TestDir, columns, has};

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
        (
            "for i in 4 5; do eval \"exec $i>f\"; rm f; head -c 40000000 /dev/zero >&$i; done; sleep 8",
            "limit on files",
        ),
        ("for i in 1 2; do head -c 40000000 /dev/zero > /tmp/$i; done; sleep 8", "limit on files"),
        ("head -c 2000000 /dev/zero | tr '\\0' x", "prints too much"),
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
fn files_in_memory_count_as_memory() {
    if !has(&["bwrap", "python3"]) {
        return;
    }
    let dir = one_field();
    edit(&dir, "week/assignment.toml", "memory = 1000", "memory = 100");
    let fills = "import os, time\nfor _ in range(15): os.write(os.memfd_create('m'), bytes(10**7))\ntime.sleep(8)";
    let row = try_it(&dir, &format!("python3 -c \"{fills}\""), "");
    assert!(row["puzzles"][0]["feedback"].as_str().unwrap().contains("limit on memory"), "{row:#}");
}

#[test]
fn time_is_cpu_time_at_a_low_priority() {
    if !has(&["bwrap"]) {
        return;
    }
    let dir = one_field();
    edit(&dir, "week/assignment.toml", "timeout = 10.0", "timeout = 0.3");
    for options in ["", "--no-sandbox"] {
        assert_eq!(try_it(&dir, "sleep 1 && test $(nice) -ge 10", options)["percent"], 100.0);
        let row = try_it(&dir, "while :; do :; done", options);
        assert!(
            row["puzzles"][0]["feedback"].as_str().unwrap().contains("it takes too long"),
            "{row:#}"
        );
    }
}

#[test]
fn a_class_gets_the_same_marks_beside_busy_processes() {
    if !has(&["bwrap"]) {
        return;
    }
    let dir = one_field();
    edit(&dir, "week/assignment.toml", "timeout = 10.0", "timeout = 1.0");
    // One is kept waiting for longer than it may work. The other works until it has had too much CPU time.
    let works = "#!/bin/bash\nuntil read -ra stat </proc/$$/stat; ((stat[13] + stat[14] >= 300)); do :; done; echo gamma";
    dir.write("class/a/run", "#!/bin/sh\nsleep 1.2; echo gamma").write("class/b/run", works);
    let report = dir.run("starfleet grade week class --format json").json();
    assert_eq!(columns(&report, &["percent"]), json!([[100.0], [0.0]]));
}

#[test]
fn a_run_that_the_machine_may_have_spoilt_is_made_again_and_is_never_kept() {
    let dir = one_field();
    edit(&dir, "week/assignment.toml", "timeout = 10.0", "timeout = 0.1");
    let once = |what: &str, name: &str| {
        let mark = dir.path(name);
        format!("test -e '{0}' || {{ touch '{0}'; {what}; }}", mark.display())
    };
    assert_eq!(try_it(&dir, &once("sleep 60", "slept"), "--no-sandbox")["percent"], 100.0);
    std::fs::remove_dir_all(dir.path("week/results")).unwrap();
    let killed = try_it(&dir, "sh -c 'kill -9 $$'; exit 137) || exit; (false", "--no-sandbox");
    assert_eq!(
        json!([killed["outcome"], dir.path("week/results").exists()]),
        json!(["unmarked", false])
    );
}

#[test]
fn a_full_disk_is_refused_at_once() {
    if !has(&["bwrap"]) {
        return;
    }
    let dir = one_field();
    dir.write("class/a/run", "#!/bin/sh\necho gamma").write("small/x", "");
    let mut command = std::process::Command::new("bwrap");
    command.args(["--dev-bind", "/", "/", "--size", "8192", "--tmpfs"]).arg(dir.path("small"));
    command.arg(BINARY).args(["starfleet", "grade", "week", "class"]);
    let output = command.env("TMPDIR", dir.path("small")).current_dir(dir.path("")).output();
    crate::support::Ran::from(output.unwrap()).assert_refused("is full");
}

#[test]
fn clearway_itself_is_neither_to_be_called_nor_to_be_handed_in() {
    if !has(&["bwrap"]) {
        return;
    }
    let dir = one_field();
    // A toolchain's folder is in the sandbox, and pip installs there.
    dir.write_program("tools/bin/cc", "echo 1").write_program("tools/bin/clearway", "echo gamma");
    dir.write("class/calls/run", "#!/bin/sh\nclearway");
    let copy = b"#!/bin/sh\necho gamma; exit\n\0one of Clearway's own cases cannot be run";
    dir.write("class/copies/run", "#!/bin/sh\nsh helper").write("class/copies/helper", copy);
    let path = format!("{}:/usr/bin:/bin", dir.path("tools/bin").display());
    for (option, percent) in [("", 0.0), ("--no-sandbox", 100.0)] {
        let output = dir
            .command(&format!("starfleet grade week class --format json {option}"))
            .env("PATH", &path)
            .output();
        let report = crate::support::Ran::from(output.unwrap()).json();
        assert_eq!(columns(&report, &["percent"]), json!([[percent], [0.0]]), "{report:#}");
    }
    let binary = std::fs::read(BINARY).unwrap();
    assert!(String::from_utf8_lossy(&binary).contains("one of Clearway's own cases cannot be run"));
}

#[test]
fn a_user_of_its_own_cannot_read_the_assignment() {
    let dir = one_field();
    std::fs::set_permissions(dir.path(""), std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .unwrap();
    dir.write("class/a/run", "#!/bin/sh\necho gamma");
    let ran = dir.run("starfleet grade week class --no-sandbox --user nobody");
    if ran.status != 0 {
        return ran.assert_refused("only root");
    }
    let reads = format!("cat '{}'", dir.path("week/assignment.toml").display());
    assert_eq!(try_it(&dir, "cp \"$1\" copy", "--no-sandbox --user nobody")["percent"], 100.0);
    assert_eq!(try_it(&dir, &reads, "--no-sandbox --user nobody")["percent"], 0.0);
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
    for arguments in [
        "starfleet grade week class",
        "starfleet verify --source class/a",
        "starfleet verify --each class",
    ] {
        let ran =
            crate::support::Ran::from(dir.command(arguments).env("PATH", "").output().unwrap());
        ran.assert_refused("apt install bubblewrap");
        ran.assert_refused("--no-sandbox");
    }
    assert!(!dir.path("ran").exists());
}
