//! Checks that hold for any exercise.

use std::time::Duration;

use clearway_core::base::percent::Percent;
use clearway_core::base::random::Random;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_runner::program::{CaseFiles, End, Job, Output, Program};

use crate::exam::Exam;
use crate::exam::case::Case;
use crate::exam::examine::{Answer, Examine, Text};
use crate::exam::set::VariantSet;
use crate::marking::Contract;
use crate::result::FindingKind;
use crate::verify::{Plan, Status, verify};

/// How many ways of speaking are tried for an exercise.
const WORDINGS: u64 = 20;

fn plan() -> Plan {
    Plan { seed: 1, ..Plan::default() }
}

/// What a program prints, given its answer to a case.
pub type Printer = Box<dyn Fn(&Answer, &CaseFiles) -> String + Sync>;

/// A program that follows the model under some variants.
struct Imitation<'a> {
    wording: &'a Printer,
    variants: VariantSet,
    exam: &'a Exam,
}

impl Program for Imitation<'_> {
    fn run(&self, job: &Job) -> Result<Output, Diagnostic> {
        let answer = read_case(self.exam, &job.files).map(|case| case.predict(self.variants));
        Ok(printing(answer.map(|answer| (self.wording)(&answer, &job.files)).unwrap_or_default()))
    }
}

/// Reads a case back, as a program under test would.
pub(super) fn read_case(exam: &Exam, files: &CaseFiles) -> Option<Case> {
    let [field, script] = [&files.field, &files.script].map(|text| Source::new("", text.as_str()));
    (exam.read_case)(&field, &script).ok()
}

pub(super) fn printing(out: String) -> Output {
    let (command, errors) = Default::default();
    Output { command, out, errors, end: End::Exited(Some(0)), took: Duration::ZERO }
}

/// The engine is the independent reference: it shares no code with the model.
pub(crate) fn the_model_with_no_variant_is_the_real_rules<E: Examine>() {
    let exam = Exam::of::<E>();
    let random: Vec<Case> = exam.random_cases(Random::new(1)).take(600).collect();
    let aimed = (0..10)
        .flat_map(|seed| Contract::new(Exam::of::<E>(), seed).checks)
        .flat_map(|check| check.cases);
    for case in aimed.chain(random) {
        for case in case.smaller().iter().take(3).chain([&case]) {
            let printed = String::from_utf8(case.run().unwrap()[0].clone()).unwrap();
            let Text { transcript, result } = case.right_text();
            let lacks = |line: &str| !printed.lines().any(|printed| printed == line);
            assert!(
                printed.starts_with(&transcript) && !result.lines().any(lacks),
                "{:?}\n{printed}",
                case.files()
            );
        }
    }
}

/// Each variant alone, and with one more, is found by its name and within the limit of runs.
pub(crate) fn each_variant_is_named<E: Examine>() {
    let exam = &Exam::of::<E>();
    let describe = exam.answers.describe;
    let wording: Printer = Box::new(move |answer, _| describe(answer, None).replace(", ", "\n"));
    let count = exam.variants.len();
    let mut pairs_named = 0;
    for index in 0..count {
        let other = (7 * index + 11) % count;
        let is_a_pair = !exam.rivals[index].contains(other);
        for variants in
            [vec![index], vec![index, other]].into_iter().take(1 + usize::from(is_a_pair))
        {
            let mut names: Vec<_> =
                variants.iter().map(|&variant| Some(exam.variants[variant].name)).collect();
            let program =
                Imitation { wording: &wording, variants: variants.iter().copied().collect(), exam };
            let Ok(verification) = verify(exam, &program, &plan()) else {
                panic!("{names:?} is not judged")
            };
            let mut found: Vec<_> =
                verification.findings.iter().map(|finding| finding.rule.as_deref()).collect();
            let has_a_fault = exam
                .variants
                .iter()
                .any(|variant| !variant.is_choice && found.contains(&Some(variant.name)));
            assert_eq!(
                verification.status,
                if has_a_fault { Status::Wrong } else { Status::Differs },
                "{names:?}: {found:?}"
            );
            assert!(
                verification.runs <= 400
                    && verification
                        .findings
                        .iter()
                        .all(|finding| finding.kind != FindingKind::Crash),
                "{names:?}: {}",
                serde_json::json!(verification.findings)
            );
            assert_eq!(verification.percent < Percent::FULL, has_a_fault, "{names:?}");
            names.sort();
            found.sort();
            // One fault of a pair can hide the other, or the two can amount to a third.
            assert!(
                found == names || (variants.len() == 2 && found.iter().all(Option::is_some)),
                "{names:?}: {found:?}"
            );
            pairs_named += usize::from(variants.len() == 2 && found == names);
        }
    }
    assert!(4 * pairs_named >= 3 * count, "{pairs_named} of {count}");
}

/// A right program is never wrong and is nearly always judged, and a fault shows in the same words.
pub(crate) fn any_wording_is_judged_fairly<E: Examine>(new_wording: fn(&mut Random) -> Printer) {
    let exam = &Exam::of::<E>();
    let faults: Vec<usize> =
        (0..exam.variants.len()).filter(|&it| !exam.variants[it].is_choice).collect();
    let mut judged = 0;
    for seed in 0..WORDINGS {
        let mut random = Random::new(seed);
        let wording = &new_wording(&mut random);
        let fault = faults[random.below(faults.len())];
        let judge = |variants| verify(exam, &Imitation { wording, variants, exam }, &plan());
        let Ok(right) = judge(VariantSet::EMPTY) else { continue };
        assert!(right.status == Status::Right && right.runs <= 300, "seed {seed}");
        judged += 1;

        let name = exam.variants[fault].name;
        let Ok(faulty) = judge(VariantSet::EMPTY.with(fault)) else {
            panic!("seed {seed}: {name} is not judged")
        };
        let found: Vec<_> = faulty.findings.iter().map(|it| it.rule.as_deref()).collect();
        assert_eq!(found, [Some(name)], "seed {seed}");
    }
    assert!(10 * judged >= 9 * WORDINGS, "{judged} are judged");
}
