//! A program in three stages.

use clearway::{Bulldozer, Starfleet, Turtle};
use clearway_judge::exam::examine::Examine;
use clearway_judge::marking::{Contract, varied_rules};

use crate::kits::shell;
use crate::models::{Resident, edited, mark};
use crate::support::*;

type Edits<'a> = &'a [(&'a str, &'a str)];

/// For each exercise, what its program lacks before stage 3, and what else it lacks before stage 2.
const FLIGHT: [Edits; 2] = [
    &[("range(-down, down + 1)", "[]"), ("print(\"Step\", number)", ""), ("print(line)", "")],
    &[
        ("if 0 in mines.values()", "if False"),
        ("return \"pass (1)\"", "break"),
        ("\"fail (0)\" if mines else f\"pass ({score})\"", "\"Failed.\" if mines else \"Passed!\""),
    ],
];
const WALK: [Edits; 2] = [
    &[("script.split(),", "script.split()[:1],")],
    &[
        ("if not (0 <= next_x", "if False and not (0 <= next_x"),
        ("in settings[\"MineCoordinates\"]", "in []"),
    ],
];
const BILL: [Edits; 2] = [
    &[("print(\"Item Quantity Cost\")", "del items[4]"), ("print(\"Total\"", "(\"Total\"")],
    &[("del items[4]", "items = items[0:3:2]")],
];

fn program(file: &str, lacks: [Edits; 2], stage: usize, rules: &str) -> String {
    let own_rules = format!("OWN_RULES = {rules}");
    edited(
        file,
        &[&[("OWN_RULES = {}", own_rules.as_str())], &lacks[..3 - stage].concat()[..]].concat(),
    )
}

fn each_stage_earns_its_own_mark<E: Examine>(file: &str, lacks: [Edits; 2]) {
    if !has(&["python3"]) {
        return;
    }
    let python = Resident::python();
    for seed in 0..3 {
        let rules = if seed == 0 { Default::default() } else { varied_rules::<E>(seed) };
        for (asked, written) in [(1, 1), (1, 3), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3)] {
            let contract = Contract::of::<E>(rules.clone(), Some(asked), seed);
            let source = program(file, lacks, written, &contract.exam.rules.to_string());
            let (result, _) = mark(contract, |files| python.run(&source, files));
            let band = if written >= asked { 100.0..=100.0 } else { 28.0..=50.0 };
            let percent = result.percent.unwrap().number();
            let about =
                format!("stage {written} at {asked}, seed {seed}: {:?}", result.feedback.reasons);
            assert!(band.contains(&percent), "{percent} for {about}");
            assert!(result.flags.is_empty() && !result.feedback.reasons.is_empty(), "{about}");
        }
    }
}

#[test]
fn last_weeks_starfleet_earns_about_a_third_and_a_finished_one_100() {
    each_stage_earns_its_own_mark::<Starfleet>("flight.py", FLIGHT);
}

#[test]
fn last_weeks_turtle_earns_about_a_third_and_a_finished_one_100() {
    each_stage_earns_its_own_mark::<Turtle>("walk.py", WALK);
}

#[test]
fn last_weeks_bulldozer_earns_about_a_third_and_a_finished_one_100() {
    each_stage_earns_its_own_mark::<Bulldozer>("bill.py", BILL);
}

#[test]
fn a_kit_speaks_only_of_the_rules_so_far_and_its_self_test_agrees() {
    let dir = TestDir::new();
    for (exercise, file, lacks, later) in [
        (
            "starfleet",
            "flight.py",
            FLIGHT,
            [&[" km", "score", "pass (", "blank line"][..], &["transcript", "Step 1"]],
        ),
        (
            "turtle",
            "walk.py",
            WALK,
            [&["Mine hit", "a mine", "mines", "Out of bounds"], &["Sequence 2", "sequences"]],
        ),
        ("bulldozer", "bill.py", BILL, [&["fuel", "tree", "rock"], &["paint", "Total"]]),
    ] {
        for stage in [1, 2] {
            let week = format!("{exercise}{stage}");
            dir.run(&format!("{exercise} assign {week} --task program --stage {stage} --seed 1"));
            assert_eq!(
                dir.run_without_tools(&format!("{exercise} handout {week} -o {week}-kit")).status,
                0
            );
            let statement = dir.read(&format!("{week}-kit/statement.html"));
            assert_eq!(statement.contains("What is new"), stage > 1);
            let texts = shell(
                &dir,
                &format!("cd {week}-kit; cat starter/*/* cases/*/expected.txt cases/cases.json"),
            )
            .out + statement.split_once("<body").unwrap().1;
            for word in later[stage - 1..].concat() {
                assert!(!texts.contains(word), "{week} has {word}");
            }

            if stage == 2 && has(&["python3"]) {
                for (written, weight) in [(1, "weigh 5"), (2, "weigh 150 of 150")] {
                    dir.write("main.py", program(file, lacks, written, "{}"));
                    let ran =
                        shell(&dir, &format!("python3 {week}-kit/check.py -- python3 -S main.py"));
                    assert!(ran.out.contains(weight), "{ran:#?}");
                }
            }
        }
    }
}

#[test]
fn rules_are_carried_to_the_next_week_with_a_new_seed() {
    let dir = TestDir::new();
    dir.run("bulldozer assign one --task tests --vary");
    dir.run("bulldozer assign two --task program --stage 1 --rules-from one --points 20");
    dir.run("bulldozer assign three --task program --stage 2 --rules-from two");
    let [one, two, three] = ["one", "two", "three"]
        .map(|it| dir.read(&format!("{it}/assignment.toml")).parse::<toml::Table>().unwrap());
    assert!(one["rules"] == two["rules"] && two["rules"] == three["rules"]);
    assert!(
        two["seed"] != three["seed"]
            && !three["marking"].as_table().unwrap().contains_key("points")
    );
    assert_eq!(three["format"].as_integer(), Some(4));

    dir.run("turtle assign four --task program --rules-from one").assert_refused("bulldozer");
    dir.run("turtle assign four --task program --stage 4").assert_refused("1 to 3");
    dir.run("turtle assign four --task tests --stage 1").assert_refused("--stage has no meaning");
    dir.run("bulldozer assign four --rules-from one").assert_refused("--rules-from has no meaning");

    dir.write("two/cases/turning/rock.field", "or\n")
        .write("two/cases/turning/rock.script", "a 2\nq\n");
    dir.run_without_tools("bulldozer handout two -o kit").assert_refused("rock or a tree");
}
