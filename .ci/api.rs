//! Names the released public items with their types, so that a change to one fails to build.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clearway::{
    Bulldozer, Diagnostic, Heading, ParseError, Parsed, Point, Position, Progress, Run,
    Sequence, Severity, Solution, Solve, Solver, Source, Starfleet, Status, Turtle, Verdict,
    Written, bulldozer, starfleet, turtle,
};

fn is_shareable<T: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::UnwindSafe>() {}

fn generic<E: Solve>(field: &E::Field, script: &E::Script, options: &E::Options) -> bool {
    let mut run: Run<'_, E> = Run::new(field);
    for Sequence { line: _, actions, .. } in E::sequences(script) {
        for Written { action, span: _, .. } in actions.clone() {
            let _: bool = run.clone().step(action) && run.step_observed(action, |_: E::Event| {});
            E::step(run.field(), &mut E::start(field), action, |_| {});
        }
    }
    let verdict: E::Verdict = E::verdict(field, run.state(), E::is_over(run.state()));
    let _: (&str, bool, u64) = (verdict.outcome_name(), verdict.passed(), verdict.value());
    let (stop, observe) = (AtomicBool::new(false), |Progress { value: _, bound: _, .. }| {});
    let solver = Solver::default().time_limit(Duration::ZERO).time_limit(None).work_limit(9999);
    let solver = solver.memory_limit(1 << 26).stop_on(&stop).on_progress(&observe);
    let Solution { status, value, bound, actions, remark, .. } = solver.solve(&run, options);
    let _: (Status, Option<u128>, Option<u128>, Option<String>) = (status, value, bound, remark);
    let _: (String, &str) = (E::script_text(&actions.unwrap_or_default()), E::NAME);
    let _: bool = E::beats(1, 2) == E::HIGHEST_IS_BEST && run.is_over();
    E::meets_goal(field, options, &run.finish([]))
}

fn passes<E: Solve>(field: &str, script: &str) -> Result<bool, ParseError> {
    let options = E::Options::default();
    let Parsed { value, notes: _, .. } = E::parse_field(&Source::new("", field), &options)?;
    Ok(generic::<E>(&value, &E::parse_script(&Source::new("", script), &options)?, &options))
}

#[test]
fn shared_items() {
    assert!(passes::<Starfleet>("z", "gamma").unwrap() && passes::<Bulldozer>("o", "q").unwrap());
    let error = passes::<Turtle>("", "").unwrap_err();
    let first: &Diagnostic = &error.diagnostics()[0];
    let _: (&str, Option<&str>, &dyn std::error::Error) = (first.message(), first.help(), &error);
    let _: Option<(usize, usize)> = first.position().map(|at: Position| (at.line, at.column));
    assert!(![Severity::Warning, Severity::Note].contains(&first.severity()));
    let source = Source::new(String::new(), Vec::new());
    let _: (&str, &str, Position) = (source.name(), source.text(), source.position(0));
    let _: (Point, [Heading; 4]) = (Point { x: 0, y: 0 }, Heading::ALL.map(|it| it.left().right()));
    let _ = [Status::Optimal, Status::Feasible, Status::Unsolvable, Status::Unknown];
    is_shareable::<(Source, Diagnostic, ParseError, Position, Point, Heading, Progress, Status)>();
}

#[test]
fn starfleet_items() {
    use starfleet::{Event, Field, Mine, Options, Outcome, Script, State, Step, Volley};
    let _ = |it: &Field| -> (usize, usize, Point, usize, Option<Mine>, Vec<Mine>) {
        let mine = it.mine_at(it.middle());
        (it.width(), it.height(), it.middle(), it.mine_count(), mine, it.mines().collect())
    };
    let _ = |it: &State| -> (Point, u8, Vec<Point>) { (it.ship(), it.depth(), it.destroyed().into()) };
    let _ = |it: starfleet::Verdict| -> (Outcome, [u64; 6]) {
        (it.outcome, [it.score, it.steps, it.volleys, it.moves, it.mines, it.mines_left])
    };
    let _ = |it: Mine, options: Options| (it.at, it.depth, options.ignore_trailing_blanks);
    let _: fn(&Script) -> usize = Script::trailing_blanks;
    let _: &[(i64, i64)] = Volley::ALL[0].offsets();
    let _ = (Event::Fired, Event::Destroyed, Event::Moved, Step::FireThenMove, Step::MoveThenFire);
    is_shareable::<(Field, Script, State, Step, Volley, Options, Outcome, Event, Mine)>();
}

#[test]
fn turtle_items() {
    use turtle::{Action, Event, Field, Options, Outcome, Script, Square, State};
    let _ = |it: &Field| -> (i64, i64, Point, Option<u64>, Square) {
        (it.width(), it.height(), it.start(), it.seed(), it.square(it.exit()))
    };
    let _ = |it: State| -> (Point, Heading) { (it.at(), it.heading()) };
    let _ = |it: turtle::Verdict| -> (Outcome, u64, Point, Heading) {
        (it.outcome, it.actions, it.at, it.heading)
    };
    let _ = |it: Options| -> (Option<u64>, Option<u64>, bool) { (it.seed, it.fallback_seed, it.join) };
    let _ = (Event::Entered, Event::Teleported, Square::Portal, Action::Move, Action::Rotate);
    is_shareable::<(Field, Script, State, Action, Options, Outcome, Event, Square)>();
}

#[test]
fn bulldozer_items() {
    use bulldozer::{Bill, Command, Event, Item, Options, Outcome, Script, Site, State, Terrain};
    let _ = |it: &Site, state: &State| -> (usize, usize, u64, Heading, Option<Terrain>) {
        let terrain = it.terrain(state.at()).and(state.terrain(it, state.at()));
        (it.width(), it.height(), it.walled_in(), state.heading(), terrain)
    };
    let _ = |it: bulldozer::Verdict| -> (Outcome, Bill, Point, Heading) {
        (it.outcome, it.bill, it.at, it.heading)
    };
    let _ = |it: Bill| -> [u64; 4] {
        [it.quantity(Item::ALL[0]), it.cost(Item::Fuel), it.total(), Item::Fuel.price()]
    };
    let _ = |it: Options| -> (bool, Option<Command>) { (it.clear_all, Command::advance(1)) };
    let _ = (Event::Cleared, Event::PaintDamaged, Event::HitProtectedTree, Event::LeftSite);
    is_shareable::<(Site, Script, State, Command, Options, Outcome, Event, Terrain, Bill, Item)>();
}
