//! Finds the file of tests among a student's, and marks it.

use clearway_core::base::percent::Percent;
use clearway_core::base::source::Source;
use clearway_core::base::text::counted;
use clearway_core::base::{digest, names};
use clearway_course::marking::Several;
use clearway_course::marks::{Assessment, Basis, Flag, Listing, Outcome};
use clearway_course::pipeline::{Grader, Scheme};
use clearway_course::reports;
use clearway_course::similar::Fingerprint;
use clearway_course::submissions::claim::Role;
use clearway_course::submissions::{FileFault, Pace};
use clearway_course::work::{Attempt, Marked, Work, WorkFile};

use super::Targets;
use super::result::SuiteResult;

/// Two students may well think of the same one or two tests.
const FEWEST_TO_BE_COPIED: usize = 3;
/// The most characters of the file that a class's page shows.
const LONGEST_SHOWN: usize = 20_000;
const KIT_FILES: [&str; 4] = ["statement.html", "check.py", "own_tests.py", "cases.json"];

pub(super) struct SuiteGrader {
    pub(super) targets: Targets,
    pub(super) several: Several,
    pub(super) shows_text: bool,
}

/// What one of a student's files is, from the likeliest to be their work to the least.
enum Content {
    Tests { result: SuiteResult, source: Source, modified: Option<u64> },
    Unreadable(String),
    Other(&'static str),
    Instructors(&'static str),
}

impl Content {
    /// The lowest is the likeliest to be the student's work.
    fn rank(&self) -> u8 {
        match self {
            Self::Tests { result, .. } if result.has_own_tests() => 0,
            Self::Unreadable(_) => 1,
            Self::Tests { .. } => 2,
            Self::Other(_) => 3,
            Self::Instructors(_) => 4,
        }
    }

    fn why_set_aside(&self) -> &str {
        match self {
            Self::Tests { result, .. } if result.has_own_tests() => "another file of tests counts",
            Self::Tests { .. } => "it has no test of the student's own",
            Self::Unreadable(why) => why,
            Self::Other(why) | Self::Instructors(why) => why,
        }
    }
}

impl Grader for SuiteGrader {
    fn scheme(&self) -> Scheme<'_> {
        Scheme {
            exercise: self.targets.rules.exam().name,
            value_name: "caught",
            basis: Basis::Checks,
            sandbox: None,
            pace: Pace::Parallel,
            puzzles: &[],
            owners: None,
            blank_json: SuiteResult::default().breakdown().json,
        }
    }

    fn mark(&self, work: &Work) -> Marked {
        let contents: Vec<Content> = work.files.iter().map(|file| self.read(file)).collect();
        let best = contents.iter().map(Content::rank).min();
        let mut chosen =
            Vec::from_iter((0..contents.len()).filter(|&it| Some(contents[it].rank()) == best));
        let attempts: Vec<Attempt> =
            chosen.iter().filter_map(|&it| attempt(it, &work.files[it], &contents[it])).collect();
        let digests: Vec<u64> = attempts.iter().map(|attempt| attempt.digest).collect();
        match best {
            Some(0) => chosen = work.choose(self.several, attempts),
            _ => chosen.truncate(1),
        }

        let mut marked = match chosen[..] {
            [only] => self.mark_file(&work.files[only], &contents[only]),
            [] => Assessment::new(Outcome::Invalid, "no file was handed in").into(),
            _ => {
                let reason =
                    format!("{} of tests differ, so none is marked", counted(chosen.len(), "file"));
                Assessment {
                    flags: vec![Flag::SEVERAL_FILES],
                    ..Assessment::new(Outcome::Ambiguous, reason)
                }
                .into()
            }
        };
        if chosen.len() == 1
            && best == Some(0)
            && digests.iter().any(|&digest| digest != digests[0])
        {
            marked.result.flag(Flag::OTHER_ATTEMPT);
        }
        chosen.retain(|_| !marked.is_instructors);
        marked.result.files = chosen.iter().map(|&it| work.files[it].file.shown.clone()).collect();
        let others = contents.iter().enumerate().filter(|(index, _)| !chosen.contains(index));
        marked.set_aside =
            others.map(|(index, content)| (index, content.why_set_aside().to_owned())).collect();
        Marked { rivals: digests.len(), ..marked }
    }
}

impl SuiteGrader {
    fn read(&self, file: &WorkFile) -> Content {
        let name = names::file_name(file.own_name());
        let content = match (&file.file.fault, file.read()) {
            _ if KIT_FILES.contains(&name) => return Content::Other("it is a part of the kit"),
            _ if names::backed_up(name).is_some() => {
                return Content::Other("it is an editor's backup");
            }
            (Some(FileFault::NotAStudents(why)), _) => return Content::Instructors(why),
            (Some(FileFault::EmptyFolder), _) => return Content::Other("the folder is empty"),
            (_, Err(why)) => return Content::Unreadable(format!("{name} cannot be read: {why}")),
            (_, Ok(content)) => content,
        };
        // Word saves plain text in this code page, with its own dashes and quotation marks.
        let source = file.source(match str::from_utf8(&content.bytes) {
            Ok(_) => content.bytes,
            Err(_) => encoding_rs::WINDOWS_1252.decode(&content.bytes).0.into_owned().into(),
        });
        if reports::is_report(source.text()) {
            return Content::Instructors("it is an earlier report");
        }
        let result = SuiteResult::new(&self.targets, &source);
        let kind = source.kind();
        if result.has_a_readable_test() || (kind.is_none() && result.has_own_tests()) {
            return Content::Tests { result, source, modified: content.modified };
        }
        match kind {
            Some(kind) => Content::Unreadable(format!(
                "{name} looks like {}, not plain text",
                kind.description()
            )),
            None if source.text().trim().is_empty() => Content::Other("it is empty"),
            // Its tests may be in a layout of the student's own.
            None => Content::Unreadable(format!(
                "{name} has no line that starts with `===`, so no test"
            )),
        }
    }

    fn mark_file(&self, file: &WorkFile, content: &Content) -> Marked {
        let Content::Tests { result, source, .. } = content else {
            let mut row = Assessment {
                percent: Some(Percent::ZERO),
                ..Assessment::new(Outcome::Invalid, content.why_set_aside())
            };
            if let Content::Unreadable(_) = content {
                row.flag(Flag::UNREADABLE);
                row.is_incomplete = true;
            }
            return Marked {
                is_instructors: matches!(content, Content::Instructors(_)),
                ..row.into()
            };
        };

        let mut marked = Marked::from(result.assessment(source.name()));
        if file.handed_in.role == Role::TextEntry {
            marked.result.flag(Flag::TEXT_ENTRY);
        }
        if self.shows_text {
            marked.result.listings.push(Listing::new(
                source.name(),
                source.text(),
                source.first_line(),
                LONGEST_SHOWN,
            ));
        }
        let mut own = result.own_inputs();
        own.sort_unstable();
        own.dedup();
        if own.len() >= FEWEST_TO_BE_COPIED {
            let likeness = Some("the same tests as {}, but for their names and their order");
            marked.fingerprints.push(Fingerprint {
                likeness,
                digest: digest(own),
                ..Fingerprint::default()
            });
        }
        marked
    }
}

fn attempt(index: usize, file: &WorkFile, content: &Content) -> Option<Attempt> {
    let Content::Tests { result, source, modified } = content else { return None };
    let percent = result.percent();
    Some(Attempt {
        index,
        digest: digest(source.text()),
        order: file.handed_in.order,
        modified: *modified,
        is_late: file.handed_in.is_late,
        percent,
        passed: percent == Percent::FULL,
    })
}
