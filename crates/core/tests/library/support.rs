//! Short ways to parse and run, and the settings for property tests.

use clearway_core::{Exercise, ParseError, Source};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn try_field<E: Exercise>(bytes: impl AsRef<[u8]>) -> Result<E::Field, ParseError> {
    E::parse_field(&Source::new("field", bytes.as_ref()), &E::Options::default())
        .map(|parsed| parsed.value)
}

pub fn try_script<E: Exercise>(bytes: impl AsRef<[u8]>) -> Result<E::Script, ParseError> {
    E::parse_script(&Source::new("script", bytes.as_ref()), &E::Options::default())
}

pub fn field<E: Exercise>(bytes: impl AsRef<[u8]>) -> E::Field {
    try_field::<E>(bytes).unwrap_or_else(|error| panic!("{error}"))
}

pub fn verdicts<E: Exercise>(
    field_bytes: impl AsRef<[u8]>,
    script: impl AsRef<[u8]>,
) -> Vec<E::Verdict> {
    let script = try_script::<E>(script).unwrap_or_else(|error| panic!("{error}"));
    clearway_core::run::<E>(&field::<E>(field_bytes), &script).collect()
}

/// A rectangle of symbols, each as likely as its share of `symbols`.
pub fn grid(
    symbols: &'static str,
    widest: usize,
    tallest: usize,
) -> impl Strategy<Value = Vec<Vec<char>>> {
    let symbol = prop::sample::select(symbols.chars().collect::<Vec<_>>());
    (1..=widest, 1..=tallest).prop_flat_map(move |(width, height)| {
        prop::collection::vec(prop::collection::vec(symbol.clone(), width), height)
    })
}

pub fn drawn(grid: &[Vec<char>]) -> String {
    grid.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}

/// Turtle settings for a field of this size, with `more` as further members.
pub fn settings(
    (width, height): (i64, i64),
    start: (i64, i64),
    heading: char,
    exit: (i64, i64),
    more: &str,
) -> String {
    format!(
        r#"{{"FieldWidth": {width}, "FieldHeight": {height}, "InitCoordinate": {}, "InitDirection": "{heading}",
            "ExitCoordinate": {}, {more}}}"#,
        square(start),
        square(exit),
    )
}

pub fn square((x, y): (i64, i64)) -> String {
    format!(r#"{{"X": {x}, "Y": {y}}}"#)
}

pub fn squares(squares: impl IntoIterator<Item = (i64, i64)>) -> String {
    format!("[{}]", squares.into_iter().map(square).collect::<Vec<_>>().join(","))
}
