//! A statement's figures are those of its assignment's rules.

use crate::support::TestDir;

/// The rules that a seed draws, and the statement for them.
fn drawn(exercise: &str, seed: u64) -> (toml::Value, String) {
    let dir = TestDir::new();
    dir.run(&format!("{exercise} assign week --task program --vary --seed {seed}"));
    assert_eq!(dir.run_without_tools("handout week -o kit").status, 0);
    let assignment: toml::Table = dir.read("week/assignment.toml").parse().unwrap();
    (assignment["rules"].clone(), dir.read("kit/statement.html"))
}

/// The first number after each place where `label` stands.
fn figures_after(statement: &str, label: &str) -> Vec<i64> {
    let first_number =
        |rest: &str| rest.split(|it: char| !it.is_ascii_digit()).find_map(|it| it.parse().ok());
    statement.split(label).skip(1).filter_map(first_number).collect()
}

#[test]
fn the_bulldozers_captions_and_tables_have_the_drawn_figures() {
    for seed in 0..4 {
        let (rules, statement) = drawn("bulldozer", seed);
        for (key, labels) in [
            ("plain-fuel", &[">plain: ", "plain land</td>"][..]),
            ("rock-fuel", &[">rock: ", "rock</td>"]),
            ("tree-fuel", &[">tree: ", "to remove</td>"]),
            ("cleared-fuel", &[">cleared: ", "been cleared</td>"]),
            ("command-price", &["<code>q</code></td><td>"]),
            ("fuel-price", &["fuel burnt</td>"]),
            ("uncleared-price", &["but no <code>T</code>"]),
            ("protected-tree-price", &["0 or 1</td>"]),
            ("paint-price", &["cut short after it</td>"]),
        ] {
            for label in labels {
                let figure = figures_after(&statement, label).pop();
                assert_eq!(figure, rules[key].as_integer(), "{key}, seed {seed}");
            }
        }
    }
}

#[test]
fn starfleets_formula_table_and_pictures_have_the_drawn_figures() {
    for seed in 0..4 {
        let (rules, statement) = drawn("starfleet", seed);
        let [mine, volley, volley_cap, step, step_cap] =
            ["mine-points", "volley-price", "volley-cap", "move-price", "move-cap"]
                .map(|key| &rules[key]);
        let formula = format!(
            "{mine}n - min({volley} × volleys, {volley_cap}n) - min({step} × moves, {step_cap}n)"
        );
        assert!(statement.contains(&formula), "{formula}");
        for name in ["alpha", "beta", "gamma", "delta"] {
            let squares: Vec<[i64; 2]> = rules[name].clone().try_into().unwrap();
            let listed: String = squares.iter().map(|[x, y]| format!("({x}, {y}) ")).collect();
            let struck = |[x, y]: &[i64; 2]| {
                format!(r##"<use href="#struck" x="{}" y="{}"></use>"##, 20 * x, 20 * y)
            };
            let picture = String::from_iter(squares.iter().map(struck))
                + &format!("</svg><figcaption><code>{name}<");
            assert!(statement.contains(&format!("{name}</code></td><td>{listed}<")), "{listed}");
            assert!(statement.contains(&picture), "{picture}");
        }
    }
}

#[test]
fn the_turtles_prose_has_the_drawn_rules() {
    for seed in 0..4 {
        let (rules, statement) = drawn("turtle", seed);
        for (key, value, words) in [
            ("turn", "left", "from north to west"),
            ("turn", "right", "from north to east"),
            ("north", "up", "north lowers Y"),
            ("north", "down", "north raises Y"),
            ("edge", "ends", "Out of bounds"),
            ("edge", "blocks", "the turtle stays"),
            ("edge", "wraps", "opposite edge"),
        ] {
            assert_eq!(statement.contains(words), rules[key].as_str() == Some(value), "{words}");
        }
    }
}
