//! Prints the table of what `generate`'s difficulties mean, in `docs/performance.md`.
//!
//! A greedy player takes whichever of a few obvious moves looks best at once, and never goes back.

#[expect(dead_code, reason = "each benchmark uses a part of it")]
mod support;

use clearway::bulldozer::{Command, Item};
use clearway::starfleet::{Step, Volley};
use clearway::turtle::Action;
use clearway::{
    Bulldozer, Heading, Point, Run, Solve, Solver, Source, Starfleet, Status, Turtle, Verdict,
};
use support::{Bench, CLEARWAY};

const SEEDS: u32 = 100;

fn main() {
    println!(
        "| exercise | size | difficulty | best script's length | proven | greedy passes | greedy's mark |"
    );
    println!("|---|---|---|--:|--:|--:|--:|");
    measure::<Starfleet>("9x9", greedy_cadet, |_, score, best| score / best);
    measure::<Turtle>("12x10", greedy_turtle, |_, actions, fewest| fewest / actions);
    measure::<Bulldozer>("10x7", greedy_trainee, |idle, total, best| {
        ((idle - total) / (idle - best)).max(0.0)
    });
}

/// `mark` takes the value of doing nothing, the greedy player's and the best.
fn measure<E: Solve>(
    fixed_size: &str,
    greedy: fn(Run<E>) -> E::Verdict,
    mark: fn(f64, f64, f64) -> f64,
) {
    let (bench, options) = (Bench::new(), E::Options::default());
    for (size, difficulty) in ["default", fixed_size]
        .into_iter()
        .flat_map(|size| ["easy", "medium", "hard"].map(|level| (size, level)))
    {
        if size != "default" && difficulty == "medium" {
            continue;
        }
        let (mut length, mut proven, mut passes, mut marks) = (0, 0, 0, 0.0);
        for seed in 1..=SEEDS {
            let mut generate = bench.command(&[
                CLEARWAY,
                E::NAME,
                "generate",
                "--difficulty",
                difficulty,
                "--seed",
                &seed.to_string(),
            ]);
            let text = generate
                .args((size != "default").then(|| format!("--size={size}")))
                .output()
                .unwrap()
                .stdout;
            let field = E::parse_field(&Source::new("field", text), &options).unwrap().value;
            let run = Run::<E>::new(&field);
            let (best, played) = (Solver::new().solve(&run, &options), greedy(run.clone()));
            length += best.actions.unwrap().len();
            proven += u32::from(best.status == Status::Optimal);
            if played.passed() {
                passes += 1;
                marks += 100.0
                    * mark(
                        run.verdict().value() as f64,
                        played.value() as f64,
                        best.value.unwrap() as f64,
                    );
            }
        }
        let (length, marks) = (length as f64 / f64::from(SEEDS), marks / f64::from(SEEDS));
        println!(
            "| {} | {size} | {difficulty} | {length:.1} | {proven} | {passes} | {marks:.0}% |",
            E::NAME
        );
    }
}

fn after<'f, E: Solve>(
    run: &Run<'f, E>,
    actions: impl IntoIterator<Item = E::Action>,
) -> Run<'f, E> {
    let mut run = run.clone();
    actions.into_iter().for_each(|action| _ = run.step(action));
    run
}

fn distance(one: Point, other: Point) -> u64 {
    one.x.abs_diff(other.x) + one.y.abs_diff(other.y)
}

/// Takes the step that destroys the most mines, and else flies to the nearest.
fn greedy_cadet(mut run: Run<Starfleet>) -> clearway::starfleet::Verdict {
    let shots = Volley::ALL
        .into_iter()
        .flat_map(|volley| Heading::ALL.map(|heading| Step::MoveThenFire(heading, volley)));
    let steps: Vec<Step> = Heading::ALL
        .map(Step::Move)
        .into_iter()
        .chain(Volley::ALL.map(Step::Fire))
        .chain(shots)
        .collect();
    while !run.is_over() {
        let looks = |next: &Run<Starfleet>| {
            let left =
                next.field().mines().filter(|mine| !next.state().destroyed().contains(&mine.at));
            (
                next.verdict().mines_left,
                next.verdict().volleys,
                left.map(|mine| distance(mine.at, next.state().ship())).min(),
            )
        };
        run = steps.iter().map(|&step| after(&run, [step])).min_by_key(looks).unwrap();
    }
    run.verdict()
}

/// Moves to the safe new square that is nearest to the exit.
fn greedy_turtle(mut run: Run<Turtle>) -> clearway::turtle::Verdict {
    let mut visited = vec![run.state().at()];
    while !run.is_over() {
        let moves = (0..4).map(|turns| {
            after(&run, std::iter::repeat_n(Action::Rotate, turns).chain([Action::Move]))
        });
        let safe = moves.filter(|next| {
            next.verdict().passed() || (!next.is_over() && !visited.contains(&next.state().at()))
        });
        let Some(next) = safe.min_by_key(|next| distance(next.state().at(), run.field().exit()))
        else {
            break;
        };
        visited.push(next.state().at());
        run = next;
    }
    run.verdict()
}

/// Takes the turn and advance that lower the bill most, and quits when none does.
fn greedy_trainee(mut run: Run<Bulldozer>) -> clearway::bulldozer::Verdict {
    let turns: [&[Command]; 4] = [&[], &[Command::Right], &[Command::Left], &[Command::Right; 2]];
    let longest = run.field().width().max(run.field().height()) as u64;
    while run.verdict().bill.quantity(Item::Uncleared) > 0 {
        let drives = turns.iter().flat_map(|turns| {
            (1..=longest)
                .map(|squares| after(&run, turns.iter().copied().chain(Command::advance(squares))))
        });
        match drives.filter(|next| !next.is_over()).min_by_key(|next| next.verdict().value()) {
            Some(next) if next.verdict().value() <= run.verdict().value() => run = next,
            _ => break,
        }
    }
    run.verdict()
}
