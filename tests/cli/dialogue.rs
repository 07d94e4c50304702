//! The bulldozer's dialogue at a terminal.

use crate::support::TestDir;
use crate::terminal::Terminal;

const PROMPT: &str = "(l)eft, (r)ight, (a)dvance <n>, (q)uit:";

/// Types each entry at a prompt of its own, and gives the last screen.
fn converse(dir: &TestDir, redirection: &str, entries: &[&str]) -> String {
    let mut terminal =
        Terminal::start(dir, 200, "", &format!("bulldozer bulldozer/standard.map {redirection}"));
    for (prompts_before, keys) in entries.iter().enumerate() {
        terminal.wait_until(|screen| screen.matches(PROMPT).count() > prompts_before).press(keys);
    }
    assert_eq!(terminal.finish(), 0);
    terminal.screen().contents()
}

#[test]
fn a_bad_command_is_explained_and_costs_nothing() {
    let screen = converse(&TestDir::new(), "", &["a 2\r", "rihgt\r", "\r", "q\r"]);
    assert!(screen.starts_with("Welcome") && screen.contains("did you mean `right`?"), "{screen}");
    assert!(
        screen.contains("\nadvance 2, quit\n") && screen.trim_end().ends_with(" 141"),
        "{screen}"
    );
}

#[test]
fn lines_can_be_edited_and_recalled() {
    let (up, home, end_of_input) = ("\x1b[A", "\x01", "\x04");
    let screen =
        converse(&TestDir::new(), "", &[&format!(" 2{home}a\r"), &format!("{up}\r"), end_of_input]);
    assert!(screen.contains("\nadvance 2, advance 2, quit\n"), "{screen}");
}

#[test]
fn the_prompts_stay_out_of_redirected_json() {
    let dir = TestDir::new();
    assert!(converse(&dir, "--format json >result", &["a 11\r"]).contains("ootooooooo"));
    let result: serde_json::Value = serde_json::from_str(&dir.read("result")).unwrap();
    assert_eq!(result["outcome"], "out-of-bounds");
}

#[test]
fn lines_typed_ahead_are_not_lost() {
    let screen = converse(&TestDir::new(), "", &["a 2\rr\ra 1\rq\r"]);
    assert!(screen.contains("\nadvance 2, turn right, advance 1, quit\n"), "{screen}");
}

#[test]
fn help_and_the_bill_so_far_are_shown_and_no_word_is_broken() {
    let screen = converse(&TestDir::new(), "", &["?\r", "a 2\r", "a 99\r"]);
    assert!(screen.contains("a protected tree, which ends the run"), "{screen}");
    assert!(screen.contains("The bill so far is 141, of which 138"), "{screen}");
    // The terminal joins up the lines that it has had to break itself.
    assert!(screen.lines().all(|line| line.len() <= 80), "{screen}");
}

#[test]
fn a_dumb_terminals_prompts_stay_out_of_the_json_too() {
    let dir = TestDir::new();
    let arguments = "bulldozer bulldozer/standard.map --format json >result";
    let mut terminal = Terminal::start(&dir, 50, "TERM=dumb", arguments);
    assert_eq!(terminal.wait_for(PROMPT).press("q\r").finish(), 0);
    assert!(dir.read("result").starts_with('{'));
}
