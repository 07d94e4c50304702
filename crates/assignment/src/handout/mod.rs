//! `handout` and `playground`: one page on which a student writes a script and watches it run.
//!
//! A handout holds the fields and their goals, but no solution and no one's name.

mod identity;
pub mod intro;
mod page;
pub mod pictures;
mod terms;

use std::collections::BTreeMap;

use clearway_core::base::source::Diagnostic;
use clearway_core::engine::describe::Describe;
use clearway_core::engine::settings::Settings;
use clearway_course::marking::Marking;
use clearway_course::marks::Best;
use clearway_course::roster::{self, Person, Roster};
use clearway_practice::page_terms::{Goal, LONGEST_TEXT, key};
pub use identity::Identity;
pub use page::{Lesson, handout_page, playground_page};
use serde::Serialize;

use crate::fields::{ProblemSet, Puzzle, Target};

/// `questions.d.ts` among the pages has the same type.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Handout {
    #[serde(flatten)]
    identity: Identity,
    exercise: &'static str,
    settings: Settings,
    partial_credit: Option<f64>,
    pub(super) has_hints: bool,
    /// What the file of a puzzle that has no name is called.
    file_name: &'static str,
    /// The puzzles of everyone, or those of each student.
    sets: Vec<Vec<Sheet>>,
    /// By the [`key`] of what a student may type.
    owners: Option<BTreeMap<String, Owner>>,
    /// Whether they have nothing but a name to type.
    has_only_names: bool,
    /// The sentences on marking that follow the rules.
    #[serde(skip)]
    terms: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize)]
struct Owner {
    /// An index into the sets.
    set: usize,
    /// What their work is filed under, whatever they typed. It outlasts a change of the class or a field.
    person: String,
}

#[derive(Serialize)]
struct Sheet {
    name: String,
    weight: f64,
    field: String,
    goal: Goal,
}

impl Handout {
    pub fn new<E: Describe>(
        identity: Identity,
        problems: &ProblemSet<E>,
        settings: Settings,
        marking: &Marking,
        has_hints: bool,
    ) -> Result<Self, Diagnostic> {
        let mut order: Vec<usize> = (0..problems.sets.len()).collect();
        // The roster's order would tell whose each set is.
        order.sort_by_cached_key(|&set| {
            key(&problems.sets[set].iter().map(|target| target.source.text()).collect::<String>())
        });
        let sheets = |&set: &usize| {
            let targets = problems.puzzles.iter().zip(&problems.sets[set]);
            targets.map(|(puzzle, target)| Sheet::new(puzzle, target)).collect()
        };
        Ok(Self {
            identity,
            exercise: E::NAME,
            has_only_names: problems
                .owners
                .as_ref()
                .is_some_and(|roster| roster.people.iter().all(has_no_handle)),
            settings,
            partial_credit: marking.partial_credit,
            has_hints,
            file_name: E::MANUAL.script.example,
            sets: order.iter().map(sheets).collect::<Result<_, _>>()?,
            owners: problems.owners.as_ref().map(|roster| owners(roster, &order)),
            terms: terms::terms(marking, &problems.puzzles),
        })
    }
}

fn has_no_handle(person: &Person) -> bool {
    person.id.is_empty() && person.login.is_empty() && person.email.is_empty()
}

/// What two students could both type leads to neither.
fn owners(roster: &Roster, order: &[usize]) -> BTreeMap<String, Owner> {
    let mut texts: Vec<Vec<String>> = Vec::new();
    for person in &roster.people {
        // No student types the `#` that a site puts before an ID.
        texts.push(
            person.handles().flat_map(|handle| [handle.to_owned(), roster::key(handle)]).collect(),
        );
    }
    // A name is no secret, so it serves only where there is nothing else.
    for (spelling, person) in
        roster.spellings().filter(|&(_, it)| has_no_handle(&roster.people[it]))
    {
        texts[person].push(format!("name:{spelling}"));
    }

    let mut owners: BTreeMap<String, Option<Owner>> = BTreeMap::new();
    for (set, &index) in order.iter().enumerate() {
        let person = &roster.people[index];
        let owner = Owner { set, person: key(person.handles().next().unwrap_or(&person.name)) };
        for text in &texts[index] {
            let entry = owners.entry(key(text)).or_insert(Some(owner.clone()));
            entry.take_if(|other| *other != owner);
        }
    }
    owners.into_iter().filter_map(|(key, owner)| Some((key, owner?))).collect()
}

impl Sheet {
    fn new<E: Describe>(
        puzzle: &Puzzle,
        Target { source, best, .. }: &Target<E>,
    ) -> Result<Self, Diagnostic> {
        let too_large = |what: &str| Diagnostic::error(format!("{} {what}", source.name()));
        if source.text().len() > LONGEST_TEXT {
            return Err(too_large(&format!("is over a page's limit of {LONGEST_TEXT} bytes")));
        }
        let bound = match *best {
            Best::Provisional { bound, .. } => bound,
            _ => best.value(),
        };
        // A page's numbers are exact up to 2^53.
        let exact = |number: u128| {
            u64::try_from(number)
                .ok()
                .filter(|&number| number < 1 << 53)
                .ok_or_else(|| too_large("needs a script that is too long for a page"))
        };
        let phrase = E::MANUAL.phrase(best.value());
        let goal = Goal { value: exact(best.value())?, bound: exact(bound)?, phrase, script: None };
        Ok(Self {
            name: puzzle.name.clone(),
            weight: puzzle.weight,
            field: source.text().to_owned(),
            goal,
        })
    }
}
