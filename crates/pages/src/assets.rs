//! The files in `assets/`, compiled in.

/// The text of some of them, one after another.
macro_rules! text {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../assets/", $name))),+) };
}

/// A JavaScript module: the name that others import it by, and its text.
pub type Script = (&'static str, &'static str);

macro_rules! scripts {
    ($($name:literal),+) => { &[$((concat!("pages/", $name), text!($name))),+] };
}

pub(crate) const BASE_STYLE: &str = text!("base.css");
pub const CHECKS_STYLE: &str = text!("verify.css");
pub const FEEDBACK_STYLE: &str = text!("feedback.css");
pub const REPORT_STYLE: &str = text!("report.css");
pub const REPORT_SCRIPTS: &[Script] = scripts!("report.js");
pub const STATEMENT_STYLE: &str = text!("statement.css");
pub const SPRITES_STYLE: &str = text!("sprites.css");

pub const PLAYER: &str = text!("player.html");
pub const PLAYER_STYLE: &str = text!("player.css");
pub const PLAYER_SCRIPTS: &[Script] = scripts!("dom.js", "stage.js", "panel.js", "player.js");
pub const REPLAY_SCRIPTS: &[Script] = scripts!("replay.js");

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
pub const DESK_SCRIPTS: &[Script] = scripts!(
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
pub const HANDOUT_SCRIPTS: &[Script] =
    scripts!("practice/sheets.js", "practice/assignment.js", "practice/handout.js");
pub const PLAYGROUND_SCRIPTS: &[Script] = scripts!(
    "practice/link.js",
    "practice/shelf.js",
    "practice/goal.js",
    "practice/workshop.js",
    "practice/playground.js"
);

/// The WebAssembly module, and the script that binds it to JavaScript. `scripts/build-module` writes both.
pub const GZIPPED_MODULE: &[u8] = include_bytes!("../assets/module/clearway.wasm.gz");
pub const MODULE_GLUE: &str = text!("module/clearway.js");
