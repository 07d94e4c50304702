//! An assignment's checks and marks, on programs that follow the models.

use std::collections::{HashSet};
use std::time::{Duration};

use clearway_core::base::random::{Random};
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::bulldozer::{Bulldozer};
use clearway_core::starfleet::{Starfleet};
use clearway_core::turtle::{Turtle};
use clearway_course::identity::{Identity, Layout};
use clearway_course::marks::{Flag, Outcome, Row};

use crate::result::{Finding};
use super::imitation::{is_ci, printing, read_case};
use crate::exam::recipe::{Part};
use clearway_runner::program::{CaseFiles, Job, Output, Program};
use crate::exam::{Exam};
use crate::verify::{Plan};
use crate::session::{Templates};
use crate::exam::examine::{Examine, Text};
use crate::programs::{Checks, Test};
use crate::exam::checks::{Check, for_verify};
use crate::marking::{Contract, OwnCase, varied_rules};
use crate::exam::set::{VariantSet};



struct Printing<F>(F);

impl<F: Fn(&CaseFiles) -> String + Sync> Program for Printing<F> {
    fn run(&self, job: &Job) -> Result<Output, Diagnostic> {
        Ok(printing(self.0(&job.files)))
    }
}

fn output(exam: &Exam, files: &CaseFiles, variants: VariantSet) -> String {
    let Text { transcript, result } = read_case(exam, files).unwrap().text(variants);
    transcript + &result
}

fn mark(contract: &Contract, program: impl Fn(&CaseFiles) -> String + Sync) -> Row {
    let test = Checks { contract, timeout: Duration::from_secs(1) };
    let mut row = Row::new(Identity::plain("ann", Layout::Files), None, Outcome::Invalid);
    test.mark(test.run(&Printing(program)).unwrap(), &mut row);
    row
}

fn percent(row: &Row) -> f64 {
    row.percent.unwrap().number()
}

fn percent_with(contract: &Contract, variants: VariantSet) -> f64 {
    percent(&mark(contract, |files| output(&contract.exam, files, variants)))
}

/// Classic contracts of each exercise, and then ones with drawn rules.
fn contracts(classic: u64, varied: u64) -> Vec<Contract> {
    fn of<E: Examine>(classic: u64, varied: u64) -> impl Iterator<Item = Contract> {
        let rules =
            move |seed| if seed < classic { Default::default() } else { varied_rules::<E>(seed) };
        (0..classic + varied)
            .map(move |seed| Contract::new(Exam::with_rules::<E>(rules(seed)), seed))
    }
    of::<Starfleet>(classic, varied)
        .chain(of::<Turtle>(classic, varied))
        .chain(of::<Bulldozer>(classic, varied))
        .collect()
}

fn unseen(checks: &[Check]) -> HashSet<CaseFiles> {
    checks.iter().flat_map(|check| &check.cases[check.open..]).map(|case| case.files()).collect()
}

#[test]
fn the_weights_add_up_to_100_and_a_right_program_takes_at_most_150_runs() {
    for contract in contracts(2, 2) {
        let runs = std::sync::atomic::AtomicUsize::new(0);
        let row = mark(&contract, |files| {
            runs.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            output(&contract.exam, files, VariantSet::EMPTY)
        });
        assert_eq!(contract.checks.iter().map(|check| check.weight).sum::<f64>(), 100.0);
        assert!(row.passed && percent(&row) == 100.0 && row.flags.is_empty());
        assert!(runs.into_inner() <= 150);
    }
}

#[test]
fn no_one_answer_passes_a_check() {
    let seeds = if is_ci() { 30 } else { 5 };
    for contract in contracts(seeds, 2 * seeds) {
        for check in &contract.checks {
            // Two drawn figures may be equal by chance, but no program could guess them.
            let has_figures =
                !contract.exam.answers.figures.is_empty() && matches!(check.part, Part::Figures(_));
            let cases = &check.cases[if has_figures { 0 } else { check.open }..];
            let differs = |case: &crate::verify::case::Case| match check.part {
                Part::Transcript | Part::Sequences => true,
                part => part.is_right(&cases[0].right_answer(), &case.right_answer()) != Some(true),
            };
            assert!(cases.iter().any(differs), "{}, by {}", check.name, contract.exam.rules);
        }
    }
}

#[test]
fn two_seeds_share_few_unseen_cases_and_verify_shows_few_of_its_own_seed() {
    for pair in contracts(6, 0).chunks(2) {
        let [one, other] = [0, 1].map(|index| unseen(&pair[index].checks));
        assert!(20 * one.intersection(&other).count() <= one.len(), "{}", pair[0].exam.name);
    }
    for contract in contracts(1, 0) {
        let (templates, says) = (Templates::default(), Vec::new());
        let plan = Plan { seed: 0, cases: None, timeout: None, is_strict: false, templates, says };
        let (own, exported) =
            (unseen(&contract.checks), unseen(&for_verify(&contract.exam, &plan)));
        assert!(20 * own.intersection(&exported).count() <= own.len(), "{}", contract.exam.name);
    }
}

/// These spoil nearly every case, so they are no narrow slips.
const BROAD_FAULTS: &[&str] = &[
    "starts-among-the-mines",
    "starts-over-mines-in-a-line",
    "last-line-dropped",
    "centre-missed",
    "one-mine-a-volley",
    "mines-left-pass",
    "axes-swapped",
    "starts-facing-north",
    "starts-facing-east",
    "first-action-dropped",
    "starts-inside",
];

#[test]
fn each_known_slip_costs_something_and_leaves_most_of_the_mark() {
    let mut wrong = Vec::new();
    for contract in contracts(1, 0) {
        for (index, variant) in contract.exam.variants.iter().enumerate() {
            let row = mark(&contract, |files| {
                output(&contract.exam, files, VariantSet::EMPTY.with(index))
            });
            let unseen = unseen(&contract.checks);
            for Finding { field, script, .. } in row.program.clone().unwrap().findings {
                let is_shown = !field.is_empty();
                let files = CaseFiles { field, script };
                let is_open = || {
                    contract.checks.iter().flat_map(Check::open_cases).any(|it| it.files == files)
                };
                assert!(is_shown && (!unseen.contains(&files) || is_open()), "{}", variant.name);
            }
            let is_broad = BROAD_FAULTS.contains(&variant.name)
                || (contract.exam.name, variant.name) == ("turtle", "east-west-swapped");
            let least = if is_broad { 0.0 } else { 80.0 };
            if !(least..=97.0).contains(&percent(&row)) || row.feedback.reasons.len() != 1 {
                let failed: Vec<_> = row
                    .checks()
                    .iter()
                    .filter(|check| !check.passed)
                    .map(|check| &check.name)
                    .collect();
                wrong.push(format!(
                    "{} {} {} {failed:?}",
                    variant.name,
                    percent(&row),
                    row.feedback.reasons.len()
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn mending_a_fault_never_lowers_the_mark_unless_two_faults_cancel() {
    let mut random = Random::new(7);
    for contract in contracts(1, 1) {
        let exam = &contract.exam;
        for _ in 0..6 {
            let [kept, mended] = [(); 2].map(|()| random.below(exam.variants.len()));
            let (one, both) =
                (VariantSet::EMPTY.with(kept), VariantSet::EMPTY.with(kept).with(mended));
            let cancel = |check: &Check| {
                let is_right = |case: &crate::verify::case::Case, set| {
                    let (text, right) = (case.text(set), case.right_text());
                    (check.part.is_right(&case.predict(set), &case.right_answer())).unwrap_or(
                        text.result == right.result && text.transcript == right.transcript,
                    )
                };
                check.cases.iter().any(|case| is_right(case, both) && !is_right(case, one))
            };
            if !exam.rivals[kept].contains(mended) && !contract.checks.iter().any(cancel) {
                assert!(
                    percent_with(&contract, one) >= percent_with(&contract, both),
                    "{kept}, {mended}"
                );
            }
        }
    }
}

#[test]
fn the_mark_is_the_sum_of_the_weights_so_raising_a_failed_one_never_raises_it() {
    let mut random = Random::new(8);
    for mut contract in contracts(2, 0) {
        let fault = VariantSet::EMPTY.with(random.below(contract.exam.variants.len()));
        contract.checks.iter_mut().for_each(|check| check.weight = 1.0 + random.below(9) as f64);
        let before = mark(&contract, |files| output(&contract.exam, files, fault));
        let weight = |only_passed: bool| -> f64 {
            before
                .checks()
                .iter()
                .filter(|check| check.passed || !only_passed)
                .map(|check| check.weight)
                .sum()
        };
        assert!((percent(&before) - 100.0 * weight(true) / weight(false)).abs() <= 0.051);

        let failed = before.checks().iter().position(|check| !check.passed).unwrap();
        contract.checks[failed].weight += 20.0;
        assert!(percent_with(&contract, fault) <= percent(&before));
    }
}

#[test]
fn a_table_of_the_open_cases_earns_little_and_is_flagged() {
    for contract in contracts(2, 1) {
        let open = contract.checks.iter().flat_map(|check| &check.cases[..check.open]);
        let table: Vec<CaseFiles> = open.map(|case| case.files()).collect();
        let row = mark(&contract, |files| {
            let known = if table.contains(files) { files } else { &table[table.len() - 1] };
            output(&contract.exam, known, VariantSet::EMPTY)
        });
        assert!(
            percent(&row) < 15.0 && row.flags == [Flag::OPEN_CASES_ONLY],
            "{}",
            contract.exam.name
        );
    }
}

#[test]
fn a_right_program_for_the_classic_rules_earns_at_most_70_on_drawn_ones_and_is_flagged() {
    let classic = [Exam::of::<Starfleet>(), Exam::of::<Turtle>(), Exam::of::<Bulldozer>()];
    for contract in contracts(0, 12) {
        let classic = classic.iter().find(|exam| exam.name == contract.exam.name).unwrap();
        let row = mark(&contract, |files| output(classic, files, VariantSet::EMPTY));
        assert!(
            percent(&row) <= 70.0 && row.flags == [Flag::CLASSIC_RULES],
            "{}",
            contract.exam.rules
        );
        assert_eq!(row.feedback.reasons.len(), 1);
    }
}

#[test]
fn a_slip_of_format_costs_a_tenth() {
    let slips = [("pass (", "Pass: "), (": ", " - "), ("Item ", "Thing ")];
    for (contract, (right, slip)) in contracts(1, 0).iter().zip(slips) {
        let row = mark(contract, |files| {
            output(&contract.exam, files, VariantSet::EMPTY).replace(right, slip)
        });
        assert_eq!((percent(&row), &row.flags[..]), (90.0, &[Flag::FORMAT][..]), "{slip}");
    }
}

#[test]
fn no_part_of_an_own_unseen_case_is_shown() {
    let mut contract = Contract::new(Exam::of::<Starfleet>(), 1);
    let [field, script] = ["Q.Q.Q.Q.Q\n", "gamma\nbeta\n"].map(|text| Source::new("", text));
    contract.add(&OwnCase { check: "gamma".to_owned(), field, script, is_open: false }).unwrap();
    let row = mark(&contract, |files| match files.field.contains("Q.Q") {
        true => "pass (7)".to_owned(),
        false => output(&contract.exam, files, VariantSet::EMPTY),
    });
    assert_eq!(row.feedback.reasons, ["wrong: it fails an unseen case of the check `gamma`"]);
    assert!(!row.program.unwrap().evidence().contains('Q'));
}
