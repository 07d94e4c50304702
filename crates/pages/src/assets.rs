//! The files in `assets/`, compiled in.

/// The text of some of them, one after another.
macro_rules! text {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../assets/", $name))),+) };
}

pub(crate) const BASE_STYLE: &str = text!("base.css");
pub const CHECKS_STYLE: &str = text!("verify.css");
pub const FEEDBACK_STYLE: &str = text!("feedback.css");
pub const REPORT_STYLE: &str = text!("report.css");
pub const REPORT_SCRIPT: &str = text!("report.js");
pub const STATEMENT_STYLE: &str = text!("statement.css");
pub const SPRITES_STYLE: &str = text!("sprites.css");

pub const PLAYER: &str = text!("player.html");
pub const PLAYER_STYLE: &str = text!("player.css");
pub const PLAYER_SCRIPT: &str = text!("dom.js", "stage.js", "panel.js", "player.js");
pub const REPLAY_SCRIPT: &str = text!("replay.js");

pub const ACCOUNT: &str = text!("practice/account.html");
pub const DESK: &str = text!("practice/desk.html");
pub const DIALOG: &str = text!("practice/dialog.html");
pub const HANDOUT: &str = text!("practice/handout.html");
pub const PLAYGROUND: &str = text!("practice/playground.html");
pub const PRACTICE_STYLE: &str = text!(
    "practice/practice.css",
    "practice/desk.css",
    "practice/editor.css",
    "practice/phone.css",
    "practice/paper.css"
);
pub const DESK_SCRIPT: &str = text!(
    "practice/module.js",
    "practice/store.js",
    "practice/history.js",
    "practice/version1.js",
    "practice/dialog.js",
    "practice/account.js",
    "practice/versions.js",
    "practice/editor.js",
    "practice/keyboard.js",
    "practice/pan.js",
    "practice/files.js",
    "practice/desk.js"
);
pub const HANDOUT_SCRIPT: &str =
    text!("practice/sheets.js", "practice/assignment.js", "practice/handout.js");
pub const PLAYGROUND_SCRIPT: &str = text!(
    "practice/link.js",
    "practice/shelf.js",
    "practice/goal.js",
    "practice/workshop.js",
    "practice/playground.js"
);

/// The WebAssembly module, and the script that binds it to JavaScript. `scripts/build-module` writes both.
pub const GZIPPED_MODULE: &[u8] = include_bytes!("../assets/module/clearway.wasm.gz");
pub const MODULE_GLUE: &str = text!("module/clearway.js");
