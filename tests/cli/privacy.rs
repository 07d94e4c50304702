//! What is about one student reaches no other.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::archives::unzipped;
use crate::grade::{BEST, dir_with, rows};
use crate::support::TestDir;

const GROUP_SHEET: &str = "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,\
    Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments\n";

fn feedback(dir: &TestDir) -> BTreeMap<String, String> {
    unzipped(std::fs::read(dir.path("out.zip")).unwrap()).into_iter().collect()
}

#[test]
fn a_moodle_group_gets_one_file_under_its_own_folders_name() {
    let sheet = format!(
        "{GROUP_SHEET}Participant 71,Ilse Varga,i@x.org,Submitted for grading,Red,,20.00,Yes,-,-,\n\
         Participant 72,Oren Katz,o@x.org,Draft (not submitted),Blue,,20.00,Yes,-,-,\n\
         Participant 70,Bea Lund,b@x.org,No submission,Green,,20.00,Yes,-,-,\n"
    );
    let dir = dir_with(&[
        ("sheet.csv", &sheet),
        ("class/Red_70_assignsubmission_file/a.txt", BEST),
        ("class/Blue_71_assignsubmission_file/a.txt", "delta\n"),
    ]);
    let grade = "starfleet grade field class --roster sheet.csv --feedback out.zip";
    assert_eq!(rows(&dir, grade, &["flags"]), json!([[[]], [[]], [["draft"]]]));
    let files = feedback(&dir);
    let (blue, red) = (
        "Blue_71_assignsubmission_file_/feedback.html",
        "Red_70_assignsubmission_file_/feedback.html",
    );
    assert_eq!(Vec::from_iter(files.keys()), ["Bea Lund_70.html", blue, red]);
    assert!(files[red].contains("20 out of 20") && files[blue].contains(": 0 out of 20"));
}

#[test]
fn a_canvas_groups_file_has_the_groups_note_and_no_members_mark() {
    let dir = dir_with(&[
        ("export.csv", "Student,ID,Section\nIlse Varga,101,\nOren Katz,102,\n"),
        (
            "x.csv",
            "student,mark,work,note\nteamred,,,Well done\nIlse Varga,41.5,,Was ill\nOren Katz,,teamred,\n",
        ),
        ("class/teamred_101_900_a.txt", BEST),
    ]);
    let ran = dir.run(
        "starfleet grade field class --roster export.csv --exceptions x.csv --feedback out.zip",
    );
    let text = &feedback(&dir)["teamred_101_900_a.txt"];
    assert!(text.contains("100 out of 100") && text.contains("Well done"), "{text}");
    assert!(!text.contains("41.5") && !text.contains("Was ill"), "{text}");
    assert!(ran.err.contains("marks differ: Ilse Varga and Oren Katz"), "{ran:#?}");
    assert!(ran.err.contains("own note or mark of: Ilse Varga\n"), "{ran:#?}");
}

#[cfg(unix)]
#[test]
fn a_link_in_a_students_folder_is_set_aside() {
    let dir = dir_with(&[
        ("class/ilse/a.txt", BEST),
        ("class/oren/README.md", ""),
        ("class/bea/README.md", ""),
        ("private.txt", "secret\n"),
    ]);
    std::os::unix::fs::symlink("../ilse/a.txt", dir.path("class/oren/a.txt")).unwrap();
    std::os::unix::fs::symlink("../../private.txt", dir.path("class/bea/a.txt")).unwrap();
    for class in ["class", "class/bea/a.txt class/ilse/a.txt class/oren/a.txt"] {
        let ran =
            dir.run(&format!("starfleet grade field {class} --feedback out.zip --format json"));
        let set_aside = ran.json()["set_aside"].to_string();
        assert_eq!(set_aside.matches("it is a link").count(), 2, "{set_aside}");
        assert!(
            !ran.out.contains("secret")
                && feedback(&dir).values().all(|text| !text.contains("secret"))
        );
        let marks = dir.run(&format!("starfleet grade field {class} --format canvas")).out;
        assert!(marks.ends_with("starfleet\r\nilse,,,,,100\r\n"), "{marks}");
    }
}

#[cfg(unix)]
#[test]
fn a_scratch_folder_is_its_owners_alone() {
    let dir = TestDir::new();
    dir.write("look.sh", format!("ls -ld ../.. > '{}'; exit 1", dir.path("mode").display()));
    dir.run("starfleet verify -- sh look.sh");
    assert!(dir.read("mode").starts_with("drwx------"), "{}", dir.read("mode"));
}

#[test]
fn no_output_replaces_a_file_of_an_assignment() {
    let dir = dir_with(&[("class/a.txt", BEST), ("other.csv", "")]);
    assert_eq!(dir.run("starfleet assign week field").status, 0);
    dir.write("week/exceptions.csv", "student,mark\n").write("week/results/1.json", "{}");
    for file in ["assignment.toml", "exceptions.csv", "fields/field.txt", "results/1.json"] {
        let before = dir.read(&format!("week/{file}"));
        for command in [
            "starfleet grade week class --exceptions other.csv --format csv",
            "starfleet handout week",
            "playground",
        ] {
            dir.run(&format!("{command} --output class/../week/{file}"))
                .assert_refused("will not write over");
        }
        assert_eq!(dir.read(&format!("week/{file}")), before);
    }
    for _ in 0..2 {
        assert_eq!(dir.run("starfleet grade week class --output week/marks.csv").status, 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_autograder_has_the_decisions_and_nothing_else_about_students() {
    if !crate::support::has(&["python3"]) {
        return;
    }
    let dir = dir_with(&[("small", "\x7fELF")]);
    assert_eq!(dir.run("starfleet assign week field").status, 0);
    dir.write("week/Exceptions.csv", "Week 2\nStudent;Notes;Mark;Work\nBea;In hospital;EX;\nOren;In court;;\nIlse;;;fixed/i.txt\n");
    dir.write("week/fixed/i.txt", BEST)
        .write("week/marks.csv", "Bea,0")
        .write("week/notes.txt", "Bea");
    let arguments = "examples/gradescope/make_autograder.py week --clearway small --output out.zip";
    let made = std::process::Command::new("python3")
        .args(arguments.split(' '))
        .current_dir(dir.path(""))
        .status();
    assert!(made.unwrap().success());
    let files = feedback(&dir);
    let packed: Vec<&str> =
        files.keys().filter_map(|name| name.strip_prefix("assignment/")).collect();
    assert_eq!(packed, ["assignment.toml", "exceptions.csv", "fields/field.txt", "fixed/i.txt"]);
    assert_eq!(
        files["assignment/exceptions.csv"],
        "student,mark,late,work,adjust,entry\r\nBea,EX,,,,\r\nIlse,,,fixed/i.txt,,\r\n"
    );
}

/// One student of a made-up class.
#[derive(Clone, Debug)]
struct Member {
    group: usize,
    has_a_note: bool,
    has_a_mark: bool,
}

fn member() -> impl Strategy<Value = Member> {
    (0..4_usize, any::<bool>(), any::<bool>()).prop_map(|(group, has_a_note, has_a_mark)| Member {
        group,
        has_a_note,
        has_a_mark,
    })
}

/// Who gets a file from a site, by its own rules. Person `n` has the number `100 + n`, and so has group `n`.
fn recipients(name: &str, is_canvas: bool, in_groups: bool, class: &[Member]) -> Vec<usize> {
    let parts: Vec<&str> = name.split('_').collect();
    let Some(number) =
        parts.get(1).and_then(|number| number.parse::<usize>().ok()).filter(|_| parts.len() > 3)
    else {
        return Vec::new();
    };
    let group = match (in_groups, is_canvas) {
        (false, _) => return vec![number - 100],
        (true, true) => class[number - 100].group,
        (true, false) => number - 100,
    };
    (0..class.len()).filter(|&person| class[person].group == group).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 80, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_about_one_student_is_in_a_file_that_another_gets(
        class in prop::collection::vec(member(), 2..7),
        is_canvas: bool,
        in_groups: bool,
        lost_quotes in prop::collection::vec(any::<prop::sample::Index>(), 0..3),
    ) {
        const NAMES: [&str; 6] = ["Abelard", "Brunhild", "Casimir", "Desdemona", "Evander", "Fiammetta"];
        const GROUPS: [&str; 4] = ["red", "blue", "green", "idle"];
        let dir = dir_with(&[("class/README.md", "")]);
        let mut roster = match (is_canvas, in_groups) {
            (true, _) => "Student,ID,Section\n".to_owned(),
            (false, true) => GROUP_SHEET.to_owned(),
            (false, false) => GROUP_SHEET.replace("Group", "Town"),
        };
        let mut exceptions = "student,mark,work,note\n".to_owned();
        let secrets = |person: usize| [NAMES[person].to_owned(), format!("secret{person}"), format!("1{person}.37 out of")];
        for (person, member) in class.iter().enumerate() {
            let (name, id, group) = (NAMES[person], 100 + person, GROUPS[member.group]);
            roster += &match is_canvas {
                true => format!("\"{name}\",{id},\n"),
                false => format!("Participant {id},\"{name}\",,Done,{group},,20.00,Yes,-,-,\n"),
            };
            let is_first = class.iter().position(|other| other.group == member.group) == Some(person);
            let path = match (is_canvas, in_groups) {
                (true, true) => format!("{group}_{id}_9{id}_a.txt"),
                (true, false) => format!("{name}_{id}_9{id}_a.txt"),
                (false, true) => format!("{group}_{}_assignsubmission_file/a.txt", 100 + member.group),
                (false, false) => format!("{name}_{id}_assignsubmission_file/a.txt"),
            };
            if group != "idle" && (is_first || !in_groups) {
                dir.write(&format!("class/{path}"), BEST);
            }
            let mark = if member.has_a_mark { format!("1{person}.37") } else { String::new() };
            let work = if is_canvas && in_groups && !is_first && group != "idle" { group } else { "" };
            let note = if member.has_a_note { format!("\"secret{person}\"") } else { String::new() };
            exceptions += &format!("{name},{mark},{work},{note}\n");
        }
        let mut tables = format!("{roster}\0{exceptions}");
        for index in &lost_quotes {
            let quotes: Vec<usize> = tables.match_indices('"').map(|(offset, _)| offset).collect();
            tables.remove(*index.get(&quotes));
        }
        let (roster, exceptions) = tables.split_once('\0').unwrap();
        let ran = dir.write("r.csv", roster).write("x.csv", exceptions).run("starfleet grade field class --roster r.csv --exceptions x.csv --feedback out.zip");
        if ran.status != 0 {
            prop_assert!(!lost_quotes.is_empty() && ran.err.contains("quote") && !dir.path("out.zip").exists(), "{:#?}", ran);
            return Ok(());
        }
        let mut reached = vec![false; class.len()];
        for (name, text) in feedback(&dir) {
            for reader in recipients(&name, is_canvas, in_groups, &class) {
                reached[reader] = true;
                for secret in (0..class.len()).filter(|&other| other != reader).flat_map(secrets) {
                    prop_assert!(!text.contains(&secret), "{} reaches {} in {}", secret, NAMES[reader], name);
                }
            }
        }
        prop_assert!(class.iter().zip(reached).all(|(member, is_reached)| is_reached || GROUPS[member.group] == "idle"));
    }
}
