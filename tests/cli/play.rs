//! `play`, through a real pseudo-terminal.

use crate::support::{ROOT, TestDir};
use crate::terminal::Terminal;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const SHIFT_RIGHT: &str = "\x1b[1;2C";
const BACKSPACE: &str = "\x7f";
const CTRL_C: &str = "\x03";

fn start(dir: &TestDir, arguments: &str) -> Terminal {
    let mut terminal = Terminal::start(dir, 24, "", arguments);
    terminal.wait_for("q quit");
    terminal
}

#[track_caller]
fn assert_ends_restored(terminal: &mut Terminal) {
    assert_eq!(terminal.finish(), 0);
    assert!(!terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
    assert!(terminal.modes().contains("ICANON"), "{}", terminal.modes());
}

#[test]
fn what_is_played_is_saved_and_runs_to_the_same_verdict() {
    let games = [
        (
            "starfleet",
            "z.z.z",
            format!("d{RIGHT}\t\r{RIGHT}dd{}dd", "\x1b[D".repeat(4)),
            "pass (6)",
            "delta east\neast\ndelta\nwest\nwest\nwest\n",
        ),
        (
            "turtle",
            include_str!("../cases/turtle/classic.json"),
            format!("{UP}{RIGHT}mmm{DOWN}m"),
            "Success!",
            "m r mmmm r mm\n",
        ),
        (
            "bulldozer",
            "ooo\nooT",
            format!("{RIGHT}aa{DOWN}\r"),
            "protected-tree, total 22",
            "a 3\nr\na 1\n",
        ),
    ];
    for (exercise, field, keys, verdict, script) in games {
        let dir = TestDir::new();
        let mut terminal =
            start(dir.write("field", field), &format!("{exercise} play field --save script"));
        terminal
            .press(&keys)
            .wait_for(verdict)
            .press("q")
            .wait_for("Save the script before you quit?")
            .press("y");
        assert_ends_restored(&mut terminal);
        assert!(dir.read("script").starts_with(script), "{}", dir.read("script"));
        let ran = dir.run(&format!("{exercise} field script --quiet")).out;
        assert!(ran.trim_end().ends_with(verdict.rsplit(' ').next().unwrap()), "{ran}");
    }
}

#[test]
fn a_volley_is_previewed_and_undo_redo_and_restart_work() {
    let dir = TestDir::new();
    let mut terminal = start(dir.write("field", "c.c"), "starfleet play field");
    terminal.press("b").wait_for("[3] @ [3]").press("\r").wait_for("pass (15)");
    terminal.press("u").wait_for("Script 0/0").press("y").wait_for("Script 1/1 *");
    terminal.press("n").wait_for("Script 0/0").press("u").wait_for("Script 1/1 *");
    terminal.press("?").wait_for("Any key closes this").press(" qn");
    assert_ends_restored(&mut terminal);
}

#[test]
fn following_the_hint_gives_the_best_score() {
    let dir = TestDir::new();
    let mut terminal = start(&dir, "starfleet play starfleet/example-2.field");
    terminal.press("h").wait_for("Hint: ").press(&"\r".repeat(9)).wait_for("pass (18)");
}

#[test]
fn a_long_search_for_a_hint_does_not_hold_up_the_game() {
    let dir = TestDir::new();
    let mut terminal = start(
        &dir,
        &format!(
            "bulldozer play {ROOT}/benches/problems/bulldozer/site-30x30.txt --time-limit 600"
        ),
    );
    terminal
        .press("h")
        .wait_for("Thinking")
        .press("r")
        .wait_for("Script 1/1")
        .press("h")
        .wait_for("Thinking")
        .press(CTRL_C);
    assert_ends_restored(&mut terminal);
    assert!(terminal.screen().contents().contains("not saved; here it is\nr"));
}

#[test]
fn a_loaded_script_is_changed_in_place_and_keeps_the_rest() {
    let dir = TestDir::new();
    dir.write("script", "# plan\nNorth # first\n# then\nwest\n\ndelta\n# done\n")
        .write("actions", "m r # up\n\n# other try\nrm\n");
    let mut terminal = start(&dir, "starfleet play starfleet/example-2.field script --save script");
    terminal.press(&format!("...{BACKSPACE}{UP}sq"));
    assert_ends_restored(&mut terminal);
    assert_eq!(dir.read("script"), "# plan\nnorth  # first\n# then\nwest\nnorth\ndelta\n# done\n");

    let mut terminal = start(&dir, "turtle play turtle/classic.json actions");
    terminal.press("..mms").wait_for("Save as: actions").press("\rq");
    assert_ends_restored(&mut terminal);
    assert_eq!(dir.read("actions"), "# up\nm r mm\n# other try\nrm\n");
}

#[test]
fn saving_never_replaces_the_field_or_a_stranger() {
    let dir = TestDir::new();
    let mut terminal =
        start(dir.write("field", "z").write("other", "keep"), "starfleet play field");
    terminal.press("ggsfield\r").wait_for("will not write over");
    terminal
        .press(&format!("{}other\r", BACKSPACE.repeat(5)))
        .wait_for("already exists")
        .press("2\rq");
    assert_ends_restored(&mut terminal);
    assert_eq!(["field", "other", "other2"].map(|name| dir.read(name)), ["z", "keep", "gamma\n"]);
}

#[test]
fn the_view_scrolls_and_follows_a_resize() {
    let dir = TestDir::new();
    let mut terminal =
        start(dir.write("map", format!("{}\n", "o".repeat(300)).repeat(50)), "bulldozer play map");
    terminal
        .wait_for("from (-1, -1)")
        .press(SHIFT_RIGHT)
        .wait_for("from (3, -1)")
        .press("200\r")
        .wait_for("from (181, -1)");
    terminal.resize(30, 10).wait_for("Please make the window");
    terminal.resize(44, 16).wait_for("Script 1/1");
    terminal
        .resize(150, 70)
        .wait_until(|screen| screen.lines().count() == 70 && screen.contains(" 49 "));
}

#[test]
fn being_killed_restores_the_terminal_and_prints_unsaved_work() {
    for signal in ["TERM", "HUP"] {
        let dir = TestDir::new();
        let mut terminal = start(&dir, "turtle play turtle/classic.json");
        terminal.press("rr").wait_for("Script 2/2").signal(signal);
        assert_ends_restored(&mut terminal);
        assert!(terminal.screen().contents().contains("here it is\nrr"));
    }
}

#[test]
fn a_win_is_set_beside_the_best_and_leads_to_a_new_puzzle() {
    let dir = TestDir::new();
    let mut terminal = start(dir.write("field", "z.z"), "starfleet play field");
    terminal.press("ddbb").wait_for("The best has a score of 15, which is 5 better");
    terminal.press("p").wait_for("Save the script").press("n").wait_for("medium, seed").press("q");
    assert_ends_restored(&mut terminal);
}

#[test]
fn the_best_bulldozer_wins_though_it_leaves_a_square() {
    let dir = TestDir::new();
    // Fetching the rock would cost 4, and leaving it costs 3.
    let mut terminal = start(dir.write("map", "ooo\nTTr\n"), "bulldozer play map");
    terminal.press("3\r").wait_for("No script does better. Press p");
    terminal.press(CTRL_C).finish();
}

#[test]
fn a_bulldozer_that_saves_nothing_does_not_win() {
    let dir = TestDir::new();
    let mut terminal = start(dir.write("map", "oo\n"), "bulldozer play map");
    terminal.press("2\r").wait_for("No script does better. Press p");
    terminal.press("l").wait_for("which is 1 better");
    // The bill is now that of quitting at once, so `p` is only a letter.
    terminal.press("llp?").wait_for("show this help");
    terminal.press(CTRL_C).finish();
}

#[test]
fn with_no_field_one_is_made_and_a_left_turn_is_explained() {
    let dir = TestDir::new();
    let mut terminal = start(&dir, "turtle play");
    terminal.wait_for("easy, seed").press("l").wait_for("only turns right").press("q");
    assert_ends_restored(&mut terminal);
    assert!(terminal.screen().contents().contains("turtle generate --difficulty easy --seed"));
}

#[test]
fn saving_warns_before_it_spoils_a_comment() {
    let dir = TestDir::new();
    dir.write("field", "z.z").write("script", b"north # caf\xe9\n");
    let mut terminal = start(&dir, "starfleet play field script --save script");
    terminal.press("s").wait_for("was not UTF-8");
    assert!(std::fs::read(dir.path("script")).unwrap().contains(&0xe9));
    terminal.press("s").wait_for("Saved script");
}

#[test]
fn without_a_terminal_it_says_so() {
    TestDir::new().run("turtle play turtle/classic.json").assert_refused("needs a terminal");
}

#[test]
fn a_file_that_was_not_loaded_is_replaced_only_after_a_yes() {
    let dir = TestDir::new();
    dir.write("field", "z").write("other", "keep");
    let mut terminal = start(&dir, "starfleet play field --save other");
    terminal.press("ggs").wait_for("Replace other?").press("n").wait_for("Save as").press("new\rq");
    assert_ends_restored(&mut terminal);
    assert_eq!(["other", "new"].map(|name| dir.read(name)), ["keep", "gamma\n"]);

    let mut terminal = start(&dir, "starfleet play field --save other");
    terminal.press("dds").wait_for("Replace other?").press("yq");
    assert_ends_restored(&mut terminal);
    assert_eq!(dir.read("other"), "delta\n");
}
