//! `grade`'s reports, read back by parsers of their own formats.

use serde_json::json;

use crate::grade::{BEST, WASTEFUL, dir_with};
use crate::support::{ROOT, TestDir};

pub fn records(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.records().map(|record| record.unwrap().iter().map(str::to_owned).collect()).collect()
}

#[cfg(unix)]
#[test]
fn students_text_stays_text_in_every_report() {
    let dir = dir_with(&[
        ("class/=1+1;@x", BEST),
        ("class/<img src=x>\"&\u{1b}[2J\u{9b}\n", "</td>]]>\u{1b}\u{FFFF}"),
        ("class/-Zoë", WASTEFUL),
    ]);
    let report = |format| {
        dir.run(&format!("starfleet grade field class --assignment +<b> --format {format}")).out
    };
    for format in ["table", "csv", "json", "html", "junit", "canvas"] {
        assert!(!report(format).contains(['\u{1b}', '\u{9b}']), "{format}");
    }
    let json: serde_json::Value = serde_json::from_str(&report("json")).unwrap();
    assert!(json["submissions"][1]["name"].as_str().unwrap().ends_with("\u{1b}[2J\u{9b}\n"));
    assert!(report("csv").starts_with("\u{FEFF}Name,") && report("csv").contains("'-Zoë"));
    for cell in [report("csv"), report("canvas")].iter().flat_map(|text| records(text)).flatten() {
        assert!(
            cell.split(';').all(|part| !part.trim().starts_with(['=', '+', '-', '@'])),
            "{cell}"
        );
    }
    assert!(!report("html").contains("<img") && !report("html").contains("+<b>"));
    assert!(
        roxmltree::Document::parse(&report("junit"))
            .unwrap()
            .descendants()
            .any(|node| node.attribute("name") == Some("=1+1;@x"))
    );
}

#[test]
fn junit_has_unique_cases_that_pass_by_the_pass_mark() {
    let dir = dir_with(&[("class/a_1_9_x", BEST), ("class/a (1)", WASTEFUL), ("class/b", "north")]);
    for (flag, failures) in [("", 1), ("--pass-mark 66.7", 1), ("--pass-mark 70", 2)] {
        dir.run(&format!("starfleet grade field class --output marks.xml {flag}"));
        let text = dir.read("marks.xml");
        let document = roxmltree::Document::parse(&text).unwrap();
        let all = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
        assert_eq!(
            all("testcase").filter_map(|case| case.attribute("name")).collect::<Vec<_>>(),
            ["a (1)", "a (1) #2", "b"]
        );
        assert_eq!(
            (all("failure").count(), document.root_element().attribute("failures")),
            (failures, Some(&*failures.to_string()))
        );
        assert!(all("testcase").all(|case| case.has_attribute("time")));
        assert!(all("failure").next_back().unwrap().text().unwrap().contains("2 mines left"));
    }
}

#[test]
fn canvas_gets_scaled_marks_and_no_row_for_several_files() {
    let dir = dir_with(&[
        ("class/a_11_1_x", WASTEFUL),
        ("class/b_12_2_x", BEST),
        ("class/b_12_3_y", WASTEFUL),
    ]);
    let ran = dir.run("starfleet grade field class --format canvas --points 15 --assignment Week1");
    assert_eq!(ran.out, "Student,ID,SIS User ID,SIS Login ID,Section,Week1\r\na,11,,,,10\r\n");
    assert!(ran.err.contains("several attempts could count, for: b"));
    assert_eq!(dir.run("starfleet grade field class --format gradescope").json()["score"], 0.0);
}

#[test]
fn gradescope_gets_a_result_whatever_is_handed_in() {
    let dir = dir_with(&[
        ("good/script.txt", WASTEFUL),
        ("good/notes.pdf", "%PDF"),
        ("bad/script.txt", "bta"),
        ("two/a", BEST),
        ("two/b", WASTEFUL),
    ]);
    for (submission, score, status, words) in [
        ("good", 6.67, "passed", "66.7%"),
        ("bad", 0.0, "failed", "`beta`"),
        ("two", 0.0, "failed", "2 files"),
        ("missing", 0.0, "failed", "no file"),
    ] {
        let results = dir
            .run(&format!("starfleet grade field {submission} --format gradescope --points 10"))
            .json();
        let test = &results["tests"][0];
        assert_eq!(
            json!([
                results["score"],
                results["output_format"],
                test["score"],
                test["max_score"],
                test["status"]
            ]),
            json!([score, "text", score, 10.0, status])
        );
        assert!(test["output"].as_str().unwrap().contains(words), "{results}");
    }
}

#[test]
fn marks_without_a_proof_are_provisional_and_kept_from_gradebooks() {
    let dir = TestDir::new();
    dir.write(
        "map",
        std::fs::read(format!("{ROOT}/benches/problems/bulldozer/site-30x30.txt")).unwrap(),
    )
    .write("script", "a 9");
    let grade =
        |more: &str| dir.run(&format!("bulldozer grade map script --time-limit 0 --format {more}"));
    for format in ["table", "csv", "html", "junit"] {
        assert!(
            grade(format).out.contains("provisional")
                && !grade(&format!("{format} --reference script")).out.contains("provisional")
        );
    }
    assert_eq!(grade("json").json()["provisional"], true);
    for format in ["gradescope", "canvas"] {
        grade(format).assert_refused("--reference");
        assert_eq!(grade(&format!("{format} --reference script")).status, 0);
    }
}
