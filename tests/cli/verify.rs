//! `verify`, on small shell programs that are right, wrong or ill-behaved.

use std::time::Duration;

use clearway::{Diagnostic, Starfleet};
use clearway_judge::exam::Exam;
use clearway_judge::result::Finding;
use clearway_judge::verify::Plan;
use clearway_runner::program::{End, Job, Output, Program};
use serde_json::{Value, json};

use crate::models::{Resident, model};
use crate::support::{BINARY, Ran, TestDir, has};

/// A program whose `$RIGHT` is Clearway's own `run`, with the field as `$1` and the script as `$2`.
pub fn program(dir: &TestDir, name: &str, exercise: &str, body: &str) {
    dir.write(name, format!("RIGHT='{BINARY} {exercise} run'\n{body}\n"));
}

pub fn verify(exercise: &str, body: &str, options: &str) -> Ran {
    let dir = TestDir::new();
    program(&dir, "program.sh", exercise, body);
    dir.run(&format!("{exercise} verify --cases 20 --format json {options} -- sh program.sh"))
}

pub fn findings(ran: &Ran) -> Vec<Value> {
    ran.json()["findings"].as_array().unwrap().clone()
}

#[test]
fn a_right_program_is_right_within_the_limit_of_runs() {
    let dir = TestDir::new();
    for exercise in ["starfleet", "turtle", "bulldozer"] {
        let ran =
            dir.run(&format!("{exercise} verify --strict --format json -- {BINARY} {exercise}"));
        let report = ran.json();
        assert_eq!(
            json!([ran.status, report["status"], report["percent"]]),
            json!([0, "right", 100.0])
        );
        assert!(report["runs"].as_u64().unwrap() <= 300);
    }
}

#[test]
fn a_wrong_rule_is_named_and_shown_on_a_case_that_can_be_pasted() {
    let ran = verify("starfleet", r#"sed '/^$/d' "$2" | $RIGHT "$1" -"#, "");
    let [finding] = &findings(&ran)[..] else { panic!("{}", ran.out) };
    assert!(ran.status == 1 && finding["rule"].as_str().unwrap().contains("blank"), "{finding}");
    let dir = TestDir::new();
    dir.write("field", finding["field"].as_str().unwrap());
    let right = dir.pipe(finding["script"].as_str().unwrap(), "starfleet field - -q").out;
    assert!(finding["expected"] == right.trim() && finding["got"] != right.trim());
}

#[test]
fn an_open_choice_is_wrong_only_when_strict() {
    let fires_first = r#"sed -E 's/^(north|south|east|west) (.+)/\2 \1/' "$2" | $RIGHT "$1" -"#;
    let ran = verify("starfleet", fires_first, "");
    assert_eq!(
        json!([ran.status, ran.json()["status"], findings(&ran)[0]["kind"]]),
        json!([0, "differs", "choice"])
    );
    assert_eq!(verify("starfleet", fires_first, "--strict").status, 1);
}

#[test]
fn a_crash_a_hang_and_a_flood_on_one_kind_of_case_are_each_found() {
    // A model ends as it is told to, so no clock decides this.
    struct Misbehaving(Resident, End);
    impl Program for Misbehaving {
        fn run(&self, job: &Job) -> Result<Output, Diagnostic> {
            let [out, errors] = self.0.run(&model("flight.py"), &job.files);
            let (out, end) = if job.files.script.contains("west") {
                (String::new(), self.1)
            } else {
                (out, End::Exited(Some(0)))
            };
            Ok(Output { command: String::new(), out, errors, end, took: Duration::ZERO })
        }
    }
    if !has(&["python3"]) {
        return;
    }
    for (end, start) in [
        (End::Exited(None), "Crash: it crashes"),
        (End::TimedOut, "Timeout: it hangs"),
        (End::Flooded, "Stopped: it prints without end"),
    ] {
        let judged = clearway_judge::verify::verify(
            &Exam::of::<Starfleet>(),
            &Misbehaving(Resident::python(), end),
            &Plan::default(),
        );
        let findings = judged.ok().unwrap().findings;
        let is_it = |it: &Finding| {
            format!("{}: {}", it.label(), it.summary).starts_with(start)
                && it.script.contains("west")
        };
        assert!(findings.iter().any(is_it), "{start}: {}", json!(findings));
    }
}

#[test]
fn a_wait_for_a_key_and_a_child_left_running_do_no_harm() {
    let ran =
        verify("starfleet", r#"sleep 100 & $RIGHT "$1" "$2"; echo 'Press Enter'; read key"#, "");
    assert_eq!(ran.json()["status"], "right");
}

#[test]
fn a_program_that_cannot_be_understood_is_accused_of_nothing() {
    let ran = verify("turtle", "printf 'fertig \\033[2J'", "");
    ran.assert_refused("--says");
    assert!(ran.err.contains("fertig") && !ran.err.contains('\x1b'));
    verify("turtle", "echo 'the connection was lost' >&2; exit 1", "").assert_refused("connection");
}

#[test]
fn fixed_file_names_a_template_and_other_words_are_all_reached() {
    let dir = TestDir::new();
    let body = "tr -d - <moves | $RIGHT in/field - -q | sed 's/Success/Ziel/; s/Mine hit/Bumm/'";
    program(&dir, "project/main.sh", "turtle", body);
    dir.write("moves.j2", "{{ actions | join('-') }}");
    let ran = dir.run(
        "turtle verify --cases 20 --dir project --field-file in/field --script-file moves \
         --script-template moves.j2 --says success=Ziel --says mine-hit=Bumm -- sh main.sh",
    );
    assert!(ran.status == 0 && ran.out.contains("right"), "{}{}", ran.out, ran.err);
    assert!(!dir.path("project/moves").exists());
}

#[test]
fn a_solver_is_marked_against_the_best() {
    let best = verify("turtle", &format!(r#"{BINARY} turtle solve "$1""#), "--solver");
    assert_eq!(json!([best.status, best.json()["percent"]]), json!([0, 100.0]));
    let idle = verify("turtle", "echo r", "--solver");
    assert!(idle.status == 1 && idle.json()["percent"] == 0.0 && !findings(&idle).is_empty());
}

#[test]
fn the_reports_for_a_server_and_a_browser_hold_the_finding() {
    let dir = TestDir::new();
    program(&dir, "program.sh", "starfleet", r#"sed '/^$/d' "$2" | $RIGHT "$1" -"#);
    for format in ["junit", "html"] {
        let report =
            dir.run(&format!("starfleet verify --cases 5 --format {format} -- sh program.sh")).out;
        assert!(report.contains("blank line"), "{report}");
        assert!(format != "junit" || roxmltree::Document::parse(&report).is_ok());
    }
}

#[test]
fn gradescope_gets_the_percent_of_the_points() {
    let dir = TestDir::new();
    program(&dir, "program.sh", "starfleet", r#"sed '/^$/d' "$2" | $RIGHT "$1" -"#);
    let run = |format| {
        dir.run(&format!(
            "starfleet verify --cases 0 --points 50 --format {format} -- sh program.sh"
        ))
        .json()
    };
    let (percent, results) = (run("json")["percent"].as_f64().unwrap(), run("gradescope"));
    assert!(
        percent < 100.0 && (results["score"].as_f64().unwrap() - percent / 2.0).abs() < 0.03,
        "{results}"
    );
    assert!(results["output"].as_str().unwrap().contains("blank line"));
    let sum = |key| {
        results["tests"].as_array().unwrap().iter().map(|it| it[key].as_f64().unwrap()).sum::<f64>()
    };
    assert!((sum("max_score") - 50.0).abs() < 0.2 && (sum("score") - percent / 2.0).abs() < 0.2);
}

#[test]
fn exported_cases_have_the_results_that_run_gives() {
    let dir = TestDir::new();
    assert_eq!(dir.run("bulldozer verify --export cases --cases 3").status, 0);
    let list: Vec<Value> = serde_json::from_str(&dir.read("cases/cases.json")).unwrap();
    assert_eq!(list.iter().filter(|it| it["check"] == "random cases").count(), 3);
    assert!(list.iter().any(|it| it["open"] == json!(["a return to the gate"])));
    for name in list.iter().step_by(7).map(|it| it["name"].as_str().unwrap()) {
        let run =
            |more| dir.run(&format!("bulldozer cases/{name}.field cases/{name}.script {more}")).out;
        assert_eq!(run("--format json"), dir.read(&format!("cases/{name}.json")));
        assert!(run("").ends_with(&dir.read(&format!("cases/{name}.out"))));
    }
    dir.run("bulldozer verify --export cases").assert_refused("not empty");
}

#[test]
fn a_program_may_ask_for_its_files_and_have_a_layout_of_its_own() {
    let dir = TestDir::new();
    let body = r#"read field; read script; sed 1d "$field" | $RIGHT - "$script""#;
    program(&dir, "program.sh", "starfleet", body);
    dir.write("field.j2", "{{ width }} {{ height }}\n{{ field }}");
    let ran = dir.run(r"starfleet verify --cases 0 --stdin {field}\n{script} --field-template field.j2 -- sh program.sh");
    assert!(ran.out.starts_with("right"), "{ran:#?}");
}

#[test]
fn with_one_job_no_two_runs_overlap() {
    let dir = TestDir::new();
    let lock = dir.path("lock");
    let body =
        format!(r#"mkdir {0} || touch {0}.met; $RIGHT "$1" "$2"; rmdir {0}"#, lock.display());
    program(&dir, "program.sh", "turtle", &body);
    assert_eq!(dir.run("turtle verify --cases 0 --jobs 1 -- sh program.sh").status, 0);
    assert!(!dir.path("lock.met").exists());
}

#[test]
fn a_faulty_program_with_a_bare_name_is_judged() {
    let dir = TestDir::new();
    program(&dir, "prog", "starfleet", r#"sed '/^$/d' "$2" | $RIGHT "$1" -"#);
    let ran = dir.run("starfleet verify --cases 10 --format json -- sh prog");
    assert_eq!(ran.json()["findings"][0]["rule"], "blank-line-is-no-step", "{ran:#?}");
}

#[test]
fn a_solver_is_run_on_one_field_at_a_time_whatever_the_jobs() {
    let dir = TestDir::new();
    dir.write(
        "solver.sh",
        format!(
            "mkdir {0} || touch {0}.met; sleep 0.02; echo m; rmdir {0}",
            dir.path("lock").display()
        ),
    );
    assert_eq!(dir.run("turtle verify --solver --jobs 12 -- sh solver.sh").status, 1);
    assert!(!dir.path("lock.met").exists());
}
