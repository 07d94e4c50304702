//! `verify --each`, which shares all but the marking with `grade`.

use serde_json::json;

use crate::support::{TestDir, columns};
use crate::verify::program;

const RIGHT: &str = r#"$RIGHT "$1" "$2""#;
const SKIPS_BLANK_LINES: &str = r#"sed '/^$/d' "$2" | $RIGHT "$1" -"#;

fn each(dir: &TestDir, options: &str) -> crate::support::Ran {
    dir.run(&format!(
        "starfleet verify --no-sandbox --cases 0 --each pile {options} -- sh {{submission}}/main.sh"
    ))
}

#[test]
fn each_candidate_gets_a_row() {
    let dir = TestDir::new();
    program(&dir, "pile/a/main.sh", "starfleet", r#"$RIGHT "$1" "$2""#);
    program(&dir, "pile/b/main.sh", "starfleet", r#"sed '/^$/d' "$2" | $RIGHT "$1" -"#);
    let report = dir
        .run("starfleet verify --no-sandbox --cases 5 --each pile --format json -- sh {submission}/main.sh")
        .json();
    let rows = report["submissions"].as_array().unwrap();
    let results: Vec<_> = rows
        .iter()
        .map(|row| json!([row["name"], row["outcome"], row["percent"] == 100.0]))
        .collect();
    assert_eq!(results, [json!(["a", "right", true]), json!(["b", "wrong", false])]);
}

#[test]
fn marks_are_in_the_columns_points_and_an_unjudged_program_is_left_blank() {
    let dir = TestDir::new();
    program(&dir, "pile/a_LATE_1_11_x/main.sh", "starfleet", RIGHT);
    program(&dir, "pile/b_2_12_x/main.sh", "starfleet", "echo fertig");
    dir.write("export.csv", "Student,ID,Section,Lab (7)\nPoints Possible,,,20\na,1,,\nb,2,,\n");
    let ran = each(&dir, "--roster export.csv --assignment Lab --late-penalty 25 --format canvas");
    assert!(ran.out.ends_with("Points Possible,,,,,20\r\na,1,,,,15\r\nb,2,,,,\r\n"), "{ran:#?}");
}

#[test]
fn the_latest_attempt_counts_and_a_copy_is_no_other_attempt() {
    let dir = TestDir::new();
    for (attempt, body) in [
        ("1-8 - Ilse - Apr 2, 2026 900 AM", RIGHT),
        ("1-8 - Ilse - Apr 1, 2026 1015 PM", SKIPS_BLANK_LINES),
        ("1-8 - Ilse - Mar 30, 2026 1015 AM", SKIPS_BLANK_LINES),
        ("2-8 - Oren - 2 avril 2026 0900", RIGHT),
        ("2-8 - Oren - 30 mars 2026 1015", RIGHT),
    ] {
        program(&dir, &format!("pile/{attempt}/main.sh"), "starfleet", body);
    }
    let report = each(&dir, "--format json").json();
    assert_eq!(
        columns(&report, &["outcome", "percent", "flags"]),
        json!([["right", 100.0, ["other-attempt"]], ["right", 100.0, []]])
    );
    assert_eq!(report["set_aside"].as_array().unwrap().len(), 3);
}

#[test]
fn a_program_that_does_not_run_is_flagged_by_its_cause() {
    let dir = TestDir::new();
    for (student, body) in
        [("a", "if then"), ("b", "sleep 100"), ("c", "echo fertig"), ("d", "exit 3")]
    {
        program(&dir, &format!("pile/{student}/main.sh"), "starfleet", body);
    }
    let report = each(&dir, "--timeout 1 --format json").json();
    assert_eq!(
        columns(&report, &["flags"]),
        json!([[["syntax-error"]], [["endless-loop"]], [["unreadable"]], [["does-not-run"]]])
    );
    let feedback = report["submissions"][0]["feedback"].as_str().unwrap();
    assert!(feedback.contains("exit status 2: main.sh: "), "{feedback}");
}

#[test]
fn numbers_in_an_error_that_never_changes_are_not_taken_for_scores() {
    let dir = TestDir::new();
    for student in ["a", "b"] {
        program(
            &dir,
            &format!("pile/{student}/main.sh"),
            "starfleet",
            "echo $(seq 50) >&2; exit 3",
        );
    }
    let report = each(&dir, "--format json").json();
    assert_eq!(columns(&report, &["flags"]), json!([[["does-not-run"]], [["does-not-run"]]]));
}

#[test]
fn a_submission_is_a_file_for_all_if_most_hand_in_one() {
    let dir = TestDir::new();
    for path in ["pile/a_1_11_one.sh", "pile/b_2_12_two.sh", "pile/c_3_13_three.sh"] {
        program(&dir, path, "starfleet", RIGHT);
    }
    dir.write("pile/c_3_14_notes.pdf", "%PDF-1.4");
    let ran = dir.run(
        "starfleet verify --no-sandbox --cases 0 --each pile --format json -- sh {submission}",
    );
    assert_eq!(columns(&ran.json(), &["outcome"]), json!([["right"], ["right"], ["right"]]));
}

#[test]
fn a_students_archive_is_unpacked_without_the_folder_that_they_packed() {
    let dir = TestDir::new();
    program(&dir, "right.sh", "starfleet", RIGHT);
    let right = dir.read("right.sh");
    let files =
        [("project/main.sh", r#". "${0%/*}/lib/right.sh""#), ("project/lib/right.sh", &right)];
    dir.write("pile/a_1_11_work.zip", crate::archives::zipped(&files));
    dir.write("pile/b_2_12_main.sh", &right);
    let report = each(&dir, "--format json").json();
    assert_eq!(columns(&report, &["outcome"]), json!([["right"], ["right"]]));
}
