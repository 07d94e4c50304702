//! Seeded ways in which a right program might word and lay out its answer.

use clearway_core::base::random::Random;
use clearway_runner::program::CaseFiles;

use super::imitation::Printer;
use crate::exam::examine::Answer;

/// For success, a mine, the edge and still in danger. Some mislead a reader who goes by usual words.
const TURTLE_WORDS: [[&str; 4]; 10] = [
    ["Success! The turtle is out of danger.", "Mine hit! You lost.", "Fell off", "Still in danger"],
    ["Success, no mine hit", "Mine hit", "Off the board, no mine hit", "No exit, no mine hit"],
    ["The turtle left the minefield", "The turtle blew up", "It hit the wall", "It is still there"],
    ["Ziel erreicht", "Mine getroffen", "Feld verlassen", "Ziel nicht erreicht"],
    ["¡Éxito!", "¡Pisó una mina!", "Fuera del tablero", "Sigue en peligro"],
    ["脱出成功", "地雷を踏んだ", "範囲外", "まだ危険"],
    ["Выход найден", "Взрыв", "За краем", "Выход не найден"],
    ["🎉", "💥", "🚧", "⏳"],
    ["result=0", "result=1", "result=2", "result=3"],
    ["exit: yes, alive: yes", "exit: no, alive: no", "invalid move", "exit: no, alive: yes"],
];
/// For a pass and a fail. `#` stands for the score.
const STARFLEET_WORDS: [[&str; 2]; 8] = [
    ["PASS(#)", "FAIL(#)"],
    ["Passed with # points", "Failed"],
    ["Score: #\nNo mine was passed", "Score: #\nA mine was passed, or is left"],
    ["bestanden: # Punkte", "nicht bestanden: # Punkte"],
    ["# pts, all clear", "# pts, did not pass"],
    [r#"{"ok": true, "score": #}"#, r#"{"ok": false, "score": #}"#],
    ["合格 #点", "不合格 #点"],
    ["✔ #.00", "✘ #.00"],
];
/// The five items and the total.
const BILL_WORDS: [[&str; 6]; 6] = [
    ["communication", "fuel usage", "uncleared squares", "protected tree", "paint damage", "Total"],
    ["Total commands", "Total fuel", "Squares left", "Trees lost", "Scratches", "You owe"],
    ["Befehle", "Treibstoff", "nicht geräumt", "geschützter Baum", "Lackschaden", "Summe"],
    ["órdenes", "combustible", "sin despejar", "árbol protegido", "pintura", "importe"],
    ["通信", "燃料", "未整地", "保護樹木", "塗装", "合計"],
    ["item A", "item B", "item C", "item D", "item E", "all items"],
];
/// The label, the quantity, the unit price and the cost.
const ROWS: [&str; 10] = [
    "{l}   {q}   {c}",
    "{l}\t{c}\t{q}",
    "| {l} | {q} | {p} | {c} |",
    "{l}: {q} x {p} = {c}",
    "{l}: {c} credits ({q} units)",
    "{l},{q},{c}",
    "{q} × {l} ... {c}",
    "{l}\n  quantity: {q}\n  cost: {c}",
    r#""{l}": {"n": {q}, "cost": {c}},"#,
    "{l}: {c}",
];
const PRICES: [i64; 5] = [1, 1, 3, 10, 2];
const MONEY: [&str; 6] = ["#", "#.00", "#,00", "$#", "# €", "-#"];
const COLOURS: [[&str; 2]; 3] = [["", ""], ["\x1b[1;32m", "\x1b[0m"], ["\x1b[31m", "\x1b(B\x1b[m"]];
/// `#` stands for a number that changes from case to case and means nothing.
const BEFORE: [&str; 5] = [
    "",
    "Simulator v2.1\n",
    "Cost item  Qty\n",
    "Avoid the mines, or you fail!\n",
    "job # started\n",
];
const AFTER: [&str; 5] =
    ["", "\nThank you.", "\nTotal commands: #", "\ndone in # ms", "\nPress any key to exit"];

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())]
}

/// Puts other lines and colours around an answer.
fn framed(random: &mut Random, say: impl Fn(&Answer) -> String + Sync + 'static) -> Printer {
    let (before, after) = (pick(random, &BEFORE), pick(random, &AFTER));
    let ([on, off], echoes) = (pick(random, &COLOURS), random.below(3) == 0);
    Box::new(move |answer, CaseFiles { field, script }| {
        let noise = ((7 * field.len() + 13 * script.len()) % 97).to_string();
        let (before, after) = (before.replace('#', &noise), after.replace('#', &noise));
        let echo = if echoes { format!("{field}\nYou typed:\n{script}\n") } else { String::new() };
        format!("{before}{echo}{on}{}{off}{after}\n", say(answer))
    })
}

pub(super) fn turtle(random: &mut Random) -> Printer {
    let words = pick(random, &TURTLE_WORDS);
    let line = pick(random, &["#", "Sequence 1: #", "[INFO] outcome -> #"]);
    framed(random, move |answer| {
        let outcomes = ["success", "mine-hit", "out-of-bounds", "still-in-danger"];
        line.replace(
            '#',
            words[outcomes.iter().position(|&outcome| answer.outcome == Some(outcome)).unwrap()],
        )
    })
}

pub(super) fn starfleet(random: &mut Random) -> Printer {
    let words = pick(random, &STARFLEET_WORDS);
    framed(random, move |answer| {
        let score = answer.figures[0].unwrap().to_string();
        words[usize::from(answer.outcome == Some("fail"))].replace('#', &score)
    })
}

pub(super) fn bulldozer(random: &mut Random) -> Printer {
    let words = pick(random, &BILL_WORDS);
    let row = pick(random, &ROWS);
    let money = pick(random, &MONEY);
    let mut order = [0, 1, 2, 3, 4];
    if random.below(2) == 0 {
        random.shuffle(&mut order);
    }
    let (omits_zeros, has_total_first) = (random.below(4) == 0, random.below(5) == 0);
    let separator = pick(random, &["\n", "\n", "\r\n", "\n-----\n", "; "]);
    framed(random, move |answer| {
        let figure = |index: usize| answer.figures[index].unwrap();
        let money = |index| money.replace('#', &figure(index).to_string());
        let shown = order.into_iter().filter(|item| !omits_zeros || figure(2 * item) != 0);
        let line = |item: usize| {
            row.replace("{l}", words[item])
                .replace("{q}", &figure(2 * item).to_string())
                .replace("{p}", &PRICES[item].to_string())
                .replace("{c}", &money(2 * item + 1))
        };
        let mut lines: Vec<String> = shown.map(line).collect();
        let place = if has_total_first { 0 } else { lines.len() };
        lines.insert(place, format!("{}: {}", words[5], money(10)));
        lines.join(separator)
    })
}
