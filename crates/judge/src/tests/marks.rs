//! An assignment's checks and marks, on programs that follow the models.

use std::collections::HashSet;
use std::time::Duration;

use clearway_core::base::random::Random;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::{Bulldozer, Starfleet, Turtle};
use clearway_runner::program::{CaseFiles, End, Job, Output, Program};

use super::imitation::{printing, read_case};
use crate::exam::Exam;
use crate::exam::case::Case;
use crate::exam::checks::{Check, for_verify};
use crate::exam::examine::{Examine, Text};
use crate::exam::recipe::Part;
use crate::exam::set::VariantSet;
use crate::marking::{Checked, Contract, OwnCase, mark_program, varied_rules};
use crate::result::{CheckResult, Finding};

struct Running<F>(F);

impl<F: Fn(&Job) -> Output + Sync> Program for Running<F> {
    fn run(&self, job: &Job) -> Result<Output, Diagnostic> {
        Ok(self.0(job))
    }
}

fn output(exam: &Exam, files: &CaseFiles, variants: VariantSet) -> String {
    let Text { transcript, result } = read_case(exam, files).unwrap().text(variants);
    transcript + &result
}

fn mark(contract: &Contract, program: impl Fn(&CaseFiles) -> String + Sync) -> Checked {
    let program = Running(|job: &Job| printing(program(&job.files)));
    mark_program(contract, &program, Duration::from_secs(1)).unwrap()
}

fn percent(checked: &Checked) -> f64 {
    CheckResult::mark(&checked.checks).number()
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
        let checked = mark(&contract, |files| {
            runs.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            output(&contract.exam, files, VariantSet::EMPTY)
        });
        assert_eq!(contract.checks.iter().map(|check| check.weight).sum::<f64>(), 100.0);
        assert!(
            percent(&checked) == 100.0 && checked.findings.is_empty() && !checked.has_classic_rules
        );
        assert!(runs.into_inner() <= 150);
    }
}

#[test]
fn no_one_answer_passes_a_check() {
    for contract in contracts(20, 40) {
        for check in &contract.checks {
            let first = check.cases[0].right_text();
            let differs = |case: &Case| match check.part {
                Part::Steps | Part::Drawings => case.right_text().transcript != first.transcript,
                Part::Sequences => case.right_text().result != first.result,
                part => {
                    part.is_right(&check.cases[0].right_answer(), &case.right_answer())
                        != Some(true)
                }
            };
            assert!(check.cases.iter().any(differs), "{}, by {}", check.name, contract.exam.rules);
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
        let (own, exported) =
            (unseen(&contract.checks), unseen(&for_verify(&contract.exam, 0, None)));
        assert!(20 * own.intersection(&exported).count() <= own.len(), "{}", contract.exam.name);
    }
}

/// These spoil nearly every case, so they are no narrow slips.
const BROAD_FAULTS: &[&str] = &[
    "starts-among-the-mines",
    "starts-over-mines-in-a-line",
    "mines-transposed",
    "last-line-dropped",
    "centre-missed",
    "one-mine-a-volley",
    "mines-left-pass",
    "axes-swapped",
    "starts-facing-north",
    "starts-facing-east",
    "first-action-dropped",
    "starts-inside",
    "advance-too-long",
    "advance-too-short",
    "starts-past-the-middle",
    "starts-east-of-the-middle",
];

#[test]
fn each_known_slip_costs_something_and_leaves_most_of_the_mark() {
    let mut wrong = Vec::new();
    for contract in contracts(1, 0) {
        for (index, variant) in contract.exam.variants.iter().enumerate() {
            let checked = mark(&contract, |files| {
                output(&contract.exam, files, VariantSet::EMPTY.with(index))
            });
            let unseen = unseen(&contract.checks);
            for Finding { field, script, .. } in
                checked.findings.iter().map(|it| it.finding.clone())
            {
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
            if !(least..=97.0).contains(&percent(&checked)) || checked.findings.len() != 1 {
                let failed: Vec<_> = checked
                    .checks
                    .iter()
                    .filter(|check| !check.passed)
                    .map(|check| &check.name)
                    .collect();
                wrong.push(format!(
                    "{} {} {} {failed:?}",
                    variant.name,
                    percent(&checked),
                    checked.findings.len()
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_wrong_result_on_one_case_costs_just_the_checks_that_have_that_case() {
    let mut random = Random::new(7);
    for contract in contracts(1, 1) {
        for _ in 0..4 {
            let all: Vec<CaseFiles> = contract.files().collect();
            let spoilt = &all[random.below(all.len())];
            let checked = mark(&contract, |files| match files == spoilt {
                true => String::new(),
                false => output(&contract.exam, files, VariantSet::EMPTY),
            });
            let has_it = |check: &&Check| check.cases.iter().any(|case| case.files() == *spoilt);
            let lost: f64 = contract.checks.iter().filter(has_it).map(|check| check.weight).sum();
            assert_eq!(percent(&checked), 100.0 - lost, "{spoilt:?}");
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
                .checks
                .iter()
                .filter(|check| check.passed || !only_passed)
                .map(|check| check.weight)
                .sum()
        };
        assert!((percent(&before) - 100.0 * weight(true) / weight(false)).abs() <= 0.051);

        let failed = before.checks.iter().position(|check| !check.passed).unwrap();
        contract.checks[failed].weight += 20.0;
        assert!(percent_with(&contract, fault) <= percent(&before));
    }
}

#[test]
fn a_table_of_the_open_cases_earns_little_and_is_flagged() {
    for contract in contracts(2, 1) {
        let open = contract.checks.iter().flat_map(|check| &check.cases[..check.open]);
        let table: Vec<CaseFiles> = open.map(|case| case.files()).collect();
        let checked = mark(&contract, |files| {
            let known = if table.contains(files) { files } else { &table[table.len() - 1] };
            output(&contract.exam, known, VariantSet::EMPTY)
        });
        assert!(
            percent(&checked) < 15.0 && checked.knows_only_open_cases(&contract),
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
        let checked = mark(&contract, |files| output(classic, files, VariantSet::EMPTY));
        assert!(percent(&checked) <= 70.0 && checked.has_classic_rules, "{}", contract.exam.rules);
        assert_eq!(checked.findings.len(), 1);
    }
}

#[test]
fn a_slip_of_format_fails_no_check() {
    let slips = [("pass (", "Pass: "), (": ", " - "), ("Item ", "Thing ")];
    for (contract, (right, slip)) in contracts(1, 0).iter().zip(slips) {
        let checked = mark(contract, |files| {
            output(&contract.exam, files, VariantSet::EMPTY).replace(right, slip)
        });
        assert!(checked.checks_but_for_format.unwrap().iter().all(|check| check.passed), "{slip}");
    }
}

fn summaries(checked: Checked) -> Vec<String> {
    checked.findings.into_iter().map(|shown| shown.finding.summary).collect()
}

/// The findings on a Starfleet program that is right but for what `change` does to its output.
fn findings_with(change: fn(&str) -> String) -> Vec<Finding> {
    let contract = Contract::new(Exam::of::<Starfleet>(), 1);
    let checked =
        mark(&contract, |files| change(&output(&contract.exam, files, VariantSet::EMPTY)));
    checked.findings.into_iter().map(|shown| shown.finding).collect()
}

#[test]
fn steps_from_0_are_shown_by_their_heading() {
    let findings = findings_with(|right| {
        let from_0 = |line: &str| match line.strip_prefix("Step ") {
            Some(number) => format!("Step {}\n", number.parse::<u8>().unwrap() - 1),
            None => format!("{line}\n"),
        };
        right.lines().map(from_0).collect()
    });

    let Finding { expected, got, .. } = &findings[0];
    assert_eq!([expected, got], ["Step 1", "Step 0"]);
}

#[test]
fn a_score_that_is_not_printed_is_not_taken_for_0() {
    let findings = findings_with(|right| match right.split_once("pass (") {
        Some((before, score)) if score != "1)\n" => format!("{before}pass ({{score}})\n"),
        _ => right.to_owned(),
    });
    assert_eq!(Vec::from_iter(findings.iter().map(|it| &it.got)), ["pass ({score})"]);
}

#[test]
fn a_wrong_drawing_is_shown_beside_what_stands_in_its_place() {
    let in_brackets = findings_with(|right| {
        let is_a_row = |line: &str| line.contains('.') || line.len() == 1;
        let change =
            |line| if is_a_row(line) { format!("[{line}]\n") } else { format!("{line}\n") };
        right.lines().map(change).collect()
    });
    let Finding { expected, got, .. } = &in_brackets[0];
    assert_eq!(*got, format!("[{}]", expected.lines().next().unwrap()));

    let one_step = findings_with(|right| match right.split_once("Step 2") {
        Some((first, rest)) => format!("{first}{}", rest.lines().last().unwrap()),
        None => right.to_owned(),
    });
    let drawing = one_step.iter().find(|it| it.summary.contains("drawing")).unwrap();
    assert_eq!(drawing.got, "no such line");
}

#[test]
fn errors_that_differ_in_their_numbers_have_one_cause_that_can_be_read() {
    let crashes = Running(|job: &Job| Output {
        errors: format!("KeyError: (-1, {})\n", job.files.field.len()),
        end: End::Exited(Some(1)),
        ..printing(String::new())
    });
    let contract = Contract::new(Exam::of::<Starfleet>(), 1);
    let checked = mark_program(&contract, &crashes, Duration::from_secs(1)).unwrap();
    assert_eq!(checked.findings[0].finding.cause, "KeyError: (N, N)");
}

#[test]
fn a_run_with_no_answer_is_told_what_happened() {
    let contract = Contract::new(Exam::of::<Bulldozer>(), 1);
    let told = |program: &dyn Program| {
        summaries(mark_program(&contract, program, Duration::from_secs(1)).unwrap())
    };

    // It waits for a key after its bill, and any spare line of input will do.
    let pauses = Running(|job: &Job| Output {
        end: if job.types_paths { End::Exited(Some(0)) } else { End::TimedOut },
        ..printing(output(&contract.exam, &job.files, VariantSet::EMPTY))
    });
    let gives_up = Running(|_: &Job| Output {
        errors: "Cannot open map.txt\n".to_owned(),
        end: End::Exited(Some(1)),
        ..printing(String::new())
    });

    assert!(told(&pauses)[0].starts_with("it does not end after its result"));
    assert!(told(&gives_up)[0].ends_with("Cannot open map.txt"));
}

#[test]
fn the_fault_that_spoils_the_most_is_told_first() {
    let contract = Contract::new(Exam::of::<Bulldozer>(), 1);
    let is_made = |&index: &usize| {
        ["paint-on-stopping", "advance-too-short"].contains(&contract.exam.variants[index].name)
    };
    let faults = (0..contract.exam.variants.len()).filter(is_made).collect();

    let told = summaries(mark(&contract, |files| output(&contract.exam, files, faults)));
    assert_eq!((told.len(), &*told[0]), (2, "an advance stops one square short"));
}

#[test]
fn no_part_of_an_own_unseen_case_is_shown() {
    let mut contract = Contract::new(Exam::of::<Starfleet>(), 1);
    let [field, script] = ["Q.Q.Q.Q.Q\n", "gamma\nbeta\n"].map(|text| Source::new("", text));
    contract.add(&OwnCase { check: "gamma".to_owned(), field, script, is_open: false }).unwrap();
    let checked = mark(&contract, |files| match files.field.contains("Q.Q") {
        true => "pass (7)".to_owned(),
        false => output(&contract.exam, files, VariantSet::EMPTY),
    });
    let [shown] = &checked.findings[..] else { panic!() };
    assert_eq!(shown.finding.summary, "it fails an unseen case of the check `gamma`");
    assert!(!serde_json::json!(shown).to_string().contains('Q'));
}
