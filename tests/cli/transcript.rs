//! What each exercise prints for a run, and the notes that go with it.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::support::TestDir;

#[path = "../models/starfleet.rs"]
mod model;

#[test]
fn starfleet_transcripts_match_a_naive_model() {
    let dir = TestDir::new();
    let symbol = prop::sample::select("...........cfzAZ".chars().collect::<Vec<_>>());
    let rows = (1..7_usize).prop_flat_map(|width| {
        prop::collection::vec(prop::collection::vec(symbol.clone(), width), 1..7)
    });
    let config = ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    let result = TestRunner::new(config).run(&(rows, model::script()), |(rows, lines)| {
        dir.write(
            "field",
            rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect::<String>(),
        );
        let script: String = lines
            .iter()
            .map(|line| format!(" {}\n", line.to_uppercase().replace(' ', " \t")))
            .collect();
        let expected = model::run(&rows, &lines);
        prop_assert_eq!(
            dir.pipe(&script, "starfleet field -").out,
            expected.transcript,
            "{} {}",
            expected.outcome,
            expected.score
        );
        Ok(())
    });
    assert!(result.is_ok(), "{result:?}");
}

#[test]
fn a_row_longer_than_the_drawing_buffer_is_drawn_whole() {
    let rows = [format!("Z{0}yyy{0}Z", ".".repeat(16_382)).chars().collect::<Vec<_>>()];
    let lines = ["gamma north".to_owned(), "east".to_owned()];
    let ran = TestDir::new()
        .write("field", String::from_iter(&rows[0]))
        .pipe(&lines.join("\n"), "starfleet field -");
    assert!(ran.out == model::run(&rows, &lines).transcript);
}

#[test]
fn starfleet_notes_an_even_side_and_a_score_lost_to_blank_lines() {
    let dir = TestDir::new();
    let ran = dir.write("field", ".z").pipe("delta\n\n\n", "starfleet field - --quiet");
    assert_eq!(ran.out, "pass (1)\n");
    assert!(
        ran.err.contains("starts over (1, 0)")
            && ran.err.contains("2 blank lines")
            && ran.err.contains("scores 5")
    );
    assert_eq!(
        dir.pipe("delta\n\n\n", "starfleet field - -q --ignore-trailing-blanks").out,
        "pass (5)\n"
    );
    assert!(!dir.pipe("delta\nnorth\n\n", "starfleet field - -q").err.contains("blank"));
}

fn turtle_settings(width: u32, more: &str) -> String {
    format!(
        r#"{{"FieldWidth": {width}, "FieldHeight": 2, "InitCoordinate": {{"X": 0, "Y": 0}}, "InitDirection": "E",
            "ExitCoordinate": {{"X": 5, "Y": 1}}, "MineCoordinates": [{{"X": 0, "Y": 1}}],
            "PortalCoordinates": [[{{"X": 2, "Y": 0}}, {{"X": 2, "Y": 1}}]], {more}}}"#
    )
}

#[test]
fn the_turtles_field_is_drawn_after_each_verdict_if_it_is_small_and_wanted() {
    let dir = TestDir::new();
    let run = |width, more| {
        dir.write("settings", turtle_settings(width, more)).pipe("mmmm\nr", "turtle settings -")
    };
    let verdicts = "Sequence 1: Still in danger!\nSequence 2: Still in danger!\n";
    assert_eq!(
        run(6, "").out,
        "Sequence 1: Still in danger!\n**H---\n#-H*>O\nSequence 2: Still in danger!\nv-H---\n#-H--O\n"
    );
    assert_eq!(run(100, "").out.lines().count(), 6);
    let (large, unwanted) = (run(101, ""), run(101, r#""RenderField": false"#));
    assert_eq!((large.out.as_str(), large.err.matches("note:").count()), (verdicts, 1));
    assert_eq!((unwanted.out.as_str(), unwanted.err.as_str()), (verdicts, ""));
}

#[test]
fn lines_that_succeed_only_when_joined_get_a_note() {
    let dir = TestDir::new();
    dir.write("settings", turtle_settings(6, ""));
    assert!(dir.pipe("mm\nmmm", "turtle settings - -q").err.contains("--join"));
    assert_eq!(dir.pipe("mm\nmmm", "turtle settings - -q --join").out, "Sequence 1: Success!\n");
    assert_eq!(dir.pipe("mmmmm\nm", "turtle settings - -q").err, "");

    // A long file is joined on a thread of its own.
    let circles = "r".repeat(2 << 20);
    for (last_line, has_note) in [("mmm", true), ("mm", false), ("mmmmm", false)] {
        let ran = dir.pipe(&format!("mm\n{circles}\n{last_line}"), "turtle settings - -q");
        assert_eq!(ran.err.contains("--join"), has_note, "{last_line}");
    }
}

#[test]
fn a_printed_history_runs_again_to_the_same_result() {
    let dir = TestDir::new();
    let endings = [
        ("a 4\nr", "advance 4, turn right, quit"),
        ("a 8\nr\na 3\nl\nq", "advance 8, turn right, advance 3"),
        ("l\na1", "turn left, advance 1"),
    ];
    for (commands, history) in endings {
        let ran = dir.pipe(commands, "bulldozer bulldozer/standard.map");
        assert!(
            ran.out.lines().any(|line| line == history) && !ran.out.contains("(l)eft"),
            "{ran:#?}"
        );
        assert_eq!(dir.pipe(history, "bulldozer bulldozer/standard.map").out, ran.out);
    }
}
