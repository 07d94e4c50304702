//! Two downloads: which attempt is marked, and whose lateness it has.

use serde_json::json;

use crate::archives::zipped;
use crate::grade::{BEST, WASTEFUL, dir_with, rows};
use crate::support::TestDir;

/// A solver for the field `z.z`, as a file called `run`.
fn solver(script: &str) -> String {
    format!("#!/bin/sh\nprintf '{script}'\n")
}

/// Katz hands in again, late. Varga's one attempt is in both downloads.
fn downloads(task: &str, file: &str, [first, second]: [String; 2]) -> TestDir {
    let dir = dir_with(&[("q.txt", "z.z")]);
    assert_eq!(
        dir.run(&format!("starfleet assign week q.txt --task {task} --late-penalty 10")).status,
        0
    );
    let varga = (format!("varga_4101_900_{file}"), &first);
    dir.write("first.zip", zipped(&[varga.clone(), (format!("katz_4102_901_{file}"), &first)]));
    dir.write("second.zip", zipped(&[varga, (format!("katz_LATE_4102_950_{file}-1"), &second)]));
    dir
}

#[test]
fn scripts_and_programs_are_chosen_alike_and_lateness_goes_with_the_one_that_counts() {
    let scripts = downloads("scripts", "a", [BEST, WASTEFUL].map(str::to_owned));
    let programs = downloads("solver", "run", [BEST, WASTEFUL].map(solver));
    for dir in [scripts, programs] {
        let marks = |options: &str| {
            rows(
                &dir,
                &format!("grade week first.zip second.zip --no-sandbox {options}"),
                &["mark", "late"],
            )
        };
        assert_eq!(marks(""), json!([[null, true], [100.0, false]]));
        assert_eq!(marks("--several latest")[0], json!([60.0, true]));
        assert_eq!(marks("--several best")[0], json!([100.0, false]));
        let asked = rows(&dir, "grade week first.zip second.zip --no-sandbox", &["to_settle"]);
        let line = asked[0][0][0].as_str().unwrap().split('`').nth(1).unwrap();
        dir.write("week/exceptions.csv", format!("student,mark,late,work,note\n{line}\n"));
        assert_eq!(marks("")[0], json!([100.0, false]));
    }
}

#[test]
fn a_later_attempt_that_cannot_be_marked_is_never_passed_over_in_silence() {
    let tests = "=== one\n--- field\nz.z\n--- script\n--- result\nfail (0)\n".to_owned();
    let word = r"{\rtf1 gamma}".to_owned();
    for (task, file, work) in [
        ("q.txt --task scripts", "a.txt", BEST.to_owned()),
        ("q.txt --task solver", "run", solver(BEST)),
        ("--task tests", "a.txt", tests),
    ] {
        let dir = dir_with(&[("q.txt", "z.z")]);
        assert_eq!(dir.run(&format!("starfleet assign week {task}")).status, 0);
        // Katz hands in again, Lee had tried Word first, and Varga's notes are in both downloads.
        let varga =
            [(format!("varga_3_905_{file}"), &work), ("varga_3_906_notes.rtf".to_owned(), &word)];
        let first = [(format!("katz_1_901_{file}"), &work), ("lee_2_902_b.rtf".to_owned(), &word)];
        let second = [("katz_1_951_b.rtf".to_owned(), &word), (format!("lee_2_952_{file}"), &work)];
        dir.write("first.zip", zipped(&[first, varga.clone()].concat()));
        dir.write("second.zip", zipped(&[second, varga].concat()));

        let grade = "grade week first.zip second.zip --no-sandbox --several latest";
        let rows = rows(&dir, grade, &["flags", "feedback"]);
        let flags = json!([rows[0][0], rows[1][0], rows[2][0]]);
        assert_eq!(flags, json!([["other-attempt"], [], []]), "{task}");
        assert!(rows[0][1].as_str().unwrap().contains("`b.rtf` is not marked"), "{rows}");
    }
}

#[test]
fn the_best_attempt_is_the_best_after_its_penalty() {
    let dir = downloads("scripts", "a", [WASTEFUL, BEST].map(str::to_owned));
    let mark = |penalty: u8| {
        let grade =
            format!("grade week first.zip second.zip --several best --late-penalty {penalty}");
        rows(&dir, &grade, &["mark"])[0][0].clone()
    };
    assert_eq!([mark(10), mark(50)], [90.0, 66.67]);
}

#[test]
fn sources_have_a_folder_for_each_piece_of_work_with_a_name_for_a_shell() {
    let dir = dir_with(&[("r.csv", "Name\nAnn O'Lee\nBob Ray\nCy Day\n")]);
    assert_eq!(dir.run("starfleet assign week --task program").status, 0);
    let long_name = format!("Cy Day/{}.c", "é".repeat(200));
    dir.write("class.zip", zipped(&[("Ann O'Lee/my main.c", "x"), (&long_name, "y")]));
    dir.write("week/exceptions.csv", "student,work\nBob Ray,Ann O'Lee\n");
    let ran = dir.run("grade week class.zip --roster r.csv --no-sandbox --sources src");
    let mut folders =
        Vec::from_iter(dir.path("src").read_dir().unwrap().map(|it| it.unwrap().file_name()));
    folders.sort();
    assert_eq!(folders, ["Ann_O_Lee", "Cy_Day", "starter"], "{ran:#?}");
    assert_eq!(dir.read("src/Ann_O_Lee/my_main.c"), "x");
    assert_eq!(dir.read(&format!("src/Cy_Day/{}.c", "e".repeat(58))), "y");
    assert!(dir.read("src/starter/python/main.py").contains("def main"));
}
