//! What the page can ask. `questions.d.ts` among the pages has the same types.

use clearway_core::base::grid::Point;
use clearway_core::base::percent::Percent;
use clearway_core::base::source::Source;
use clearway_core::engine::bounds::Teachable;
use clearway_core::engine::generate::Difficulty;
use clearway_core::engine::report::Report;
use clearway_core::engine::settings::Settings;
use clearway_core::engine::transcribe::Detail;
use clearway_practice::generate::{Recipe, generate};
use clearway_practice::page_terms;
use serde::Deserialize;
use serde_json::{Value, json};

use super::puzzle::{MOST_SQUARES, Puzzle, Refusal, source};
use super::{check, file, search, sheet, steer};

#[derive(Deserialize)]
pub(crate) struct Request {
    pub(crate) exercise: String,
    /// The puzzle's, in an assignment.
    #[serde(default)]
    name: String,
    #[serde(default)]
    field: String,
    #[serde(default)]
    script: String,
    #[serde(default)]
    settings: Settings,
    ask: Question,
}

#[derive(Deserialize)]
#[serde(tag = "for", rename_all = "camelCase")]
enum Question {
    /// The script's faults, or its run and its mark.
    Check(check::Wanted),
    /// The script after a key of the game.
    Press {
        key: String,
        /// The key that made the draft.
        previous: Option<String>,
        draft: Option<String>,
    },
    /// The best script.
    Solve {
        seconds: f64,
    },
    /// Where the script went wrong.
    Explain {
        seconds: f64,
    },
    /// A good next action.
    Hint {
        seconds: f64,
    },
    /// What `run` prints, as text and as JSON.
    Transcript,
    /// The line that the script's file has above it, to tell `grade` the puzzle.
    Heading,
    /// The whole field, for paper.
    Sheet,
    /// An assignment's percent, from each puzzle's percent and weight.
    Total {
        parts: Vec<(f64, f64)>,
    },
    /// The scripts of a file as `grade` reads them, each with the puzzle that it names.
    Open {
        file: String,
        puzzles: Vec<String>,
    },
    Generate {
        difficulty: Difficulty,
        seed: u64,
    },
    Paint {
        x: i64,
        y: i64,
        brush: usize,
    },
    /// What a handout files some text under.
    Key {
        text: String,
    },
}

/// The answer as JSON, or an object with an `error`. A search tells `on_progress` how far it is.
pub(crate) fn answer<E: Teachable>(
    request: &Request,
    on_progress: &(dyn Fn(&str) + Sync),
) -> Value {
    try_to_answer::<E>(request, on_progress).unwrap_or_else(|refusal| json!(refusal))
}

fn try_to_answer<E: Teachable>(
    request: &Request,
    on_progress: &(dyn Fn(&str) + Sync),
) -> Result<Value, Refusal> {
    let puzzle = || Puzzle::<E>::read(&request.field, &request.settings);
    let script = || source("script", &request.script);
    let as_marked = || file::as_marked(&request.name, &request.script);
    Ok(match &request.ask {
        Question::Check(wanted) => json!(check::check(puzzle()?, &as_marked()?, wanted)?),
        Question::Press { key, previous, draft } => {
            json!(steer::press(puzzle()?, &script()?, key, previous.as_deref(), draft.as_deref())?)
        }
        Question::Solve { seconds } => json!(search::solve(&puzzle()?, *seconds, on_progress)),
        Question::Explain { seconds } => {
            json!(search::explain(&puzzle()?, &as_marked()?, *seconds)?)
        }
        Question::Hint { seconds } => json!(search::hint(puzzle()?, &script()?, *seconds)?),
        Question::Transcript => transcript(&puzzle()?, &script()?)?,
        Question::Heading => json!(file::heading(&request.name, &request.script)),
        Question::Sheet => json!(sheet::sheet(&puzzle()?)),
        Question::Total { parts } => {
            let parts = parts.iter().map(|&(percent, weight)| (Percent::new(percent), weight));
            json!(Percent::weighted_mean(parts))
        }
        Question::Open { file, puzzles } => json!(file::open(file, &script()?, puzzles)?),
        Question::Generate { difficulty, seed } => {
            let recipe =
                Recipe { difficulty: *difficulty, size: None, options: Settings::default() };
            json!(generate::<E>(&recipe, *seed)?)
        }
        Question::Paint { x, y, brush } => json!(paint(&puzzle()?, Point::new(*x, *y), *brush)?),
        Question::Key { text } => json!(page_terms::key(text)),
    })
}

fn transcript<E: Teachable>(puzzle: &Puzzle<E>, source: &Source) -> Result<Value, Refusal> {
    let script = E::parse_script(source, &puzzle.options)?;
    let report = Report::<E>::new(&puzzle.field, &script);
    let mut text = Vec::new();
    E::write_text(&mut text, &puzzle.field, Detail::Transcript, report.results())
        .map_err(Refusal::new)?;
    Ok(json!({ "text": String::from_utf8_lossy(&text), "json": report.json() }))
}

fn paint<E: Teachable>(puzzle: &Puzzle<E>, at: Point, brush: usize) -> Result<String, Refusal> {
    let last = E::last_square(&puzzle.field);
    if puzzle.squares() > MOST_SQUARES {
        return Err(Refusal::new(format!(
            "only a field of up to {MOST_SQUARES} squares can be painted"
        )));
    }
    if !(0..=last.x).contains(&at.x) || !(0..=last.y).contains(&at.y) || brush >= E::BRUSHES.len() {
        return Err(Refusal::new("that square is outside the field"));
    }
    Ok(E::paint(&puzzle.field, at, brush))
}
