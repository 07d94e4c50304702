//! Starfleet's rules, written naively and apart from the engine.

use proptest::prelude::*;

pub struct Ending {
    pub transcript: String,
    pub outcome: &'static str,
    pub score: u64,
}

/// East of, south of and below the ship.
type Mine = (i64, i64, i64);

const LETTERS: &str = "*abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn script() -> impl Strategy<Value = Vec<String>> {
    let volley = prop::sample::select(&["", "alpha", "beta", "gamma", "delta"][..]);
    let heading = prop::sample::select(&["", "", "north", "south", "east", "west"][..]);
    let line = (volley, heading, any::<bool>()).prop_map(|(volley, heading, fires_first)| {
        if fires_first { [volley, heading] } else { [heading, volley] }.join(" ").trim().to_owned()
    });
    prop::collection::vec(line, 0..10)
}

fn draw(mines: &[Mine]) -> String {
    let reach_x = mines.iter().map(|mine| mine.0.abs()).max().unwrap_or(0);
    let reach_y = mines.iter().map(|mine| mine.1.abs()).max().unwrap_or(0);
    let symbol = |x, y| match mines.iter().find(|mine| (mine.0, mine.1) == (x, y)) {
        Some(mine) => LETTERS.chars().nth(mine.2 as usize).unwrap(),
        None => '.',
    };
    let rows = (-reach_y..=reach_y)
        .map(|y| (-reach_x..=reach_x).map(|x| symbol(x, y)).collect::<String>());
    rows.collect::<Vec<_>>().join("\n")
}

pub fn run(rows: &[Vec<char>], lines: &[String]) -> Ending {
    let mut mines: Vec<Mine> = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, &symbol) in row.iter().enumerate() {
            let (x, y) = (x as i64 - row.len() as i64 / 2, y as i64 - rows.len() as i64 / 2);
            mines.extend(LETTERS.find(symbol).map(|depth| (x, y, depth as i64)));
        }
    }
    let n = mines.len() as u64;
    let (mut parts, mut done, mut volleys, mut moves) = (Vec::new(), 0, 0, 0);
    while done < lines.len() && !mines.is_empty() && mines.iter().all(|mine| mine.2 > 0) {
        parts.extend([format!("Step {}", done + 1), draw(&mines), lines[done].clone()]);
        for word in lines[done].split_whitespace() {
            let is_move = ["north", "south", "east", "west"].contains(&word);
            *(if is_move { &mut moves } else { &mut volleys }) += 1;
            mines.retain_mut(|(x, y, _)| {
                match word {
                    "north" => *y += 1,
                    "south" => *y -= 1,
                    "east" => *x -= 1,
                    "west" => *x += 1,
                    "alpha" => return (x.abs(), y.abs()) != (1, 1),
                    "beta" => return x.abs() + y.abs() != 1,
                    "gamma" => return x.abs() > 1 || *y != 0,
                    _ => return y.abs() > 1 || *x != 0,
                }
                true
            });
        }
        mines.iter_mut().for_each(|mine| mine.2 -= 1);
        parts.push(draw(&mines));
        done += 1;
    }
    let (outcome, score) = match () {
        () if mines.iter().any(|mine| mine.2 == 0) => ("passed-mine", 0),
        () if !mines.is_empty() => ("mines-remaining", 0),
        () if done < lines.len() => ("steps-remaining", 1),
        () => ("cleared", 10 * n - (5 * volleys).min(5 * n) - (2 * moves).min(3 * n)),
    };
    parts.push(format!("{} ({score})\n", if mines.is_empty() { "pass" } else { "fail" }));
    Ending { transcript: parts.join("\n\n"), outcome, score }
}
