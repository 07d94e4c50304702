//! `assign`, and `grade` of its folder.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::archives::{unzipped, zipped};
use crate::grade::{BEST, WASTEFUL, dir_with, rows};
use crate::support::TestDir;

const ROSTER: &str = "Name,ID,Email\nIlse Varga,s1,ilse@example.edu\nOren Tamm,s2,oren@example.edu\nBea Ruiz,s3,bea@example.edu\n";

/// The puzzles `q1`, `q2` and `q10`, all on the field `z.z`, weigh 1, 2 and 1.
fn three_puzzles(files: &[(&str, &str)]) -> TestDir {
    let dir = dir_with(files);
    for name in ["q1.txt", "q2.txt", "q10.txt"] {
        dir.write(name, "z.z");
    }
    assert_eq!(dir.run("starfleet assign week q1.txt q2.txt q10.txt --weights 1,2,1").status, 0);
    dir
}

fn puzzle_percents(row: &Value) -> Value {
    row[0].as_array().unwrap().iter().map(|puzzle| puzzle["percent"].clone()).collect()
}

#[test]
fn own_fields_all_differ_and_are_worth_the_same() {
    let roster: String = (0..12).map(|number| format!("Student {number},{number}\n")).collect();
    for (exercise, extension) in [("starfleet", "txt"), ("turtle", "json"), ("bulldozer", "txt")] {
        let dir = TestDir::new();
        dir.write("roster.csv", format!("Name,ID\n{roster}"));
        let ran = dir.run(&format!("{exercise} assign week --difficulty easy,medium --roster roster.csv --own-fields --seed 1"));
        assert_eq!(ran.status, 0, "{ran:#?}");
        for puzzle in ["q1", "q2"] {
            let (mut texts, mut bests) = (HashSet::new(), Vec::new());
            for key in 0..12 {
                let field = format!("week/fields/{key}/{puzzle}.{extension}");
                let solved = dir.run(&format!("{exercise} solve {field} --format json")).json();
                dir.write(&format!("class/{key}/{puzzle}.txt"), solved["script"].as_str().unwrap());
                texts.insert(dir.read(&field));
                bests.push(solved["value"].as_f64().unwrap());
            }
            bests.sort_by(f64::total_cmp);
            assert!(texts.len() == 12 && bests[11] / 1.02 <= bests[0] / 0.98, "{bests:?}");
        }
        // With no time to solve, the stored bests must serve.
        assert_eq!(
            rows(
                &dir,
                &format!("{exercise} grade week class --time-limit 0"),
                &["percent", "flags"]
            ),
            json!(vec![json!([100.0, []]); 12])
        );
    }
}

#[test]
fn a_late_joiner_changes_no_one_elses_fields() {
    let dir =
        dir_with(&[("roster.csv", ROSTER), ("more.csv", &ROSTER.replace("Bea", "Cy Oh,s4,\nBea"))]);
    dir.run("starfleet assign week --roster roster.csv --own-fields");
    let fields = || ["s1", "s2", "s3"].map(|key| dir.read(&format!("week/fields/{key}/q1.txt")));
    let before = fields();
    dir.run("starfleet assign week --roster more.csv --own-fields").assert_refused("not empty");
    assert!(
        dir.run("starfleet assign week --add --roster more.csv")
            .err
            .contains("added fields for Cy Oh")
    );
    assert_eq!(fields(), before);
    dir.write("class/Cy Oh.txt", dir.run("starfleet solve week/fields/s4/q1.txt").out)
        .write("class/stranger.txt", BEST);
    assert_eq!(
        rows(&dir, "starfleet grade week class", &["name", "outcome", "percent"]),
        json!([
            ["Bea Ruiz", "missing", null],
            ["Cy Oh", "cleared", 100.0],
            ["Ilse Varga", "missing", null],
            ["Oren Tamm", "missing", null],
            ["stranger", "unmarked", null]
        ])
    );
}

#[test]
fn a_failed_assign_leaves_nothing_behind() {
    let dir = dir_with(&[("in/a.txt", "z.z"), ("in/b.txt", "a......")]);
    dir.run("starfleet assign in/week in/a.txt in/b.txt").assert_refused("no known solution");
    dir.run("starfleet assign in/week --difficulty easy --weights 1,2")
        .assert_refused("2 weights for 1 puzzle");
    assert_eq!(dir.path("in").read_dir().unwrap().count(), 2);
    dir.run("starfleet grade in/a.txt in/b.txt starfleet").assert_refused("assign");
}

#[test]
fn a_script_names_its_puzzle_or_is_flagged() {
    let dir = three_puzzles(&[
        ("class/a/Q2 final.txt", BEST),
        ("class/a/q10.txt", WASTEFUL),
        ("class/b/q2-1.txt", WASTEFUL),
        ("class/b/work.txt", "# Puzzle: Q1\nbeta\n"),
        ("class/c/q1/route.txt", BEST),
        ("class/c/route.txt", BEST),
        ("class/d/q1.txt", "# puzzle: q2\nbeta\n"),
        ("class/e_q1.txt", BEST),
        ("class/e question 2.txt", BEST),
    ]);
    let found = rows(&dir, "starfleet grade week class", &["puzzles", "name", "percent", "flags"]);
    let found: Vec<Value> = found
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row[1], puzzle_percents(row), row[2], row[3]]))
        .collect();
    let unplaced = ["other-attempt", "unknown-puzzle"];
    let expected = json!([
        ["a", [0.0, 100.0, 66.7], 66.7, []],
        ["b", [100.0, 66.7, 0.0], 58.3, []],
        ["c", [100.0, 0.0, 0.0], 25.0, unplaced],
        ["d", [0.0, 0.0, 0.0], 0.0, unplaced],
        ["e", [100.0, 100.0, 0.0], 75.0, []]
    ]);
    assert_eq!(json!(found), expected);
    let upload = dir.run("starfleet grade week class --format canvas").out;
    assert!(upload.contains("\r\nb,") && !upload.contains("\r\nc,"), "{upload}");
}

#[test]
fn version_1_of_the_folder_is_read_without_a_solve() {
    let dir = TestDir::new();
    dir.write("class/4101/q1.txt", "beta\n");
    let ran = dir.run("starfleet grade assignment-v1 class --time-limit 0 --format json");
    let row = &ran.json()["submissions"][1];
    assert_eq!(
        json!([row["name"], row["percent"], row["mark"], ran.err]),
        json!(["Varga, Ilse", 25.0, 5.0, ""])
    );
}

#[test]
fn an_edited_field_is_solved_again_and_a_bad_edit_is_pointed_at() {
    let dir = three_puzzles(&[("class/a/q1.txt", "gamma\n")]);
    let ran = dir
        .write("week/fields/q1.txt", "z\r\n")
        .write("week/fields/q2.txt", "z.z\r\n")
        .run("starfleet grade week class --format json");
    assert!(
        ran.json()["submissions"][0]["percent"] == 25.0
            && ran.err.matches("solved again").count() == 1,
        "{ran:#?}"
    );
    let toml = dir.read("week/assignment.toml");
    for (old, new, words) in [
        ("weight = 2.0", "weight = -2", "weight = -2"),
        ("weight = 2.0", "wieght = 2", "unknown field `wieght`"),
        ("format = 1", "format = 5\nnew = 1", "not 5"),
        ("[options]", "[options]\njoin = true", "no option `join`"),
        ("[marking]", "[marking]\nlate-penalty = 200", "from 0 to 100"),
        ("\"q10\"", "\"Q 1\"", "apart"),
        ("\"q10\"", "\"../x\"", "cannot name a puzzle"),
    ] {
        let ran = dir
            .write("week/assignment.toml", toml.replace(old, new))
            .run("starfleet grade week class");
        ran.assert_refused(words);
        ran.assert_refused("--> week");
    }
    dir.write("week/assignment.toml", toml)
        .run("turtle grade week class")
        .assert_refused("is for `starfleet`");
}

#[test]
fn marking_options_change_marks_only_when_given() {
    let dir = dir_with(&[
        ("class/a_1_10_x.txt", BEST),
        ("class/a_1_11_y.txt", WASTEFUL),
        ("class/b_LATE_2_12_x.txt", BEST),
        ("class/c_3_13_x.txt", "west delta\n"),
        ("class/d_4_14_x.txt", "beta\nnorth\n"),
        ("roster.csv", "Student,ID,Section\na,1,\nb,2,\nc,3,\nd,4,\ne,5,\n"),
    ]);
    let marks = |options: &str| {
        rows(&dir, &format!("starfleet grade field class --roster roster.csv {options}"), &["mark"])
    };
    assert_eq!(marks(""), json!([[null], [100.0], [0.0], [6.67], [null]]));
    assert_eq!(
        marks("--several best --late-penalty 10 --missing-mark 1"),
        json!([[100.0], [90.0], [0.0], [6.67], [1.0]])
    );
    assert_eq!(
        marks("--several latest --partial-credit 40"),
        json!([[66.67], [100.0], [20.0], [40.0], [null]])
    );
    assert!(
        dir.run("starfleet grade field class --late-penalty 10")
            .out
            .contains("a late penalty of 10%")
    );

    // The shortest way has 9 actions. The turtle gets within 3 of the exit, and turns away.
    dir.write("turtle.txt", "m r mmmm r r r m");
    assert_eq!(
        rows(&dir, "turtle grade turtle/classic.json turtle.txt --partial-credit 90", &["percent"]),
        json!([[70.0]])
    );
    // Idle is 12 and the best is 5. The bill is 9 before the last command.
    dir.write("map", "oooo").write("drive.txt", "a 2\na 9");
    assert_eq!(
        rows(&dir, "bulldozer grade map drive.txt --partial-credit 70", &["percent"]),
        json!([[30.0]])
    );
}

#[test]
fn feedback_is_for_one_student_and_gives_away_what_is_asked() {
    let dir = dir_with(&[]);
    dir.write(
        "canvas.zip",
        zipped(&[("ann_1_10_x.txt", "north # go\n"), ("bob_2_11_y.txt", WASTEFUL)]),
    );
    dir.write(
        "moodle.zip",
        zipped(&[
            ("Ann A_71_assignsubmission_file/x.txt", "north\n"),
            ("Bob B_72_assignsubmission_file/x.txt", BEST),
        ]),
    );
    let feedback = |arguments: &str| {
        assert_eq!(
            dir.run(&format!("starfleet grade field {arguments} --feedback out.zip")).status,
            0
        );
        unzipped(std::fs::read(dir.path("out.zip")).unwrap())
    };
    let [(name, nudge), (_, other)] = &feedback("canvas.zip --explain")[..] else { panic!() };
    assert!(
        name == "ann_1_10_x.txt"
            && nudge.contains("0 out of 100")
            && nudge.contains("north # go\n# ^ the script ends"),
        "{nudge}"
    );
    assert!(!nudge.contains("beta") && !nudge.contains("bob"));
    assert_eq!(dir.pipe(other, "starfleet field - -q").out, "pass (10)\n");
    assert!(feedback("canvas.zip --advice full")[0].1.contains("finishes: alpha"));
    assert!(feedback("canvas.zip --advice next")[0].1.contains("a good next action is `alpha`"));
    let (name, page) = &feedback("moodle.zip")[0];
    assert!(
        name == "Ann A_71_assignsubmission_file_/feedback.html"
            && page.contains("\"frames\"")
            && !page.contains("Bob")
    );
}

#[test]
fn similar_work_is_flagged_but_honest_agreement_is_not() {
    let long = "north\nsouth\n".repeat(5) + BEST;
    let dir = dir_with(&[
        ("class/a", BEST),
        ("class/b", BEST),
        ("class/c", WASTEFUL),
        ("class/d", WASTEFUL),
        ("class/e", "beta # both at once, ha\n"),
        ("class/f", "beta # both at once, ha\n"),
        ("class/g", &long),
        ("class/h", &long.to_uppercase()),
        ("roster.csv", ROSTER),
    ]);
    let flagged = |arguments: &str| {
        rows(&dir, arguments, &["flags"])
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row[0] == json!(["similar"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        flagged("starfleet grade field class"),
        [false, false, false, false, true, true, true, true]
    );

    dir.run("starfleet assign week --difficulty hard --roster roster.csv --own-fields --seed 1");
    dir.write("own/s2.txt", dir.run("starfleet solve week/fields/s1/q1.txt").out);
    assert_eq!(flagged("starfleet grade week own"), [false, false, true]);
    assert!(dir.run("starfleet grade week own").out.contains("solves that of Ilse Varga"));
}

#[test]
fn gradescope_has_each_puzzle_at_its_worth() {
    let dir = three_puzzles(&[("work/q1.txt", BEST), ("work/q2.txt", WASTEFUL)]);
    let results = dir.run("starfleet grade week work --format gradescope --points 40").json();
    let tests = results["tests"].as_array().unwrap().iter();
    assert_eq!(
        json!([
            results["score"],
            Vec::from_iter(tests.map(|it| json!([it["name"], it["score"], it["max_score"]])))
        ]),
        json!([23.33, [["q1", 10.0, 10.0], ["q2", 13.33, 20.0], ["q10", 0.0, 10.0]]])
    );
}

#[test]
fn a_late_penalty_is_a_share_of_what_was_earned() {
    let dir = dir_with(&[("class/a_LATE_1_10_x.txt", WASTEFUL), ("class/b_2_11_x.txt", WASTEFUL)]);
    assert_eq!(
        rows(
            &dir,
            "starfleet grade field class --late-penalty 50 --points 20",
            &["percent", "mark"]
        ),
        json!([[33.3, 6.67], [66.7, 13.33]])
    );
}

fn roster_of(count: usize) -> String {
    (0..count)
        .fold("Name,ID\n".to_owned(), |text, number| text + &format!("Student {number},{number}\n"))
}

#[test]
fn adding_students_changes_no_option_and_a_key_is_one_students() {
    let dir = dir_with(&[("roster.csv", ROSTER), ("class/s1.txt", BEST)]);
    dir.run("starfleet assign week --roster roster.csv --own-fields");
    for option in ["--points 5", "--ignore-trailing-blanks", "--mines 3", "--seed 1"] {
        let ran = dir.run(&format!("starfleet assign week --add --roster roster.csv {option}"));
        ran.assert_refused(option.split(' ').next().unwrap());
    }
    dir.write(
        "week/students.toml",
        dir.read("week/students.toml").replace("key = \"s2\"", "key = \"S1\""),
    );
    dir.run("starfleet grade week class").assert_refused("`S1` is given twice");
    dir.run("starfleet assign week --add --roster roster.csv")
        .assert_refused("`S1` is given twice");
}

#[test]
fn easy_own_fields_get_a_warning_and_agreement_on_them_is_no_copy() {
    let dir = dir_with(&[("roster.csv", &roster_of(60))]);
    let assign = |folder, level| {
        dir.run(&format!(
            "turtle assign {folder} --difficulty {level} --roster roster.csv --own-fields --seed 1"
        ))
        .err
    };
    assert!(
        assign("easy", "easy").contains("different best scripts")
            && !assign("hard", "hard").contains("warning")
    );
    // Everyone turns round twice more than they need, and every third student forgets the last move.
    for student in 0..60 {
        let best = dir.run(&format!("turtle solve easy/fields/{student}/q1.json")).out;
        let script = format!("rrrrrrrrrrrr{}", best.trim());
        dir.write(
            &format!("class/{student}.txt"),
            &script[..script.len() - usize::from(student % 3 == 0)],
        );
    }
    let similar = rows(&dir, "turtle grade easy class", &["passed", "similar"]);
    assert!(
        similar.as_array().unwrap().iter().all(|row| row[0] == false || row[1].is_null()),
        "{similar}"
    );
    assert!(!similar.to_string().contains("solves that of"), "{similar}");
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_a_whole_folder_or_none() {
    let dir = dir_with(&[("roster.csv", &roster_of(400))]);
    for signal in ["TERM", "INT", "HUP"] {
        let (out, arguments) = (
            dir.path(signal),
            format!(
                "turtle assign {signal}/week --difficulty easy --roster roster.csv --own-fields"
            ),
        );
        let mut assigning = dir.command(&arguments).spawn().unwrap();
        let entries =
            || Vec::from_iter(out.read_dir().into_iter().flatten().flatten().map(|it| it.path()));
        while !entries().iter().any(|it| it.join("fields").exists())
            && assigning.try_wait().unwrap().is_none()
        {
            std::thread::yield_now();
        }
        crate::support::send(signal, assigning.id());
        assigning.wait().unwrap();
        for left in entries() {
            assert!(
                left.ends_with("week") && left.join("fields").read_dir().unwrap().count() == 400,
                "{left:?}"
            );
        }
    }
}
