//! Whose work it is: by an ID of the right kind or a whole name, and never by a guess.

use serde_json::{Value, json};

use crate::grade::{BEST, WASTEFUL, dir_with, rows};
use crate::gradebooks::SHEET;
use crate::support::TestDir;

/// Each row's name and percent, where the first of `paths` has the best script and the rest a worse one.
#[track_caller]
fn marks(roster: &str, paths: &[&str]) -> Value {
    let dir = dir_with(&[("roster.csv", roster)]);
    for (index, path) in paths.iter().enumerate() {
        dir.write(&format!("class/{path}"), if index == 0 { BEST } else { WASTEFUL });
    }
    rows(&dir, "starfleet grade field class --roster roster.csv", &["name", "percent"])
}

#[test]
fn any_column_of_unique_values_names_a_student() {
    let roster = "Name,Badge,Handle,Lab\nIlse Varga,#0041,ivy-codes,A\nOren Katz,42,codes,A\n";
    for paths in [
        ["41.txt", "00042.txt"],
        ["IVY-codes/a.txt", "#42/a.txt"],
        ["mines-ivy-codes/a.txt", "mines-codes/a.txt"],
        ["week-2-41/a.txt", "week-2-42/a.txt"],
        ["Ilse Varga (41).txt", "Oren 42.txt"],
        ["x_41_901_a.txt", "katzoren_42_902_a.txt"],
    ] {
        assert_eq!(
            marks(roster, &paths),
            json!([["Ilse Varga", 100.0], ["Oren Katz", 66.7]]),
            "{paths:?}"
        );
    }
}

#[test]
fn a_likeness_or_a_number_of_another_kind_names_no_one() {
    let roster = "Name,ID,Email,Lab\nIlse Varga,41,varga@x.org,A\nOren Katz,4102,ok@x.org,A\n";
    for path in [
        "A.txt",
        "lab-41.txt",
        "anna-varga.txt",
        "Bob Katz 4102.txt",
        "annakatz_4102_9_a.txt",
        "Ilse Katz.txt",
    ] {
        let found = marks(roster, &[path]);
        assert!(
            found.as_array().unwrap().len() == 3 && found.to_string().matches("null").count() == 2,
            "{path}: {found}"
        );
    }
    assert_eq!(marks(roster, &["lab-4102.txt"])[1], json!(["Oren Katz", 100.0]));
    assert_eq!(
        marks(&roster.replace("ID", "Canvas ID"), &["x_4102_9_a.txt"])[1],
        json!(["Oren Katz", 100.0])
    );
}

fn sheet(more_headings: &str, more_cells: [&str; 3]) -> String {
    let row = |(id, name, more)| format!("Participant {id},{name},,Done,{more},20.00,Yes,-,-,\n");
    let rows = [
        (71, "Ilse Varga", more_cells[0]),
        (72, "Oren Katz", more_cells[1]),
        (73, "Bea Lund", more_cells[2]),
    ];
    SHEET.replace("Status,", &format!("Status,{more_headings}")) + &rows.map(row).concat()
}

#[test]
fn within_a_site_its_id_decides_unless_the_name_is_anothers() {
    let roster = sheet("", [""; 3]);
    for name in ["Participant", "Ilse Tamm", "参加者"] {
        assert_eq!(
            marks(&roster, &[&format!("{name}_71_assignsubmission_file/a.txt")])[1],
            json!(["Ilse Varga", 100.0])
        );
    }
    for (roster, path) in [
        (&*roster, "Oren Katz_71_assignsubmission_file/a.txt"),
        ("Name,ID\nIlse Varga,71\nOren Katz,72\nBea Lund,73\n", "Oren Katz 71.txt"),
        ("Name,ID\nIlse Varga,7100\nOren Katz,72\nBea Lund,73\n", "oren_katz-7100/a.txt"),
    ] {
        let dir = dir_with(&[("roster.csv", roster), (&format!("class/{path}"), BEST)]);
        let grade = "starfleet grade field class --roster roster.csv --missing-mark 0";
        assert_eq!(rows(&dir, grade, &["mark"]), json!([[0.0], [null], [null], [null]]), "{path}");
        let err = dir.run(grade).err;
        assert!(
            err.contains("the ID is that of Ilse Varga (71")
                && err.contains("the name is that of Oren Katz (72)"),
            "{err}"
        );
    }
}

#[test]
fn a_moodle_group_gets_one_mark_and_is_no_copy_of_itself() {
    let long = "north\nsouth\n".repeat(5) + BEST;
    for heading in ["Group,", "Gruppe,"] {
        let dir = dir_with(&[
            ("roster.csv", &sheet(heading, ["Team Red,", "Team Red,", "Team Blue,"])),
            ("class/Team Red_73_assignsubmission_file/a.txt", &long),
            ("class/Team Gone_71_assignsubmission_file/a.txt", BEST),
        ]);
        assert_eq!(
            rows(
                &dir,
                "starfleet grade field class --roster roster.csv",
                &["name", "percent", "flags"]
            ),
            json!([
                ["Bea Lund", null, []],
                ["Ilse Varga", 60.0, []],
                ["Oren Katz", 60.0, []],
                ["Team Gone", 100.0, ["not-on-roster"]]
            ])
        );
    }
    let copies = [
        "Red-Ilse Varga_71_assignsubmission_file/a.txt",
        "Red-Oren Katz_72_assignsubmission_file/a.txt",
    ];
    assert_eq!(
        marks(&sheet("Group,", ["Red,", "Red,", ","]), &copies)[2],
        json!(["Oren Katz", 66.7])
    );
}

#[test]
fn canvass_test_student_is_no_one() {
    let roster = format!(
        "Student,ID,SIS User ID,SIS Login ID,Section\n\"Varga, Ilse\",1,s1,iv,\nTestteilnehmer,9,,{},\n",
        "a1".repeat(20)
    );
    assert_eq!(
        marks(&roster, &["vargailse_1_8_a.txt", "test_9_7_a.txt"]),
        json!([["Varga, Ilse", 100.0]])
    );
}

/// Ilse and Oren have fields of their own, and she has handed in the best script for hers.
fn own_fields(roster: &str) -> TestDir {
    let dir = dir_with(&[("before.csv", roster)]);
    dir.run("starfleet assign week --roster before.csv --own-fields --seed 1");
    dir.write("class/work/r.txt", dir.run("starfleet solve week/fields/1/q1.txt").out);
    dir
}

#[test]
fn no_one_is_marked_on_anothers_field_or_added_twice() {
    let (plain, with_email) = (
        "Name,ID\nIlse Varga,1\nOren Varga,2\n",
        "Name,ID,Email\nIlse Varga,1,i@x.org\nOren Varga,2,o@x.org\n",
    );
    for (before, now, percent, added) in [
        (plain, "Name,ID\nIlse Varga,2\nOren Varga,1\n", json!(null), 0),
        (plain, "Name,ID\nIlse Tamm,1\nOren Varga,2\n", json!(100.0), 0),
        (plain, "Name,ID\nIlse Varga,7\nOren Varga,8\n", json!(100.0), 0),
        (plain, "Name,ID\nIlse Varga,7\nCy Oh,1\n", json!(null), 0),
        (plain, "Name,ID\nIlse Varga,1\nOren Varga,2\nOren Varga,3\n", json!(100.0), 1),
        (
            with_email,
            "Name,ID,Email\nIlse Varga,2,i@x.org\nOren Varga,1,o@x.org\n",
            json!(100.0),
            0,
        ),
        (with_email, "Name,ID,Email\nIlse Varga,1,new@x.org\n", json!(100.0), 0),
        (with_email, "Name,ID,Email\nIlse Varga,9,other@x.org\n", json!(null), 1),
        (with_email, "Name,ID,Email\nIlse Oh,1,other@x.org\n", json!(null), 0),
    ] {
        let dir = own_fields(before);
        let name = now.lines().nth(1).unwrap().split(',').next().unwrap();
        std::fs::rename(dir.path("class/work/r.txt"), dir.path(&format!("class/{name}.txt")))
            .unwrap();
        std::fs::remove_dir(dir.path("class/work")).unwrap();
        let found = rows(
            dir.write("now.csv", now),
            "starfleet grade week class --roster now.csv",
            &["name", "percent", "similar"],
        );
        assert!(
            found.as_array().unwrap().contains(&json!([name, percent, null])),
            "{now}: {found}"
        );
        dir.run("starfleet assign week --add --roster now.csv");
        assert_eq!(dir.path("week/fields").read_dir().unwrap().count(), 2 + added, "{now}");
    }
}

#[test]
fn a_gradescope_submission_is_marked_on_its_students_own_fields() {
    let dir = own_fields("Name,ID,Email\nIlse Varga,1,i@x.org\nOren Varga,2,o@x.org\n");
    let grade = || dir.run("starfleet grade week class/work --format gradescope");
    grade().assert_refused("submission_metadata.json");
    let by = |users: Value| {
        dir.write("class/submission_metadata.json", json!({ "users": users }).to_string())
    };
    for (users, score) in [
        (json!([{ "name": "I. V.", "email": "I@x.org", "id": 2 }]), 100.0),
        (json!([{ "name": "I. V.", "sid": "1" }]), 100.0),
        (json!([{ "name": "Oren Varga", "email": "o@x.org", "sid": null }]), 0.0),
    ] {
        by(users);
        assert_eq!(grade().json()["score"], score);
    }
    by(json!([{ "name": "Cy Oh", "email": "c@x.org" }]));
    assert_eq!(grade().json().get("score"), None, "one who has no field is not marked");

    by(json!([{ "name": "Oren Varga", "email": "o@x.org" }]))
        .write("week/exceptions.csv", "student,mark\n1,5\n2,7\nNobody,9\n");
    assert_eq!(grade().json()["score"], 7.0);
    dir.write("week/exceptions.csv", "student,mark\n2,EX\n");
    assert_eq!(grade().json().get("score"), None, "one who is excused gets no 0");
}

/// Who gets 100 when Ilse's script comes under `file`, and the roster has changed since `assign`.
fn full_marks(before: &str, now: &str, file: &str) -> Vec<Value> {
    let dir = dir_with(&[("before.csv", before), ("now.csv", now)]);
    dir.run("starfleet assign week --roster before.csv --own-fields --difficulty easy --seed 1");
    dir.write(&format!("class/{file}"), dir.run("starfleet solve week/fields/1/q1.txt").out);
    let found = rows(&dir, "starfleet grade week class --roster now.csv", &["percent", "id"]);
    found.as_array().unwrap().iter().filter(|it| it[0] == 100.0).map(|it| it[1].clone()).collect()
}

#[test]
fn canvass_ids_stay_with_a_person_and_moodles_do_not() {
    let canvas = |rows: &str| format!("Student,ID,Section\n{rows}");
    let before = canvas("Ilse Varga,1,A\nOren Katz,2,A\n");
    assert_eq!(full_marks(&before, &canvas("Ilse Tamm,1,A\n"), "x_1_90_q1.txt"), ["1"]);
    assert!(full_marks(&before, &canvas("Ilse Varga,3,A\n"), "x_3_90_q1.txt").is_empty());

    let moodle = |first: &str, second: &str| {
        format!(
            "{SHEET}Participant 1,{first},Done,,20,Yes,-,-,\nParticipant 2,{second},Done,,20,Yes,-,-,\n"
        )
    };
    let (before, file) = (moodle("Ilse Varga,", "Oren Katz,"), "I_2_assignsubmission_file/q1.txt");
    assert_eq!(full_marks(&before, &moodle("Oren Katz,", "Ilse Varga,"), file), ["2"]);
}

#[test]
fn two_newcomers_of_an_owners_name_get_no_mark_on_her_field() {
    let now = "Name,ID\nIlse Varga,7\nIlse Varga,8\n";
    assert!(full_marks("Name,ID\nIlse Varga,1\nOren Katz,2\n", now, "7.txt").is_empty());
}

#[test]
fn canvass_names_in_two_columns_and_its_two_readings_of_a_file_follow_the_export() {
    let export = "LastName,FirstName,ID,Section\nVarga,Ilse,12,A\nKatz,Oren,34,A\n";
    assert_eq!(
        marks(export, &["x_56_12_901_a.txt", "y_34_902_78_a.txt"]),
        json!([["Katz, Oren", 66.7], ["Varga, Ilse", 100.0]])
    );
}
