//! No bytes make a reader of rosters, assignments, typed entries or programs' output panic.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::grade::desk_with;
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

#[track_caller]
fn assert_no_panic(ran: Ran) {
    assert!((0..=2).contains(&ran.status) && !ran.err.contains("panicked"), "{}", ran.err);
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_roster(
        bytes in prop_oneof![damaged(include_str!("../../examples/canvas/export.csv")), damaged(include_str!("../../examples/moodle/worksheet.csv"))],
        format in prop::sample::select(&["canvas", "moodle"][..]),
    ) {
        let desk = desk_with(&[("class/ilse.txt", "beta")]);
        assert_no_panic(desk.write("roster", bytes).run(&format!("starfleet grade field class --roster roster --format {format}")));
    }

    #[test]
    fn an_exceptions_file(bytes in damaged("student,mark,late,work,note\nilse,7.5,no,,Ill\noren,,,ilse,\nbea,EX,,field,\n")) {
        let desk = desk_with(&[("class/ilse.txt", "beta"), ("roster", "Name\nilse\noren\nbea\n")]);
        assert_no_panic(desk.write("exceptions", bytes).run("starfleet grade field class --roster roster --exceptions exceptions"));
    }

    #[test]
    fn an_assignment(bytes in damaged(include_str!("../cases/assignment-v1/assignment.toml"))) {
        let desk = desk_with(&[("class/4101/q1.txt", "beta")]);
        assert_no_panic(desk.write("assignment-v1/assignment.toml", bytes).run("starfleet grade assignment-v1 class"));
    }

    #[test]
    fn a_typed_entry(bytes in damaged("<body><p>north&nbsp;alpha<br/>beta</p><pre>\n# a\n</pre></body>")) {
        let desk = desk_with(&[]);
        desk.write("class/A B_1_assignsubmission_onlinetext/onlinetext.html", bytes);
        assert_no_panic(desk.run("starfleet grade field class"));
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
        let desk = desk_with(&[]);
        desk.write("said", bytes).write("say.sh", format!("cat {}", desk.path("said").display()));
        assert_no_panic(desk.run(&format!("{exercise} verify --cases 1 -- sh say.sh")));
    }
}
