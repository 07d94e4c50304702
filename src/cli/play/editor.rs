//! The script being played: its actions, a cursor among them, and undo.

use std::ops::Range;

use crate::base::source::{Diagnostic, Source};
use crate::engine::present::Controls;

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

pub(super) struct Editor<E: Controls> {
    entries: Vec<Entry<E::Action>>,
    /// The lines after the last action, such as a turtle's other sequences.
    tail: String,
    /// The number of actions done.
    pub(super) cursor: usize,
    saved: Vec<Entry<E::Action>>,
    undos: Vec<Edit<E::Action>>,
    redos: Vec<Edit<E::Action>>,
}

impl<E: Controls> Default for Editor<E> {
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

impl<E: Controls> Editor<E> {
    /// Takes the script's first sequence.
    pub(super) fn load(source: &Source, script: &E::Script) -> Result<Self, Diagnostic> {
        let (mut entries, mut from) = (Vec::<Entry<_>>::new(), 0);
        // Gives the rest of an action's line to that action, and returns its length.
        let split = |entries: &mut Vec<Entry<_>>, gap: &'_ str| -> usize {
            let Some(last) = entries.last_mut() else { return 0 };
            let line = gap.split('\n').next().unwrap_or_default();
            last.beside = comment(line).unwrap_or_default().to_owned();
            line.len()
        };
        for written in E::sequences(script).take(1).flat_map(|sequence| sequence.actions) {
            if entries.len() == MOST_ACTIONS {
                return Err(Diagnostic::error(format!(
                    "{} has more than the limit of {MOST_ACTIONS} actions for `play`",
                    source.name()
                )));
            }
            let gap = &source.text()[from..written.span.start];
            let above = gap[split(&mut entries, gap)..]
                .lines()
                .filter_map(comment)
                .flat_map(|comment| [comment, "\n"])
                .collect();
            entries.push(Entry { action: written.action, above, beside: String::new() });
            from = written.span.end;
        }
        let rest = &source.text()[from..];
        let tail = rest[split(&mut entries, rest)..]
            .lines()
            .filter(|line| !line.trim().is_empty())
            .flat_map(|line| [line, "\n"])
            .collect();
        Ok(Self { saved: entries.clone(), entries, tail, ..Self::default() })
    }

    pub(super) fn actions(&self) -> impl ExactSizeIterator<Item = E::Action> + Clone {
        self.entries.iter().map(|entry| entry.action)
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.entries != self.saved
    }

    pub(super) fn mark_saved(&mut self) {
        self.saved.clone_from(&self.entries);
    }

    /// Puts `actions` in place of `range`, with the cursor after them.
    pub(super) fn replace(&mut self, range: Range<usize>, actions: &[E::Action]) {
        if range.is_empty() && actions.is_empty() {
            return;
        }
        let entries = actions
            .iter()
            .map(|&action| Entry { action, above: String::new(), beside: String::new() })
            .collect();
        let undo = self.apply(Edit { cursor: range.start + actions.len(), range, entries });
        self.undos.push(undo);
        self.redos.clear();
    }

    /// Returns whether there was anything to undo.
    pub(super) fn undo(&mut self) -> bool {
        self.undos.pop().map(|edit| self.apply(edit)).map(|redo| self.redos.push(redo)).is_some()
    }

    pub(super) fn redo(&mut self) -> bool {
        self.redos.pop().map(|edit| self.apply(edit)).map(|undo| self.undos.push(undo)).is_some()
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
    pub(super) fn text(&self, options: &E::Options) -> String {
        let mut text = String::new();
        for Entry { action, above, beside } in &self.entries {
            text += above;
            text += &match (E::HAS_A_LINE_FOR_EACH_ACTION, beside.as_str()) {
                (true, "") => format!("{action}\n"),
                (true, _) => format!("{action}  {beside}\n"),
                (false, "") => continue,
                (false, _) => format!("{beside}\n"),
            };
        }
        if !E::HAS_A_LINE_FOR_EACH_ACTION {
            text += &(E::spell(&self.actions().collect::<Vec<_>>()) + "\n");
        }
        let whole = format!("{text}{}", self.tail);
        let first_sequence = |script: &E::Script| {
            E::sequences(script)
                .take(1)
                .flat_map(|sequence| sequence.actions)
                .map(|written| written.action)
                .eq(self.actions())
        };
        if E::parse_script(&Source::new("", whole.as_str()), options)
            .is_ok_and(|script| first_sequence(&script))
        {
            return whole;
        }
        // With a quit deleted, what came after it would be read.
        text + &self
            .tail
            .lines()
            .map(|line| format!("# {}\n", line.trim_start_matches(['#', ' '])))
            .collect::<String>()
    }
}
