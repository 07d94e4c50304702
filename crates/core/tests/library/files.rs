//! Files as people save them, files with faults, and files of any bytes at all.

use clearway_core::{Bulldozer, Exercise, ParseError, Starfleet, Turtle};
use proptest::prelude::*;

use crate::support::{seeded, try_field, try_script, verdicts};

const STARFLEET: [&str; 2] = [
    include_str!("../../../../tests/cases/starfleet/example-2.field"),
    include_str!("../../../../tests/cases/starfleet/example-2.script"),
];
const TURTLE: [&str; 2] = [
    include_str!("../../../../tests/cases/turtle/classic.json"),
    include_str!("../../../../tests/cases/turtle/classic.actions"),
];
const BULLDOZER: [&str; 2] = [
    include_str!("../../../../tests/cases/bulldozer/standard.map"),
    include_str!("../../../../tests/cases/bulldozer/standard.commands"),
];

/// `clean` with each habit of an editor, under each line end, in each encoding.
fn as_saved(clean: &str) -> Vec<Vec<u8>> {
    let typed = [
        clean.to_owned(),
        clean.trim_end().to_owned(),
        clean.replace('\n', " \t\n") + "  ",
        clean.replace(' ', "\u{A0}").replace('\n', "\u{202F}\n"),
        format!("\n \n```text\n{clean}```\n\n"),
        format!("~~~~\n{clean}  ~~~~"),
    ];
    let texts =
        typed.iter().flat_map(|text| ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end)));
    let encodings = |text: String| {
        let marked = format!("\u{FEFF}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        [
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            marked.clone().into_bytes(),
            text.into_bytes(),
        ]
    };
    texts.flat_map(encodings).collect()
}

fn reads_like_the_clean_files<E: Exercise>([field, script]: [&str; 2]) {
    let expected = verdicts::<E>(field, script);
    for saved in as_saved(field) {
        assert_eq!(verdicts::<E>(saved, script), expected);
    }
    let commented = format!("# plan\n{}  # done\n", script.replace('\n', " # café\n"));
    for saved in [script, &script.to_uppercase(), &commented].into_iter().flat_map(as_saved) {
        assert_eq!(verdicts::<E>(field, saved), expected);
    }
    let windows_1252 = [b"# caf\xE9\n\xA0", script.as_bytes()].concat();
    assert_eq!(verdicts::<E>(field, windows_1252), expected);
}

#[test]
fn every_saved_form_reads_like_the_clean_file() {
    reads_like_the_clean_files::<Starfleet>(STARFLEET);
    reads_like_the_clean_files::<Turtle>(TURTLE);
    reads_like_the_clean_files::<Bulldozer>(BULLDOZER);
}

#[test]
fn a_grid_may_be_indented_spaced_and_padded() {
    let loose = |grid: &str| {
        format!("\n\n{}\n\n", grid.chars().flat_map(|symbol| [' ', symbol]).collect::<String>())
    };
    assert_eq!(verdicts::<Starfleet>(loose(STARFLEET[0]), STARFLEET[1])[0].score, 8);
    assert_eq!(verdicts::<Bulldozer>(loose(BULLDOZER[0]), BULLDOZER[1])[0].bill.total(), 130);
}

#[track_caller]
fn assert_fault<T: std::fmt::Debug>(
    result: Result<T, ParseError>,
    place: (usize, usize),
    words: &str,
) {
    let error = result.unwrap_err();
    let position = error.diagnostics()[0].position().unwrap();
    assert!(
        (position.line, position.column) == place && error.to_string().contains(words),
        "{error}"
    );
}

#[test]
fn a_fault_has_its_place_and_its_cause() {
    assert_fault(
        try_script::<Starfleet>("\r\n```\r\n# é\r\n\u{A0}north gama\r\n```"),
        (4, 8),
        "did you mean `gamma`?",
    );
    assert_fault(try_script::<Starfleet>("alpha beta"), (1, 7), "a second volley");
    assert_fault(try_script::<Starfleet>("```\ngamma\n"), (1, 1), "code fence");
    assert_fault(try_script::<Starfleet>(b"north\n\xFFeast"), (2, 1), "save the file as UTF-8");
    assert_fault(try_field::<Starfleet>(" \n\n"), (1, 1), "the field is empty");
    assert_fault(
        try_field::<Starfleet>("...\n. . . a"),
        (2, 7),
        "4 squares, but the first row has 3",
    );
    assert_fault(try_field::<Starfleet>("...\n\n..."), (2, 1), "a blank line");
    assert_fault(try_field::<Starfleet>("a…"), (1, 2), "did you mean `...`?");
    assert_fault(try_script::<Turtle>("mm\nmrl"), (2, 3), "`rrr`");
    assert_fault(try_script::<Turtle>("# nothing\n"), (1, 1), "no action");
    assert_fault(try_field::<Turtle>(""), (1, 1), "empty");
    assert_fault(try_field::<Bulldozer>("oo\noO"), (2, 2), "did you mean `o`?");
    assert_fault(try_script::<Bulldozer>("l\nadvnce 3"), (2, 1), "did you mean `advance`?");
    assert_fault(try_script::<Bulldozer>("a 0"), (1, 3), "1 or more");
    assert_fault(try_script::<Bulldozer>("a"), (1, 2), "needs a number");
    assert_fault(try_script::<Bulldozer>("a 99999999999999999999"), (1, 3), "at most");
    assert_fault(try_script::<Bulldozer>("a 4 squares"), (1, 5), "another command");
}

#[test]
fn other_formats_are_named() {
    let formats: [(&[u8], &str); 5] = [
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1\\ansi", "RTF"),
        (b"PK\x03\x04\x14\0", "Word"),
        (b"m\0r\0\n\0", "UTF-16"),
        (&[0; 9], "binary"),
    ];
    for (bytes, name) in formats {
        assert_fault(try_script::<Turtle>(bytes), (1, 1), name);
        assert_fault(try_field::<Turtle>(bytes), (1, 1), name);
    }
}

#[test]
fn an_error_is_laid_out_like_rustcs() {
    let expected = "\
error: unknown instruction `gama`
 --> script:2:7
  |
2 | north\u{20}gama
  |       ^^^^ expected alpha, beta, gamma, delta, north, south, east or west
  = help: did you mean `gamma`?";
    assert_eq!(try_script::<Starfleet>("east\nnorth\tgama").unwrap_err().to_string(), expected);
}

#[test]
fn several_faults_are_listed_and_long_lines_are_cut() {
    let line = format!("{0} \u{1b}[2J{0}\n", "m".repeat(100_000));
    let error = try_script::<Turtle>(line.repeat(9)).unwrap_err();
    let columns: Vec<_> = error
        .diagnostics()
        .iter()
        .filter_map(|fault| fault.position())
        .map(|position| position.column)
        .collect();
    assert_eq!(columns, [100_002; 5]);
    assert!(error.to_string().len() < 2000 && error.to_string().contains("more faults"));
}

/// Any result will do, if an error is safe to print.
fn survives<E: Exercise>([field, script]: [&str; 2], bytes: &[u8]) {
    let errors = [
        try_field::<E>(bytes).map(|_| verdicts::<E>(bytes, script)).err(),
        try_script::<E>(bytes).map(|_| verdicts::<E>(field, bytes)).err(),
    ];
    for text in errors.iter().flatten().map(ToString::to_string) {
        assert!(
            text.starts_with("error: ")
                && !text.contains(|character: char| character.is_control() && character != '\n')
        );
    }
}

/// A valid file with a few pieces of other things spliced into it.
fn damaged_file() -> impl Strategy<Value = Vec<u8>> {
    let awkward = [
        "\"",
        "\\u",
        "\\ud800",
        "/*",
        "//",
        "```\n",
        "\r",
        "é",
        "\u{FEFF}",
        "#",
        "[",
        "{",
        "-",
        "e999999999999",
        ".",
        "\0",
        ",",
    ];
    let piece = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..3),
        prop::sample::select(awkward.to_vec()).prop_map(Vec::from)
    ];
    let splices = prop::collection::vec(
        (any::<prop::sample::Index>(), prop_oneof![0..3_usize, 0..300_usize], piece),
        1..4,
    );
    (prop::sample::select([STARFLEET, TURTLE, BULLDOZER].concat()), splices).prop_map(
        |(file, splices)| {
            let mut bytes = Vec::from(file);
            for (place, removed, piece) in splices {
                let start = place.index(bytes.len() + 1);
                bytes.splice(start..(start + removed).min(bytes.len()), piece);
            }
            bytes
        },
    )
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn no_bytes_make_a_reader_panic(
        bytes in prop_oneof![1 => prop::collection::vec(any::<u8>(), 0..40), 5 => damaged_file()],
    ) {
        survives::<Starfleet>(STARFLEET, &bytes);
        survives::<Turtle>(TURTLE, &bytes);
        survives::<Bulldozer>(BULLDOZER, &bytes);
    }
}
