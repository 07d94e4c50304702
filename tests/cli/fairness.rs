//! `verify` does no harm: not to a right program's name, and not to the user's files.

use serde_json::{Value, json};

use crate::support::{BINARY, TestDir, eventually, is_running, send};
use crate::verify::{findings, program, verify};

const RIGHT: &str = r#"$RIGHT "$1" "$2""#;

#[test]
fn the_users_files_are_copied_and_never_written() {
    let dir = TestDir::new();
    dir.write("config.ini", "x=1").write("output.txt", "mine").write("logs/run.txt", "mine");
    let body = format!("cat config.ini >output.txt || exit 1; echo >logs/run.txt; {RIGHT}");
    program(&dir, "program.sh", "turtle", &body);
    for options in ["", "--dir ."] {
        let ran = dir.run(&format!("turtle verify --cases 0 {options} -- sh program.sh"));
        assert!(ran.out.contains("right: "), "{ran:#?}");
        assert_eq!([dir.read("output.txt"), dir.read("logs/run.txt")], ["mine", "mine"]);
    }
}

#[test]
fn a_verb_in_the_command_is_not_taken_for_a_file_of_that_name() {
    let dir = TestDir::new();
    dir.write("run", "");
    let ran = dir.run(&format!("turtle verify --cases 0 -- {BINARY} turtle run"));
    assert!(ran.out.starts_with("right"), "{ran:#?}");
}

#[test]
fn a_program_that_hangs_is_asked_to_stop_before_it_is_killed() {
    let dir = TestDir::new();
    let asked = dir.path("asked");
    // It floods only once it can hear the request, so no clock decides this.
    dir.write(
        "hang.sh",
        format!(
            "trap 'touch {}; exit' TERM; yes | head -c 1100000 >&2; sleep 100 & wait",
            asked.display()
        ),
    );
    dir.run("turtle verify --solver --cases 1 -- sh hang.sh").assert_refused("not judged");
    assert!(asked.exists());
}

#[test]
fn a_signal_stops_the_program_and_its_children_and_leaves_no_files() {
    // Under `nohup`, a hang-up is ignored, as it should be.
    let hang_up = std::process::Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap();
    for signal in ["INT", "TERM"].into_iter().chain((!hang_up.success()).then_some("HUP")) {
        let dir = TestDir::new();
        let pid = dir.path("pid");
        let body = format!("sleep 100 & echo $! >{0}.new; mv {0}.new {0}; wait", pid.display());
        dir.write("hang.sh", body).write("scratch/mine", "");
        let mut command = dir.command("starfleet verify --timeout 100 -- sh hang.sh");
        let mut verifying = command.env("TMPDIR", dir.path("scratch")).spawn().unwrap();
        eventually(&|| pid.exists());
        send(signal, verifying.id());
        assert!(!verifying.wait().unwrap().success());
        eventually(&|| !is_running(dir.read("pid").trim()));
        assert_eq!(dir.path("scratch").read_dir().unwrap().count(), 1, "{signal}");
    }
}

#[test]
fn runs_that_share_a_work_file_are_made_one_at_a_time() {
    // The first run after the simplest cases waits until another has spoilt its file.
    let body = r#"work="$0.work"; echo >>"$0.runs"; cp "$2" "$work"
        if [ $(wc -l <"$0.runs") -gt 12 ] && mkdir "$0.waited" 2>/dev/null; then
            until [ $(wc -l <"$0.runs") -gt 30 ]; do sleep 0.01; done; echo r >"$work"; echo Sequence 1: Mine hit!; exit
        fi; $RIGHT "$1" "$work""#;
    let ran = verify("turtle", body, "--jobs 8 --timeout 60");
    assert!(ran.json()["status"] == "right" && ran.err.contains("one at a time"), "{ran:#?}");
}

#[test]
fn a_program_that_loses_lines_typed_ahead_is_waited_for() {
    // `dd` takes all that has been typed, of which only the first line is kept.
    let body = r#"echo Welcome; [ -e "$0.met" ] || { touch "$0.met"; sleep 0.6; }
        while printf 'Your command: ' && line=$(dd bs=999 count=1 2>/dev/null | head -n 1) && [ "$line" ]
        do echo "$line" >>typed; done; $RIGHT "$1" typed -q"#;
    let report = verify("bulldozer", body, "--jobs 16").json();
    assert_eq!(report["status"], "right", "{report}");
    assert!(report["layout"][0].as_str().unwrap().contains("prompt"), "{report}");
}

#[test]
fn the_report_shows_how_other_words_were_read() {
    let body = format!("{RIGHT} -q | sed 's/Success/Success, no mine hit/; s/Mine hit/You lost/'");
    let report = verify("turtle", &body, "").json();
    let reading = report["reading"].as_array().unwrap();
    assert_eq!(report["status"], "right");
    assert!(reading.contains(&json!("mine-hit: `Sequence 1: You lost!`")), "{report}");
}

#[test]
fn usual_words_the_wrong_way_round_are_not_judged_until_the_user_says() {
    let body = format!("{RIGHT} -q | sed 's/.*Success/Boom/; t; s/.*Mine hit/Success/'");
    let ran = verify("turtle", &body, "");
    ran.assert_refused("not judged");
    assert!(ran.err.contains("--says 'success=Boom'"), "{}", ran.err);
    let status = |says| verify("turtle", &body, says).json()["status"].clone();
    assert_eq!(status("--says success=Boom --says mine-hit=Success"), "right");
    assert_eq!(status("--says success=Success --says mine-hit=Boom"), "wrong");
}

#[test]
fn a_wrong_price_is_named_in_any_layout_and_leaves_most_of_the_mark() {
    let body = r#"$RIGHT "$1" - -q | awk '/^paint/ { extra = $(NF-1); $NF += extra }
        /^Total/ { print "Summe;" $NF + extra ",00"; next } $NF ~ /^[0-9]+$/ { print $NF ",00;" $1 ";" $(NF-1) }'"#;
    let ran = verify("bulldozer", body, "");
    let rules: Vec<Value> = findings(&ran).iter().map(|it| it["rule"].clone()).collect();
    assert_eq!(rules, ["paint-costs-3"]);
    assert!(ran.json()["percent"].as_f64().unwrap() >= 80.0);
}

#[test]
fn a_program_that_does_not_get_its_input_is_not_judged() {
    let dir = TestDir::new();
    for (exercise, body, option) in [
        ("starfleet", "echo 'fail (0)'", "--field-file"),
        ("bulldozer", r#"grep -v '^a ' | $RIGHT "$1" - -q"#, "--script-template"),
    ] {
        program(&dir, "project/main.sh", exercise, body);
        let ran = dir.run(&format!("{exercise} verify --cases 0 --dir project -- sh main.sh"));
        ran.assert_refused("not judged");
        ran.assert_refused(option);
    }
}

#[test]
fn a_class_option_without_a_class_gets_a_warning() {
    let ran = verify("turtle", RIGHT, "--late-penalty 10");
    assert!(ran.status == 0 && ran.err.contains("--late-penalty is for a class"), "{ran:#?}");
}
