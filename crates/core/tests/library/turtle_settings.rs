//! What the settings file accepts, warns of and refuses.

use clearway_core::turtle::{Options, Square};
use clearway_core::{Exercise, Point, Source, Turtle};

use crate::support::{field, settings, try_field};

fn with(more: &str) -> String {
    settings((5, 4), (0, 0), 'S', (4, 3), more)
}

fn warnings(more: &str) -> Vec<String> {
    let parsed =
        Turtle::parse_field(&Source::new("settings", with(more)), &Options::default()).unwrap();
    parsed.notes.iter().map(ToString::to_string).collect()
}

#[test]
fn comments_trailing_commas_aliases_nulls_and_any_case_are_read() {
    let field = field::<Turtle>(
        r#"/* a field */ {"fieldwidth": 5.0, "FIELDHEIGHT": 4e0, // size
           "TurtleInitCoordinate": {"x": 1, "y": 2,}, "turtleInitDirection": "West", "InitDirection": null,
           "ExitCoordinate": {"X": 4, "Y": 3}, "Seed": null, "MineCoordinates": [{"X": 2, "Y": 2}, {"X": 2, "Y": 2},],}"#,
    );
    assert_eq!((field.width(), field.height(), field.start()), (5, 4, Point::new(1, 2)));
    assert_eq!(field.square(Point::new(2, 2)), Square::Mine);
}

#[test]
fn what_is_ignored_is_warned_of() {
    let cases = [
        (r#""MineCordinates": []"#, "did you mean `MineCoordinates`?"),
        (r#""NumberOfMines": 3"#, "`NumberOfMines` is ignored"),
        (r#""MineCoordinates": [{"X": 4, "Y": 3}]"#, "on the exit"),
        (r#""RandomMines": true, "Seed": 1"#, "`NumberOfMines` is left out"),
        (
            r#""RandomMines": true, "Seed": 1, "NumberOfMines": 1, "MineCoordinates": [{"X": 9, "Y": 9}]"#,
            "is ignored",
        ),
        (
            r#""MineCoordinates": [{"X":1,"Y":1}], "PortalCoordinates": [[{"X":1,"Y":1}, {"X":2,"Y":2}]]"#,
            "under a portal",
        ),
    ];
    for (more, expected) in cases {
        let warnings = warnings(more);
        assert!(warnings.len() == 1 && warnings[0].contains(expected), "{more}: {warnings:?}");
    }
    assert!(warnings(r#""NumberOfMines": 0, "MineCoordinates": []"#).is_empty());
}

#[test]
fn bad_settings_name_their_cause() {
    let nested = |depth: usize| format!(r#""Deep": {}{}"#, "[".repeat(depth), "]".repeat(depth));
    let cases = [
        (
            r#""MineCoordinates": [{"X": 5, "Y": 0}]"#,
            "`MineCoordinates` is outside the 5 x 4 field",
        ),
        (r#""MineCoordinates": [{"X": 1e99, "Y": -1}]"#, "outside the 5 x 4 field"),
        (r#""MineCoordinates": [{"X": 1.5, "Y": 0}]"#, "expected a whole number"),
        (r#""MineCoordinates": [{"X": 1}]"#, "`Y` is missing"),
        (r#""MineCoordinates": [[1, 2]]"#, "expected a square"),
        (r#""PortalCoordinates": [[{"X": 1, "Y": 1}]]"#, "exactly two ends"),
        (r#""PortalCoordinates": [[{"X": 1, "Y": 1}, {"X": 4, "Y": 3}]]"#, "is on the exit"),
        (r#""PortalCoordinates": [[{"X": 1, "Y": 1}, {"X": 1, "Y": 1}]]"#, "another portal end"),
        (r#""fieldwidth": 6"#, "`FieldWidth` is given twice"),
        (r#""Seed": 9007199254740992"#, "from 0 to 9007199254740991"),
        (r#""RandomMines": "yes""#, "expected `true` or `false`"),
        (r#""Mines": [{"X": 1, "Y": 1}], "MineList": [{"X": 2, "Y": 1}]"#, "two keys list mines"),
        (r#""Mines": [[1, 2]]"#, "expected a square"),
        (r#""RandomMines": True"#, "did you mean `true`?"),
        (r#""RandomMines": true, "NumberOfMines": 1"#, "have no seed"),
        (r#"“Seed”: 1"#, "straight double quotes"),
        (r#""Seed": 1 "RenderField": true"#, "expected `,` or `}`"),
        (r#""Seed": 1}"#, "expected the end of the file"),
        (&nested(64), "limit of 64"),
        (&nested(1_000_000), "limit of 64"),
    ];
    for (more, expected) in cases {
        let error = try_field::<Turtle>(with(more)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(try_field::<Turtle>(with(&nested(63))).is_ok());
}
