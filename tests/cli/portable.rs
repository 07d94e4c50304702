//! Names that Windows or macOS would refuse, or take for another.

use serde_json::json;

use crate::archives::zipped;
use crate::support::{BINARY, Ran, TestDir, columns};

#[test]
fn a_student_may_have_the_name_of_a_device() {
    let dir = TestDir::new();
    dir.write("roster.csv", "name\nCon\n");
    dir.run("starfleet assign week --difficulty easy --seed 1 --roster roster.csv --own-fields");
    let best = dir.run("starfleet solve week/fields/_Con/q1.txt").out;
    dir.write("class.zip", zipped(&[("Con/q1.txt", best)]));
    dir.run("starfleet grade week class.zip --layout folders --feedback feedback");
    assert!(dir.read("feedback/_Con.html").contains("100 out of 100"));
}

#[test]
fn awkward_names_are_unpacked_and_no_file_takes_anothers_place() {
    let dir = TestDir::new();
    let paths = [
        "ann/CON",
        "ann/nul.py",
        "ann/end.",
        "ann/end",
        "ann/a:b",
        "bob/a:b",
        "bob/a_b",
        "cy/Main.py",
        "cy/main.py",
    ];
    dir.write("class.zip", zipped(&paths.map(|path| (path, path))));
    let mut command = dir.command("turtle verify --no-sandbox --cases 0 --each class.zip --layout folders --format json --dir {submission} --");
    command.arg(std::path::absolute(BINARY).unwrap()).args(["turtle", "run"]);
    let report = Ran::from(command.output().unwrap()).json();

    let does_case_matter = !dir.path("CLASS.zip").exists();
    let cys_outcome = if does_case_matter { "right" } else { "invalid" };
    let outcomes = json!([["ann", "right"], ["bob", "invalid"], ["cy", cys_outcome]]);
    assert_eq!(columns(&report, &["name", "outcome"]), outcomes);
    assert!(report["submissions"][1].to_string().contains("two different files would be `a_b`"));
}
