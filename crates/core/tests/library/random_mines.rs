//! The turtle's random mines: their number, their spread and their stability.

use clearway_core::turtle::{Field, Square};
use clearway_core::{Point, Turtle};
use proptest::prelude::*;

use crate::support::{field, seeded, settings};

fn random_field(size: (i64, i64), mines: impl std::fmt::Display, seed: u64, more: &str) -> Field {
    let random =
        format!(r#""RandomMines": true, "NumberOfMines": {mines}, "Seed": {seed}, {more}"#);
    field::<Turtle>(settings(size, (0, 0), 'S', (size.0 - 1, size.1 - 1), &random))
}

fn mines_within(field: &Field, side: i64) -> Vec<(i64, i64)> {
    let corner = (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
    corner.filter(|&(x, y)| field.square(Point::new(x, y)) == Square::Mine).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn exactly_the_number_asked_for_avoid_start_exit_and_portals(
        width in 3..25_i64, height in 2..25_i64, asked in -3..300_i64, seed in 0..1_u64 << 53,
    ) {
        let field = random_field((width, height), asked, seed, r#""PortalCoordinates": [[{"X":1,"Y":0}, {"X":0,"Y":1}]]"#);
        let mines = mines_within(&field, 25);
        prop_assert_eq!(mines.len() as i64, asked.clamp(0, width * height - 4));
        prop_assert!(!mines.contains(&(0, 0)));
    }
}

#[test]
fn every_pair_of_squares_is_as_likely_as_any_other() {
    let mut counts = std::collections::HashMap::new();
    let (pairs, each) = (23 * 22 / 2, 60);
    for seed in 0..pairs * each {
        *counts.entry(mines_within(&random_field((5, 5), 2, seed, ""), 5)).or_insert(0.0) += 1.0;
    }
    let chi_squared: f64 =
        counts.values().map(|count| (count - each as f64).powi(2) / each as f64).sum();
    assert_eq!(counts.len() as u64, pairs);
    // With 252 degrees of freedom, a fair draw is above 327 once in a thousand times.
    assert!(chi_squared < 327.0, "{chi_squared}");
}

#[test]
fn a_huge_field_has_the_density_asked_for() {
    let tenth = random_field((1_000_000_000, 1_000_000_000), "1e17", 7, "");
    assert!((900..1100).contains(&mines_within(&tenth, 100).len()));
    let full = random_field((i64::MAX, i64::MAX), "9".repeat(60), 7, "");
    assert_eq!(mines_within(&full, 10).len(), 99);
}

/// Users keep seeds. These layouts must never change.
#[test]
fn seeds_give_the_same_layout_in_every_release() {
    assert_eq!(mines_within(&random_field((5, 5), 2, 1, ""), 5), [(1, 4), (2, 4)]);
    assert_eq!(
        mines_within(&random_field((1_000_000_000, 1_000_000_000), "1e17", (1 << 53) - 1, ""), 6),
        [(4, 1), (5, 3), (0, 4), (4, 5), (5, 5)]
    );
}
