//! Prints the solvers' tables in `docs/performance.md`.

#[expect(dead_code, reason = "each benchmark uses a part of it")]
mod support;

use serde_json::Value;
use support::{Bench, CLEARWAY, Dice};

const PROBLEMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/problems");

/// The bills that OR-Tools CP-SAT 9.15 has after 60 s on 2 cores, without and with `--clear-all`.
const CP_SAT: [(&str, [u64; 2]); 9] = [
    ("standard", [83, 83]),
    ("site-06x05", [54, 59]),
    ("site-10x05", [86, 94]),
    ("site-08x08", [109, 123]),
    ("site-10x10", [162, 164]),
    ("site-12x12", [239, 268]),
    ("site-15x15", [395, 393]),
    ("site-20x20", [725, 756]),
    ("site-30x30", [2470, 2417]),
];

/// The bounds that HiGHS 1.16 has after 120 s on one thread, without and with `--clear-all`.
const HIGHS: [(&str, [u64; 2]); 3] =
    [("site-15x15", [369, 378]), ("site-20x20", [624, 648]), ("site-30x30", [1358, 1391])];

fn main() {
    let bench = Bench::new();
    starfleet(&bench);
    turtle(&bench);
    bulldozer(&bench);
    bulldozer_over_time(&bench);
}

fn json(bench: &Bench, words: &[&str]) -> Value {
    serde_json::from_slice(&bench.command(words).output().unwrap().stdout).unwrap_or_default()
}

fn solve(bench: &Bench, exercise: &str, arguments: &[&str]) -> Value {
    json(bench, &[&[CLEARWAY, exercise, "solve", "--format", "json"], arguments].concat())
}

/// The cells for status, value, bound and seconds.
fn cells(solved: &Value) -> String {
    let status = match solved["value"].as_f64().zip(solved["bound"].as_f64()) {
        Some((value, bound)) if value != bound => {
            format!("gap {:.1}%", 100.0 * (value - bound).abs() / bound)
        }
        _ => solved["status"].as_str().unwrap().to_owned(),
    };
    format!("{status} | {} | {} | {:.3}", solved["value"], solved["bound"], seconds(solved))
        .replace("null", "none")
}

fn seconds(solved: &Value) -> f64 {
    solved["seconds"].as_f64().unwrap_or_default()
}

fn starfleet(bench: &Bench) {
    println!("| field | status | score | bound | seconds |\n|---|---|--:|--:|--:|");
    let mut fields: Vec<_> = std::fs::read_dir(format!("{PROBLEMS}/starfleet"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    fields.sort();

    for path in &fields {
        let (name, field) = (path.file_stem().unwrap().display(), path.to_str().unwrap());
        let solved = solve(bench, "starfleet", &[field]);
        println!("| {name} | {} |", cells(&solved));
    }
}

fn turtle(bench: &Bench) {
    println!("\n| field | status | actions | bound | seconds |\n|---|---|--:|--:|--:|");
    let mut dice = Dice(4);
    let mut scattered = |count: usize| {
        Vec::from_iter((0..count).map(|_| (dice.below(999_000) as i64, dice.below(999_000) as i64)))
    };
    let listed = |mines: Vec<(i64, i64)>| {
        let squares: Vec<_> =
            mines.iter().map(|(x, y)| format!(r#"{{"X": {x}, "Y": {y}}}"#)).collect();
        format!(r#""MineCoordinates": [{}]"#, squares.join(","))
    };
    // A diamond around the exit, which is in the middle.
    let ring = |radius: i64| {
        (-radius..=radius).flat_map(move |x| {
            [-1, 1].map(|sign| (500_000 + x, 500_000 + sign * (radius - x.abs())))
        })
    };
    let open_ring = ring(1250).filter(|&at| at != (500_625, 500_625));
    let random =
        |mines: &str| format!(r#""RandomMines": true, "NumberOfMines": {mines}, "Seed": 1"#);
    let fields = [
        ("10^6 a side, 10,000 scattered mines", 1_000_000, listed(scattered(10_000))),
        (
            "10^6 a side, 5,000 scattered and 5,000 around the exit, open at the back",
            1_000_000,
            listed(open_ring.chain(scattered(5000)).collect()),
        ),
        (
            "10^6 a side, 5,000 scattered and 5,000 all around the exit",
            1_000_000,
            listed(ring(1250).chain(scattered(5000)).collect()),
        ),
        ("10^3 a side, 200,000 random mines", 1000, random("2e5")),
        ("10^6 a side, 10^6 random mines", 1_000_000, random("1e6")),
        ("10^6 a side, 10^11 random mines", 1_000_000, random("1e11")),
        ("10^9 a side, 10^7 random mines", 1_000_000_000, random("1e7")),
        ("10^9 a side, 10^17 random mines", 1_000_000_000, random("1e17")),
    ];
    for (name, side, mines) in fields {
        let middle = side / 2;
        let settings = format!(
            r#"{{"FieldWidth": {side}, "FieldHeight": {side}, "InitCoordinate": {{"X": 9, "Y": 9}}, "InitDirection": "N",
                "ExitCoordinate": {{"X": {middle}, "Y": {middle}}}, {mines}}}"#
        );
        bench.write("settings", settings);
        println!("| {name} | {} |", cells(&solve(bench, "turtle", &["settings"])));
    }
}

fn bulldozer(bench: &Bench) {
    println!(
        "\n| map | CP-SAT, 60 s | total, 1 s | status, 10 s | total | bound | seconds |\n|---|--:|--:|---|--:|--:|--:|"
    );
    let mut large = Dice(5).grid(200, b"oooooooooooorrrrrrtT");
    large[0] = b'o';
    bench.write("large", large);
    let given = CP_SAT.map(|(name, bills)| {
        (name, format!("{PROBLEMS}/bulldozer/{name}.txt"), bills.map(|bill| bill.to_string()))
    });
    for (name, map, bills) in
        given.into_iter().chain([("random 200 x 200", "large".to_owned(), Default::default())])
    {
        for (goal, bill) in [&[][..], &["--clear-all"]].into_iter().zip(bills) {
            let [early, solved] = ["1", "10"].map(|limit| {
                solve(bench, "bulldozer", &[&[map.as_str(), "--time-limit", limit], goal].concat())
            });
            let goal = if goal.is_empty() { "" } else { ", clear all" };
            println!("| {name}{goal} | {bill} | {} | {} |", early["value"], cells(&solved));
        }
    }
}

fn bulldozer_over_time(bench: &Bench) {
    println!("\n| map | HiGHS's bound, 120 s | 1 s | 10 s | 60 s |\n|---|--:|--:|--:|--:|");
    for (name, bounds) in HIGHS {
        let map = format!("{PROBLEMS}/bulldozer/{name}.txt");
        for (goal, bound) in [&[][..], &["--clear-all"]].into_iter().zip(bounds) {
            let ranges = ["1", "10", "60"].map(|limit| {
                let arguments = [&[map.as_str(), "--time-limit", limit], goal].concat();
                let solved = solve(bench, "bulldozer", &arguments);
                format!("{} to {}", solved["bound"], solved["value"])
            });
            let goal = if goal.is_empty() { "" } else { ", clear all" };
            println!("| {name}{goal} | {bound} | {} |", ranges.join(" | "));
        }
    }
}
