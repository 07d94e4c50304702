//! What only Windows needs.

use crate::support::{BINARY, Ran, TestDir};

#[test]
fn a_wildcard_is_expanded() {
    let dir = TestDir::new();
    dir.write("field", "z")
        .write("w/ann.txt", "gamma")
        .write("w/bob.txt", "north")
        .write("w/x.md", "");
    let report = dir.run("starfleet grade field w\\*.txt --format json").json();
    let rows = report["submissions"].as_array().unwrap();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["file"])), ["w/ann.txt", "w/bob.txt"]);
}

#[test]
fn a_program_may_be_a_cmd_file() {
    let dir = TestDir::new();
    let binary = std::path::absolute(BINARY).unwrap();
    dir.write("tools/walk.cmd", format!("@\"{}\" turtle run %1 %2\r\n", binary.display()));
    let mut command = dir.command("turtle verify --cases 1 --format json -- walk");
    let ran = Ran::from(command.env("PATH", dir.path("tools")).output().unwrap());
    assert_eq!(ran.json()["status"], "right");
}
