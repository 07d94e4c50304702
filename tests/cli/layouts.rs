//! `grade` puts every mark on the right student, and loses nobody.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::archives::{DEFLATE64, ENCRYPTED, STORED, raw_zip, tar_gz, zipped};
use crate::grade::{BEST, WASTEFUL, bare_dir_with, dir_with, rows};
use crate::support::TestDir;

const FAILING: &str = "delta\n";
const TYPO: &str = "btea\n";
const ENTRY: &str = "<!DOCTYPE html><html><body><h1>Mines: Ilse</h1><div><p>beta</p><p>&nbsp;</p></div></body></html>";

#[track_caller]
fn marks(dir: &TestDir, submissions: &str) -> Value {
    rows(dir, &format!("starfleet grade field {submissions}"), &["name", "id", "percent", "flags"])
}

fn desk_with_zip(entries: &[(&str, &str)]) -> TestDir {
    let dir = dir_with(&[]);
    dir.write("class.zip", zipped(entries));
    dir
}

#[test]
fn names_that_only_look_like_canvass_merge_no_one() {
    let dir = dir_with(&[
        ("folders/ilse/lab_3_2026_route.txt", BEST),
        ("folders/oren/lab_3_2027_route.txt", TYPO),
        ("flat/lab_3_2026_ann.txt", BEST),
        ("flat/lab_3_2026_bo.txt", TYPO),
        ("numbered/hw_1_20240001_ann.txt", BEST),
        ("numbered/hw_1_20240002_bo.txt", TYPO),
        ("dotted/j.smith", BEST),
        ("dotted/j.jones", TYPO),
    ]);
    assert_eq!(marks(&dir, "folders"), json!([["ilse", null, 100.0, []], ["oren", null, 0.0, []]]));
    assert_eq!(
        marks(&dir, "dotted"),
        json!([["j.jones", null, 0.0, []], ["j.smith", null, 100.0, []]])
    );
    assert_eq!(marks(&dir, "numbered"), json!([["hw", "1", 100.0, ["other-attempt"]]]));
    assert!(dir.run("starfleet grade field numbered").err.contains("--layout files"));
    for submissions in ["numbered --layout files", "flat"] {
        assert_eq!(
            rows(&dir, &format!("starfleet grade field {submissions}"), &["percent"]),
            json!([[100.0], [0.0]])
        );
    }
}

#[test]
fn arguments_are_one_class_or_several_downloads() {
    let dir = dir_with(&[
        ("class/al.txt", BEST),
        ("class/bo.txt", TYPO),
        ("late/ed.txt", BEST),
        ("a/ilse/r.txt", BEST),
        ("a/oren/r.txt", BEST),
        ("b/bea/r.txt", BEST),
        ("b/cy/r.txt", BEST),
    ]);
    let names =
        |submissions| rows(&dir, &format!("starfleet grade field {submissions}"), &["name"]);
    assert_eq!(names("class late/ed.txt"), json!([["al"], ["bo"], ["ed"]]));
    assert_eq!(names("a b"), json!([["bea"], ["cy"], ["ilse"], ["oren"]]));
    for submissions in ["a/ilse a/oren", "a/ilse/r.txt a/oren/r.txt"] {
        assert_eq!(names(submissions), json!([["ilse"], ["oren"]]));
    }
    assert_eq!(names("a/ilse --layout folders"), json!([["ilse"]]));
    assert!(dir.run("starfleet grade field class late").err.contains("one student's: class"));
}

#[test]
fn paths_stay_distinct_whatever_their_bytes() {
    let dir = dir_with(&[]);
    let shift_jis: [(&[u8], _); 3] = [
        (b"\x94\x5C\x93\x6F/r.txt", BEST),
        (b"\x94\x5C\x94\xFC/r.txt", FAILING),
        (b"ilse\\r.txt", BEST),
    ];
    dir.write("names.zip", raw_zip(&shift_jis, STORED, 0));
    assert_eq!(marks(&dir, "names.zip").as_array().unwrap().len(), 3);
    dir.write("twice.zip", raw_zip(&[(b"a/r.txt", BEST), (b"a/r.txt", FAILING)], STORED, 0));
    dir.run("starfleet grade field twice.zip").assert_refused("two files of the same name");
    #[cfg(target_os = "linux")]
    {
        use std::os::unix::ffi::OsStrExt;
        std::fs::create_dir(dir.path("latin1")).unwrap();
        for name in [b"M\xFCller.txt", b"M\xF6ller.txt"] {
            std::fs::write(dir.path("latin1").join(std::ffi::OsStr::from_bytes(name)), BEST)
                .unwrap();
        }
        assert_eq!(
            rows(&dir, "starfleet grade field latin1", &["name"]),
            json!([["M\\xF6ller"], ["M\\xFCller"]])
        );
    }
}

#[test]
fn canvas_groups_quizzes_and_anonymous_marking_have_the_right_ids() {
    let groups = desk_with_zip(&[
        ("team_3_4101_9001_route.txt", BEST),
        ("team_4_4107_9002_2_route.txt", FAILING),
    ]);
    assert_eq!(
        marks(&groups, "class.zip"),
        json!([["team_3", "4101", 100.0, []], ["team_4", "4107", 0.0, []]])
    );
    let quiz = desk_with_zip(&[
        ("varga_ilse4101_question_555_9001_r.txt", BEST),
        ("tamm_oren4102_question_555_9002_r.txt", FAILING),
    ]);
    assert_eq!(
        marks(&quiz, "class.zip"),
        json!([["tamm_oren", "4102", 0.0, []], ["varga_ilse", "4101", 100.0, []]])
    );
    let anonymous = desk_with_zip(&[
        ("anon_k7Rp2_9001_r.txt", BEST),
        ("anon_k7Rp2_9002_notes.pdf", "%PDF-1.4"),
        ("LATE_anon_Zq4mW_9003_2_r.txt", BEST),
    ]);
    assert_eq!(
        rows(&anonymous, "starfleet grade field class.zip", &["name", "id", "percent", "late"]),
        json!([["k7Rp2", null, 100.0, false], ["Zq4mW", null, 100.0, true]])
    );
}

#[test]
fn typed_entries_and_archives_are_read_and_the_rest_is_left_blank() {
    let dir = dir_with(&[]);
    let entries = [
        ("a_LATE_4101_text.html", ENTRY.into()),
        ("b_4102_9001_r.docx", zipped(&[("word/document.xml", "<w/>")])),
        ("c_4103_9002_hw.tar.gz", tar_gz(&[("hw/r.txt", BEST)])),
        ("d_4104_9003_hw.7z", b"7z\xBC\xAF\x27\x1C".into()),
        ("e_4105_link.html", ENTRY.into()),
    ];
    dir.write("class.zip", zipped(&entries));
    let unreadable = |name, id| json!([name, id, 0.0, ["unreadable"]]);
    assert_eq!(
        marks(&dir, "class.zip"),
        json!([
            ["a", "4101", 100.0, ["text-entry"]],
            unreadable("b", "4102"),
            ["c", "4103", 100.0, []],
            unreadable("d", "4104"),
            unreadable("e", "4105")
        ])
    );
    let canvas = dir.run("starfleet grade field class.zip --format canvas");
    assert!(
        !canvas.out.contains("4102") && canvas.err.contains("by hand, for: b, d and e"),
        "{canvas:#?}"
    );

    let class: [(&[u8], _); 2] = [(b"ilse/r.txt", BEST), (b"oren/r.txt", FAILING)];
    dir.write("64.zip", raw_zip(&class, DEFLATE64, 0))
        .write("locked.zip", raw_zip(&class, STORED, ENCRYPTED));
    dir.write("class.tgz", tar_gz(&[("ilse/r.txt", BEST), ("oren/r.txt", FAILING)]))
        .write("class.rar", "Rar!");
    for archive in ["64.zip", "class.tgz"] {
        assert_eq!(
            marks(&dir, archive),
            json!([["ilse", null, 100.0, []], ["oren", null, 0.0, []]])
        );
    }
    dir.run("starfleet grade field locked.zip").assert_refused("encrypted");
    dir.run("starfleet grade field class.rar").assert_refused("only zip, tar and tar.gz");
}

#[test]
fn blackboards_receipt_names_the_student_and_is_no_work() {
    let dir = desk_with_zip(&[
        ("Lab_ivarga_attempt_2026-03-02-10-15-00.txt", "Name: Ilse Varga (ivarga)\n"),
        ("Lab_ivarga_attempt_2026-03-02-10-15-00_r.txt", BEST),
        (
            "Lab_okatz_attempt_2026-03-02-10-16-00.txt",
            "Name: Oren Katz (okatz)\nSubmission Field:\nbeta\n",
        ),
    ]);
    assert_eq!(
        marks(&dir, "class.zip"),
        json!([["Ilse Varga", "ivarga", 100.0, []], ["Oren Katz", "okatz", 0.0, ["unreadable"]]])
    );
    assert!(
        dir.run("starfleet grade field class.zip --format canvas")
            .out
            .ends_with("Ilse Varga,,,,,100\r\n")
    );
}

#[test]
fn a_typed_entry_keeps_its_lines() {
    for (body, value) in [
        ("<p>delta<br>beta</p>", 10),
        ("<div>delta</div>\n<div><br></div>\n<div><span>be</span>ta</div>", 10),
        ("<pre>\ndelta\nbeta\n</pre>", 10),
        ("<p>north&nbsp;delta</p>\n<p>south\nbeta</p>", 6),
    ] {
        let page =
            format!("<!DOCTYPE html><html><head><title>x</title></head><body>{body}</body></html>");
        let dir = desk_with_zip(&[("I V_71_assignsubmission_onlinetext/onlinetext.html", &page)]);
        assert_eq!(
            rows(&dir, "starfleet grade field class.zip", &["value"]),
            json!([[value]]),
            "{body}"
        );
    }
}

#[test]
fn only_canvass_own_ids_go_into_its_gradebook() {
    let ran = desk_with_zip(&[("Oren Tamm_72_assignsubmission_file/r.txt", BEST)])
        .run("starfleet grade field class.zip --format canvas");
    assert!(
        ran.out.ends_with("\r\nOren Tamm,,,,,100\r\n") && ran.err.contains("no Canvas ID"),
        "{ran:#?}"
    );
    let ran = desk_with_zip(&[("a_7_1_r.txt", BEST), ("b_7_2_r.txt", BEST)])
        .run("starfleet grade field class.zip --format canvas");
    assert!(!ran.out.contains(",7,") && ran.err.contains("share an ID: a and b"), "{ran:#?}");
}

#[test]
fn extra_files_never_block_or_replace_a_script() {
    let dir = dir_with(&[
        ("class/ilse/r.txt", BEST),
        ("class/ilse/README.md", "# My route\n"),
        ("class/ilse/.github/.keep", ""),
        ("class/oren/r.txt", BEST),
        ("class/oren/r (1).txt", BEST),
        ("class/oren/r.txt~", FAILING),
        ("class/bea/r.txt", TYPO),
        ("class/bea/notes.txt", ""),
        ("class/cy/r.txt", BEST),
        ("class/cy/second.txt", TYPO),
        ("class/ilse/Shot_20260302_101500_a.jpg", "x"),
        ("class/ilse/Shot_20260303_090500_a.jpg", "x"),
    ]);
    for format in ["txt", "csv", "json", "html", "xml"] {
        assert_eq!(
            dir.run(&format!("starfleet grade field class -o class/earlier.{format}")).status,
            0
        );
    }
    let expected = json!([
        ["bea", null, 0.0, []],
        ["cy", null, 100.0, ["other-attempt"]],
        ["ilse", null, 100.0, []],
        ["oren", null, 100.0, []]
    ]);
    assert_eq!(marks(&dir, "class"), expected);
    assert_eq!(
        dir.run("starfleet grade field class/ilse --format gradescope").json()["score"],
        100.0
    );
}

#[cfg(unix)]
#[test]
fn no_input_is_overwritten_through_a_link_or_for_looking_like_a_report() {
    let dir = dir_with(&[("class/bob.txt", "Name : Bob\nbeta\n"), ("class/empty.txt", "")]);
    dir.write("real.zip", zipped(&[("a", BEST)]));
    std::os::unix::fs::symlink("real.zip", dir.path("class.zip")).unwrap();
    for arguments in [
        "class.zip -o class.zip",
        "class.zip -o real.zip",
        "class -o class/bob.txt",
        "class -o class/empty.txt",
        "class.zip --feedback real.zip",
    ] {
        dir.run(&format!("starfleet grade field {arguments} --format csv"))
            .assert_refused("inputs");
    }
    assert!(
        std::process::Command::new("mkfifo")
            .arg(dir.path("class/pipe"))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(
        marks(&dir, "class/bob.txt class/pipe")[1],
        json!(["pipe", null, 0.0, ["unreadable"]])
    );
}

#[test]
fn nested_archives_count_towards_the_limit_but_a_video_does_not() {
    let dir = dir_with(&[]);
    let inner = zipped(&[("r.txt", vec![b'#'; (16 << 20) - 1])]);
    dir.write(
        "nested.zip",
        zipped(&Vec::from_iter((0..70).map(|number| (format!("{number}.zip"), &inner)))),
    );
    dir.run("starfleet grade field nested.zip --explain").assert_refused("limit of 1 GiB");
    let with_video = zipped(&[("r.txt", BEST.into()), ("run.mp4", vec![0; 17 << 20])]);
    dir.write("class.zip", zipped(&[("a.zip", with_video), ("b.txt", BEST.into())]));
    assert_eq!(marks(&dir, "class.zip"), json!([["a", null, 100.0, []], ["b", null, 100.0, []]]));
}

#[test]
fn rows_are_in_the_order_that_a_person_would_choose() {
    let names = ["Ángel", "student-2", "student-10", "Zoë", "क्\u{200D}ष"];
    let dir =
        desk_with_zip(&[(names[2], BEST), (names[3], BEST), (names[0], BEST), (names[1], BEST)]);
    assert_eq!(
        rows(&dir, "starfleet grade field class.zip", &["name"]),
        json!(names[..4].iter().map(|it| [it]).collect::<Vec<_>>())
    );
    assert!(
        dir.write(names[4], BEST)
            .run(&format!("starfleet grade field {}", names[4]))
            .out
            .contains(names[4])
    );
}

#[derive(Clone, Debug)]
struct Pupil {
    name: &'static str,
    script: usize,
    file: &'static str,
    is_late: bool,
    extras: Vec<(&'static str, &'static str)>,
}

const NAMES: [&str; 10] = [
    "Ilse Varga",
    "O'Neil Tamm",
    "能登 花",
    "Zoë van der Berg",
    "J. R. Ruiz",
    "Ana - Maria",
    "=1+1",
    "lab 3",
    "LATE Li",
    "Ødegård",
];
const LAYOUTS: [&str; 6] = ["files", "folders", "canvas", "moodle", "blackboard", "brightspace"];
const SCRIPTS: [(&str, f64); 4] = [(BEST, 100.0), (WASTEFUL, 66.7), (FAILING, 0.0), (TYPO, 0.0)];

fn class() -> impl Strategy<Value = Vec<Pupil>> {
    let extras = vec![
        ("README.md", "# Mine\n"),
        ("notes.pdf", "%PDF-1.4"),
        ("empty.txt", ""),
        ("old.txt~", "north\n"),
        ("shot.png", "x"),
    ];
    let files =
        vec!["r.txt", "2_route.txt", "lab_3_2026_route.txt", "my route - final.TXT", "route"];
    let pupil = (
        0..SCRIPTS.len(),
        prop::sample::select(files),
        any::<bool>(),
        prop::sample::subsequence(extras, 0..4),
    );
    (prop::sample::subsequence(NAMES.to_vec(), 2..8), prop::collection::vec(pupil, 8)).prop_map(
        |(names, pupils)| {
            names
                .into_iter()
                .zip(pupils)
                .map(|(name, (script, file, is_late, extras))| Pupil {
                    name,
                    script,
                    file,
                    is_late,
                    extras,
                })
                .collect()
        },
    )
}

/// The path that a layout gives a file.
fn path(layout: &str, pupil: &Pupil, id: usize, upload: usize, file: &str) -> String {
    let name = pupil.name;
    match layout {
        "files" => format!("{name}.txt"),
        "folders" => format!("{name}/{file}"),
        "canvas" => format!(
            "{}{}_{id}_{upload}_{file}",
            name.replace(' ', "").to_lowercase(),
            if pupil.is_late { "_LATE" } else { "" }
        ),
        "moodle" => format!("{name}_{id}_assignsubmission_file/{file}"),
        "blackboard" => format!("Lab_3_{id}_attempt_2026-03-02-10-15-00_{file}"),
        _ => format!("{id}-88 - {name} - Mar 2, 2026 1015 AM - {file}"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 240, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_student_has_one_right_row_and_each_file_is_accounted_for(
        pupils in class(),
        layout in prop::sample::select(LAYOUTS.to_vec()),
        packing in prop::sample::select(vec!["", ".zip", ".tar.gz"]),
    ) {
        let (mut files, mut expected) = (vec![("week 1/.DS_Store".to_owned(), "")], BTreeSet::new());
        for (id, pupil) in (4101..).zip(&pupils) {
            let (script, percent) = SCRIPTS[pupil.script];
            let extras = if layout == "files" { &[][..] } else { &pupil.extras };
            for &(file, content) in [(pupil.file, script)].iter().chain(extras) {
                files.push((format!("week 1/{}", path(layout, pupil, id, 900_000 + files.len(), file)), content));
            }
            let who = if matches!(layout, "files" | "folders") { pupil.name.to_owned() } else { id.to_string() };
            expected.insert(json!([who, percent, pupil.is_late && layout == "canvas", []]).to_string());
        }
        let dir = bare_dir_with(&[]);
        match packing {
            ".zip" => _ = dir.write("class.zip", zipped(&files)),
            ".tar.gz" => _ = dir.write("class.tar.gz", tar_gz(&files)),
            _ => files.iter().for_each(|(path, content)| _ = dir.write(&format!("class/{path}"), content)),
        }
        let report = dir.run(&format!("starfleet grade field class{packing} --format json")).json();
        let found = report["submissions"].as_array().unwrap();
        let row = |row: &Value| json!([if row["id"].is_null() { &row["name"] } else { &row["id"] }, row["percent"], row["late"], row["flags"]]).to_string();
        prop_assert_eq!((found.len(), &report["layout"]), (pupils.len(), &json!(layout)));
        prop_assert_eq!(found.iter().map(row).collect::<BTreeSet<_>>(), expected);

        let in_rows = found.iter().flat_map(|row| row["files"].as_array().unwrap());
        let set_aside = report["set_aside"].as_array().unwrap().iter().map(|it| &it["file"]);
        let mut listed: Vec<_> = in_rows.chain(set_aside).map(|it| it.as_str().unwrap().replace('\\', "/")).collect();
        let mut all: Vec<_> = files.iter().map(|(path, _)| format!("class{packing}/{path}")).collect();
        listed.sort();
        all.sort();
        prop_assert_eq!(listed, all);
    }
}
