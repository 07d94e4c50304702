//! No bytes make a reader of rosters, assignments, typed entries or programs' output panic.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::grade::{bare_dir_with, dir_with};
use crate::support::Ran;

const PIECES: [&[u8]; 12] = [
    b"\"",
    b",",
    b";",
    b"\n",
    b"\xff",
    b"\0",
    "é".as_bytes(),
    b"<",
    b"&#",
    b"[[",
    b"99999999999999999999999",
    b"-1",
];

/// `clean` with a few stretches cut out or replaced.
fn damaged(clean: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let edit = (any::<prop::sample::Index>(), 0..6_usize, prop::sample::select(&PIECES[..]));
    prop::collection::vec(edit, 1..5).prop_map(move |edits| {
        let mut bytes = clean.as_bytes().to_vec();
        for (place, removed, piece) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..(start + removed).min(bytes.len()), piece.iter().copied());
        }
        bytes
    })
}

/// A usage error would mean that the reader was never reached.
#[track_caller]
fn assert_no_panic(ran: Ran) {
    assert!(
        (0..=2).contains(&ran.status)
            && !ran.err.contains("panicked")
            && !ran.err.contains("--help"),
        "{}",
        ran.err
    );
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_roster(
        bytes in prop_oneof![damaged(include_str!("../../examples/canvas/export.csv")), damaged(include_str!("../../examples/moodle/worksheet.csv"))],
        format in prop::sample::select(&["canvas", "moodle"][..]),
    ) {
        let dir = bare_dir_with(&[("class/ilse.txt", "beta")]);
        assert_no_panic(dir.write("roster", bytes).run(&format!("starfleet grade field class --roster roster --format {format}")));
    }

    #[test]
    fn an_exceptions_file(bytes in damaged("student,mark,late,work,note\nilse,7.5,no,,Ill\noren,,,ilse,\nbea,EX,,field,\n")) {
        let dir = bare_dir_with(&[("class/ilse.txt", "beta"), ("roster", "Name\nilse\noren\nbea\n")]);
        assert_no_panic(dir.write("exceptions", bytes).run("starfleet grade field class --roster roster --exceptions exceptions"));
    }

    #[test]
    fn an_assignment(bytes in damaged(include_str!("../cases/assignment-v1/assignment.toml"))) {
        let dir = dir_with(&[("class/4101/q1.txt", "beta")]);
        assert_no_panic(dir.write("assignment-v1/assignment.toml", bytes).run("starfleet grade assignment-v1 class"));
    }

    #[test]
    fn a_typed_entry(bytes in damaged("<body><p>north&nbsp;alpha<br/>beta</p><pre>\n# a\n</pre></body>")) {
        let dir = bare_dir_with(&[]);
        dir.write("class/A B_1_assignsubmission_onlinetext/onlinetext.html", bytes);
        assert_no_panic(dir.run("starfleet grade field class"));
    }
}

#[cfg(unix)]
proptest! {
    #![proptest_config(Config { cases: 8, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_programs_output(
        bytes in damaged("fuel usage: 1 1\nuncleared squares\t0\t0\nTotal 2\npass (5)\nSuccess!\n"),
        exercise in prop::sample::select(&["starfleet", "turtle", "bulldozer"][..]),
    ) {
        let dir = bare_dir_with(&[]);
        dir.write("said", bytes).write("say.sh", format!("cat {}", dir.path("said").display()));
        assert_no_panic(dir.run(&format!("{exercise} verify --cases 1 -- sh say.sh")));
    }
}
