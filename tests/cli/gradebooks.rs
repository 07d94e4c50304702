//! The gradebook is the instructor's: what Clearway's file does to it when a site imports it.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::grade::{BEST, WASTEFUL, bare_dir_with, dir_with, rows};
use crate::reports::records;
use crate::support::Ran;

pub const SHEET: &str = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
    Last modified (submission),Last modified (grade),Feedback comments\n";

fn canvas(export: &str, options: &str) -> Ran {
    let dir = dir_with(&[("export.csv", export), ("class/vargailse_1_900_a.txt", BEST)]);
    dir.run(&format!("starfleet grade field class --roster export.csv --format canvas {options}"))
}

fn export(heading: &str, points: &str) -> String {
    format!("Student;ID;Section;{heading}\nPoints Possible;;;{points}\nVarga, Ilse;1;;\n")
}

#[test]
fn a_title_needs_the_same_words_and_numbers() {
    for (title, is_same) in
        [("week1-2", true), ("WEEK_1.2", true), ("Week12", false), ("Weeks1.2", false)]
    {
        let ran = canvas(&export("Week 1.2 (7)", "10"), &format!("--assignment {title}"));
        assert_eq!(
            ran.out.contains("Week 1.2 (7)\r\nPoints Possible,,,,,10\r\n"),
            is_same,
            "{title}"
        );
        assert_eq!(
            ran.err.contains("will add a new column, out of 100; the nearest is `Week 1.2 (7)`"),
            !is_same
        );
    }
    canvas(&export("Lab 1 (7);Lab 1 (8)", "10;20"), "--assignment lab1")
        .assert_refused("`Lab 1 (7)` and `Lab 1 (8)`");
    let ran = canvas(&export("Quiz (6);Lab 1 (7)", "1;10"), "--assignment Labs1");
    assert!(ran.err.contains("the nearest is `Lab 1 (7)`"), "{ran:#?}");
}

#[test]
fn a_scale_is_read_or_refused_and_never_changed_in_silence() {
    for points in ["1.000,00", "1,000.00", "1\u{A0}000,00", "1'000.00", "1000"] {
        let ran = canvas(&export("Lab (7)", points), "--assignment Lab");
        assert!(
            ran.out.ends_with(",1000\r\n\"Varga, Ilse\",1,,,,1000\r\n")
                && !ran.err.contains("warning"),
            "{ran:#?}"
        );
    }
    for points in ["1.000", "ten", "1.2.34"] {
        canvas(&export("Lab (7)", points), "--assignment Lab")
            .assert_refused("cannot be read for certain");
    }
    for (points, options, words) in [
        ("10", "--points 20", "out of 20, but the gradebook's column is out of 10"),
        ("10", "--points 20", "points go from 10 to 20"),
        ("0", "", "out of 100, but the gradebook's column is out of 0"),
        ("", "", "gives the column no points"),
    ] {
        let ran = canvas(&export("Lab (7)", points), &format!("--assignment Lab {options}"));
        assert!(ran.err.contains(words), "{ran:#?}");
    }
}

#[test]
fn moodle_has_its_own_points_lateness_and_comments() {
    let sheet = format!(
        "{SHEET}Participant 71,Ilse Varga,i@x.org,Submitted for grading - 2 days 3 hours late - Graded,3.00,20.00,Yes,-,-,- see me\n\
         Participant 72,Oren Katz,o@x.org,No submission - Assignment is overdue by: 2 days,,20.00,Yes,-,-,\n\
         Average,,,,3.00,,,,,\n"
    );
    let dir = dir_with(&[
        ("sheet.csv", &sheet),
        ("class/Participant_71_assignsubmission_file/a.txt", BEST),
    ]);
    let grade = "starfleet grade field class --roster sheet.csv --late-penalty 10 --missing-mark 5 --overwrite";
    assert_eq!(rows(&dir, grade, &["late", "mark"]), json!([[true, 18.0], [false, 5.0]]));
    let ran = dir.run(&format!("{grade} --format moodle --points 50"));
    let written = records(&ran.out);
    assert_eq!([&written[1][4], &written[1][9], &written[2][4]], ["18.00", "- see me", "5.00"]);
    for words in [
        "worksheet's 20 points, not the 50",
        "1 mark new, 1 changed (Ilse Varga from 3.00 to 18.00), 0 kept",
    ] {
        assert!(ran.err.contains(words), "{ran:#?}");
    }

    // The next week, Oren's work has come in. Clearway's own comment gives way, with its grade.
    dir.write("sheet.csv", &ran.out).write("class/O_72_assignsubmission_file/a.txt", WASTEFUL);
    let written = records(&dir.run(&format!("{grade} --format moodle")).out);
    assert!(written[2][4] == "13.33" && written[2][9].starts_with("<p>cleared"), "{written:?}");

    dir.write(
        "sheet.csv",
        sheet.replace("Identifier", "ID").replace("Participant ", "Teilnehmer/in"),
    );
    let ran = dir.run(&format!("{grade} --format moodle"));
    assert!(
        ran.out.contains(",20.00,20.00,") && ran.err.contains("the late penalty has no effect")
    );
    assert!(!ran.err.contains("a late penalty of"), "{ran:#?}");
}

#[test]
fn an_option_that_can_have_no_effect_says_so() {
    let dir = dir_with(&[("class/a.txt", BEST)]);
    assert_eq!(dir.run("starfleet grade field class").err, "");
    for option in ["--late-penalty 10", "--missing-mark 0", "--pass-mark 50", "--advice full"] {
        assert!(
            dir.run(&format!("starfleet grade field class {option}")).err.contains("has no effect"),
            "{option}"
        );
    }
    assert!(
        dir.run("starfleet grade field class --format canvas")
            .err
            .contains("will replace whatever")
    );
}

/// A cell of a gradebook.
#[derive(Clone, Debug, PartialEq)]
enum Grade {
    Empty,
    Excused,
    Hundredths(i64),
}

/// As Canvas reads a cell: the last point or comma is the decimal one.
fn grade_of(text: &str) -> Grade {
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, "0"));
    match text {
        "" => Grade::Empty,
        "EX" => Grade::Excused,
        _ => {
            let number: f64 =
                format!("{}.{fraction}", whole.replace(['.', ','], "")).parse().unwrap();
            Grade::Hundredths((100.0 * number).round() as i64)
        }
    }
}

type Gradebook = BTreeMap<String, Grade>;

/// Students match by ID, and the column by the ID in its heading. Every cell is taken, even a blank.
fn import_into_canvas(book: &mut Gradebook, file: &[Vec<String>]) {
    assert!(file[0][5].ends_with("(7)") && grade_of(&file[1][5]) == Grade::Hundredths(2000));
    for row in &file[2..] {
        *book.get_mut(&row[1]).unwrap() = grade_of(&row[5]);
    }
}

/// A blank grade, one above the maximum and a locked one are skipped.
fn import_into_moodle(book: &mut Gradebook, file: &[Vec<String>]) {
    for row in &file[1..] {
        if let grade @ Grade::Hundredths(..=2000) = grade_of(&row[4])
            && row[6] == "Yes"
        {
            *book.get_mut(row[0].trim_start_matches("Participant ")).unwrap() = grade;
        }
    }
}

/// The number before `word` in the last note.
fn announced(ran: &Ran, word: &str) -> usize {
    let words: Vec<&str> = ran.err.lines().last().unwrap().split([' ', ',', ';']).collect();
    let place = words.iter().position(|it| *it == word).unwrap();
    words[..place].iter().rev().find_map(|it| it.parse().ok()).unwrap()
}

/// What is in the cell, whether it is locked, what was handed in, and the mark by hand.
fn student() -> impl Strategy<Value = (&'static str, bool, &'static str, &'static str)> {
    use prop::sample::select;
    let cells = select(&["", "", "20.00", "13,34", "8.5", "-2", "0", "EX"][..]);
    let work = select(&["", "", BEST, WASTEFUL, "delta\n", "%PDF-1.4", "two"][..]);
    (cells, prop::bool::weighted(0.2), work, select(&["", "", "", "", "7.5", "EX", "25"][..]))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_import_changes_only_what_the_note_announced(
        students in prop::collection::vec(student(), 1..7),
        is_canvas: bool,
        overwrite in prop::sample::select(&["", "--overwrite"][..]),
        missing_mark in prop::sample::select(&["", "--missing-mark 0", "--missing-mark 5"][..]),
    ) {
        let dir = bare_dir_with(&[("class/stranger.txt", BEST)]);
        let mut roster = if is_canvas { "Student,ID,Section,Lab (7)\nPoints Possible,,,20.00\n" } else { SHEET }.to_owned();
        let (mut exceptions, mut before) = ("student,mark\nstranger,1\n".to_owned(), Gradebook::new());
        // Canvas has no locks, and Moodle no excuses. A locked grade is unlocked for a mark by hand.
        let students = Vec::from_iter(students.into_iter().map(|(cell, is_locked, work, by_hand)| {
            (if !is_canvas && cell == "EX" { "" } else { cell }, is_locked && !is_canvas && by_hand.is_empty(), work, by_hand)
        }));
        for (id, &(cell, is_locked, work, by_hand)) in (101..).zip(&students) {
            let (can_change, name) = (if is_locked { "No" } else { "Yes" }, format!("S{id}"));
            roster += &match is_canvas {
                true => format!("{name},{id},,\"{cell}\"\n"),
                false => format!("Participant {id},{name},,Done,\"{cell}\",20.00,{can_change},-,-,\n"),
            };
            let scripts = match work { "" => vec![], "two" => vec![BEST, WASTEFUL], one => vec![one] };
            for (number, script) in scripts.into_iter().enumerate() {
                let start = if is_canvas { format!("s{id}_{id}_{id}{number}_") } else { format!("{name}_{id}_assignsubmission_file/") };
                dir.write(&format!("class/{start}r{number}.txt"), script);
            }
            exceptions += &format!("{name},{by_hand}\n");
            before.insert(id.to_string(), grade_of(cell));
        }
        let site = if is_canvas { "canvas" } else { "moodle" };
        let ran = dir.write("roster.csv", roster).write("exceptions.csv", exceptions).run(&format!(
            "starfleet grade field class --roster roster.csv --exceptions exceptions.csv --assignment Lab --format {site} {missing_mark} {overwrite}"
        ));
        prop_assert_eq!(ran.status, 0, "{:#?}", ran);
        let mut after = before.clone();
        (if is_canvas { import_into_canvas } else { import_into_moodle })(&mut after, &records(&ran.out));

        let count = |is_so: &dyn Fn(&Grade, &Grade) -> bool| before.values().zip(after.values()).filter(|(old, new)| is_so(old, new)).count();
        prop_assert_eq!(announced(&ran, "new"), count(&|old, new| *old == Grade::Empty && old != new));
        prop_assert_eq!(announced(&ran, "changed"), count(&|old, new| *old != Grade::Empty && old != new));
        prop_assert_eq!(announced(&ran, "kept"), count(&|old, new| *old != Grade::Empty && old == new));
        for ((old, new), (_, is_locked, work, by_hand)) in before.values().zip(after.values()).zip(students) {
            let expected = match (by_hand, work) {
                ("EX" | "25", _) if !is_canvas => old.clone(),
                ("", _) if is_locked || *old == Grade::Excused => old.clone(),
                ("", "") if *old == Grade::Empty => grade_of(missing_mark.trim_start_matches("--missing-mark ")),
                ("", _) if *old != Grade::Empty && overwrite.is_empty() => old.clone(),
                ("", BEST) => grade_of("20"),
                ("", WASTEFUL) => grade_of("13.33"),
                ("", "delta\n") => grade_of("0"),
                ("", _) => old.clone(),
                _ => grade_of(by_hand),
            };
            prop_assert_eq!(new, &expected, "{:#?}", ran);
        }
    }
}

#[test]
fn a_whole_heading_or_an_exact_title_settles_which_column() {
    let export = "Student,ID,Section,Lab (7),lab (8)\nPoints Possible,,,10,20\nIlse Varga,1,,,\n";
    for (title, mark) in [("Lab", ",10\r\n"), ("lab", ",20\r\n")] {
        assert!(canvas(export, &format!("--assignment {title}")).out.ends_with(mark), "{title}");
    }
    canvas(export, "--assignment LAB").assert_refused("whole heading");
}

#[test]
fn an_excuse_outranks_work_and_the_same_mark_keeps_its_spelling() {
    for cell in ["EX", "10.00"] {
        let export =
            format!("Student,ID,Section,Lab (7)\nPoints Possible,,,10\nIlse Varga,1,,{cell}\n");
        let ran = canvas(&export, "--assignment Lab");
        assert!(
            ran.out.ends_with(&format!(",{cell}\r\n")) && ran.err.contains("0 changed, 1 kept")
        );
    }
}

#[test]
fn a_mark_that_was_typed_into_the_gradebook_stays_unless_it_is_overwritten() {
    let export = "Student,ID,Section,Lab (7)\nPoints Possible,,,10\nIlse Varga,1,,8\n";
    let ran = canvas(export, "--assignment Lab");
    assert!(
        ran.out.ends_with(",8\r\n") && ran.err.contains("Ilse Varga keeps 8, not 10"),
        "{ran:#?}"
    );
    let ran = canvas(export, "--assignment Lab --overwrite");
    assert!(ran.out.ends_with(",10\r\n") && !ran.err.contains("warning"), "{ran:#?}");
}

#[test]
fn without_an_export_a_student_with_no_mark_has_no_row() {
    let dir = dir_with(&[("class/ilse_1_900_a.txt", BEST), ("class/bea_2_901_a.pdf", "%PDF-1.4")]);
    let ran = dir.run("starfleet grade field class --format canvas");
    assert_eq!(records(&ran.out)[1..], [["ilse", "1", "", "", "", "100"]]);
}

#[test]
fn an_export_of_anonymous_marking_is_refused() {
    let export =
        "Student,ID,Section,Lab (7)\nPoints Possible,,,10\nIlse Varga,1,,N/A\nBea Lund,2,,N/A\n";
    canvas(export, "--assignment Lab").assert_refused("anonymous marking");
}
