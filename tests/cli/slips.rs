//! A beginner's slip either leaves most of the mark, or is flagged for the instructor to look at.

use crate::models::{Resident, classic, edited, mark};
use crate::support::has;

/// Its name, the model that it is made in, and what it has in place of what.
type Slip<'a> = (&'a str, &'a str, (&'a str, &'a str));

/// The names of the slips that earn under 80, and are not flagged.
fn unnoticed<'a>(exercise: &str, slips: &[Slip<'a>]) -> Vec<&'a str> {
    let (python, node) = (Resident::python(), Resident::node());
    let mut names = Vec::new();
    for &(name, file, edit) in slips {
        let (source, resident) =
            (edited(file, &[edit]), if file.ends_with(".py") { &python } else { &node });
        let (result, _) = mark(classic(exercise, 11), |files| resident.run(&source, files));
        let percent = result.percent.unwrap().number();
        println!("{name}: {percent} {:?} {:?}", result.flags, result.feedback.reasons);
        assert!(percent < 100.0, "{name}");
        if percent < 80.0 && result.cause.is_none() {
            names.push(name);
        }
    }
    names
}

#[test]
#[rustfmt::skip]
fn starfleet_slips() {
    if !has(&["python3", "node"]) {
        return;
    }
    let names = unnoticed("starfleet", &[
        ("counts from 0", "flight.py", ("enumerate(lines, 1)", "enumerate(lines)")),
        ("debugs", "flight.py", ("        print(line)", "        print(line)\n        print('DEBUG', moves)")),
        ("has a colon", "flight.py", ("\"Step\", number", "f\"Step {number}:\"")),
        ("echoes a list", "flight.py", ("print(line)", "print(line.split())")),
        ("lacks a default", "flight.py", (", default=0", "")),
        ("draws small letters", "flight.py", ("for km in row))", "for km in row).lower())")),
        ("pops without a default", "flight.py", ("(dx, dy), None)", "(dx, dy))")),
        ("takes depths from 0", "flight.py", ("index(square) + 1", "index(square)")),
        ("splits at each space", "flight.py", ("line.split():", "line.split(' '):")),
        ("reduces nothing", "flight.cjs", ("Math.max(a, b), 0)", "Math.max(a, b))")),
        ("draws a row short", "flight.cjs", ("y <= down", "y < down")),
        ("takes the max", "flight.cjs", ("Math.min(2", "Math.max(2")),
        ("keeps the last line end", "flight.cjs", (".slice(0, -1)", "")),
        ("rounds the middle", "flight.cjs", ("Math.floor", "Math.round")),
    ]);
    // No known rule gives just its answers, so nothing tells it from unfinished work.
    assert_eq!(names, ["takes depths from 0"]);
}

#[test]
#[rustfmt::skip]
fn turtle_slips() {
    if !has(&["python3", "node"]) {
        return;
    }
    let names = unnoticed("turtle", &[
        ("counts from 0", "walk.py", ("script.split(), 1)", "script.split())")),
        ("prompts", "walk.py", ("for number,", "print('Ready> ', end='')\nfor number,")),
        ("has no last turn", "walk.py", ("\"NESWN\"", "\"NESW\"")),
        ("has one column more", "walk.py", ("next_x < width", "next_x <= width")),
        ("has north down", "walk.py", ("NORTH = -1 if", "NORTH = 1 if")),
        ("misspells a key", "walk.py", ("\"MineCoordinates\"", "\"MinesCoordinates\"")),
        ("drops the exclamation", "walk.py", ("danger!", "danger")),
        ("swaps the sides", "walk.py", ("width, height = ", "height, width = ")),
        ("shares the start", "walk.cjs", ("{ ...field.InitCoordinate }", "field.InitCoordinate")),
        ("turns for ever", "walk.cjs", ("(heading + 1) % 4", "heading + 1")),
        ("compares objects", "walk.cjs", (".some(isHere)", ".includes(at)")),
        ("has no row 0", "walk.cjs", ("at.Y < 0", "at.Y <= 0")),
        ("gets a key's case wrong", "walk.cjs", ("field.InitDirection", "field.initDirection")),
    ]);
    assert_eq!(names, ["counts from 0", "compares objects"]);
}

#[test]
#[rustfmt::skip]
fn bulldozer_slips() {
    if !has(&["python3", "node"]) {
        return;
    }
    let names = unnoticed("bulldozer", &[
        ("prompts", "bill.py", ("    commands += 1", "    print('> ', end='')\n    commands += 1")),
        ("has no heading", "bill.py", ("print(\"Item Quantity Cost\")", "")),
        ("has a colon", "bill.py", ("\"Total\"", "\"Total:\"")),
        ("keeps a string", "bill.py", ("int(words[1])", "words[1]")),
        ("reads one digit", "bill.py", ("int(words[1])", "int(words[1][0])")),
        ("looks outside", "bill.py", ("site.get(at)", "site[at]")),
        ("advances one square more", "bill.py", ("int(words[1])", "int(words[1]) + 1")),
        ("advances one square less", "bill.py", ("int(words[1])", "int(words[1]) - 1")),
        ("starts inside", "bill.py", ("at, heading = -1, 1", "at, heading = 0, 1")),
        ("scrapes on stopping", "bill.py", (" and to_go > 0", "")),
        ("looks above the map", "bill.cjs", ("site[y]?.[x]", "site[y][x]")),
        ("counts the quit", "bill.cjs", ("= [0, 0, 0, 0, false]", "= [1, 0, 0, 0, false]")),
        ("swaps x and y", "bill.cjs", ("site[y][x] = ", "site[x][y] = ")),
        ("goes one too far", "bill.cjs", ("left > 0", "left >= 0")),
        ("never clears", "bill.cjs", ("site[y][x] = \"c\"", "site[y][x] === \"c\"")),
    ]);
    assert_eq!(names, ["goes one too far"]);
}

#[test]
fn a_crash_has_its_error_its_line_and_its_case() {
    if !has(&["python3", "node"]) {
        return;
    }
    for (resident, file, slip, name, error) in [
        (Resident::python(), "flight.py", (", default=0", ""), "main.py", "ValueError: max()"),
        (
            Resident::node(),
            "flight.cjs",
            ("Math.max(a, b), 0)", "Math.max(a, b))"),
            "main.js",
            "TypeError: Reduce",
        ),
    ] {
        let line = 1 + edited(file, &[]).lines().position(|line| line.contains(slip.0)).unwrap();
        let source = edited(file, &[slip]);
        let (result, program) = mark(classic("starfleet", 1), |files| resident.run(&source, files));
        let [crash] = &program.findings[..] else { panic!("{:?}", result.feedback.reasons) };
        assert!(
            crash.summary.contains(&format!("in {name} at line {line}: {error}")),
            "{}",
            crash.summary
        );
        assert!(!crash.field.is_empty() && result.cause.unwrap().starts_with(error));
    }
}
