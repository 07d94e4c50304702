//! What an exercise knows about testing other people's programs for it.

use clearway_core::base::grid::{Heading, Point};
use clearway_core::base::random::Random;
use clearway_core::engine::describe::Describe;
use clearway_core::engine::transcribe::Transcribe;
use clearway_runner::program::CaseFiles;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::recipe::{Draw, Group};
use super::stage::{STAGE_COUNT, Stage};

pub trait Examine: Describe + Transcribe {
    /// A field and a script that use only what the classic statement defines.
    type Case: Clone + Send + Sync + 'static;
    type Rules: Rules;
    /// The rules as some program has them, with its mistakes.
    type Behaviour: From<Self::Rules> + PartialEq + 'static;

    /// The simplest check comes first, since `verify` finds a program's layout by it.
    const CHECKS: &'static [Group<Self::Case, Self::Rules>];
    /// The weight of the last check, whose cases are random.
    const RANDOM_WEIGHT: u8;
    const STAGES: &'static [Stage<Self::Case, Self::Rules>; STAGE_COUNT];
    /// The wrong rules, and the other readings of the statement, that programs are known to have.
    const VARIANTS: &'static [(Variant, RuleChange<Self::Behaviour>)];
    /// The kinds of case on which a program may fail as a whole.
    const KINDS: &'static [KindTest<Self::Case, Self::Rules>];
    /// The ways of laying out the input that a program may need.
    const TWEAKS: &'static [Tweak];
    const CONVENTION: Convention;
    const ANSWERS: Answers;

    fn random_case(draw: &mut Draw<Self::Rules>) -> Self::Case;

    /// The case that these files are, or what in them the classic statement does not define. Their
    /// `texts` have what is lost in parsing and may yet trip a program, such as a double space.
    fn case_of(
        field: &Self::Field,
        script: &Self::Script,
        texts: &CaseFiles,
    ) -> Result<Self::Case, &'static str>;

    /// Cases that are each a little smaller, the smallest first.
    fn smaller_cases(case: &Self::Case) -> Vec<Self::Case>;

    /// The two files, in Clearway's own formats.
    fn files(case: &Self::Case) -> CaseFiles;

    /// What a template may use, besides the files' text and lines.
    fn template_values(case: &Self::Case) -> serde_json::Value;

    /// What a program that behaves so would say.
    fn predict(case: &Self::Case, behaviour: &Self::Behaviour) -> Answer;

    /// What it would print.
    fn text(case: &Self::Case, behaviour: &Self::Behaviour) -> Text;

    fn way(case: &Self::Case, rules: &Self::Rules) -> Way;
}

/// The rules that an instructor may set, as `[rules]` has them. The default is the classic ones.
pub trait Rules:
    Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Other rules that are as hard as the classic ones, and that all matter.
    fn draw(random: &mut Random) -> Self;

    fn validate(&self) -> Result<(), BadRule>;
}

/// A rule that makes no sense.
#[derive(Debug)]
pub struct BadRule {
    /// The keys that together make no sense, the likeliest to be at fault first.
    pub keys: Vec<&'static str>,
    pub reason: String,
}

/// The most that a price may be. It keeps every figure within the integers of any language.
const HIGHEST_PRICE: i64 = 1000;

/// Refuses a number that is negative or absurdly large.
pub(crate) fn validate_prices(prices: &[(&'static str, i64)]) -> Result<(), BadRule> {
    match prices.iter().find(|(_, price)| !(0..=HIGHEST_PRICE).contains(price)) {
        Some(&(key, price)) => Err(BadRule {
            keys: vec![key],
            reason: format!("`{key}` must be from 0 to {HIGHEST_PRICE}, not {price}"),
        }),
        None => Ok(()),
    }
}

/// Where the vehicle goes, for a picture.
pub struct Way {
    /// From the start, up to the square that ends the run.
    pub squares: Vec<Point>,
    /// Which way on the page it faces at first, if it faces any.
    pub facing: Option<Heading>,
}

/// What a program prints for a case.
#[derive(Clone, Default)]
pub struct Text {
    /// Empty unless the statement asks for one.
    pub transcript: String,
    /// The lines of the answer.
    pub result: String,
}

/// Changes the rules to those of a variant. Variants that change the same rule exclude each other.
pub(crate) type RuleChange<Behaviour> = fn(&mut Behaviour);
/// A kind of case, and whether a case is of it.
pub(crate) type KindTest<Case, Rules> = (CaseKind, fn(&Case, &Rules) -> bool);

/// The most numbers in an answer of any exercise.
pub(crate) const MOST_FIGURES: usize = 11;

/// What a program says of a case. It may leave things out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    pub outcome: Option<&'static str>,
    /// In the exercise's own order.
    pub figures: [Option<i64>; MOST_FIGURES],
}

/// How an exercise's answers are read, compared and shown.
#[derive(Clone, Copy)]
pub struct Answers {
    /// Where a line has the usual words of several, the first counts.
    pub outcomes: &'static [Wording],
    pub figures: &'static [Figure],
    /// The indices of those that only a later stage asks for.
    pub later_figures: &'static [usize],
    /// Finds the lines of `run`'s verdict among a program's, each in its [`plain_form`].
    pub(crate) read_exact: fn(&[String]) -> Option<Answer>,
    /// A pattern for each of those lines. The last match of the first counts, and then the next of each.
    /// If it has a group called `only`, the rest of its line is ignored.
    pub result_lines: &'static [&'static str],
    /// Whether an answer has enough of its figures to be judged by.
    pub(crate) is_enough: fn(&Answer) -> bool,

    /// The parts of a program's answer that differ from the one expected.
    pub(crate) differences: fn(&Answer, &Answer) -> Vec<&'static str>,
    /// An answer in words. Given another, it has only the parts that bear on how the two differ.
    pub describe: fn(&Answer, Option<&Answer>) -> String,
    /// Whether a program that gives such an answer need not handle a kind of case.
    pub(crate) excuses: fn(&Answer, &CaseKind) -> bool,
}

impl Answers {
    /// What a statement calls a part of an answer.
    pub(crate) fn label_of<'a>(&self, part: &'a str) -> &'a str {
        self.figures.iter().find(|figure| figure.name == part).map_or(part, |figure| figure.label)
    }

    /// Whether a right result is that of a script with several sequences, a line to each.
    pub fn has_several_sequences(&self, result: &str) -> bool {
        result.lines().count() > self.result_lines.len()
    }
}

/// How the exercise's programs usually take their script, and what they must print.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    /// Two files; the statement fixes every line of the output.
    FilesAndTranscript,
    /// Two files, and any words.
    Files,
    /// The field is a file, and the script is typed.
    TypedScript,
}

/// A rule that differs from Clearway's.
#[derive(Clone, Copy)]
pub struct Variant {
    pub name: &'static str,
    /// Whether the statement allows it.
    pub(crate) is_choice: bool,
    /// A key of the rules in braces stands for its right value.
    pub(crate) summary: &'static str,
}

pub const fn fault<Behaviour>(
    name: &'static str,
    bend: RuleChange<Behaviour>,
    summary: &'static str,
) -> (Variant, RuleChange<Behaviour>) {
    (Variant { name, is_choice: false, summary }, bend)
}

pub const fn choice<Behaviour>(
    name: &'static str,
    bend: RuleChange<Behaviour>,
    summary: &'static str,
) -> (Variant, RuleChange<Behaviour>) {
    (Variant { name, is_choice: true, summary }, bend)
}

#[derive(Clone, Copy)]
pub struct CaseKind {
    /// To follow "on", such as `a field that is not square`.
    pub description: &'static str,
    pub(crate) latitude: Latitude,
}

pub const fn kind<Case, Rules>(
    description: &'static str,
    latitude: Latitude,
    applies: fn(&Case, &Rules) -> bool,
) -> KindTest<Case, Rules> {
    (CaseKind { description, latitude }, applies)
}

/// What the statement leaves to a program on a kind of case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Latitude {
    None,
    /// It may refuse the case. The choice has this name.
    MayRefuse(&'static str),
    /// It may do anything. The choice has this name.
    Any(&'static str),
}

/// An outcome, and the words that programs usually have for it.
pub struct Wording {
    pub outcome: &'static str,
    /// Matched without regard to case.
    pub(crate) pattern: &'static str,
}

/// A number in an answer.
pub struct Figure {
    /// A quantity and its cost have the same.
    pub name: &'static str,
    /// What a statement calls it.
    pub(crate) label: &'static str,
    pub role: Role,
    /// The words that are usually on its line, matched without regard to case.
    pub(crate) pattern: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Quantity,
    /// That of the quantity just before it.
    Cost {
        price: i64,
    },
    /// The sum of the costs.
    Total,
    Score,
}

/// A line without its letter case and its own white space: its words, numbers and signs, a space apart.
pub(crate) fn plain_form(line: &str) -> String {
    let characters: Vec<char> = line.to_lowercase().chars().collect();
    let tokens = characters.chunk_by(|one, next| {
        (one.is_alphabetic() && next.is_alphabetic()) || (one.is_numeric() && next.is_numeric())
    });
    tokens
        .filter(|token| !token[0].is_whitespace())
        .map(String::from_iter)
        .collect::<Vec<_>>()
        .join(" ")
}

/// A change to how a program is given its input, or how its output is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tweak {
    AfterEachPrompt,
    SpacedSquares,
    NoFinalLineEnd,
    BlankLineAfterField,
    FieldTyped,
    /// The path of each file is typed first.
    PathTyped,
    ScriptOnOneLine,
    SpacedActions,
    /// It runs among copies of the files of the current folder.
    CopiedFolder,
    ReadErrors,
    /// It does not end by itself.
    StoppedWhenQuiet,
}

/// `items` without a half, and then without each one or two in a row.
pub(crate) fn shorter_lists<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let mut lengths = vec![items.len() / 2, items.len() / 4, 2, 1];
    lengths.sort_unstable_by(|one, other| other.cmp(one));
    lengths.dedup();
    let mut lists = Vec::new();
    for length in lengths.into_iter().filter(|&length| (1..=items.len()).contains(&length)) {
        let stride = if length > 2 { length } else { 1 };
        for start in (0..=items.len() - length).rev().step_by(stride) {
            lists.push([&items[..start], &items[start + length..]].concat());
        }
    }
    lists
}

/// The rows of a grid as a file.
pub(crate) fn grid_text(rows: &[Vec<u8>]) -> String {
    rows.iter().flat_map(|row| row.iter().chain(b"\n")).map(|&symbol| char::from(symbol)).collect()
}
