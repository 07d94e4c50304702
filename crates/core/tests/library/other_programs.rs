//! Files as other programs for the exercises write them.

use clearway_core::turtle::{Options, Outcome};
use clearway_core::{Bulldozer, Exercise, ParseError, Source, Turtle};

use crate::support::{settings, try_field, try_script, verdicts};

#[test]
fn what_the_turtles_original_program_reads_is_read() {
    let clean = settings((3, 1), (0, 0), 'E', (2, 0), r#""RandomMines": false"#);
    let bare_keys = clean
        .replace("\":", ":")
        .replace("{\"", "{")
        .replace(", \"", ", ")
        .replace(" \"Exit", " Exit");
    let quoted_values =
        clean.replace(": 3", ": \"3\"").replace(": 0", ": \"0\"").replace("false", "\"False\"");
    for text in [clean.replace('"', "'"), bare_keys, quoted_values] {
        assert_ne!(text, clean);
        assert_eq!(verdicts::<Turtle>(&text, "mm")[0].outcome, Outcome::Success, "{text}");
    }
}

#[test]
fn a_key_that_names_mines_stands_in_for_the_list_with_a_note() {
    for key in ["Mines", "mines", "mine_list", "LandMines", "MinePositions"] {
        let text =
            settings((3, 1), (0, 0), 'E', (2, 0), &format!(r#""{key}": [{{"x": 1, "y": 0}}]"#));
        assert_eq!(verdicts::<Turtle>(&text, "mm")[0].outcome, Outcome::MineHit);
        let parsed = Turtle::parse_field(&Source::new("", text), &Options::default()).unwrap();
        assert!(parsed.notes[0].message().contains("is read as `MineCoordinates`"));
    }
    let both = r#""Mines": [{"X": 1, "Y": 0}], "MineCoordinates": []"#;
    let text = settings((3, 1), (0, 0), 'E', (2, 0), both);
    assert_eq!(verdicts::<Turtle>(text, "mm")[0].outcome, Outcome::Success);
}

fn only_error<T>(result: Result<T, ParseError>) -> (String, String) {
    let Err(error) = result else { panic!("it was read") };
    let [only] = error.diagnostics() else { panic!("{error}") };
    (only.message().to_owned(), only.help().unwrap().to_owned())
}

#[test]
fn another_layout_gets_one_error_that_shows_a_valid_file() {
    for text in
        ["5 4\n1,1 1,3\n4 2\n0 1 N", r#"{"Board": {"W": 5}, "Mines": [[1, 1]]}"#, "<settings/>"]
    {
        let (message, help) = only_error(try_field::<Turtle>(text));
        assert!(message.contains("another layout"));
        assert!(try_field::<Turtle>(&help[help.find('{').unwrap()..]).is_ok());
    }
    assert!(only_error(try_script::<Turtle>(r#"[["m", "m"], ["r"]]"#)).0.contains("plain text"));
}

#[test]
fn spaces_part_the_bulldozers_commands_as_line_ends_do() {
    let bill = |commands| verdicts::<Bulldozer>("oor\noto", commands)[0].bill;
    assert_eq!(bill("a 3 turn right advance 1\tr a2 q l"), bill("a 3\nr\na 1\nr\na 2"));
}
