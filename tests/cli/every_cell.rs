//! Whatever an instructor writes is used or reported: each cell, line, key and file.

use clearway_core::base::random::Random;

use crate::grade::{BEST, WASTEFUL, dir_with};
use crate::support::TestDir;

const ROSTER: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)\nPoints Possible,,,,,20\n\
    Ilse Varga,4101,s1,ivarga,A,\nOren Katz,4102,s2,okatz,B,3\nBea Lund,4103,s3,blund,C,\n\
    Kim Roy,4104,s4,kroy,D,\n";
const EXCEPTIONS: &str = "student,style,adjust,late,note\nivarga,3,-1,2,Clear\nblund,1,,no,\n\
    mark,student,work\n5,okatz,\nstudent,work,style\nkroy,fixed.txt,2\n";
const MARKING: &str = "--assignment Lab --points 20 --late-penalty 5 --late-penalty-per-day 10 \
    --partial-credit 30 --missing-mark 1 --several best --weights 1,2";

fn week(options: &str) -> TestDir {
    let dir = dir_with(&[
        ("q1.txt", "z.z"),
        ("q2.txt", "z.z"),
        ("r.csv", ROSTER),
        ("class/vargailse_4101_900_q1.txt", BEST),
        ("class/katzoren_4102_901_q1.txt", WASTEFUL),
        ("class/lundbea_LATE_4103_902_q2.txt", WASTEFUL),
    ]);
    assert_eq!(dir.run(&format!("starfleet assign week {options}")).status, 0);
    dir
}

/// Other text of the same kind: another number, or another word.
fn changed(text: &str, random: &mut Random) -> String {
    match text.parse::<f64>() {
        Ok(number) => (number + 1.0 + random.below(3) as f64).to_string(),
        Err(_) if text.starts_with('"') => format!("\"x{}", &text[1..]),
        Err(_) => format!("{text}{}", char::from(b'a' + random.below(18) as u8)),
    }
}

/// Removes each line of a file, and changes and removes each of its cells. Gives the edits after
/// which the `commands` print the same.
fn unnoticed(dir: &TestDir, file: &str, separator: &str, commands: &[&str]) -> Vec<String> {
    let outputs = || commands.iter().map(|it| format!("{:?}", dir.run(it))).collect::<String>();
    let (good, before, mut random) = (dir.read(file), outputs(), Random::new(1));
    assert!(!before.contains("status: 2"), "{before}");
    let lines: Vec<&str> = good.lines().collect();
    let mut unnoticed = Vec::new();
    for (number, line) in
        lines.iter().enumerate().filter(|(_, it)| !it.is_empty() && !it.starts_with('#'))
    {
        let cells: Vec<&str> = line.split(separator).collect();
        let mut edits = Vec::new();
        for column in (0..cells.len()).filter(|&column| !cells[column].is_empty()) {
            for new in [changed(cells[column], &mut random), String::new()] {
                edits.push(
                    [&cells[..column], &[&new], &cells[column + 1..]].concat().join(separator),
                );
            }
        }
        edits.push(String::new());
        edits.dedup();
        for edit in edits {
            dir.write(
                file,
                [&lines[..number], &[&edit], &lines[number + 1..]].concat().join("\n") + "\n",
            );
            unnoticed.extend((outputs() == before).then(|| format!("{line} -> {edit}")));
        }
    }
    dir.write(file, good);
    unnoticed
}

fn styled_week() -> TestDir {
    let dir = week(&format!("q1.txt q2.txt {MARKING}"));
    let assignment =
        dir.read("week/assignment.toml") + "[[criterion]]\nname = \"style\"\npoints = 4\n";
    dir.write("week/assignment.toml", assignment).write("week/exceptions.csv", EXCEPTIONS);
    dir.write("week/fixed.txt", format!("# puzzle: q1\n{BEST}"));
    dir
}

const GRADE: [&str; 2] = [
    "grade week class --roster r.csv --format json",
    "grade week class --roster r.csv --format canvas",
];

#[test]
fn every_cell_of_the_exceptions_counts() {
    // Nothing is written under this `work`.
    let idle_heading = |edit: &String| edit.starts_with("mark,student,work -> mark,student,");
    let edits = unnoticed(&styled_week(), "week/exceptions.csv", ",", &GRADE[..1]);
    assert!(edits.iter().all(idle_heading), "{edits:#?}");
}

#[test]
fn every_cell_of_the_roster_counts() {
    assert_eq!(unnoticed(&styled_week(), "r.csv", ",", &GRADE[1..]), [""; 0]);
}

#[test]
fn every_line_of_the_assignment_counts() {
    let edits = unnoticed(&styled_week(), "week/assignment.toml", " = ", &GRADE);
    // A later format has all that the first has. The rest say what holds without them: the column's
    // own points, no options, and a weight of 1.
    assert_eq!(
        edits,
        ["format = 1 -> format = 4", "points = 20.0 -> ", "[options] -> ", "weight = 1.0 -> "]
    );
}

#[test]
fn a_part_of_the_folder_is_found_in_any_letter_case_and_its_near_miss_is_refused() {
    let with = |file: &str| {
        let dir = week("--task program");
        dir.write(&format!("week/{file}"), "..z\n");
        if let Some(stem) = file.strip_suffix(".field") {
            dir.write(&format!("week/{stem}.script"), "gamma\n");
        }
        (dir.run_without_tools("handout week -o kit"), dir)
    };
    assert!(with("Intro.md").1.read("kit/statement.html").contains("<p>..z</p>"));
    assert!(with("Cases/mine/a.field").1.read("kit/statement.html").contains("<td>mine</td>"));
    for file in
        ["intro.md.txt", "Introduction.md", "case/gamma/a.field", "test-cases/gamma/a.field"]
    {
        with(file).0.assert_refused(file.split('/').next().unwrap());
    }
    with("cases/gama/a.field").0.assert_refused("did you mean `gamma`?");
    assert!(with("cases/mine/a.field").0.err.contains("a new check `mine`"));
    assert!(with("rules.toml").0.err.contains("does not use `rules.toml`"));

    let dir = week("q1.txt");
    let ran = dir
        .write("week/fields/q2.txt", "z")
        .write("week/r.csv", ROSTER)
        .run("grade week class --roster week/r.csv");
    assert!(ran.err.contains("q2.txt`") && !ran.err.contains("r.csv"), "{ran:#?}");
}

#[test]
fn only_a_case_whose_first_word_is_open_is_in_the_kit() {
    for (name, is_open) in
        [("open", true), ("Open 2", true), ("opening-move", false), ("not-open", false)]
    {
        let dir = week("--task program");
        dir.write(&format!("week/cases/mine/{name}.field"), "..Q\n");
        dir.write(&format!("week/cases/mine/{name}.script"), "gamma\n")
            .run_without_tools("handout week -o kit");
        assert_eq!(
            dir.read("kit/cases/cases.json").contains(r#""check": "mine""#),
            is_open,
            "{name}"
        );
    }
}
