//! What the page shows at every key: a script's faults, or its run and its mark.

use clearway_core::base::area::Size;
use clearway_core::base::grid::Point;
use clearway_core::base::percent::Percent;
use clearway_core::base::source::{Diagnostic, ParseError, Source};
use clearway_core::engine::bounds::Teachable;
use clearway_core::engine::exercise::{Exercise, Run, Verdict};
use clearway_core::engine::search::{Progress, Solution, Status};
use clearway_practice::attempt::attempt;
use clearway_practice::game::is_a_win;
use clearway_practice::page_terms::Goal;
use clearway_practice::replay::{self, Look, RecordedRun, Replay};
use serde::{Deserialize, Serialize};

use super::puzzle::{Puzzle, Refusal};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Wanted {
    /// An action to preview after the script's own.
    draft: Option<String>,
    goal: Option<Goal>,
    partial_credit: Option<f64>,
    /// The top-left square to show, if the view is not to follow the vehicle. JavaScript's numbers are too short.
    look: Option<[String; 2]>,
    /// The most columns and rows that the screen can show legibly.
    room: Option<[u64; 2]>,
}

impl Wanted {
    fn look(&self) -> Look {
        let corner = |[x, y]: &[String; 2]| Some(Point::new(x.parse().ok()?, y.parse().ok()?));
        Look {
            corner: self.look.as_ref().and_then(corner),
            room: self.room.map(|[width, height]| Size { width, height }),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Checked {
    faults: Vec<Fault>,
    /// Its first run is the script's, or an empty one if that has faults. A second has the draft too.
    replay: Replay,
    /// As `grade` shows it, and as it counts towards the total.
    percent: Option<Percent>,
    exact_percent: Option<f64>,
    is_won: bool,
    /// Of two scripts on one field, the better has the greater pair. One that earns nothing has none.
    rank: Option<[f64; 2]>,
}

#[derive(Serialize)]
struct Fault {
    line: Option<usize>,
    column: Option<usize>,
    /// In characters.
    length: usize,
    text: String,
}

impl Fault {
    fn new(fault: &Diagnostic) -> Self {
        Self {
            line: fault.position().map(|position| position.line),
            column: fault.position().map(|position| position.column),
            length: fault.marked_length(),
            text: fault.with_advice(),
        }
    }
}

/// `None` for a script that has nothing in it yet, which some exercises would refuse.
pub(super) fn read_script<E: Exercise>(
    source: &Source,
    options: &E::Options,
) -> Result<Option<E::Script>, ParseError> {
    match E::parse_script(source, options) {
        Err(_) if source.script_lines().all(str::is_empty) => Ok(None),
        parsed => parsed.map(Some),
    }
}

pub(super) fn actions_of<E: Exercise>(script: &E::Script) -> impl Iterator<Item = E::Action> {
    E::sequences(script).flat_map(|sequence| sequence.actions).map(|written| written.action)
}

/// The actions that the page has had from the module as text.
pub(super) fn read_actions<E: Exercise>(
    text: &str,
    options: &E::Options,
) -> Result<Vec<E::Action>, Refusal> {
    let script = read_script::<E>(&Source::new("", text), options)?;
    Ok(script.iter().flat_map(actions_of::<E>).collect())
}

pub(super) fn check<E: Teachable>(
    puzzle: Puzzle<E>,
    source: &Source,
    wanted: &Wanted,
) -> Result<Checked, Refusal> {
    let (script, faults) = match read_script::<E>(source, &puzzle.options) {
        Ok(script) => (script, Vec::new()),
        Err(error) => (None, error.diagnostics().iter().map(Fault::new).collect()),
    };
    let mut runs = vec![record(&puzzle, script.as_ref(), source)?];
    let mut actions: Vec<_> = script.iter().flat_map(actions_of::<E>).collect();
    let mut run = Run::<E>::new(&puzzle.field);
    let is_all_used = actions.iter().all(|&action| run.step(action));
    let known = wanted
        .goal
        .as_ref()
        .map(|goal| Progress { value: Some(goal.value.into()), bound: Some(goal.bound.into()) });
    let is_begun = !actions.is_empty();
    let verdict = run.verdict();
    let passes = is_begun && E::meets_goal(&puzzle.field, &puzzle.options, &verdict);
    let is_won = passes && is_all_used && is_a_win(&run, known.unwrap_or_default());
    drop(run);

    if let Some(draft) = &wanted.draft {
        actions.extend(read_actions::<E>(draft, &puzzle.options)?);
        let source = Source::new("", E::script_text(&actions));
        runs.push(record(&puzzle, read_script::<E>(&source, &puzzle.options)?.as_ref(), &source)?);
    }
    let best = wanted.goal.as_ref().and_then(|goal| record_best(&puzzle, goal));
    let replay = Replay::seen_from(wanted.look(), &puzzle.field, &runs, best.as_ref());

    let percent = script.zip(wanted.goal.as_ref()).map(|(script, goal)| {
        attempt::<E>(
            &puzzle.field,
            goal.value.into(),
            &puzzle.options,
            wanted.partial_credit,
            source,
            &script,
        )
        .percent
    });
    let direction = if E::HIGHEST_IS_BEST { 1.0 } else { -1.0 };
    let rank = match percent {
        _ if passes => Some([1.0, direction * verdict.value() as f64]),
        Some(partial_credit) if partial_credit > Percent::ZERO => {
            Some([0.0, partial_credit.shown()])
        }
        _ => None,
    };
    Ok(Checked {
        faults,
        replay,
        percent,
        exact_percent: percent.map(Percent::number),
        is_won,
        rank,
    })
}

fn record<E: Teachable>(
    Puzzle { field, options }: &Puzzle<E>,
    script: Option<&E::Script>,
    source: &Source,
) -> Result<RecordedRun<E>, Refusal> {
    let runs = script.map(|script| replay::record(field, options, script, source)).transpose()?;
    let mut run =
        runs.into_iter().flatten().next().unwrap_or_else(|| replay::record_nothing(field, options));
    run.title = "Your script".to_owned();
    Ok(run)
}

fn record_best<E: Teachable>(puzzle: &Puzzle<E>, goal: &Goal) -> Option<RecordedRun<E>> {
    let solution = Solution {
        status: if goal.value == goal.bound { Status::Optimal } else { Status::Feasible },
        value: Some(goal.value.into()),
        bound: Some(goal.bound.into()),
        actions: Some(read_actions::<E>(goal.script.as_deref()?, &puzzle.options).ok()?),
        remark: None,
    };
    replay::record_best(&puzzle.field, &puzzle.options, &solution).ok()
}
