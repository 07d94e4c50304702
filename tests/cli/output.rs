//! Where `--output` writes, and what it leaves alone.

use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::TestDir;

fn replay_to(output: &str) -> String {
    format!(
        "starfleet replay examples/starfleet/field.txt examples/starfleet/script.txt -o {output}"
    )
}

#[test]
fn standard_output_by_its_path_is_appended_to() {
    let dir = TestDir::new();
    dir.write("log", "earlier\n");
    let log = std::fs::OpenOptions::new().append(true).open(dir.path("log")).unwrap();
    assert!(dir.command(&replay_to("/dev/stdout")).stdout(log).status().unwrap().success());
    assert!(dir.read("log").starts_with("earlier\n<!DOCTYPE"));
}

#[test]
fn a_dangling_link_is_followed() {
    let dir = TestDir::new();
    symlink("real.html", dir.path("link.html")).unwrap();
    assert_eq!(dir.run(&replay_to("link.html")).status, 0);
    assert!(dir.path("link.html").is_symlink() && dir.read("real.html").contains("<html"));
}

#[test]
fn a_read_only_file_is_kept() {
    let dir = TestDir::new();
    dir.write("kept.html", "mine");
    std::fs::set_permissions(dir.path("kept.html"), PermissionsExt::from_mode(0o444)).unwrap();
    dir.run(&replay_to("kept.html")).assert_refused("read-only");
    assert_eq!(dir.read("kept.html"), "mine");
}

#[test]
fn a_replay_is_in_proportion_to_its_script() {
    let dir = TestDir::new();
    // Facing south, so that each line's first actions end it.
    let script = format!("rr{}\n", "m".repeat(2000)).repeat(1000);
    dir.write("long", &script);
    let ran = dir.run("turtle replay examples/turtle/settings.json long -o -");
    assert!(ran.status == 0 && ran.out.len() < 2 * script.len(), "{}", ran.err);
}

#[test]
fn an_interrupted_write_leaves_no_draft() {
    let dir = TestDir::new();
    dir.write("map", dir.run("bulldozer generate --seed 1 --size 40x40").out);
    for student in 0..50 {
        dir.write(&format!("class/{student}.txt"), "a 1\nr\nl");
    }
    dir.write("out/kept", "");
    let entries = || dir.path("out").read_dir().unwrap().count();
    // The feedback's draft stays open while the solver advises each student.
    let arguments = "bulldozer grade map class --time-limit 1 --feedback out/feedback";
    let mut grading = dir.command(arguments).spawn().unwrap();
    while entries() == 1 && grading.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    std::process::Command::new("sh")
        .args(["-c", &format!("kill {}", grading.id())])
        .status()
        .unwrap();
    assert!(!grading.wait().unwrap().success());
    assert_eq!(entries(), 1);
}
