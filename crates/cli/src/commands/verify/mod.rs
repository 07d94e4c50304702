//! `verify`: tests anyone's program for an exercise.

mod command;
mod each;
mod source;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use clearway_assignment::Assignable;
use clearway_assignment::folder::USUAL_MEMORY;
use clearway_assignment::programs::usual_inputs;
use clearway_assignment::verify::Verifier;
use clearway_assignment::verify::report::{self, Report};
use clearway_core::base::files;
use clearway_core::base::random::MAX_SEED;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{counted, quoted, shortened};
use clearway_core::engine::describe::Describe;
use clearway_core::engine::settings::Scope;
use clearway_course::reports::Format;
use clearway_judge::exam::Exam;
use clearway_judge::session::Templates;
use clearway_judge::verify;
use clearway_judge::verify::{Input, Plan, Says, Status, Unjudged, Verification};
use clearway_runner::choose::Build;
use clearway_runner::process::Confinement;
use clearway_runner::process::builder::Builder;
use clearway_runner::process::runner::Inputs;
use clearway_runner::process::sandbox::Sandbox;
use clearway_runner::program::{End, Output};
use command::CommandArgs;

use crate::arguments::{self, named, seconds, whole};
use crate::class::{self, ClassArgs};
use crate::console;
use crate::failure::{Failure, NOT_PASSED};
use crate::folder::NewFolder;
use crate::marking::ScaleArgs;
use crate::output::Destination;

/// The most lines of a program's output that an error repeats.
const LINES_SHOWN: usize = 12;

#[derive(Args)]
struct VerifyArgs {
    /// Also count it as wrong if the transcript differs, or a choice that the statement leaves open
    #[arg(long)]
    strict: bool,
    /// Mark a program that reads {field} and prints a script
    #[arg(long, conflicts_with_all = ["export", "field_template", "script_template", "says"])]
    solver: bool,
    /// Build the program in this file, folder or archive, and run it in a sandbox
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath, conflicts_with_all = ["words", "each", "export", "dir"])]
    source: Option<PathBuf>,
    /// With --source, the file that starts the program
    #[arg(long, value_name = "FILE", requires = "source", conflicts_with = "words")]
    entry: Option<String>,
    /// With --source or --each, run programs with all your rights, where there is no bubblewrap
    #[arg(long)]
    no_sandbox: bool,
    /// Build and verify every student's folder or file in here; in a command, {submission} stands for it
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::AnyPath, conflicts_with = "export")]
    each: Option<PathBuf>,
    /// Run nothing, and write the cases and their right results into this new folder
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    export: Option<PathBuf>,
    /// The report [default: by the extension of --output, or text]
    #[arg(long, value_parser = named(FORMATS.into()))]
    format: Option<Format>,
    /// Write the report to this file
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// How long one run may take [default: by the program's own speed, and at least 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// How many runs at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = whole(1..=256), allow_negative_numbers = true)]
    jobs: Option<u64>,
    /// The seed of the random cases
    #[arg(long, value_name = "N", default_value = "1", value_parser = whole(0..=MAX_SEED), allow_negative_numbers = true)]
    seed: u64,
    /// How many random cases [default: 150, or 12 fields with --solver]
    #[arg(long, value_name = "N", value_parser = whole(0..=100_000), allow_negative_numbers = true)]
    cases: Option<u64>,
    #[command(flatten)]
    command: CommandArgs,
    /// Write the field in the program's own layout, from this Jinja template
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    field_template: Option<PathBuf>,
    /// The same for the script
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    script_template: Option<PathBuf>,
    /// How the program words an outcome, or a figure, where that cannot be learnt
    #[arg(long, value_name = "OUTCOME=REGEX", value_parser = Says::parse)]
    says: Vec<Says>,
    #[command(flatten, next_help_heading = "Marking")]
    class: ClassArgs,
    #[command(flatten)]
    scale: ScaleArgs,
}

const FORMATS: [(&str, Format); 9] = [
    ("text", Format::Table),
    ("json", Format::Json),
    ("junit", Format::Junit),
    ("html", Format::Html),
    ("gradescope", Format::Gradescope),
    ("table", Format::Table),
    ("csv", Format::Csv),
    ("canvas", Format::Canvas),
    ("moodle", Format::Moodle),
];

pub(super) fn define<E: Describe>(command: Command) -> Command {
    arguments::define::<E, VerifyArgs>(command, &[Scope::Goal], "verify -- java -jar solution.jar")
}

pub(super) fn execute<E: Assignable>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let args = VerifyArgs::from_arg_matches(matches)?;
    let template =
        |path: &Option<PathBuf>| path.as_deref().map(|path| files::read(path, None)).transpose();
    let plan = Plan {
        seed: args.seed,
        cases: args.cases.map(|cases| cases as usize),
        timeout: args.timeout,
        is_strict: args.strict,
        templates: Templates {
            field: template(&args.field_template)?,
            script: template(&args.script_template)?,
        },
        says: args.says.clone(),
    };
    let solver_settings = args.solver.then(|| arguments::settings(E::OPTIONS, matches));
    let verifier = Verifier::new::<E>(plan, solver_settings, args.jobs.unwrap_or(0) as usize)?;
    if let Some(folder) = &args.export {
        return export(&verifier.exam, folder, &verifier.plan);
    }
    let format = class::format(args.format, args.output.as_deref())?;
    let usual = usual_inputs::<E>(args.solver);
    match &args.each {
        Some(folder) => each::execute(&args, folder, &verifier, usual, format),
        None => verify_one(&args, &verifier, usual, format),
    }
}

fn builder(args: &VerifyArgs) -> Result<Builder, Diagnostic> {
    let is_run = |path: &&Path| args.command.words.iter().any(|word| word == path);
    let private = inputs(args).chain(args.each.as_deref()).filter(|path| !is_run(path));
    let confinement = || match args.no_sandbox {
        true => Ok(Confinement::None),
        false => Sandbox::new(private).map(Confinement::Sandbox),
    };
    Builder::new(confinement, USUAL_MEMORY)
}

fn verify_one(
    args: &VerifyArgs,
    verifier: &Verifier,
    usual: Inputs,
    format: Format,
) -> Result<ExitCode, Failure> {
    if !report::FORMATS.contains(&format) {
        return Err(Diagnostic::error(format!(
            "the {format} report is for a class, so it needs --each"
        ))
        .into());
    }
    args.scale.marking().check()?;
    warn_of_class_options(args, format);
    let destination = Destination::new(args.output.as_deref(), inputs(args))?;
    let line = console::progress_line(None, "{spinner} verifying, {pos} runs");
    let on_run = &|| line.inc(1);
    let (judged, build) = match &args.source {
        Some(path) => source::verify(args, path, verifier, &args.command.inputs(usual)?, on_run)?,
        None => {
            let mut runner = args.command.runner(usual)?;
            runner.on_run = on_run;
            (verifier.verify(&runner), Build::default())
        }
    };
    let judged = judged.map_err(|unjudged| explain(unjudged, verifier));
    line.finish_and_clear();
    let rivals = build
        .rivals
        .iter()
        .map(|rival| format!("; {} may have been meant, and --entry would run it", quoted(rival)));
    console::tell(&Vec::from_iter(
        build.in_words().map(|words| Diagnostic::note(words + &rivals.collect::<String>())),
    ));
    let verification = match judged {
        Ok(verification) => {
            Verification { build: args.source.is_some().then_some(build), ..verification }
        }
        Err(diagnostics) => {
            if format == Format::Gradescope {
                destination.write(&|out| report::write_gradescope_zero(out, &diagnostics))?;
            }
            return Err(diagnostics.into());
        }
    };
    let status = if verification.status == Status::Wrong {
        ExitCode::from(NOT_PASSED)
    } else {
        ExitCode::SUCCESS
    };
    match destination.write(&|out| Report(&verification).write(out, format, &args.scale.marking()))
    {
        Err(failure) if !failure.is_closed_pipe() => return Err(failure),
        _ => console::tell(&verification.notes),
    }
    Ok(status)
}

fn warn_of_class_options(args: &VerifyArgs, format: Format) {
    // A report on one program has a name, and Gradescope's has points.
    let is_idle =
        |name: &&str| *name != "assignment" && (*name != "points" || format != Format::Gradescope);
    let mut names: Vec<&str> = args.scale.marking().given().into_iter().filter(is_idle).collect();
    names.extend(args.class.given());
    let warning = |name| {
        Diagnostic::warning(format!("--{name} is for a class, so it has no effect without --each"))
    };
    console::tell(&names.into_iter().map(warning).collect::<Vec<_>>());
}

/// The files that a report must not replace: the templates, the roster and the program itself.
fn inputs(args: &VerifyArgs) -> impl Iterator<Item = &Path> {
    let named = [
        &args.source,
        &args.field_template,
        &args.script_template,
        &args.class.roster,
        &args.class.exceptions,
    ]
    .into_iter()
    .flatten();
    named.map(PathBuf::as_path).chain(args.command.words.iter().map(Path::new))
}

fn export(exam: &Exam, path: &Path, plan: &Plan) -> Result<ExitCode, Failure> {
    let folder = NewFolder::new(path)?;
    let files = verify::export(exam, plan)?;
    for file in &files {
        folder.add(&file.path, &file.content)?;
    }
    folder.finish()?;
    let cases = counted(files.iter().filter(|file| file.path.ends_with(".field")).count(), "case");
    console::tell(&[Diagnostic::note(format!(
        "wrote {cases}; {} lists them",
        path.join("cases.json").display()
    ))]);
    Ok(ExitCode::SUCCESS)
}

/// Shows the command and its output, and accuses the program of nothing.
fn explain(unjudged: Unjudged, verifier: &Verifier) -> Vec<Diagnostic> {
    let (is_a_solver, answers) = (verifier.is_for_solvers(), &verifier.exam.answers);
    let output: Box<Output> = match unjudged {
        Unjudged::Refused(error) => return vec![error],
        Unjudged::DoesNotBuild(output) => {
            let lines = output.lines().filter(|line| !line.trim().is_empty()).map(Diagnostic::note);
            return [Diagnostic::error("it does not build, so it is not judged")]
                .into_iter()
                .chain(lines)
                .collect();
        }
        Unjudged::Doubtful(doubts) => {
            let error = Diagnostic::error(
                "its output cannot be read for sure, so the program is not judged",
            );
            return [error].into_iter().chain(doubts.iter().map(|doubt| doubt.warning())).collect();
        }
        Unjudged::Ignores(input) => {
            let error =
                format!("its answers do not change with the {input}, so the program is not judged");
            let help = match input {
                Input::Field => {
                    "if it reads a file of a fixed name, give that with --field-file, and any other with --script-file; --field-template gives its own layout"
                }
                Input::Script => {
                    "if it has commands of its own, write them with --script-template; --script-file is for a file of a fixed name"
                }
            };
            return vec![Diagnostic::error(error).with_help(help)];
        }
        Unjudged::Unreadable(output) => output,
    };
    let what = if is_a_solver { "script" } else { "verdict" };
    let mut diagnostics = vec![
        Diagnostic::error(format!(
            "no {what} could be read, even for the simplest case, so the program is not judged"
        )),
        Diagnostic::note(format!("the command was: {}", output.command)),
    ];
    for (stream, text) in [("printed", &output.out), ("printed as an error", &output.errors)] {
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let last_few = &lines[lines.len().saturating_sub(LINES_SHOWN)..];
        diagnostics.extend(
            last_few
                .iter()
                .map(|line| Diagnostic::note(format!("it {stream}: {}", shortened(line, 200)))),
        );
    }
    let outcomes = answers.outcomes.iter().map(|it| it.outcome);
    let outcome =
        answers.figures.iter().map(|it| it.name).chain(outcomes).next_back().unwrap_or_default();
    let help = match output.end {
        End::TimedOut => {
            "--timeout gives it longer, and --stdin answers a question that it waits on".to_owned()
        }
        _ if is_a_solver => "it must read the file {field}, and print only a script".to_owned(),
        _ => format!(
            "--says '{outcome}=REGEX' gives its own words; --field-template and --script-template its own layout; \
             --stdin answers its questions; --dir, --field-file and --script-file are for fixed file names"
        ),
    };
    diagnostics
        .push(Diagnostic::note(format!("how it ended: {}", output.ending())).with_help(help));
    diagnostics
}
