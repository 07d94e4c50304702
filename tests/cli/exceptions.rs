//! What an instructor decides by hand.

use serde_json::json;

use crate::archives::unzipped;
use crate::grade::{BEST, WASTEFUL, dir_with, rows};
use crate::support::TestDir;

const GRADE: &str = "starfleet grade field class --roster export.csv --assignment Lab --late-penalty 50 --exceptions notes/ex.csv";

fn class(exceptions: &str) -> TestDir {
    dir_with(&[
        (
            "export.csv",
            "Student,ID,SIS Login ID,Lab (7)\nPoints Possible,,,10\n\"Varga, Ilse\",1,ivarga,\n\
          \"Katz, Oren\",2,okatz,\n\"Lund, Bea\",3,blund,\n\"Oh, Cy\",4,coh,\n\"Ruiz, Di\",5,druiz,EX\n",
        ),
        ("class/vargailse_LATE_1_91_a.txt", BEST),
        ("class/lundbea_LATE_3_92_a.txt", WASTEFUL),
        ("class/teamred_4_93_a.pdf", "%PDF-1.4"),
        ("notes/fixed/red.txt", BEST),
        ("notes/ex.csv", exceptions),
    ])
}

#[test]
fn each_kind_of_exception_changes_its_row() {
    let dir = class(
        "student,mark,late,work,note\nivarga,,no,,Extension to Friday\n5,2,,,\nBea Lund,7.5,,,\n\
         Team Red,,,fixed/red.txt,Saved from PDF\nOren Katz,,,Team Red,\n",
    );
    let flags = ["exception"];
    assert_eq!(
        rows(&dir, GRADE, &["name", "mark", "late", "note", "flags"]),
        json!([
            ["Katz, Oren", 10.0, false, "Saved from PDF", flags],
            ["Lund, Bea", 7.5, true, null, flags],
            ["Oh, Cy", 10.0, false, "Saved from PDF", flags],
            ["Ruiz, Di", 2.0, false, null, flags],
            ["Varga, Ilse", 10.0, false, "Extension to Friday", flags]
        ])
    );
    let ran = dir.run(&format!("{GRADE} --format canvas --feedback out.zip"));
    assert!(
        ran.err.contains("4 marks new, 1 changed (Ruiz, Di from EX to 2)")
            && !ran.err.contains("may be groups"),
        "{ran:#?}"
    );
    let files = unzipped(std::fs::read(dir.path("out.zip")).unwrap());
    let text = |start: &str| &files.iter().find(|it| it.0.starts_with(start)).unwrap().1;
    assert!(text("vargailse").starts_with("# Lab: 10 out of 10 (100.0%)\n# Extension to Friday\n"));
    assert!(text("lundbea").starts_with("# Lab: 7.5 out of 10 (75.0%)\n"));
    assert!(
        text("teamred_4_93_a.pdf").starts_with("%PDF")
            && text("teamred").contains("Saved from PDF")
    );
    assert_eq!(files.len(), 3);
}

#[test]
fn work_may_change_places_with_its_lateness_and_a_student_may_be_excused() {
    let dir = class("Student;Work;Mark;Late\nivarga;blund;;\nblund;ivarga;;no\n4;;ex;\n");
    let found = rows(&dir, GRADE, &["outcome", "mark"]);
    assert_eq!(
        json!([found[1], found[2], found[4]]),
        json!([["cleared", 10.0], ["excused", null], ["cleared", 3.33]])
    );
    assert!(dir.run(&format!("{GRADE} --format canvas")).out.contains("\"Oh, Cy\",4,,coh,,EX\r\n"));
}

#[test]
fn a_line_that_cannot_be_followed_is_an_error_at_that_line() {
    for (line, words) in [
        ("Ilse Vraga,1,,", "names no one"),
        ("Oren Katz 1,1,,", "Varga, Ilse (1) and Katz, Oren (2)"),
        (",1,,", "names no student"),
        ("okatz,seven,,", "not a mark"),
        ("okatz,-1,,", "not a mark"),
        ("okatz,7,5,", "`yes` or `no`"),
        ("okatz,,soon,", "the number of days"),
        ("okatz,,,fixed/blue.txt", "no file"),
        ("okatz,,,druiz", "no work"),
        ("Bea Lund,8,,", "an earlier line says otherwise"),
        ("okatz,,,,x", "more cells"),
    ] {
        let ran = class(&format!("student,mark,late,work\nblund,7,,\n{line}\n")).run(GRADE);
        ran.assert_refused(words);
        ran.assert_refused("ex.csv:3:1");
    }
    class("student,mrak\nblund,7\n").run(GRADE).assert_refused("did you mean `mark`?");
    class("blund,7\n").run(GRADE).assert_refused("no column `student`");
    assert!(
        class("student,reason\nblund,ill\n").run(GRADE).err.contains("`reason`, so it is not read")
    );
    class("student\n").run(&format!("{GRADE} -o notes/ex.csv")).assert_refused("inputs");
}

/// Each line that is shown, with its capitals filled in, gives the student a mark.
#[test]
fn the_line_that_a_flag_shows_settles_it() {
    let dir = dir_with(&[
        ("roster.csv", "Name,ID\nAl,1\nBo,2\nCy,3\nWei Li,4\nWei Li,5\n"),
        ("class/Al/a.txt", BEST),
        ("class/Al/b.txt", WASTEFUL),
        ("class/Bo/a.pdf", "%PDF-1.4"),
        ("class/cyrus/a.txt", WASTEFUL),
        ("class/Wei Li/a.txt", BEST),
    ]);
    dir.run("starfleet assign week field");
    let grade = "starfleet grade week class --roster roster.csv";
    let mut file = "student,mark,late,work,note\n".to_owned();
    for row in rows(&dir, grade, &["to_settle"]).as_array().unwrap() {
        let Some(how) = row[0].as_array().and_then(|lines| lines.last()) else { continue };
        let line = how.as_str().unwrap().split('`').nth(1).unwrap();
        assert!(dir.run(grade).out.contains(line));
        file += &(line.replace("MARK", "50").replace("STUDENT", "Cy") + "\n");
    }
    assert_eq!(
        rows(dir.write("week/exceptions.csv", file), grade, &["id", "mark", "to_settle"]),
        json!([
            ["1", 100.0, null],
            ["2", 50.0, null],
            ["3", 66.67, null],
            ["4", 100.0, null],
            ["5", null, null]
        ])
    );
}

#[test]
fn two_lines_may_add_to_each_other_but_not_differ() {
    let run = |lines: &str| class(&format!("student,late,work\n{lines}\n")).run(GRADE);
    for lines in ["okatz,no,\n2,yes,", "okatz,,ivarga\n2,,blund"] {
        run(lines).assert_refused("an earlier line says otherwise");
    }
    for lines in [
        "okatz,no,\n2,no,",
        "okatz,,ivarga\n2,,ivarga",
        "okatz,,ivarga\n2,no,",
        "okatz,no,\n2,,ivarga",
    ] {
        assert_eq!(run(lines).status, 0, "{lines}");
    }
}

#[test]
fn a_corrected_file_within_the_download_is_no_student_and_the_old_one_is_set_aside() {
    let dir = dir_with(&[
        ("class/ilse.txt", WASTEFUL),
        ("class/oren.txt", WASTEFUL),
        ("class/fixed/one.txt", BEST),
        ("ex.csv", "student,work\nilse,class/fixed/one.txt\n"),
    ]);
    let grade = "starfleet grade field class --exceptions ex.csv";
    assert_eq!(rows(&dir, grade, &["name", "percent"]), json!([["ilse", 100.0], ["oren", 66.7]]));
    let set_aside = &dir.run(&format!("{grade} --format json")).json()["set_aside"];
    let reason = "an exception puts other work in its place";
    assert_eq!(*set_aside, json!([{ "file": "class/ilse.txt", "reason": reason }]));
}

#[test]
fn a_line_alone_may_say_who_was_late() {
    let dir = dir_with(&[("class/a.txt", BEST), ("class/b.txt", BEST)]);
    let run = |late: &str, options: &str| {
        dir.write("ex.csv", format!("student,late\na,{late}\n"))
            .run(&format!("starfleet grade field class --exceptions ex.csv --format csv {options}"))
    };
    let ran = run("yes", "--late-penalty 25");
    assert!(ran.out.contains(",75") && ran.err.contains("25%") && !ran.err.contains("no effect"));
    assert!(run("no", "--late-penalty 25").err.contains("no effect"));
    assert!(run("yes", "").err.contains("no effect") && !run("no", "").err.contains("no effect"));
}
