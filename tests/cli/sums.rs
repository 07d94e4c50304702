//! From the tests to the mark: it is rounded once, and each step is shown.

use serde_json::json;

use crate::grade::{BEST, dir_with, rows};
use crate::support::TestDir;

const ROSTER: &str = "Name,ID\nIlse Varga,4101\nOren Katz,4102\n";

fn week(options: &str, more: &str) -> TestDir {
    let dir = dir_with(&[("r.csv", ROSTER), ("class/Ilse Varga/q1.txt", BEST)]);
    dir.write("q1.txt", "z.z").write("q2.txt", "z.z").write("q3.txt", "z.z");
    assert_eq!(dir.run(&format!("starfleet assign week {options}")).status, 0);
    dir.write("week/assignment.toml", dir.read("week/assignment.toml") + more);
    dir
}

const STYLE: &str = "[[criterion]]\nname = \"style\"\npoints = 4\n";
const GRADE: &str = "grade week class --layout folders --roster r.csv";

#[test]
fn a_third_of_the_points_is_not_rounded_on_the_way() {
    let dir = week("q1.txt q2.txt q3.txt --points 3000 --late-penalty 10", "");
    assert_eq!(rows(&dir, GRADE, &["percent", "mark"])[0], json!([33.3, 1000.0]));
    dir.write("week/exceptions.csv", "student,late\n4101,yes\n");
    assert_eq!(rows(&dir, GRADE, &["mark"])[0][0], 900.0);
}

#[test]
fn missing_work_gets_no_zero_while_any_work_matches_nobody() {
    let dir = week("q1.txt --missing-mark 0", "");
    dir.write("class/Oren Kats/q1.txt", BEST);
    assert_eq!(rows(&dir, GRADE, &["mark"]), json!([[100.0], [100.0], [null]]));
    dir.write("week/exceptions.csv", "student,mark\nOren Kats,EX\n");
    assert_eq!(rows(&dir, GRADE, &["mark"]), json!([[100.0], [null], [0.0]]));
}

#[test]
fn points_that_cannot_count_are_reported() {
    let dir = week("q1.txt --missing-mark 0", STYLE);
    dir.write("week/exceptions.csv", "student,style,mark,entry\n4101,2,50,a.py\n4102,3,,\n");
    assert_eq!(rows(&dir, GRADE, &["mark"]), json!([[50.0], [null]]));
    let told = dir.run(GRADE).err;
    for words in
        ["are not used for: Ilse", "it is not used for: Ilse", "there is no mark for: Oren"]
    {
        assert!(told.contains(words), "{told}");
    }
}

#[test]
fn the_file_that_is_written_for_criteria_fits_its_lines_and_keeps_a_name_as_text() {
    let dir = week("q1.txt --late-penalty-per-day 10", STYLE);
    dir.write("odd/ann_LATE_7_90_q1.txt", BEST)
        .write("odd/=1+1/q1.txt", BEST)
        .write("odd/b_8_91_q1.txt", BEST);
    let asked = rows(&dir, "grade week odd", &["to_settle"]).to_string();
    let line = asked.split('`').find(|part| part.contains("DAYS")).unwrap().replace("DAYS", "2");
    let written = dir.read("week/exceptions.csv");
    assert!(written.contains("\n'=1+1,"), "{written}");
    dir.write("week/exceptions.csv", written.replace(",,,,,,", ",4,,,,,") + &line);
    assert_eq!(rows(&dir, "grade week odd", &["mark"]), json!([[100.0], [80.0], [100.0]]));
}

#[test]
fn a_handout_gives_no_total_that_the_gradebook_could_change() {
    let page = |options| week(options, STYLE).run("handout week -o -").out;
    assert!(page("q1.txt").contains("by hand: 4 for style. The rest are for the tests."));
    assert!(page("q1.txt --points 20").contains("Full marks are 20 points: 16 for the tests"));

    let dir = week("q1.txt --points 100", STYLE);
    dir.write(
        "s.csv",
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Ilse Varga,,20.00\n",
    );
    dir.run("grade week class --roster s.csv --format moodle")
        .assert_refused("worksheet is out of 20");
}

#[test]
fn gradescopes_metadata_gives_the_days_late() {
    let score = |more: &str, own_dates: &str| {
        let dir = week("q1.txt --late-penalty-per-day 10", more);
        let metadata = format!(
            r#"{{"created_at": "2026-11-03T10:00:00.000000-08:00", "users": [{{"name": "Ilse"{own_dates}}}],
                "assignment": {{"due_date": "2026-10-31T20:00:00.000000-07:00"}}}}"#
        );
        dir.write("submission/q1.txt", BEST).write("submission_metadata.json", metadata);
        dir.run("grade week submission --format gradescope").json()["score"].clone()
    };
    assert_eq!(score("", ""), 70.0);
    assert_eq!(score(STYLE, ""), 67.2);
    assert_eq!(score("", r#", "assignment": {"due_date": "2026-11-03T17:59:59Z"}"#), 90.0);
    assert_eq!(score("", r#", "assignment": {"due_date": "2026-11-03T18:00:00Z"}"#), 100.0);
}
