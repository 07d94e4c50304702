//! Rosters as sites export them and as people type them, and the gradebooks that are filled in.

use serde_json::json;

use crate::grade::{BEST, WASTEFUL, dir_with, rows};

#[test]
fn a_typed_roster_is_read_however_it_is_laid_out() {
    let dir = dir_with(&[
        ("class/vargailse_4101_9001_r.txt", BEST),
        ("class/nunezjose_4102_9002_r.txt", WASTEFUL),
        ("class/ohcy_4103_9003_r.txt", BEST),
    ]);
    for roster in [
        "Name\nVarga, Ilse\nNúñez, José\nTamm, Oren\n",
        "\u{FEFF}Class 3b;;\r\n\r\nFull name;Student ID;E-mail\r\nIlse Varga;1;\r\nJosé Núñez;4101;\r\n;;\r\nOren Tamm;3;\r\n",
        "Surname\tFirst Name\nVarga\tIlse\nNUNEZ\tJose\nTamm\tOren",
        "sep=,\nID, Name\n1,\"Varga, Ilse\"\n2,\"Nu\u{301}n\u{303}ez, Jose\u{301}\"\n3,\"Tamm, Oren\"",
    ] {
        let mut found = rows(
            dir.write("roster.csv", roster),
            "starfleet grade field class --roster roster.csv",
            &["outcome", "percent", "flags"],
        );
        found.as_array_mut().unwrap().sort_by_key(ToString::to_string);
        let expected = json!([
            ["cleared", 100.0, ["not-on-roster"]],
            ["cleared", 100.0, []],
            ["cleared", 66.7, []],
            ["missing", null, []]
        ]);
        assert_eq!(found, expected, "{roster}");
    }
    for (roster, words) in [
        (&b"Ilse Varga\nOren Tamm"[..], "no column of names"),
        (b"Name,ID\nA,1\nB,1", "roster.csv:3:1"),
        (b"Name,ID\nVarga, Ilse,1", "more cells"),
        (b"Name\nJos\xE9", "UTF-8"),
        (b"Name\n", "no one"),
    ] {
        dir.write("roster.csv", roster)
            .run("starfleet grade field class --roster roster.csv")
            .assert_refused(words);
    }
}

#[test]
fn two_people_of_one_name_are_never_confused() {
    let dir = dir_with(&[
        ("roster.csv", "Student,ID,Section\n\"Li, Wei\",1,\n\"Li, Wei\",2,\n"),
        ("typed.csv", "Name\nWei Li\n"),
        ("canvas/liwei_2_90_r.txt", BEST),
        ("canvas/liwei_3_91_r.txt", WASTEFUL),
        ("plain/Wei Li.txt", BEST),
    ]);
    let marks = |arguments: &str| {
        rows(&dir, &format!("starfleet grade field {arguments}"), &["id", "percent", "flags"])
    };
    assert_eq!(
        marks("canvas --roster roster.csv"),
        json!([["1", null, []], ["2", 100.0, []], ["3", 66.7, ["not-on-roster"]]])
    );
    assert_eq!(
        marks("plain --roster roster.csv"),
        json!([["1", null, []], ["2", null, []], [null, 100.0, ["not-on-roster"]]])
    );
    assert_eq!(
        marks("canvas --roster typed.csv"),
        json!([["2", 100.0, ["not-on-roster"]], ["3", 66.7, ["not-on-roster"]], [null, null, []]])
    );
}

#[test]
fn canvass_file_has_its_names_ids_column_and_points() {
    let export = "\u{FEFF}Student;ID;SIS User ID;SIS Login ID;Section;Week 2 (77)\n;;;;;Manual Posting\n    Points Possible;;;;;20,00\n\
        \"Varga, Ilse\";4101;s1;ivarga;A;\n\"Tamm, Oren\";4102;s2;otamm;A;\n";
    let dir = dir_with(&[("export.csv", export), ("class/ivarga.txt", WASTEFUL)]);
    assert_eq!(
        dir.run(
            "starfleet grade field class --roster export.csv --format canvas --assignment week2"
        )
        .out,
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 2 (77)\r\nPoints Possible,,,,,20\r\n\
         \"Tamm, Oren\",4102,s2,otamm,A,\r\n\"Varga, Ilse\",4101,s1,ivarga,A,13.33\r\n"
    );
}

#[test]
fn moodles_worksheet_is_filled_in_whatever_its_language() {
    let dir = dir_with(&[("class/Ilse Varga_71_assignsubmission_file/r.txt", WASTEFUL)]);
    dir.run("starfleet grade field class --format moodle").assert_refused("--roster");
    let english = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments";
    let german = "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar";
    for (headings, participant, maximum, mark) in [
        (english, "Participant ", "10.00", "6.67"),
        (german, "Teilnehmer/in", "\"10,00\"", "\"6,67\""),
    ] {
        let missing = format!("{participant}72,Oren Tamm,o@example.edu,-,,{maximum},Yes,-,-,");
        let line = |mark| {
            format!(
                "{participant}71,Ilse Varga,i@example.edu,Done,{mark},{maximum},Yes,\"2 March 2026, 10:15\",-,"
            )
        };
        dir.write("sheet.csv", format!("\u{FEFF}{headings}\n{}\n{missing}\n", line("")));
        let out = dir.run("starfleet grade field class --roster sheet.csv --format moodle").out;
        assert!(
            out.starts_with(&format!("\u{FEFF}{headings}\r\n{}\"<p>cleared, score 10", line(mark))),
            "{out}"
        );
        assert!(out.ends_with(&format!("{missing}\r\n")), "{out}");
    }
}
