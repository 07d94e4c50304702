//! Works out what one file holds, and runs it if it is a script.

use std::hash::{DefaultHasher, Hasher};

use super::class::Best;
use super::fingerprint::Fingerprint;
use super::marking::Percent;
use super::paper::Target;
use super::{Grader, report, text_entry};
use crate::base::source::{Diagnostic, FileKind, Source};
use crate::engine::exercise::Verdict;
use crate::engine::front_end::Gradable;
use crate::verbs::puzzle_name::{self, Which};
use crate::verbs::submissions::{File, FileContent, FileFault, HandedIn, Role, blackboard, names};

/// The most lines that are looked at to tell a faulty script from prose.
const LINES_SAMPLED: usize = 40;

pub(super) struct Judged {
    pub(super) puzzle: Which,
    pub(super) content: Content,
    pub(super) modified: Option<u64>,
}

pub(super) enum Content {
    /// `attempt` is `None` if there is no telling which field the script is for.
    Script {
        has_instructions: bool,
        digest: u64,
        attempt: Option<Box<Attempt>>,
    },
    /// Text that is no valid script.
    Faulty {
        reason: String,
        looks_like_a_script: bool,
        is_blank: bool,
    },
    /// Something that a person might be able to read.
    Unreadable {
        reason: String,
        is_archive: bool,
    },
    EmptyFolder,
    Receipt {
        name: String,
        user: String,
    },
    /// The instructor's own: an earlier report, or a copy of a field.
    Instructors(&'static str),
}

/// A valid script's run.
pub(crate) struct Attempt {
    pub(super) outcome: &'static str,
    pub(crate) passed: bool,
    pub(crate) value: u64,
    pub(crate) percent: Percent,
    pub(crate) feedback: String,
    pub(super) flag: Option<&'static str>,
    pub(super) mistakes: Vec<&'static str>,
    pub(super) fingerprint: Fingerprint,
}

impl Content {
    pub(super) fn is_text(&self) -> bool {
        matches!(self, Self::Script { .. } | Self::Faulty { .. })
    }
}

/// The value of the instructor's own script, which must pass.
pub(crate) fn reference_best<E: Gradable>(
    target: &Target<E>,
    options: &E::Options,
    source: &Source,
    script: &E::Script,
) -> Result<Best, Diagnostic> {
    let feedback =
        E::feedback(&target.field, options, E::sequences(script).flat_map(|it| it.actions));
    if E::meets_goal(&target.field, options, &feedback.verdict) {
        return Ok(Best::Reference(feedback.verdict.value().into()));
    }
    let (name, why) = (source.name(), feedback.ending.one_line(source));
    Err(Diagnostic::error(format!("the reference script {name} does not pass: {why}")))
}

pub(super) fn needs_reading(file: &File) -> bool {
    file.fault.is_none() && !names::is_media(&file.place)
}

/// Judges a file by its name alone.
pub(super) fn unread<E: Gradable>(grader: &Grader<E>, handed_in: &HandedIn) -> Judged {
    let file = &grader.inventory.files[handed_in.file];
    let content = match &file.fault {
        Some(FileFault::EmptyFolder) => Content::EmptyFolder,
        Some(FileFault::Unreadable(why)) => unreadable(why, names::is_archive(&file.place)),
        Some(FileFault::NotAStudents(why)) => Content::Instructors(why),
        None => unreadable("it is a picture or a recording", false),
    };
    let puzzle = puzzle_name::which(&file.place[handed_in.own_name..], None, &grader.paper.names);
    Judged { puzzle, content, modified: None }
}

fn unreadable(why: &str, is_archive: bool) -> Content {
    Content::Unreadable { reason: format!("the file cannot be read: {why}"), is_archive }
}

/// The text that the student wrote.
pub(super) fn source_of(file: &File, handed_in: &HandedIn, bytes: Vec<u8>) -> Source {
    let source = Source::new(names::file_name(&file.place), bytes);
    match handed_in.role {
        Role::TextEntry => Source::new("the typed entry", text_entry::text_of(&source)),
        _ => source,
    }
}

pub(super) fn judge<E: Gradable>(
    grader: &Grader<E>,
    handed_in: &HandedIn,
    set: Option<usize>,
    read: Result<FileContent, String>,
) -> Judged {
    let FileContent { bytes, modified } = match read {
        Ok(content) => content,
        Err(why) => {
            return Judged { content: unreadable(&why, false), ..unread(grader, handed_in) };
        }
    };
    let (paper, file) = (grader.paper, &grader.inventory.files[handed_in.file]);
    let source = source_of(file, handed_in, bytes);
    let puzzle = puzzle_name::which(&file.place[handed_in.own_name..], Some(&source), &paper.names);
    let is_a_field = || {
        let mut targets = (0..paper.puzzles.len()).filter_map(|puzzle| paper.target(set, puzzle));
        targets.any(|target| target.source.text().trim() == source.text().trim())
    };
    let content = match (handed_in.role, E::parse_script(&source, &paper.options)) {
        (Role::Link, _) => unreadable("it is a link to somewhere else", false),
        (Role::Receipt, Err(_)) if blackboard::read_receipt(source.text()).is_some() => {
            let (name, user) = blackboard::read_receipt(source.text()).unwrap_or_default();
            Content::Receipt { name: name.to_owned(), user: user.to_owned() }
        }
        (_, Ok(script)) => {
            let attempt = match puzzle {
                Which::Puzzle(puzzle) => paper.target(set, puzzle).map(|target| {
                    let mut attempt = attempt(
                        target,
                        &paper.options,
                        grader.marking.partial_credit,
                        &source,
                        &script,
                    );
                    attempt.fingerprint = Fingerprint::of(
                        paper,
                        set,
                        puzzle,
                        (attempt.passed, attempt.percent),
                        &source,
                        &script,
                    );
                    Box::new(attempt)
                }),
                _ => None,
            };
            let has_instructions = source.script_lines().any(|line| !line.is_empty());
            Content::Script { has_instructions, digest: digest(&source), attempt }
        }
        _ if is_a_field() => Content::Instructors("it is a copy of the field"),
        _ if report::is_report(source.text()) => Content::Instructors("it is an earlier report"),
        (_, Err(error)) => {
            let shown = if grader.lists_faults { usize::MAX } else { 1 };
            let faults: Vec<_> =
                error.diagnostics().iter().take(shown).map(|it| it.one_line()).collect();
            let reason = faults.join("\n");
            match source.kind() {
                Some(kind) => {
                    Content::Unreadable { reason, is_archive: kind == FileKind::OtherArchive }
                }
                None => Content::Faulty {
                    reason,
                    looks_like_a_script: looks_like_a_script::<E>(&source, &paper.options),
                    is_blank: source.script_lines().all(str::is_empty),
                },
            }
        }
    };
    Judged { puzzle, content, modified }
}

/// Runs a script, and gives it its percent. The options for marking make every script one sequence.
pub(crate) fn attempt<E: Gradable>(
    Target { field, best, .. }: &Target<E>,
    options: &E::Options,
    partial_credit: Option<f64>,
    source: &Source,
    script: &E::Script,
) -> Attempt {
    let actions = || E::sequences(script).flat_map(|sequence| sequence.actions);
    let feedback = E::feedback(field, options, actions());
    let passed = E::meets_goal(field, options, &feedback.verdict);
    let (value, best) = (feedback.verdict.value(), best.value());
    let is_as_good_as_the_best = passed && !E::beats(best, value.into());
    let percent = match partial_credit {
        _ if is_as_good_as_the_best => Percent::FULL,
        _ if passed => {
            let earned = Percent::of(E::mark_fraction(field, value.into(), best));
            earned.max(Percent::rounded(partial_credit.unwrap_or(0.0)))
        }
        Some(credit) => Percent::rounded(
            credit * E::progress(field, actions().map(|it| it.action), best).number(),
        ),
        None => Percent::ZERO,
    };

    // What the best script does too is no mistake.
    let slips = || {
        feedback.all_remarks().filter(|remark| remark.mistake.is_some() && !is_as_good_as_the_best)
    };
    let mut mistakes: Vec<_> = slips().filter_map(|remark| remark.mistake).collect();
    mistakes.dedup();
    let most_useful =
        slips().find(|remark| passed && remark.span.is_some()).unwrap_or(&feedback.ending);
    let mut line = most_useful.one_line(source);
    if passed && !is_as_good_as_the_best {
        line += &format!("; full marks need {}", E::MANUAL.phrase(best));
    }
    Attempt {
        outcome: feedback.verdict.outcome_name(),
        passed,
        value,
        percent,
        feedback: line,
        flag: E::review_flag(field, script, &feedback.verdict),
        mistakes,
        fingerprint: Fingerprint::default(),
    }
}

/// Equal for two scripts that differ only in comments, spaces and letter case.
fn digest(source: &Source) -> u64 {
    let mut hasher = DefaultHasher::new();
    for line in source.script_lines() {
        for byte in line.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
            hasher.write_u8(byte.to_ascii_lowercase());
        }
        hasher.write_u8(b'\n');
    }
    hasher.finish()
}

/// Whether most lines are valid, or too terse for prose.
fn looks_like_a_script<E: Gradable>(source: &Source, options: &E::Options) -> bool {
    let is_like_code = |line: &&str| {
        let words = line.split_whitespace().count();
        words <= 3
            || line.len() <= 3 * words
            || E::parse_script(&Source::new("", *line), options).is_ok()
    };
    let lines: Vec<&str> =
        source.script_lines().filter(|line| !line.is_empty()).take(LINES_SAMPLED).collect();
    !lines.is_empty() && 2 * lines.iter().copied().filter(is_like_code).count() >= lines.len()
}
