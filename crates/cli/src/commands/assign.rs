//! `assign`: a folder with an assignment's puzzles.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use clearway_assignment::Assignable;
use clearway_assignment::fields::make::{Maker, Origin, PuzzleRequest};
use clearway_assignment::folder::{
    ASSIGNMENT_FILE, Assignment, Feature, Folder, STAGE_COUNT, TaskKind,
};
use clearway_assignment::tasks::Order;
use clearway_core::base::area::Size;
use clearway_core::base::files;
use clearway_core::base::random::MAX_SEED;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{counted, listed};
use clearway_core::engine::describe::Describe;
use clearway_core::engine::generate::{Difficulty, Generate};
use clearway_core::engine::settings::Scope;
use clearway_course::roster::Roster;
use clearway_practice::generate::parse_size;
use clearway_runner::write_with_folders;

use super::generate;
use crate::arguments::{self, Limits, decimal, one_of, whole};
use crate::console;
use crate::failure::Failure;
use crate::folder::NewFolder;
use crate::marking::{self, MarkingArgs};
use crate::output::{OutputFile, cannot_write};

#[derive(Args)]
struct AssignArgs {
    /// The folder to make; it must be new or empty
    #[arg(value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// Fields of your own, each a puzzle with the name of its file
    #[arg(value_name = "FIELD", value_hint = ValueHint::FilePath, conflicts_with_all = ["difficulty", "own_fields", "size"])]
    fields: Vec<PathBuf>,
    /// What students write: scripts, the exercise as a program, a program that finds scripts, or tests
    #[arg(long, value_name = "TASK", default_value = "scripts", value_parser = one_of::<TaskKind>(), conflicts_with = "add")]
    task: TaskKind,
    /// Ask only for this stage of the program, and for those before it
    #[arg(long, value_name = "1|2|3", value_parser = whole(1..=STAGE_COUNT as u64), conflicts_with = "add", allow_negative_numbers = true)]
    stage: Option<u64>,
    /// Draw the rules from the seed, so that a program for the classic ones earns at most 70%
    #[arg(long, conflicts_with = "add")]
    vary: bool,
    /// Take the rules of this earlier assignment
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath, conflicts_with_all = ["vary", "add"])]
    rules_from: Option<PathBuf>,
    /// Generate a puzzle for each of these, such as easy,medium,hard [default: medium, or three of each for a solver]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of::<Difficulty>())]
    difficulty: Vec<Difficulty>,
    /// Each puzzle's weight, such as 1,2,2 [default: all equal]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = decimal(0.0..=1e6), allow_negative_numbers = true)]
    weights: Vec<f64>,
    /// The class: a Canvas gradebook export, a Moodle grading worksheet, or any CSV with names
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    roster: Option<PathBuf>,
    /// Give each student on the roster different fields, of equal worth
    #[arg(long, requires = "roster")]
    own_fields: bool,
    /// Add fields to an existing FOLDER for those on the roster who have none
    #[arg(long, requires = "roster", conflicts_with_all = ["fields", "difficulty", "weights", "seed", "size"])]
    add: bool,
    /// The same seed, options and roster always give the same fields and cases [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = whole(0..=MAX_SEED), allow_negative_numbers = true)]
    seed: Option<u64>,
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    marking: MarkingArgs,
}

pub(super) fn define<E: Describe + Generate>(command: Command) -> Command {
    let example = "assign week2 --difficulty easy,medium,hard --roster export.csv --own-fields\nassign week5 --task tests --vary\nassign week6 --task program --stage 1 --rules-from week5";
    generate::with_generator_options::<E>(arguments::define::<E, AssignArgs>(
        command,
        &[Scope::Script, Scope::Goal],
        example,
    ))
}

pub(super) fn execute<E: Assignable>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let args = AssignArgs::from_arg_matches(matches)?;
    let roster = marking::read_roster(args.roster.as_deref())?;
    if args.add {
        refuse_stored_options::<E>(&args, matches)?;
        return add_students::<E>(&args, roster.as_ref());
    }
    refuse_idle_options::<E>(&args, matches)?;
    let mut marking = args.marking.marking();
    marking.check()?;
    let folder_name = std::path::absolute(&args.folder).map(|path| files::short_name(&path));
    marking.assignment = marking.assignment.or(folder_name.ok());
    let mut options = arguments::settings(E::OPTIONS, matches);
    if args.fields.is_empty() {
        // The seed is then the generator's. Otherwise it lays a given field's random mines.
        options.0.remove("seed");
    }
    let seed = args.seed.unwrap_or_else(arguments::fresh_seed);
    let stage = args.stage.map(|stage| stage as usize);
    let rules_from = args.rules_from.as_deref().map(Folder::open::<E>).transpose()?;
    let mut assignment = Assignment::new::<E>(args.task, stage, marking, options).with_generator(
        seed,
        args.size,
        arguments::settings(E::GENERATOR_OPTIONS, matches),
    );
    let requests = requests(&args)?;
    let folder = NewFolder::new(&args.folder)?;

    let students =
        if args.own_fields { roster.as_ref().map_or(0, |it| it.people.len()) } else { 1 };
    let bar = console::progress_line(
        Some((students * requests.len()) as u64),
        "proving {wide_bar} {pos}/{len}",
    );
    let maker = Maker {
        solver: args.limits.solver_for_each_core(args.own_fields),
        roster: roster.as_ref(),
        on_field: &|| bar.inc(1),
        on_warning: &|warning| bar.suspend(|| console::tell(&[warning])),
    };
    let made = args.task.task::<E>().make(
        &mut assignment,
        Order { puzzles: requests, maker, seed, vary: args.vary, rules_from: rules_from.as_ref() },
    );
    bar.finish_and_clear();
    for file in made? {
        folder.add(&file.path, &file.content)?;
    }
    folder.add(ASSIGNMENT_FILE, assignment.text().as_bytes())?;
    folder.finish()?;

    let mut notes = Vec::new();
    for (name, best) in assignment.bests() {
        let best = E::MANUAL.phrase(best.into());
        notes.push(Diagnostic::note(match args.own_fields {
            true => format!(
                "{name}: {}, each with a proven best within 2% of {best}",
                counted(students, "field")
            ),
            false => format!("{name}: the proven best is {best}"),
        }));
    }
    notes.extend(next_step::<E>(&args, &assignment));
    console::tell(&notes);
    Ok(ExitCode::SUCCESS)
}

fn next_step<E: Describe>(args: &AssignArgs, assignment: &Assignment) -> Vec<Diagnostic> {
    let what = match args.task {
        TaskKind::Scripts => return Vec::new(),
        TaskKind::Program => {
            format!("programs are marked on {}", counted(assignment.checks.len(), "check"))
        }
        TaskKind::Solver => format!(
            "programs are marked on {}",
            counted(assignment.bests().count(), "unseen field")
        ),
        TaskKind::Tests => {
            format!("tests must catch {}", counted(assignment.checks.len(), "wrong program"))
        }
    };
    let file = args.folder.join(ASSIGNMENT_FILE);
    let note = Diagnostic::note(format!("{what}; {} has the weights", file.display()));
    let help = format!(
        "`clearway {} handout {} --output kit.zip` makes the students' kit",
        E::NAME,
        args.folder.display()
    );
    let mut notes = vec![note.with_help(help)];
    if !args.fields.is_empty() {
        notes.push(Diagnostic::warning("programs get your fields as they are, so each must be laid out as the kit's statement says"));
    }
    notes
}

fn refuse_idle_options<E: Describe + Generate>(
    args: &AssignArgs,
    matches: &ArgMatches,
) -> Result<(), Diagnostic> {
    let task = args.task;
    if !args.fields.is_empty() && !task.has(Feature::Fields) {
        return Err(Diagnostic::error(format!(
            "--task {task} has cases of its own, so it takes no FIELD"
        )));
    }
    let flags = [
        ("own-fields", args.own_fields, Feature::HandedInScripts),
        ("difficulty", !args.difficulty.is_empty(), Feature::Fields),
        ("weights", !args.weights.is_empty(), Feature::Fields),
        ("stage", args.stage.is_some(), Feature::Cases),
        ("vary", args.vary, Feature::Checks),
        ("rules-from", args.rules_from.is_some(), Feature::Checks),
        ("size", args.size.is_some(), Feature::Fields),
    ];
    let own = exercise_options::<E>(matches);
    let own = own.iter().map(|name| (name.as_str(), name != "seed", Feature::Fields));
    let idle = task.idle(flags.into_iter().chain(own)).next();
    let Some(name) = idle.or(task.idle_options(&args.marking.marking()).pop()) else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("--{name} has no meaning with --task {task}")))
}

fn requests(args: &AssignArgs) -> Result<Vec<PuzzleRequest>, Diagnostic> {
    let mut requests = Vec::new();
    for path in &args.fields {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        requests.push(PuzzleRequest {
            name,
            weight: 1.0,
            origin: Origin::Given(files::read(path, None)?),
        });
    }
    let is_chosen = !args.fields.is_empty() || !args.difficulty.is_empty();
    let difficulties = if is_chosen { args.difficulty.clone() } else { args.task.usual_puzzles() };
    for (number, difficulty) in (1..).zip(difficulties) {
        let origin =
            if args.own_fields { Origin::Own(difficulty) } else { Origin::Shared(difficulty) };
        requests.push(PuzzleRequest { name: format!("q{number}"), weight: 1.0, origin });
    }
    if !args.weights.is_empty() && args.weights.len() != requests.len() {
        let weights = counted(args.weights.len(), "weight");
        let puzzles = counted(requests.len(), "puzzle");
        return Err(Diagnostic::error(format!("--weights gives {weights} for {puzzles}")));
    }
    for (request, &weight) in requests.iter_mut().zip(&args.weights) {
        request.weight = weight;
    }
    if !requests.is_empty() && requests.iter().all(|request| request.weight == 0.0) {
        return Err(Diagnostic::error("--weights gives no puzzle any weight"));
    }
    Ok(requests)
}

/// The names of the exercise's own options that were given.
fn exercise_options<E: Describe + Generate>(matches: &ArgMatches) -> Vec<String> {
    [E::OPTIONS, E::GENERATOR_OPTIONS]
        .into_iter()
        .flat_map(|options| arguments::settings(options, matches).0.into_keys())
        .collect()
}

/// The folder's own options hold for late joiners too, so any others would be ignored.
fn refuse_stored_options<E: Describe + Generate>(
    args: &AssignArgs,
    matches: &ArgMatches,
) -> Result<(), Diagnostic> {
    let marking = args.marking.marking().given().into_iter().map(str::to_owned);
    let Some(name) = marking.chain(exercise_options::<E>(matches)).next() else { return Ok(()) };
    Err(Diagnostic::error(format!("--add cannot be used with --{name}, as it changes no option"))
        .with_help(format!("the options are in {}", args.folder.join(ASSIGNMENT_FILE).display())))
}

fn add_students<E: Assignable>(
    args: &AssignArgs,
    roster: Option<&Roster>,
) -> Result<ExitCode, Failure> {
    let folder = Folder::open::<E>(&args.folder)?;
    let bar = console::progress_line(None, "{spinner} proving, {pos} done");
    let maker = Maker {
        solver: args.limits.solver_for_each_core(true),
        roster,
        on_field: &|| bar.inc(1),
        on_warning: &|warning| bar.suspend(|| console::tell(&[warning])),
    };
    let added = maker.add_students::<E>(&folder);
    bar.finish_and_clear();
    let (mut files, names) = added?;
    // The list of students goes last, so that it never names a field that is not there.
    let (Some(list), false) = (files.pop(), names.is_empty()) else {
        console::tell(&[Diagnostic::note(
            "nobody was added; those on the roster already have fields, or may have",
        )]);
        return Ok(ExitCode::SUCCESS);
    };
    for file in files {
        let path = args.folder.join(file.path);
        write_with_folders(&path, &file.content).map_err(|error| cannot_write(&path, &error))?;
    }
    OutputFile::of_assignment(&args.folder.join(list.path))?.write(&list.content)?;
    console::tell(&[Diagnostic::note(format!("added fields for {}", listed(&names)))]);
    Ok(ExitCode::SUCCESS)
}
