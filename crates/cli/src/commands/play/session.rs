//! A game at the terminal: what each key means, questions to the player, and saving.

use std::path::Path;

use clearway_core::base::files::is_stdin;
use clearway_core::base::grid::Heading;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::capitalised;
use clearway_core::engine::bounds::Playable;
use clearway_core::engine::controls::{Key, KeyHelp};
use clearway_core::engine::exercise::run;
use clearway_core::engine::search::Solution;
use clearway_practice::game::{Game, Input, NoHint, Refusal};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::arguments::FieldAndScript;
use crate::output::OutputFile;

/// The keys of every exercise.
pub(super) const KEYS: [KeyHelp; 12] = [
    // These come first, since a narrow window cuts off the end of the line of keys.
    KeyHelp::new("q", "quit", "quit; Ctrl-C quits at once, and prints unsaved work"),
    KeyHelp::new("?", "help", "show this help"),
    KeyHelp::new("Enter", "", "do the action that is previewed (Esc drops it)"),
    KeyHelp::new("u", "undo", "undo (y redoes)"),
    KeyHelp::new("h", "hint", "ask the solver for a hint, then Enter to follow it"),
    KeyHelp::new(", .", "step", "step back and forward through the script"),
    KeyHelp::new("Home End", "", "go to the script's start or end"),
    KeyHelp::new("Bksp Del", "", "delete the action before or after the cursor"),
    KeyHelp::new("Shift+arrows", "", "look around a large field"),
    KeyHelp::new("n", "restart", "restart with an empty script"),
    KeyHelp::new("p", "", "go on to a new puzzle, after a win"),
    KeyHelp::new("s", "save", "save the script"),
];

const ENCODING_WARNING: &str = "Not saved yet: a comment was not UTF-8, and its accents would be lost. Press s to save anyway.";

pub(super) enum Exit {
    /// The player has had the chance to save.
    Asked,
    Interrupted,
}

pub(super) enum Mode {
    Playing,
    Help,
    AskingToSave,
    /// The file to save to has something that this game did not load or write.
    AskingToReplace {
        name: String,
        then_quit: bool,
    },
    /// Typing the name of the file to save to.
    Naming {
        name: String,
        then_quit: bool,
    },
}

/// Where the view is to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scroll {
    FollowVehicle,
    Towards(Heading),
    Stay,
}

pub(super) struct Session<E: Playable> {
    pub(super) game: Game<E>,
    /// What the field is called.
    pub(super) title: String,
    paths: FieldAndScript,
    /// Whether the player is leaving for the next puzzle.
    pub(super) wants_next: bool,
    has_warned_of_encoding: bool,
    pub(super) mode: Mode,
    /// What the last key has to say.
    pub(super) message: Option<String>,
    pub(super) scroll: Scroll,
    save_file: Option<OutputFile>,
    may_replace: bool,
    pub(super) last_save: Option<String>,
}

impl<E: Playable> Session<E> {
    pub(super) fn new(
        game: Game<E>,
        title: String,
        paths: FieldAndScript,
        save_file: Option<OutputFile>,
    ) -> Self {
        let how_to_step = "Press . to step through the script. A new action goes in at the cursor.";
        let message = (!game.editor.is_empty()).then(|| how_to_step.to_owned());
        Self {
            game,
            title,
            paths,
            wants_next: false,
            has_warned_of_encoding: false,
            mode: Mode::Playing,
            message,
            scroll: Scroll::FollowVehicle,
            save_file,
            may_replace: false,
            last_save: None,
        }
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Option<Exit> {
        let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
        if has_control && key.code == KeyCode::Char('c') {
            return Some(Exit::Interrupted);
        }
        // Windows reports AltGr, which types characters, as both.
        if has_control != key.modifiers.contains(KeyModifiers::ALT) {
            return None;
        }
        self.message = None;
        match (std::mem::replace(&mut self.mode, Mode::Playing), key.code) {
            (Mode::Playing, _) => return self.play(key),
            (Mode::Help, _) | (_, KeyCode::Esc) => {}
            (Mode::AskingToSave, KeyCode::Char('y' | 'Y') | KeyCode::Enter) => {
                return self.save(true);
            }
            (Mode::AskingToSave, KeyCode::Char('n' | 'N')) => return Some(Exit::Asked),
            (Mode::AskingToReplace { then_quit, .. }, KeyCode::Char('y' | 'Y')) => {
                self.may_replace = true;
                return self.save(then_quit);
            }
            (Mode::AskingToReplace { then_quit, .. }, KeyCode::Char('n' | 'N')) => {
                self.save_file = None;
                return self.save(then_quit);
            }
            (Mode::Naming { name, then_quit }, KeyCode::Enter) if !name.is_empty() => {
                return self.save_as(name, then_quit);
            }
            (Mode::Naming { mut name, then_quit }, code) => {
                match code {
                    KeyCode::Char(character) => name.push(character),
                    KeyCode::Backspace => _ = name.pop(),
                    _ => {}
                }
                self.mode = Mode::Naming { name, then_quit };
            }
            (mode, _) => self.mode = mode,
        }
        None
    }

    fn play(&mut self, key: KeyEvent) -> Option<Exit> {
        self.scroll = Scroll::FollowVehicle;
        self.wants_next = matches!(key.code, KeyCode::Char('p' | 'P')) && self.game.is_won();
        let is_leaving = self.wants_next || matches!(key.code, KeyCode::Char('q' | 'Q'));
        match (key.code, input_for(key.code)) {
            _ if is_leaving && self.game.editor.is_unsaved() => self.mode = Mode::AskingToSave,
            _ if is_leaving => return Some(Exit::Asked),
            (KeyCode::Char('s' | 'S'), _) => return self.save(false),
            (KeyCode::Char('?'), _) => self.mode = Mode::Help,
            (_, Some(Input::Steer(Key::Arrow(heading))))
                if key.modifiers.contains(KeyModifiers::SHIFT) =>
            {
                self.scroll = Scroll::Towards(heading)
            }
            (_, Some(input)) => {
                if let Err(refusal) = self.game.handle(input) {
                    self.message = Some(reason_for(refusal).to_owned());
                }
            }
            (_, None) => {}
        }
        None
    }

    pub(super) fn take_hint(&mut self, solution: Solution<E>) {
        let because =
            |reason: Option<String>| reason.map(|it| format!(": {it}")).unwrap_or_default();
        match self.game.take_hint(solution) {
            Ok(()) => {}
            Err(NoHint::Unsolvable(reason)) => {
                let goal = E::goal(&self.game.options);
                let because = because(reason);
                self.message =
                    Some(format!("From here, no script can {goal}{because}. Press u to undo."));
            }
            Err(NoHint::NoneFound(reason)) => {
                self.message = Some(format!("The solver has no way to show{}.", because(reason)));
            }
        }
    }

    fn save(&mut self, then_quit: bool) -> Option<Exit> {
        let is_lossy =
            self.game.editor.text(&self.game.options).contains(char::REPLACEMENT_CHARACTER);
        if is_lossy && !std::mem::replace(&mut self.has_warned_of_encoding, true) {
            self.message = Some(ENCODING_WARNING.to_owned());
            return None;
        }
        let Some(file) = &self.save_file else {
            let loaded = self.paths.script.as_deref().filter(|path| !is_stdin(path));
            let name = loaded.map(|path| path.display().to_string()).unwrap_or_default();
            self.mode = Mode::Naming { name, then_quit };
            return None;
        };
        if !self.may_replace && self.is_anothers(file.path()) {
            self.mode =
                Mode::AskingToReplace { name: file.path().display().to_string(), then_quit };
            return None;
        }
        match self.write_to(file) {
            Ok(message) => {
                self.may_replace = true;
                self.game.editor.mark_saved();
                self.message = Some(capitalised(&message));
                self.last_save = Some(message);
                then_quit.then_some(Exit::Asked)
            }
            Err(error) => {
                // If the file and not the script is the trouble, the next try asks for a name.
                if error.position().is_none() {
                    self.save_file = None;
                }
                self.message = Some(format!("Not saved: {}", error.message()));
                None
            }
        }
    }

    /// Whether there is a file at `path`, and it is not the script that was loaded.
    fn is_anothers(&self, path: &Path) -> bool {
        let is_it = |loaded: &Path| same_file::is_same_file(loaded, path).unwrap_or(false);
        path.is_file() && !self.paths.script.as_deref().is_some_and(is_it)
    }

    /// Writes the script if it reads back, and says what it comes to.
    fn write_to(&self, file: &OutputFile) -> Result<String, Diagnostic> {
        let options = &self.game.options;
        let text = self.game.editor.text(options);
        let script = E::parse_script(&Source::new("", text.as_str()), options)?;
        file.write(text.as_bytes())?;
        let verdict = run::<E>(self.game.run.run().field(), &script).next();
        let ending = verdict.map(|verdict| E::verdict_line(&verdict)).unwrap_or_default();
        Ok(format!("saved {}, which ends in: {ending}", file.path().display()))
    }

    fn save_as(&mut self, name: String, then_quit: bool) -> Option<Exit> {
        let path = Path::new(&name);
        let refusal = match OutputFile::new(path, [self.paths.field.as_path()]) {
            Ok(_) if self.is_anothers(path) => {
                format!("{name} already exists")
            }
            Ok(file) => {
                self.save_file = Some(file);
                return self.save(then_quit);
            }
            Err(error) => error.message().to_owned(),
        };
        self.message = Some(format!("Not saved: {refusal}"));
        self.mode = Mode::Naming { name, then_quit };
        None
    }
}

fn input_for(key: KeyCode) -> Option<Input> {
    let arrow = |heading| Input::Steer(Key::Arrow(heading));
    Some(match key {
        KeyCode::Up => arrow(Heading::North),
        KeyCode::Right => arrow(Heading::East),
        KeyCode::Down => arrow(Heading::South),
        KeyCode::Left => arrow(Heading::West),
        KeyCode::Char('h' | 'H') => Input::AskForHint,
        KeyCode::Char('u' | 'U') => Input::Undo,
        KeyCode::Char('y' | 'Y') => Input::Redo,
        KeyCode::Char('n' | 'N') => Input::Restart,
        KeyCode::Backspace => Input::DeleteBefore,
        KeyCode::Delete => Input::DeleteAfter,
        KeyCode::Char(',') | KeyCode::PageUp => Input::StepBack,
        KeyCode::Char('.') | KeyCode::PageDown => Input::StepForward,
        KeyCode::Home => Input::ToStart,
        KeyCode::End => Input::ToEnd,
        KeyCode::Esc => Input::Cancel,
        KeyCode::Enter => Input::Confirm,
        KeyCode::Tab => Input::Steer(Key::Tab),
        KeyCode::Char(letter) => Input::Steer(Key::Letter(letter.to_ascii_lowercase())),
        _ => return None,
    })
}

fn reason_for(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::RunIsOver => "The run is over. Press u to undo, or n to restart.",
        Refusal::NothingToUndo => "There is nothing to undo.",
        Refusal::NothingToRedo => "There is nothing to redo.",
        Refusal::NoSuchAction(reason) => reason,
    }
}
