//! The script being played: its actions, a cursor among them, and undo.

use std::ops::Range;

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::describe::{Describe, ScriptLayout};

/// The longest script that is loaded. Going back a step runs it again from its start.
const MOST_ACTIONS: usize = 100_000;

/// An action, with the comments that it was loaded with.
#[derive(Clone, PartialEq)]
struct Entry<Action> {
    action: Action,
    above: String,
    beside: String,
}

/// Puts `entries` in place of `range`, and the cursor at `cursor`.
struct Edit<Action> {
    range: Range<usize>,
    entries: Vec<Entry<Action>>,
    cursor: usize,
}

pub struct Editor<E: Describe> {
    entries: Vec<Entry<E::Action>>,
    /// The lines after the last action, such as a turtle's other sequences.
    tail: String,
    /// The number of actions done.
    pub cursor: usize,
    saved: Vec<Entry<E::Action>>,
    undos: Vec<Edit<E::Action>>,
    redos: Vec<Edit<E::Action>>,
}

impl<E: Describe> Default for Editor<E> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            tail: String::new(),
            cursor: 0,
            saved: Vec::new(),
            undos: Vec::new(),
            redos: Vec::new(),
        }
    }
}

fn comment(line: &str) -> Option<&str> {
    line.find('#').map(|start| line[start..].trim_end())
}

fn with_line_ends<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.flat_map(|line| [line, "\n"]).collect()
}

impl<E: Describe> Editor<E> {
    /// Takes the script's first sequence.
    pub fn load(source: &Source, script: &E::Script) -> Result<Self, Diagnostic> {
        let mut editor = Self::default();
        let mut from = 0;
        for written in E::sequences(script).take(1).flat_map(|sequence| sequence.actions) {
            if editor.len() == MOST_ACTIONS {
                let name = source.name();
                return Err(Diagnostic::error(format!(
                    "{name} has more than the limit of {MOST_ACTIONS} actions for `play`"
                )));
            }
            let gap = editor.take_rest_of_line(&source.text()[from..written.span.start]);
            let above = with_line_ends(gap.lines().filter_map(comment));
            editor.entries.push(Entry { action: written.action, above, beside: String::new() });
            from = written.span.end;
        }
        let rest = editor.take_rest_of_line(&source.text()[from..]);
        editor.tail = with_line_ends(rest.lines().filter(|line| !line.trim().is_empty()));
        editor.mark_saved();
        Ok(editor)
    }

    /// For a script that has only comments.
    pub fn with_comments(source: &Source) -> Self {
        Self { tail: with_line_ends(source.text().lines().filter_map(comment)), ..Self::default() }
    }

    /// Gives the last action the comment on the first line of `gap`, and returns the other lines.
    fn take_rest_of_line<'a>(&mut self, gap: &'a str) -> &'a str {
        let Some(last) = self.entries.last_mut() else { return gap };
        let (line, below) = gap.split_once('\n').unwrap_or((gap, ""));
        last.beside = comment(line).unwrap_or_default().to_owned();
        below
    }

    pub fn actions(&self) -> impl ExactSizeIterator<Item = E::Action> + Clone {
        self.entries.iter().map(|entry| entry.action)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_unsaved(&self) -> bool {
        self.entries != self.saved
    }

    pub fn mark_saved(&mut self) {
        self.saved.clone_from(&self.entries);
    }

    /// Puts `actions` in place of `range`, with the cursor after them.
    pub(super) fn replace(&mut self, range: Range<usize>, actions: &[E::Action]) {
        if range.is_empty() && actions.is_empty() {
            return;
        }
        let entry = |&action| Entry { action, above: String::new(), beside: String::new() };
        let entries = actions.iter().map(entry).collect();
        let undo = self.apply(Edit { cursor: range.start + actions.len(), range, entries });
        self.undos.push(undo);
        self.redos.clear();
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    pub(super) fn undo(&mut self) {
        if let Some(edit) = self.undos.pop() {
            let redo = self.apply(edit);
            self.redos.push(redo);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(edit) = self.redos.pop() {
            let undo = self.apply(edit);
            self.undos.push(undo);
        }
    }

    /// Returns the edit that takes this one back.
    fn apply(&mut self, Edit { range, entries, cursor }: Edit<E::Action>) -> Edit<E::Action> {
        let inserted = range.start..range.start + entries.len();
        let removed = self.entries.splice(range, entries).collect();
        Edit {
            range: inserted,
            entries: removed,
            cursor: std::mem::replace(&mut self.cursor, cursor),
        }
    }

    /// The script as a file, with its comments.
    pub fn text(&self, options: &E::Options) -> String {
        let actions = self.actions_text();
        let whole = format!("{actions}{}", self.tail);
        let reads_back =
            E::parse_script(&Source::new("", whole.as_str()), options).is_ok_and(|script| {
                let first_sequence =
                    E::sequences(&script).take(1).flat_map(|sequence| sequence.actions);
                first_sequence.map(|written| written.action).eq(self.actions())
            });
        if reads_back {
            return whole;
        }
        // With a quit deleted, what came after it would be read.
        let commented =
            self.tail.lines().map(|line| format!("# {}\n", line.trim_start_matches(['#', ' '])));
        actions + &commented.collect::<String>()
    }

    fn actions_text(&self) -> String {
        let layout = E::MANUAL.script_layout;
        let mut text = String::new();
        for Entry { action, above, beside } in &self.entries {
            text += above;
            text += &match (layout, beside.as_str()) {
                (ScriptLayout::ActionPerLine, "") => format!("{action}\n"),
                (ScriptLayout::ActionPerLine, _) => format!("{action}  {beside}\n"),
                (ScriptLayout::RunPerLine, "") => continue,
                (ScriptLayout::RunPerLine, _) => format!("{beside}\n"),
            };
        }
        if layout == ScriptLayout::RunPerLine {
            text += &E::MANUAL.spell(&self.actions().collect::<Vec<_>>());
            text += "\n";
        }
        text
    }
}
