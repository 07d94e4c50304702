//! Testing other people's bulldozer programs.

mod answer;
mod case;
mod cases;
mod model;

use case::Case;
use clearway_core::base::random::Random;
use clearway_core::bulldozer::{Bulldozer, Command, Outcome, Verdict};
use model::Rules;

use crate::examine::{
    Answer, Answers, Applies, CaseFiles, CaseKind, Check, Convention, Examine, Latitude,
    RuleChange, Tweak, Variant, grid_text, kind,
};

const WITH_TREES: &str = "a map with trees";

impl Examine for Bulldozer {
    type Case = Case;
    type Rules = Rules;

    const VARIANTS: &[(Variant, RuleChange<Rules>)] = model::VARIANTS;
    const ANSWERS: Answers = Answers {
        outcomes: &[],
        figures: answer::FIGURES,
        read_exact: answer::read_exact,
        result_lines: answer::RESULT_LINES,
        is_enough: answer::is_enough,
        share_wrong: answer::share_wrong,
        differences: answer::differences,
        describe: answer::describe,
        // A shorter form of the exercise has only plain land and rock, and asks only for the fuel.
        excuses: |answer, kind| answer::has_only_fuel(answer) && kind.description == WITH_TREES,
    };
    const CONVENTION: Convention = Convention::TypedScript;
    const TWEAKS: &[Tweak] = &[
        Tweak::AfterEachPrompt,
        Tweak::SpacedSquares,
        Tweak::NoFinalLineEnd,
        Tweak::BlankLineAfterField,
        Tweak::FieldTyped,
        Tweak::ScriptOnOneLine,
    ];

    const KINDS: &[(CaseKind, Applies<Case>)] = &[
        kind("a return to the gate", Latitude::Any("back-to-the-gate"), Case::returns_to_the_gate),
        kind(
            "commands after the end of the run",
            Latitude::Any("commands-after-the-end"),
            Case::goes_on_after_the_end,
        ),
        kind("a map that starts with a protected tree", Latitude::None, |it| it.rows[0][0] == b'T'),
        kind("a map that is not square", Latitude::None, |it| it.rows.len() != it.rows[0].len()),
        kind("a map of one row or one column", Latitude::None, |it| {
            it.rows.len() == 1 || it.rows[0].len() == 1
        }),
        kind("a quit before any advance", Latitude::None, |it| {
            !it.commands.iter().any(|command| matches!(command, Command::Advance(_)))
        }),
        kind("a turn before entering", Latitude::None, |it| {
            matches!(it.commands.first(), Some(Command::Left | Command::Right))
        }),
        kind("an advance of 10 or more", Latitude::None, |it| {
            it.commands
                .iter()
                .any(|command| matches!(command, Command::Advance(far) if far.get() > 9))
        }),
        kind("a drive off the site", Latitude::None, |it| it.ends_in(Outcome::OutOfBounds)),
        kind("a drive into a protected tree", Latitude::None, |it| {
            it.ends_in(Outcome::ProtectedTree)
        }),
        kind(WITH_TREES, Latitude::None, |it| {
            it.rows.iter().flatten().any(|symbol| symbol.eq_ignore_ascii_case(&b't'))
        }),
    ];

    fn aimed_cases() -> Vec<Check<Case>> {
        cases::aimed()
    }

    fn random_case(random: &mut Random) -> Case {
        cases::random(random)
    }

    fn smaller_cases(case: &Case) -> Vec<Case> {
        case.smaller()
    }

    fn files(case: &Case) -> CaseFiles {
        let commands = case.commands.iter().chain([&Command::Quit]);
        CaseFiles {
            field: grid_text(&case.rows),
            script: commands.map(|command| format!("{command}\n")).collect(),
        }
    }

    fn template_values(case: &Case) -> serde_json::Value {
        serde_json::json!({ "width": case.rows[0].len(), "height": case.rows.len() })
    }

    fn right_answer(verdict: &Verdict) -> Answer {
        answer::of_bill(&verdict.bill)
    }

    fn predict(case: &Case, rules: &Rules) -> Answer {
        model::predict(case, rules)
    }
}

/// Reads a case back, as a program under test would.
#[cfg(test)]
pub(crate) fn read_case(files: &CaseFiles) -> Option<Case> {
    let is_spelt_as_usual = !files.field.contains(' ') && files.script.ends_with("q\n");
    let commands =
        files.script.strip_suffix("q\n").filter(|it| is_spelt_as_usual && !it.ends_with(' '))?;
    Some(Case::new(&files.field.trim_end().replace('\n', "/"), commands))
}
