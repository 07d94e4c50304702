//! What an instructor adds to an assignment: rules, cases, words, criteria and days late.

use serde_json::{Value, json};

use crate::sandbox::edit;
use crate::support::*;

fn week(options: &str) -> TestDir {
    let dir = TestDir::new();
    let ran = dir.write("q.txt", "z\n").run(&format!("starfleet assign week {options} --seed 1"));
    assert_eq!(ran.status, 0, "{ran:#?}");
    dir
}

fn add(dir: &TestDir, text: &str) {
    dir.write("week/assignment.toml", dir.read("week/assignment.toml") + text);
}

fn marks(dir: &TestDir, options: &str) -> Value {
    columns(
        &dir.run(&format!("starfleet grade week class --format json {options}")).json(),
        &["mark"],
    )
}

#[test]
fn rules_that_make_no_sense_are_an_error_at_their_line() {
    for (rule, words) in [
        ("volley-price = -1", "from 0 to 1000"),
        ("volley-prize = 4", "unknown field"),
        ("mine-points = 7", "below 0"),
        ("move-price = 0", "no case can reach it"),
        ("gamma = []", "hits no square"),
        ("gamma = [[0, 1], [0, 0], [0, -1]]", "the same squares"),
        ("gamma = [[-1, 0, 0, 0]]", "has no meaning"),
        ("gamma = [[9, 0]]", "at most 3 squares"),
        ("gamma = [[1, 0], [1, 0]]", "twice"),
    ] {
        let dir = week("--task program");
        add(&dir, &format!("[rules]\n{rule}\n"));
        let ran = dir.run_without_tools("starfleet handout week -o kit");
        ran.assert_refused(words);
        ran.assert_refused(rule);
    }
    let dir = week("q.txt");
    add(&dir, "[rules]\nvolley-price = 4\n");
    dir.run_without_tools("starfleet handout week -o page.html").assert_refused("no meaning");
}

#[test]
fn a_rule_that_makes_a_check_free_is_an_error_at_its_line() {
    for (exercise, rules, line) in [
        ("bulldozer", "paint-price = 5\nplain-fuel = 0", "plain-fuel = 0"),
        ("bulldozer", "uncleared-price = 0", "uncleared-price = 0"),
        ("starfleet", "move-cap = 0\nmine-points = 5", "mine-points = 5"),
    ] {
        let dir = TestDir::new();
        dir.run(&format!("{exercise} assign week --task program"));
        add(&dir, &format!("[rules]\n{rules}\n"));
        let ran = dir.run_without_tools("handout week -o kit");
        ran.assert_refused("one answer passes every case");
        ran.assert_refused(line);
    }
}

#[test]
fn the_statement_and_the_open_cases_follow_the_rules() {
    let dir = week("--task program");
    add(&dir, "[rules]\nvolley-price = 4\ngamma = [[-1, 0], [0, 0], [2, 0]]\n");
    dir.write("week/cases/gamma/open-far.field", "....z\n")
        .write("week/cases/gamma/open-far.script", "gamma\n");
    dir.write("week/cases/mine/secret.field", "..Q..\n")
        .write("week/cases/mine/secret.script", "alpha\n");
    assert_eq!(dir.run_without_tools("starfleet handout week -o kit").status, 0);
    let statement = dir.read("kit/statement.html");
    assert!(statement.contains("min(4 × volleys") && statement.contains("(-1, 0) (0, 0) (2, 0)"));
    // The weights of the 31 others add up to 100.
    assert!(statement.contains("<td>mine</td><td>the whole result</td><td>3.23</td>"));

    let list: Value = serde_json::from_str(&dir.read("kit/cases/cases.json")).unwrap();
    let file =
        |case: &Value, part: &str| dir.read(&format!("kit/cases/{}", case[part].as_str().unwrap()));
    let cases = list["cases"].as_array().unwrap();
    let own = cases.iter().find(|case| file(case, "field") == "....z\n").unwrap();
    assert_eq!(file(own, "expected"), "pass (6)\n");
    assert!(cases.iter().all(|case| file(case, "field") != "..Q..\n"));
}

#[test]
fn a_case_that_cannot_be_used_is_an_error() {
    for (files, words) in [
        (&[("a/one.field", "z")][..], "half of a case"),
        (&[("a/one.field.txt", "z")], "neither"),
        (&[("one.field", "z"), ("one.script", "")], "folder of a check"),
        (&[("a/one.field", "z"), ("a/one.script", "gama")], "gama"),
    ] {
        let dir = week("--task program");
        files.iter().for_each(|(name, text)| _ = dir.write(&format!("week/cases/{name}"), text));
        dir.run_without_tools("starfleet handout week -o kit").assert_refused(words);
    }
}

#[test]
fn an_intro_heads_the_page_and_its_html_stays_text() {
    for (options, output, page) in
        [("q.txt", "page.html", "page.html"), ("--task program", "kit", "kit/statement.html")]
    {
        let dir = week(options);
        dir.write(
            "week/intro.md",
            "Due **Friday**. <script>alert(1)</script> [x](javascript:alert(2))\n",
        );
        dir.run_without_tools(&format!("starfleet handout week -o {output}"));
        let page = dir.read(page);
        assert!(
            page.contains("<strong>Friday</strong>") && page.contains("&lt;script&gt;alert(1)")
        );
        assert!(!page.contains("javascript:alert"));
    }
}

#[test]
fn a_blank_criterion_is_no_mark_and_a_file_to_fill_in_is_written_once() {
    let dir = week("q.txt --points 20 --late-penalty-per-day 10");
    add(&dir, "[[criterion]]\nname = \"style\"\npoints = 5\n");
    dir.write("class/ann.txt", "gamma\n")
        .write("class/bob.txt", "gamma north\n")
        .write("class/cy.txt", "gamma\n");
    assert_eq!(marks(&dir, ""), json!([[null], [null], [null]]));
    let template = dir.read("week/exceptions.csv");
    assert_eq!(template.lines().collect::<Vec<_>>()[1..], ["ann,,,,,,", "bob,,,,,,", "cy,,,,,,"]);

    // Bob has 60% of 15 and 4, less 20% for two days begun, less 2.
    dir.write(
        "week/exceptions.csv",
        template.replace("ann,,", "ann,5,9").replace("bob,,,", "bob,4,-2,1.5"),
    );
    assert_eq!(marks(&dir, "--feedback out"), json!([[20.0], [8.4], [null]]));
    assert!(
        dir.read("out/bob.html").contains(
            "Tests 9 of 15 (60.0%), style 4 of 5, less 20% for 2 days late, adjusted by -2"
        )
    );
    assert!(dir.read("week/exceptions.csv").contains("bob,4"));

    edit(&dir, "week/exceptions.csv", "cy,,", "cy,6,");
    dir.run("starfleet grade week class").assert_refused("from 0 to 5");
}

#[test]
fn days_late_come_from_moodle_or_are_asked_for() {
    let dir = week("q.txt --late-penalty-per-day 10");
    let times = [
        "",
        " - 5 mins 2 secs late",
        " - 1 day late",
        " - 12 days 3 hours late",
        " - a while late",
    ];
    let mut worksheet =
        "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed\n".to_owned();
    for (time, name) in times.iter().zip('a'..) {
        let number = u32::from(name);
        worksheet +=
            &format!("Participant {number},S {name},Submitted for grading{time},,100.00,Yes\n");
        dir.write(&format!("class/S {name}_{number}_assignsubmission_file/q.txt"), "gamma\n");
    }
    dir.write("sheet.csv", worksheet);
    assert_eq!(marks(&dir, "--roster sheet.csv"), json!([[100.0], [90.0], [80.0], [0.0], [null]]));
    assert!(dir.run("starfleet grade week class --roster sheet.csv").out.contains("DAYS"));
    dir.write("week/exceptions.csv", "student,late\nS d,0\nS e,3\n");
    assert_eq!(
        marks(&dir, "--roster sheet.csv"),
        json!([[100.0], [90.0], [80.0], [100.0], [70.0]])
    );
}

#[test]
fn the_source_is_in_the_page_as_text_and_in_a_clean_folder_for_each_student() {
    let dir = week("q.txt --task solver");
    dir.run_without_tools("starfleet handout week -o class/ann/kit");
    dir.write("class/ann/run", "#!/bin/sh\necho gamma")
        .write("class/ann/mine.py", "print('<img src=x>')");
    dir.write("class/bob/run", "#!/bin/sh\necho gamma")
        .write("class/bob/main-1.c", "int x;")
        .write("class/bob/a.o", "\0");
    let page = dir.run("starfleet grade week class --no-sandbox --format html --sources src").out;
    assert!(page.contains("&lt;img src=x&gt;") && !page.contains("<img src=x>"));
    let names = |student: &str| {
        Vec::from_iter(dir.path(student).read_dir().unwrap().map(|file| file.unwrap().file_name()))
    };
    assert_eq!([names("src/ann"), names("src/bob")], [["mine.py"], ["main.c"]]);
}

#[test]
fn gradescopes_export_names_its_students_and_groups() {
    let dir = week("q.txt");
    let submitter = |name: &str, number: u32| {
        format!("  - :name: {name}\n    :sid: '{number}'\n    :email: s{number}@example.edu\n")
    };
    let list = format!(
        "---\nsubmission_7:\n  :submitters:\n{}{}submission_8:\n  :submitters:\n{}",
        submitter("Ann Lee", 1),
        submitter("Bob Ray", 2),
        submitter("Cy Day", 3)
    );
    dir.write("class/submission_metadata.yml", list);
    dir.write("class/submission_7/q.txt", "gamma\n")
        .write("class/submission_8/q.txt", "gamma north\n");
    let report = dir.run("starfleet grade week class --format json").json();
    assert_eq!(report["layout"], "gradescope");
    assert_eq!(
        columns(&report, &["name", "id", "mark"]),
        json!([["Ann Lee", "1", 100.0], ["Bob Ray", "2", 100.0], ["Cy Day", "3", 60.0]])
    );
}
