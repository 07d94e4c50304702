//! Sets a class up for marking, and writes what comes of it. Every verb that marks a class does it here.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use clap::builder::TypedValueParser;
use clap::{Args, ValueHint};
use clearway_assignment::folder::Folder;
use clearway_core::base::files::{self, is_stdin, short_name};
use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::printable;
use clearway_course::exceptions::Exceptions;
use clearway_course::identity::Layout;
use clearway_course::marking::Marking;
use clearway_course::pipeline::{self, Course, Grader, Naming, Observer};
use clearway_course::reports::Format;
use clearway_course::roster::Roster;
use clearway_course::sites::gradescope;
use clearway_course::submissions::Inventory;
use strum::VariantArray;

use super::arguments::named;
use super::failure::Failure;
use super::folder::Bundle;
use super::output::{Destination, OutputFile};
use super::sources::Sources;
use super::submissions::Listing;
use super::{console, marking};

/// `None` is `auto`.
type LayoutChoice = Option<Layout>;

#[derive(Args)]
pub(super) struct ClassArgs {
    /// The course site or the layout of the download, if it is detected wrongly
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = layouts())]
    layout: LayoutChoice,
    /// The class: a Canvas gradebook export, a Moodle grading worksheet, or any CSV with names
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) roster: Option<PathBuf>,
    /// A CSV file of marks by hand, excuses, extensions and corrected work [default: exceptions.csv in the assignment's folder]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) exceptions: Option<PathBuf>,
    /// Replace the marks that the gradebook already has; without this, they stay
    #[arg(long, requires = "roster")]
    overwrite: bool,
}

impl ClassArgs {
    /// The names of those that were given.
    pub(super) fn given(&self) -> impl Iterator<Item = &'static str> {
        let options = [
            ("layout", self.layout.is_some()),
            ("roster", self.roster.is_some()),
            ("exceptions", self.exceptions.is_some()),
            ("overwrite", self.overwrite),
        ];
        options.into_iter().filter_map(|(name, is_given)| is_given.then_some(name))
    }
}

fn layouts() -> impl TypedValueParser<Value = LayoutChoice> {
    let each = Layout::VARIANTS.iter().map(|&layout| (layout.into(), Some(layout)));
    named([("auto", None)].into_iter().chain(each).collect())
}

/// What the command line says of a class.
pub(super) struct Request<'a> {
    pub(super) class: &'a ClassArgs,
    /// The field or the assignment's folder, which is no student's work.
    pub(super) assignment: Option<&'a Path>,
    pub(super) folder: Option<&'a Folder>,
    /// The command's other inputs, which no output may replace.
    pub(super) inputs: Vec<&'a Path>,
    pub(super) marking: &'a Marking,
    pub(super) submissions: &'a [PathBuf],
    pub(super) format: Format,
    pub(super) output: Option<&'a Path>,
    pub(super) feedback: Option<&'a Path>,
}

/// A class whose roster and files have been found, before any slow work.
pub(super) struct OpenClass<'a> {
    request: Request<'a>,
    roster: Option<Roster>,
    exceptions: Exceptions,
    exceptions_file: Option<PathBuf>,
    submission: Option<gradescope::Submission>,
    listing: Listing,
}

impl<'a> Request<'a> {
    /// A Gradescope autograder marks one submission, which may be empty.
    fn is_one_student(&self) -> bool {
        self.format == Format::Gradescope
    }

    pub(super) fn open(self) -> Result<OpenClass<'a>, Diagnostic> {
        let criteria = &self.marking.criteria;
        let own = self
            .submissions
            .iter()
            .chain(&self.class.roster)
            .chain(&self.class.exceptions)
            .map(PathBuf::as_path)
            .chain(self.assignment);
        if own.chain(self.inputs.iter().copied()).filter(|path| is_stdin(path)).count() > 1 {
            return Err(Diagnostic::error("only one input can come from standard input"));
        }
        if self.feedback.is_some() && self.feedback == self.output {
            return Err(Diagnostic::error("--output and --feedback name the same file"));
        }
        let roster = marking::read_roster(self.class.roster.as_deref())?;
        self.format.check(roster.as_ref())?;
        let mut listing = Listing::new(self.submissions, self.is_one_student())?;
        let mut exceptions = Exceptions::none(criteria);
        let exceptions_file = match (&self.class.exceptions, self.folder) {
            (None, Some(folder)) => folder.exceptions()?,
            (named, _) => named.clone(),
        };
        if let Some(path) = &exceptions_file {
            exceptions =
                Exceptions::read(&files::shown_name(path), files::read_whole(path)?, criteria)?;
            let names: BTreeSet<&str> =
                exceptions.lines.iter().map(|it| it.work.as_str()).collect();
            for name in names.into_iter().filter(|name| !name.is_empty()) {
                // A file that was written on Windows may be used elsewhere.
                let work = path.with_file_name("").join(name.replace('\\', "/"));
                if work.exists() {
                    listing.add_exception(name, &work)?;
                }
            }
        }
        let submission = self.is_one_student().then(|| self.submission()).transpose()?;
        Ok(OpenClass { request: self, roster, exceptions, exceptions_file, submission, listing })
    }

    /// What Gradescope's metadata says. Without that file, it is no one's.
    fn submission(&self) -> Result<gradescope::Submission, Diagnostic> {
        let submission = std::path::absolute(&self.submissions[0]).unwrap_or_default();
        let metadata = submission.with_file_name(gradescope::METADATA_FILE);
        // Beside a file, it would be the student's own upload.
        if self.submissions.len() > 1 || submission.is_file() || !metadata.is_file() {
            let people = Roster::of_people(Vec::new(), None);
            return Ok(gradescope::Submission { people, days_late: None });
        }
        gradescope::submission(&files::read(&metadata, None)?)
    }
}

impl OpenClass<'_> {
    /// Every path that the command line or the exceptions name.
    pub(super) fn named_paths(&self) -> Vec<&Path> {
        let Request { class, output, feedback, .. } = self.request;
        let arguments = self.listing.arguments.iter().map(|it| Path::new(&it.place));
        let options = [class.roster.as_deref(), class.exceptions.as_deref(), output, feedback];
        arguments.chain(options.into_iter().flatten()).collect()
    }

    /// Marks the class, and writes the report and the feedback.
    pub(super) fn mark(
        self,
        grader: &dyn Grader,
        sources: Option<Sources>,
    ) -> Result<ExitCode, Failure> {
        let scheme = grader.scheme();
        let Self { request, roster, exceptions, exceptions_file, submission, mut listing } = self;
        let submitters = submission.as_ref().map(|submission| &submission.people);
        if scheme.owners.is_some() && submitters.is_some_and(|it| it.people.is_empty()) {
            let error = "a Gradescope submission names no student, so it cannot be marked on their own fields";
            let help = format!(
                "an autograder has {} beside the submission's folder",
                gradescope::METADATA_FILE
            );
            return Err(Diagnostic::error(error).with_help(help).into());
        }

        let own_files: Vec<&Path> =
            [request.assignment, request.class.roster.as_deref(), exceptions_file.as_deref()]
                .into_iter()
                .flatten()
                .collect();
        let inputs = || own_files.iter().chain(&request.inputs).copied();
        let destination = Destination::new(request.output, inputs())?;
        let bundle = request.feedback.map(|path| Bundle::new(path, inputs())).transpose()?;
        for output in [request.output, request.feedback].into_iter().flatten() {
            listing.protect_from(output)?;
        }
        listing.exclude(&own_files);
        let (disk, arguments, files) = listing.into_parts();
        let inventory = Inventory::new(&disk, arguments, files);

        let roster = roster.as_ref().or(scheme.owners);
        let own_names = Vec::from_iter(request.assignment.map(short_name));
        let naming = Naming {
            layout: request.class.layout,
            submission: submission.as_ref(),
            are_programs: scheme.sandbox.is_some(),
            roster,
            owners: scheme.owners,
            puzzles: scheme.puzzles,
            own_files: &own_names,
        };
        let bar = console::progress_line(Some(0), "marking {bar:20} {pos}/{len} {wide_msg}");
        let has_feedback = bundle.is_some();
        let bundle = Mutex::new(Ok(bundle));
        let add_feedback = |file: NewFile| {
            if let Ok(mut state) = bundle.lock()
                && let Ok(Some(bundle)) = &mut *state
                && let Err(error) = bundle.add(&file.path, &file.content)
            {
                *state = Err(error);
            }
        };
        let observer = Observer {
            on_student: &|name, students| {
                bar.set_message(printable(name).into_owned());
                bar.set_length(students as u64);
                bar.inc(1);
            },
            on_feedback: if has_feedback { Some(&add_feedback) } else { None },
            on_sources: &|who, files| sources.iter().for_each(|sources| sources.add(who, files)),
        };
        let course = Course {
            inventory: &inventory,
            naming,
            exceptions: &exceptions,
            marking: request.marking,
            format: request.format,
            overwrites: request.class.overwrite,
        };
        let class = pipeline::mark_class(grader, &course, &observer);
        bar.finish_and_clear();
        let class = class?;

        if let Some(bundle) = bundle.into_inner().unwrap_or_else(|it| it.into_inner())? {
            bundle.finish()?;
        }
        destination.write(&|out| request.format.write(out, &class, roster))?;
        sources.map(Sources::finish).transpose()?;
        console::tell(&[request.format.notes(&class, roster), grader.notes()].concat());
        if let (Some(template), Some(folder), None) =
            (&class.exceptions_template, request.assignment, exceptions_file.as_ref())
            && !request.is_one_student()
        {
            let path = folder.join("exceptions.csv");
            OutputFile::of_assignment(&path)?.write(template)?;
            let note = format!("wrote {}, with a line for each student", path.display());
            console::tell(&[
                Diagnostic::note(note).with_help("fill in the criteria, and run `grade` again")
            ]);
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The report that is `named`, or else the one for the extension of the `output` file.
pub(super) fn format(named: Option<Format>, output: Option<&Path>) -> Result<Format, Diagnostic> {
    match (named, output.and_then(Path::extension)) {
        (Some(format), _) => Ok(format),
        (None, None) => Ok(Format::Table),
        (None, Some(extension)) => {
            Format::for_extension(&extension.to_string_lossy()).ok_or_else(|| {
                Diagnostic::error(format!("no report has the extension .{}", extension.display()))
                    .with_help("use .txt, .csv, .json, .html or .xml, or choose with --format")
            })
        }
    }
}
