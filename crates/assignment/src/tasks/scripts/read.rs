//! Works out what one file holds, and runs it if it is a script.

use clearway_core::base::names;
use clearway_core::base::puzzle_name::{self, Which};
use clearway_core::base::source::{Diagnostic, FileKind, Source};
use clearway_core::engine::bounds::Gradable;
use clearway_core::engine::exercise::Verdict;
use clearway_course::marks::Best;
use clearway_course::reports;
use clearway_course::similar::Fingerprint;
use clearway_course::submissions::{FileContent, FileFault};
use clearway_course::work::WorkFile;
use clearway_practice::attempt::Attempt;
use clearway_practice::sections::{self, Section};

use super::fingerprint::{digest, fingerprint};
use crate::fields::{ProblemSet, Target};

/// The most lines that are looked at to tell a faulty script from prose.
const LINES_SAMPLED: usize = 40;

/// One of a student's files, or one of several scripts in it.
pub(super) struct Judged<'a> {
    pub(super) file: &'a WorkFile<'a>,
    /// The index of the file among the student's, and of this script within the file.
    pub(super) index: usize,
    section: usize,
    pub(super) puzzle: Which,
    pub(super) content: Content,
    pub(super) modified: Option<u64>,
}

pub(super) enum Content {
    /// There is no attempt if there is no telling which field the script is for.
    Script {
        has_instructions: bool,
        digest: u64,
        attempt: Option<Attempt>,
        fingerprint: Option<Fingerprint>,
    },
    /// Text that is no valid script.
    Faulty {
        faults: Vec<String>,
        looks_like_a_script: bool,
        is_blank: bool,
    },
    /// Something that a person might be able to read.
    Unreadable {
        reason: String,
        is_archive: bool,
    },
    EmptyFolder,
    /// The instructor's own: an earlier report, or a copy of a field.
    Instructors(&'static str),
}

impl Judged<'_> {
    /// The text, which is read again so that a student's files are never all held at once.
    pub(super) fn source(&self) -> Option<Source> {
        let is_text = matches!(self.content, Content::Script { .. } | Content::Faulty { .. });
        let source = self.file.source(is_text.then(|| self.file.read().ok())??.bytes);
        Some(sections::split(&source).into_iter().nth(self.section)?.source)
    }
}

/// Reads one student's files.
pub(super) struct Reader<'a, E: Gradable> {
    pub(super) problems: &'a ProblemSet<E>,
    /// Which of the sets of fields is theirs, if one is.
    pub(super) set: Option<usize>,
    pub(super) partial_credit: Option<f64>,
    /// Whether a file that is no script gets its first few faults as feedback, or only one.
    pub(super) lists_faults: bool,
}

impl<E: Gradable> Reader<'_, E> {
    pub(super) fn file<'a>(&self, index: usize, file: &'a WorkFile<'a>) -> Vec<Judged<'a>> {
        let name = file.own_name();
        let puzzles = &self.problems.names;
        let content = match (&file.file.fault, file.read()) {
            (_, Ok(FileContent { bytes, modified, .. })) => {
                let sections = sections::split(&file.source(bytes));
                let which = sections::puzzles_of(name, &sections, puzzles);
                let judge = |(section, Section { source, .. }): (usize, &Section)| {
                    let puzzle = which[section];
                    Judged {
                        file,
                        index,
                        section,
                        puzzle,
                        content: self.text(source, puzzle),
                        modified,
                    }
                };
                return sections.iter().enumerate().map(judge).collect();
            }
            (Some(FileFault::EmptyFolder), _) => Content::EmptyFolder,
            (Some(FileFault::NotAStudents(why)), _) => Content::Instructors(why),
            (_, Err(why)) => Content::Unreadable {
                reason: format!("the file cannot be read: {why}"),
                is_archive: names::is_archive(file.own_name()),
            },
        };
        let puzzle = puzzle_name::which(name, None, puzzles);
        vec![Judged { file, index, section: 0, puzzle, content, modified: None }]
    }

    fn text(&self, source: &Source, which: Which) -> Content {
        let error = match E::parse_script(source, &self.problems.options) {
            Ok(script) => return self.script(source, &script, which),
            Err(error) => error,
        };
        let mut targets =
            (0..self.problems.puzzles.len()).filter_map(|it| self.problems.target(self.set, it));
        if targets.any(|target| target.source.text().trim() == source.text().trim()) {
            return Content::Instructors("it is a copy of the field");
        }
        if reports::is_report(source.text()) {
            return Content::Instructors("it is an earlier report");
        }
        let shown = if self.lists_faults { usize::MAX } else { 1 };
        let faults = error.diagnostics().iter().take(shown).map(Diagnostic::one_line);
        match source.kind() {
            Some(kind) => Content::Unreadable {
                reason: match names::has_extension(source.name(), &["doc", "docx"]) {
                    true => format!("{} is a Word file, not plain text", source.name()),
                    false => format!(
                        "{} looks like {}, not plain UTF-8 text",
                        source.name(),
                        kind.description()
                    ),
                },
                is_archive: kind == FileKind::OtherArchive,
            },
            None => Content::Faulty {
                faults: faults.collect(),
                looks_like_a_script: looks_like_a_script::<E>(source, &self.problems.options),
                is_blank: source.script_lines().all(str::is_empty),
            },
        }
    }

    fn script(&self, source: &Source, script: &E::Script, which: Which) -> Content {
        let Self { problems, set, partial_credit, .. } = *self;
        let has_instructions = source.script_lines().any(|line| !line.is_empty());
        let digest = digest(source);
        let (mut attempt, mut print) = (None, None);
        if let Which::Puzzle(puzzle) = which
            && let Some(target) = problems.target(set, puzzle)
        {
            let attempt =
                attempt.insert(target.attempt(&problems.options, partial_credit, source, script));
            print = has_instructions.then(|| Fingerprint {
                digest,
                ..fingerprint(problems, set, puzzle, attempt, source, script)
            });
        }
        Content::Script { has_instructions, digest, attempt, fingerprint: print }
    }
}

/// The value of the instructor's own script, which must pass.
pub fn reference_best<E: Gradable>(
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
    let name = source.name();
    let why = feedback.ending.one_line(source);
    Err(Diagnostic::error(format!("the reference script {name} does not pass: {why}")))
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
