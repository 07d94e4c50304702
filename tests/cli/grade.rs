//! `grade`: finding the students, and marking them.

use serde_json::{Value, json};

use crate::archives::zipped;
use crate::support::TestDir;

/// Scripts for the field `z.z`, whose best score is 15.
pub const BEST: &str = "beta\n";
pub const WASTEFUL: &str = "delta\nbeta\n";

pub fn dir_with(files: &[(&str, &str)]) -> TestDir {
    filled(TestDir::new(), files)
}

/// Without the examples, which a property would copy for every case.
pub fn bare_dir_with(files: &[(&str, &str)]) -> TestDir {
    filled(TestDir::empty(), files)
}

fn filled(dir: TestDir, files: &[(&str, &str)]) -> TestDir {
    dir.write("field", "z.z");
    files.iter().for_each(|(name, content)| _ = dir.write(name, content));
    dir
}

/// Some keys of each row.
#[track_caller]
pub fn rows(dir: &TestDir, arguments: &str, keys: &[&str]) -> Value {
    let report = dir.run(&format!("{arguments} --format json")).json();
    report["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| keys.iter().map(|&key| row[key].clone()).collect::<Value>())
        .collect()
}

#[test]
fn names_come_from_course_sites_folders_and_stems() {
    let names = [
        "class/zed.txt",
        "class/Yan/week 1/script.txt",
        "class/canvas-a_101_9001_my_script-1.txt",
        "class/canvas_b_LATE_102_9002_2_script.txt",
        "class/Moodle Á_201_assignsubmission_file/script.txt",
        "class/Moodle B_202_assignsubmission_file_/script.txt",
        "class/Moodle B_203_assignsubmission_file_script.txt",
        "class/__MACOSX/._zed.txt",
        "class/.DS_Store",
    ];
    let expected = json!([
        ["canvas-a", "101", false],
        ["canvas_b", "102", true],
        ["Moodle Á", "201", false],
        ["Moodle B", "202", false],
        ["Moodle B", "203", false],
        ["Yan", null, false],
        ["zed", null, false]
    ]);
    let dir = dir_with(&names.map(|name| (name, BEST)));
    dir.write("class/field", "z.z").write(
        "all.zip",
        zipped(
            &[&names.map(|name| (name, BEST.as_bytes()))[..], &[("class/field", b"z.z")]].concat(),
        ),
    );
    for submissions in ["field class", "class/field class class/zed.txt", "field all.zip"] {
        assert_eq!(
            rows(&dir, &format!("starfleet grade {submissions}"), &["name", "id", "late"]),
            expected,
            "{submissions}"
        );
    }
    let lone = dir_with(&[("class/S_7_assignsubmission_file/script.txt", BEST)]);
    assert_eq!(rows(&lone, "starfleet grade field class", &["name", "id"]), json!([["S", "7"]]));
}

#[test]
fn a_lone_students_archive_names_them_but_a_classs_does_not() {
    let dir = dir_with(&[]);
    let own = zipped(&[("notes.pdf", "%PDF"), ("work/script.txt", BEST)]);
    dir.write("class/s_LATE_7_90_work.zip", &own)
        .write("all.zip", zipped(&[("s_LATE_7_90_work.zip", &own)]))
        .write("week_3_2026_class.zip", zipped(&[("a", BEST.as_bytes()), ("b", BEST.as_bytes())]));
    let students =
        |path| rows(&dir, &format!("starfleet grade field {path}"), &["name", "id", "late"]);
    for path in ["class", "class/s_LATE_7_90_work.zip", "all.zip"] {
        assert_eq!(students(path), json!([["s", "7", true]]), "{path}");
    }
    assert_eq!(students("week_3_2026_class.zip"), json!([["a", null, false], ["b", null, false]]));
}

#[test]
fn an_archive_gives_the_rows_of_its_folder() {
    let entries = [
        ("class/", ""),
        ("class/d/.DS_Store", ""),
        ("class/a/", ""),
        ("class/a/old/", ""),
        ("class/a/script", BEST),
        ("class/a b/", ""),
        ("class/B_2_assignsubmission_file/", ""),
        ("class/c/work/", ""),
        ("__MACOSX/class/", ""),
    ];
    let dir = dir_with(&[]);
    for (name, content) in entries {
        match name.ends_with('/') {
            true => std::fs::create_dir_all(dir.path(name)).unwrap(),
            false => _ = dir.write(name, content),
        }
    }
    dir.write("all.zip", zipped(&entries.map(|(name, content)| (name, content.as_bytes()))));
    let [from_folder, from_archive] = ["class", "all.zip"].map(|path| {
        rows(&dir, &format!("starfleet grade field {path}"), &["name", "outcome", "feedback"])
    });
    assert_eq!(from_archive, from_folder);
    let names: Vec<_> = from_archive.as_array().unwrap().iter().map(|row| &row[0]).collect();
    assert_eq!(names, ["a", "a b", "B", "c", "d"]);
}

#[test]
fn a_student_has_one_row_whatever_they_hand_in() {
    let files = [
        ("class/a/notes.pdf", "%PDF-1.7"),
        ("class/a/script", BEST),
        ("class/b/1", BEST),
        ("class/b/2", WASTEFUL),
        ("class/c/a.pdf", "%PDF"),
        ("class/c/b", "bta"),
        ("class/d.zip", "no zip"),
    ];
    let dir = dir_with(&files);
    dir.write("class/e.zip", zipped(&[("work/script.txt", WASTEFUL.as_bytes())]))
        .write("class/f", [0; 99]);
    std::fs::File::create(dir.path("class/g")).unwrap().set_len(1 << 30).unwrap();
    std::fs::create_dir(dir.path("class/h")).unwrap();
    let expected = json!([
        ["a", "cleared", 15, 100.0, []],
        ["b", "ambiguous", null, null, ["several-files"]],
        ["c", "invalid", null, 0.0, []],
        ["d", "invalid", null, 0.0, ["unreadable"]],
        ["e", "cleared", 10, 66.7, []],
        ["f", "invalid", null, 0.0, ["unreadable"]],
        ["g", "invalid", null, 0.0, ["unreadable"]],
        ["h", "invalid", null, 0.0, []]
    ]);
    assert_eq!(
        rows(
            &dir,
            "starfleet grade field class",
            &["name", "outcome", "value", "percent", "flags"]
        ),
        expected
    );
    let reasons = [
        "score of 15",
        "marked: 1, 2",
        "line 1, column 1: unknown instruction `bta`; did you mean `beta`?",
        "zip",
        "need a score of 15",
        "binary",
        "256 MiB",
        "empty",
    ];
    for (feedback, reason) in rows(&dir, "starfleet grade field class", &["feedback"])
        .as_array()
        .unwrap()
        .iter()
        .zip(reasons)
    {
        assert!(feedback[0].as_str().unwrap().replace('\\', "/").contains(reason), "{feedback}");
    }
}

#[cfg(unix)]
#[test]
fn links_and_pipes_in_a_folder_do_not_hang_it() {
    let dir = dir_with(&[("class/a", BEST)]);
    std::os::unix::fs::symlink(dir.path("class"), dir.path("class/circle")).unwrap();
    std::os::unix::fs::symlink("nowhere", dir.path("class/dangling")).unwrap();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(dir.path("class/pipe"))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(
        rows(&dir, "starfleet grade field class", &["outcome"]),
        json!([["cleared"], ["invalid"], ["invalid"], ["invalid"]])
    );
}

#[test]
fn a_students_own_archive_is_read_within_its_limits() {
    let dir = dir_with(&[("broken.zip", "no zip")]);
    let (sound, bomb) =
        (zipped(&[("script", BEST.as_bytes())]), zipped(&[("script", &vec![b' '; 17 << 20])]));
    let deep = zipped(&[("inner.zip", &sound)]);
    dir.write(
        "all.zip",
        zipped(&[
            ("a_1_1_work.zip", &sound[..]),
            ("b_2_2_work.zip", &bomb),
            ("c_3_3_work.zip", &deep),
            ("../../d.txt", BEST.as_bytes()),
        ]),
    );
    let found =
        rows(&dir, "starfleet grade field all.zip", &["name", "percent", "feedback"]).to_string();
    for words in [r#""a",100.0"#, "limit of 16 MiB", "nest only two deep", r#""d",100.0"#] {
        assert!(found.contains(words), "{found}");
    }
    dir.run("starfleet grade field broken.zip").assert_refused("not a sound zip archive");
}

#[test]
fn percents_follow_each_exercises_formula() {
    let keys = ["value", "passed", "percent", "flags"];
    let dir = dir_with(&[
        ("s/1", "beta\n\n"),
        ("s/2", "north"),
        ("t/1", "m r mmmm\nr mm"),
        ("t/2", "rrrr m r mmmm r mm"),
        ("t/3", "r m"),
    ]);
    assert_eq!(
        rows(&dir, "starfleet grade field s", &keys),
        json!([[1, true, 6.7, ["trailing-blanks"]], [0, false, 0.0, []]])
    );
    assert_eq!(
        rows(&dir, "starfleet grade field s/1 --ignore-trailing-blanks", &keys),
        json!([[15, true, 100.0, []]])
    );
    let turtle =
        json!([[9, true, 100.0, ["joined-lines"]], [13, true, 69.2, []], [2, false, 0.0, []]]);
    assert_eq!(rows(&dir, "turtle grade turtle/classic.json t", &keys), turtle);

    // Idle is 12 and the best is 5.
    dir.write("map", "oooo")
        .write("b/1", "a 4")
        .write("b/2", "a 2")
        .write("b/3", "q")
        .write("b/4", "r\nl")
        .write("b/5", "a 5");
    let percents =
        |arguments: &str| rows(&dir, &format!("bulldozer grade {arguments}"), &["percent"]);
    assert_eq!(percents("map b"), json!([[100.0], [42.9], [0.0], [0.0], [0.0]]));
    assert_eq!(percents("map b --clear-all"), json!([[100.0], [0.0], [0.0], [0.0], [0.0]]));
    assert_eq!(percents("map b --reference b/2"), json!([[100.0], [100.0], [0.0], [0.0], [0.0]]));
    dir.write("far", "cccco").write("b/6", "a 5");
    assert_eq!(percents("far b/3 b/6"), json!([[100.0], [0.0]]));
    assert_eq!(percents("far b/3 b/6 --clear-all"), json!([[0.0], [100.0]]));
}

#[test]
fn what_cannot_be_marked_fairly_is_refused() {
    let dir = dir_with(&[
        ("class/a", "m"),
        ("hopeless", "a......"),
        ("failing", "north"),
        ("empty/.DS_Store", ""),
    ]);
    dir.run("turtle grade turtle/random.json class").assert_refused("--seed");
    assert_eq!(dir.run("turtle grade turtle/random.json class --seed 3").status, 0);
    dir.run("starfleet grade hopeless class").assert_refused("no known solution");
    dir.run("starfleet grade field class --reference failing").assert_refused("does not pass");
    dir.run("starfleet grade field class missing").assert_refused("cannot read missing");
    dir.run("starfleet grade field empty").assert_refused("no submissions");
}

#[test]
fn a_report_replaces_an_earlier_one_but_never_an_input() {
    let dir = dir_with(&[("class/a.txt", BEST), ("class/b.txt", "bta"), ("reference.csv", BEST)]);
    for report in ["class/marks.csv", "class/marks.txt"] {
        let mark = || {
            (
                dir.run(&format!("starfleet grade field class --output {report}")).status,
                dir.read(report),
            )
        };
        assert!(mark() == mark() && !dir.read(report).contains("marks."));
        std::fs::remove_file(dir.path(report)).unwrap();
    }
    for input in ["field", "./class/a.txt", "class/b.txt", "reference.csv"] {
        let before = dir.read(input);
        dir.run(&format!("starfleet grade field class --reference reference.csv --output {input}"))
            .assert_refused("one of this command's inputs");
        assert_eq!(dir.read(input), before);
    }
    dir.run("starfleet grade field class --output nowhere/marks.csv")
        .assert_refused("cannot write");
    dir.run("starfleet grade field class --output marks.xlsx").assert_refused("--format");

    let redirected = std::fs::File::create(dir.path("class/redirected")).unwrap();
    assert!(
        dir.command("starfleet grade field class").stdout(redirected).status().unwrap().success()
    );
    assert!(dir.read("class/redirected").contains("2 students"));
}

#[test]
fn what_lies_beside_the_class_hides_no_student() {
    let names = |paths: &[&str]| {
        let dir = dir_with(&[]);
        for path in paths {
            dir.write(&format!("in/{path}"), if path.ends_with("a.txt") { BEST } else { "x,y" });
        }
        rows(&dir, "starfleet grade field in", &["name"])
    };
    let both = json!([["ilse"], ["oren"]]);
    assert_eq!(
        names(&["week/ilse/a.txt", "week/oren/a.txt", "x.csv"]),
        json!([["ilse"], ["oren"], ["x"]])
    );
    assert_eq!(names(&["week/ilse/a.txt", "week/oren/a.txt", "README.md"]), both);
    assert_eq!(names(&["ilse/src/a.txt", "oren/notes.html"]), both);
    assert_eq!(names(&["ilse/a.txt", "oren/a.txt", ".github/a.txt"]), both);
}

#[test]
fn an_ending_that_all_files_share_is_no_part_of_a_name() {
    let names = |paths: [&str; 2]| {
        rows(&dir_with(&paths.map(|it| (it, BEST))), "starfleet grade field in", &["name"])
    };
    assert_eq!(names(["in/ilse.fleet", "in/oren.fleet"]), json!([["ilse"], ["oren"]]));
    assert_eq!(names(["in/i.varga", "in/o.katz"]), json!([["i.varga"], ["o.katz"]]));
}

#[test]
fn archives_that_may_be_classes_are_not_taken_for_students_in_silence() {
    let dir = dir_with(&[]);
    dir.write("a.zip", zipped(&[("ilse.txt", BEST), ("cy.txt", WASTEFUL)]));
    dir.write("b.zip", zipped(&[("oren.txt", BEST)]));
    let ran = dir.run("starfleet grade field a.zip b.zip");
    assert!(ran.err.contains("taken for one student's: a\n"), "{ran:#?}");
}

#[test]
fn a_damaged_archive_is_refused_if_it_is_the_class_and_flagged_if_it_is_a_students() {
    let dir = dir_with(&[("in/ilse.zip", "PK"), ("in/oren.txt", BEST), ("b/cy.txt", BEST)]);
    dir.run("starfleet grade field in/ilse.zip b").assert_refused("cannot read");
    for submissions in ["in", "in/ilse.zip in/oren.txt"] {
        let found = rows(&dir, &format!("starfleet grade field {submissions}"), &["flags"]);
        assert_eq!(found, json!([[["unreadable"]], [[]]]));
    }
}

#[test]
fn a_download_with_one_archive_is_one_student_whatever_is_in_it() {
    let own =
        zipped(&[("script.txt", BEST), ("field.txt", "z.z"), ("notes.txt", "Fire at both ends\n")]);
    let dir = dir_with(&[]);
    dir.write("lone/vargailse_4101_900_work.zip", &own)
        .write("vargailse_LATE_4101_900_work.zip", &own);
    for path in ["lone", "vargailse_LATE_4101_900_work.zip"] {
        let found = rows(&dir, &format!("starfleet grade field {path}"), &["id", "percent"]);
        assert_eq!(found, json!([["4101", 100.0]]), "{path}");
    }
}
