//! The state of the game, and what each key does to it.

use std::collections::VecDeque;
use std::path::Path;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::editor::Editor;
use crate::base::grid::{Heading, Point};
use crate::base::source::Source;
use crate::cli::disk::is_stdin;
use crate::cli::output::OutputFile;
use crate::engine::exercise::{Run, run};
use crate::engine::present::{Controls, Key, StepEffects};
use crate::engine::search::{Solution, Status};

/// The keys of every exercise, laid out like an exercise's own. Those with no short name are only in the help.
pub(super) const KEYS: [[&str; 3]; 11] = [
    ["Enter", "", "do the action that is previewed (Esc drops it)"],
    ["u", "undo", "undo (y redoes)"],
    ["h", "hint", "ask the solver for a hint, then Enter to follow it"],
    [", .", "step", "step back and forward through the script"],
    ["Home End", "", "go to the script's start or end"],
    ["Bksp Del", "", "delete the action before or after the cursor"],
    ["Shift+arrows", "", "look around a large field"],
    ["n", "restart", "restart with an empty script"],
    ["s", "save", "save the script"],
    ["?", "help", "show this help"],
    ["q", "quit", "quit; Ctrl-C quits at once, and prints unsaved work"],
];

pub(super) enum Exit {
    /// The player has had the chance to save.
    Asked,
    Interrupted,
}

pub(super) enum Hint<Action> {
    None,
    Wanted,
    Thinking,
    /// The actions still to follow, and what they lead to.
    Way(VecDeque<Action>, String),
}

pub(super) enum Mode {
    Playing,
    Help,
    AskingToSave,
    /// Typing the name of the file to save to.
    Naming {
        name: String,
        then_quit: bool,
    },
}

pub(super) struct Game<'a, E: Controls> {
    pub(super) options: &'a E::Options,
    pub(super) field_path: &'a Path,
    script_path: Option<&'a Path>,
    pub(super) editor: Editor<E>,
    /// The run up to the cursor, with its trail and its last step.
    pub(super) run: Run<'a, E>,
    pub(super) trail: Vec<[Point; 2]>,
    pub(super) last_beat: StepEffects,
    pub(super) draft: Option<E::Action>,
    pub(super) hint: Hint<E::Action>,
    pub(super) mode: Mode,
    /// What the last key has to say.
    pub(super) message: Option<String>,
    /// How far the player has scrolled since the last drawing, or `None` to follow the vehicle.
    pub(super) scroll: Option<(i64, i64)>,
    save_file: Option<OutputFile>,
    pub(super) last_save: Option<String>,
}

impl<'a, E: Controls> Game<'a, E> {
    pub(super) fn new(
        field: &'a E::Field,
        options: &'a E::Options,
        editor: Editor<E>,
        field_path: &'a Path,
        save_file: Option<OutputFile>,
        script_path: Option<&'a Path>,
    ) -> Self {
        Self {
            message: (editor.len() > 0).then(|| {
                "Press . to step through the script. A new action goes in at the cursor.".to_owned()
            }),
            options,
            field_path,
            script_path,
            editor,
            run: Run::new(field),
            trail: Vec::new(),
            last_beat: StepEffects::default(),
            draft: None,
            hint: Hint::None,
            mode: Mode::Playing,
            scroll: None,
            save_file,
            last_save: None,
        }
    }

    pub(super) fn press(&mut self, key: KeyEvent) -> Option<Exit> {
        if key.modifiers.contains(KeyModifiers::CONTROL) && key.code == KeyCode::Char('c') {
            return Some(Exit::Interrupted);
        }
        // Windows reports AltGr, which types characters, as both.
        if key.modifiers.contains(KeyModifiers::CONTROL)
            != key.modifiers.contains(KeyModifiers::ALT)
        {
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
        let (cursor, length) = (self.editor.cursor, self.editor.len());
        let arrow = [KeyCode::Up, KeyCode::Right, KeyCode::Down, KeyCode::Left]
            .iter()
            .position(|&code| code == key.code)
            .map(|index| Heading::ALL[index]);
        let code = if let KeyCode::Char(letter) = key.code {
            KeyCode::Char(letter.to_ascii_lowercase())
        } else {
            key.code
        };
        self.scroll = None;
        match (arrow, code) {
            (Some(heading), _) if key.modifiers.contains(KeyModifiers::SHIFT) => {
                self.scroll = Some(heading.offset())
            }
            (Some(heading), _) => self.steer(Key::Arrow(heading)),
            (_, KeyCode::Char('q')) if self.editor.is_unsaved() => self.mode = Mode::AskingToSave,
            (_, KeyCode::Char('q')) => return Some(Exit::Asked),
            (_, KeyCode::Char('s')) => return self.save(false),
            (_, KeyCode::Char('?')) => self.mode = Mode::Help,
            (_, KeyCode::Char('h')) if self.run.is_over() => self.say_run_is_over(),
            (_, KeyCode::Char('h')) => self.hint = Hint::Wanted,
            (_, KeyCode::Char('u')) => self.travel(Editor::undo, "There is nothing to undo."),
            (_, KeyCode::Char('y')) => self.travel(Editor::redo, "There is nothing to redo."),
            (_, KeyCode::Char('n')) => self.edit(|editor| editor.replace(0..length, &[])),
            (_, KeyCode::Backspace) => {
                self.edit(|editor| editor.replace(cursor.saturating_sub(1)..cursor, &[]))
            }
            (_, KeyCode::Delete) => {
                self.edit(|editor| editor.replace(cursor..length.min(cursor + 1), &[]))
            }
            (_, KeyCode::Char(',') | KeyCode::PageUp) => {
                self.edit(|editor| editor.cursor = cursor.saturating_sub(1))
            }
            (_, KeyCode::Char('.') | KeyCode::PageDown) => {
                self.edit(|editor| editor.cursor = length.min(cursor + 1))
            }
            (_, KeyCode::Home) => self.edit(|editor| editor.cursor = 0),
            (_, KeyCode::End) => self.edit(|editor| editor.cursor = length),
            (_, KeyCode::Esc) => (self.draft, self.hint) = (None, Hint::None),
            (_, KeyCode::Enter) => self.do_draft(),
            (_, KeyCode::Tab) => self.steer(Key::Tab),
            (_, KeyCode::Char(letter)) => self.steer(Key::Letter(letter)),
            _ => {}
        }
        None
    }

    fn steer(&mut self, key: Key) {
        if self.run.is_over() {
            return self.say_run_is_over();
        }
        // A hint's draft is not the player's, so their key starts afresh.
        if matches!(std::mem::replace(&mut self.hint, Hint::None), Hint::Way(..)) {
            self.draft = None;
        }
        let mut draft = self.draft;
        let actions = E::press(key, &mut draft, self.run.state());
        if !actions.is_empty() {
            self.insert(&actions);
        }
        self.draft = draft.filter(|_| !self.run.is_over());
    }

    fn do_draft(&mut self) {
        let Some(action) = self.draft else { return };
        let hint = std::mem::replace(&mut self.hint, Hint::None);
        self.insert(&[action]);
        if let Hint::Way(mut way, outlook) = hint {
            way.pop_front();
            self.follow(way, outlook);
        }
    }

    /// Adds `actions` at the cursor, as far as the run goes.
    fn insert(&mut self, actions: &[E::Action]) {
        let mut trial = self.run.clone();
        let count = actions.iter().take_while(|&&action| trial.step(action)).count();
        self.edit(|editor| editor.replace(editor.cursor..editor.cursor, &actions[..count]));
    }

    fn travel(&mut self, go: fn(&mut Editor<E>) -> bool, otherwise: &str) {
        let mut has_gone = false;
        self.edit(|editor| has_gone = go(editor));
        self.message = (!has_gone).then(|| otherwise.to_owned());
    }

    /// Changes the script or the cursor, and runs up to there again.
    fn edit(&mut self, change: impl FnOnce(&mut Editor<E>)) {
        change(&mut self.editor);
        (self.run, self.trail, self.last_beat) =
            (Run::new(self.run.field()), Vec::new(), StepEffects::default());
        for beat in self
            .editor
            .actions()
            .take(self.editor.cursor)
            .map_while(|action| StepEffects::of(&mut self.run, action))
        {
            self.trail.push(beat.trail());
            self.last_beat = beat;
        }
        (self.draft, self.hint) = (None, Hint::None);
    }

    fn say_run_is_over(&mut self) {
        self.message = Some("The run is over. Press u to undo, or n to restart.".to_owned());
    }

    pub(super) fn take_hint(&mut self, solution: Solution<E>) {
        self.hint = Hint::None;
        let reason = solution.remark.map(|reason| format!(": {reason}")).unwrap_or_default();
        match (solution.status, solution.actions.zip(solution.value)) {
            (status, Some((actions, value))) => {
                let claim =
                    if status == Status::Optimal { "the best from here" } else { "the best found" };
                self.follow(actions.into(), format!("{}, {claim}", E::MANUAL.phrase(value)));
            }
            (Status::Unsolvable, _) => {
                self.message = Some(format!(
                    "From here, no script can {}{reason}. Press u to undo.",
                    E::goal(self.options)
                ))
            }
            _ => self.message = Some(format!("The solver has no way to show{reason}.")),
        }
    }

    fn follow(&mut self, way: VecDeque<E::Action>, outlook: String) {
        self.draft = way.front().copied();
        self.hint = if way.is_empty() { Hint::None } else { Hint::Way(way, outlook) };
    }

    fn save(&mut self, then_quit: bool) -> Option<Exit> {
        let Some(file) = &self.save_file else {
            let name = self
                .script_path
                .filter(|path| !is_stdin(path))
                .map(|path| path.display().to_string());
            self.mode = Mode::Naming { name: name.unwrap_or_default(), then_quit };
            return None;
        };
        let text = self.editor.text(self.options);
        let saved = E::parse_script(&Source::new("", text.as_str()), self.options)
            .map_err(|error| error.diagnostics()[0].clone())
            .and_then(|script| {
                file.write(text.as_bytes())?;
                let verdicts: Vec<_> = run::<E>(self.run.field(), &script)
                    .take(1)
                    .map(|verdict| E::verdict_line(&verdict))
                    .collect();
                Ok(format!("saved {}, which ends in: {}", file.path().display(), verdicts.concat()))
            });
        match saved {
            Ok(message) => {
                self.editor.mark_saved();
                (self.message, self.last_save) =
                    (Some(crate::base::text::capitalised(&message)), Some(message));
                then_quit.then_some(Exit::Asked)
            }
            Err(error) => {
                // The next try asks for a name, in case this one is the trouble.
                self.save_file.take_if(|_| error.position().is_none());
                self.message = Some(format!("Not saved: {}", error.message()));
                None
            }
        }
    }

    fn save_as(&mut self, name: String, then_quit: bool) -> Option<Exit> {
        let path = Path::new(&name);
        let refusal = match OutputFile::new(path, [self.field_path]) {
            Ok(_) if path.exists() && self.script_path != Some(path) => {
                format!("{name} already exists")
            }
            Ok(file) => {
                self.save_file = Some(file);
                return self.save(then_quit);
            }
            Err(error) => error.message().to_owned(),
        };
        (self.message, self.mode) =
            (Some(format!("Not saved: {refusal}")), Mode::Naming { name, then_quit });
        None
    }
}
