//! Testing other people's bulldozer programs.

mod answer;
mod case;
mod checks;
mod model;
mod random;
mod rules;
mod sketch;
mod stages;

use case::Case;
use clearway_core::base::grid::Point;
use clearway_core::bulldozer::{Bulldozer, Command, Outcome};
use clearway_core::engine::exercise::Exercise;
use clearway_core::exercises::bulldozer::{Site, Terrain};
use clearway_runner::program::CaseFiles;
use model::Behaviour;
pub use rules::Rules;

use crate::exam::examine::{
    Answer, Answers, Convention, Examine, KindTest, Latitude, RuleChange, Text, Tweak, Variant,
    Way, grid_text, kind,
};
use crate::exam::recipe::{Draw, Group};
use crate::exam::stage::{STAGE_COUNT, Stage};

const WITH_TREES: &str = "a map with trees";

impl Examine for Bulldozer {
    type Case = Case;
    type Rules = Rules;
    type Behaviour = Behaviour;

    const CHECKS: &[Group<Case, Rules>] = checks::CHECKS;
    const RANDOM_WEIGHT: u8 = 3;
    const STAGES: &[Stage<Case, Rules>; STAGE_COUNT] = stages::STAGES;
    const VARIANTS: &[(Variant, RuleChange<Behaviour>)] = model::VARIANTS;
    const ANSWERS: Answers = Answers {
        outcomes: &[],
        figures: answer::FIGURES,
        later_figures: &[],
        read_exact: answer::read_exact,
        result_lines: answer::RESULT_LINES,
        is_enough: answer::is_enough,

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

    const KINDS: &[KindTest<Case, Rules>] = &[
        kind("a return to the gate", Latitude::Any("back-to-the-gate"), |case, _| {
            case.returns_to_the_gate()
        }),
        kind(
            "commands after the end of the run",
            Latitude::Any("commands-after-the-end"),
            |case, _| case.goes_on_after_the_end(),
        ),
        kind("a map that starts with a protected tree", Latitude::None, |case, _| {
            case.rows[0][0] == b'T'
        }),
        kind("a map that is not square", Latitude::None, |case, _| {
            case.rows.len() != case.rows[0].len()
        }),
        kind("a map of one row or one column", Latitude::None, |case, _| {
            case.rows.len() == 1 || case.rows[0].len() == 1
        }),
        kind("a quit before any advance", Latitude::None, |case, _| {
            !case.commands.iter().any(|command| matches!(command, Command::Advance(_)))
        }),
        kind("a turn before entering", Latitude::None, |case, _| {
            matches!(case.commands.first(), Some(Command::Left | Command::Right))
        }),
        kind("an advance of 10 or more", Latitude::None, |case, _| {
            case.commands
                .iter()
                .any(|command| matches!(command, Command::Advance(far) if far.get() > 9))
        }),
        kind("a drive off the site", Latitude::None, |case, _| case.ends_in(Outcome::OutOfBounds)),
        kind("a drive into a protected tree", Latitude::None, |case, _| {
            case.ends_in(Outcome::ProtectedTree)
        }),
        kind(WITH_TREES, Latitude::None, |case, _| {
            case.rows.iter().flatten().any(|symbol| symbol.eq_ignore_ascii_case(&b't'))
        }),
    ];

    fn random_case(draw: &mut Draw<Rules>) -> Case {
        random::case(draw)
    }

    fn case_of(site: &Site, script: &Self::Script, _: &CaseFiles) -> Result<Case, &'static str> {
        let symbol = |x: usize, y: usize| match site.terrain(Point::new(x as i64, y as i64)) {
            Some(Terrain::Plain) => Ok(b'o'),
            Some(Terrain::Rock) => Ok(b'r'),
            Some(Terrain::Tree) => Ok(b't'),
            Some(Terrain::ProtectedTree) => Ok(b'T'),
            Some(Terrain::Cleared) | None => Err("squares that are cleared already"),
        };
        let row = |y| (0..site.width()).map(|x| symbol(x, y)).collect();
        let rows = (0..site.height()).map(row).collect::<Result<_, _>>()?;
        let commands = Self::sequences(script)
            .flat_map(|sequence| sequence.actions)
            .map(|command| command.action);
        Ok(Case {
            rows,
            commands: commands.take_while(|&command| command != Command::Quit).collect(),
        })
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

    fn predict(case: &Case, behaviour: &Behaviour) -> Answer {
        model::predict(case, behaviour)
    }

    fn way(case: &Case, rules: &Rules) -> Way {
        model::way(case, rules)
    }

    fn text(case: &Case, behaviour: &Behaviour) -> Text {
        Text { result: answer::text(&model::predict(case, behaviour)), ..Default::default() }
    }
}
