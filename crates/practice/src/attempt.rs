//! One script's mark on one field. `grade`, `verify` and the pages all get it here.

use clearway_core::base::percent::Percent;
use clearway_core::base::source::Source;
use clearway_core::engine::bounds::Gradable;
use clearway_core::engine::exercise::Verdict;

/// A valid script's run.
pub struct Attempt {
    pub outcome: &'static str,
    pub passed: bool,
    pub value: u64,
    pub percent: Percent,
    pub feedback: String,
    pub flag: Option<&'static str>,
    pub mistakes: Vec<&'static str>,
}

/// Runs a script, and gives it its percent. The options for marking make every script one sequence.
pub fn attempt<E: Gradable>(
    field: &E::Field,
    best: u128,
    options: &E::Options,
    partial_credit: Option<f64>,
    source: &Source,
    script: &E::Script,
) -> Attempt {
    let actions = || E::sequences(script).flat_map(|sequence| sequence.actions);
    let feedback = E::feedback(field, options, actions());
    let passed = E::meets_goal(field, options, &feedback.verdict);
    let value = feedback.verdict.value();
    let is_as_good_as_the_best = passed && !E::beats(best, value.into());
    let percent = match partial_credit {
        _ if is_as_good_as_the_best => Percent::FULL,
        _ if passed => {
            let earned = E::mark_fraction(field, value.into(), best).percent();
            earned.max(Percent::new(partial_credit.unwrap_or(0.0)))
        }
        Some(credit) => {
            Percent::new(credit * E::progress(field, actions().map(|it| it.action), best).number())
        }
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
    }
}
