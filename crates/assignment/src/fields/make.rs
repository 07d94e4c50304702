//! Works out the files of a new assignment, or those to add for students who join late.

use std::collections::{BTreeMap, HashSet};

use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::describe::Describe;
use clearway_core::engine::exercise::Run;
use clearway_core::engine::generate::{Difficulty, Generate};
use clearway_core::engine::search::{Solve, Solver};
use clearway_core::engine::settings::Purpose;
use clearway_course::doubts::why_unclear;
use clearway_course::marks::Best;
use clearway_course::roster::{Match, Person, Roster};
use clearway_course::similar::are_too_alike;
use clearway_practice::generate::{Recipe, parse_size};
use toml::Spanned;

use super::best_of;
use super::fair::{FieldMaker, cannot_prove};
use crate::folder::{
    Assignment, FIRST_FORMAT, Folder, Proof, Puzzle, STUDENTS_FILE, Student, Students,
    fault_in_name, field_path,
};

/// Reads a file by its path within the assignment's folder.
type ReadFile<'a> = dyn Fn(&str) -> Result<Source, Diagnostic> + 'a;

pub struct PuzzleRequest {
    pub name: String,
    pub weight: f64,
    pub origin: Origin,
}

pub enum Origin {
    Given(Source),
    /// One field for the class.
    Shared(Difficulty),
    /// One for each student.
    Own(Difficulty),
}

pub struct Maker<'a> {
    pub solver: Solver<'a>,
    pub roster: Option<&'a Roster>,
    /// Called as each field is settled.
    pub on_field: &'a (dyn Fn() + Sync),
    pub on_warning: &'a dyn Fn(Diagnostic),
}

impl Maker<'_> {
    /// An open field of each difficulty that a solver is marked on.
    pub(crate) fn add_examples<E: Describe + Solve + Generate>(
        &self,
        assignment: &mut Assignment,
        unseen: &[PuzzleRequest],
    ) -> Result<Vec<NewFile>, Vec<Diagnostic>> {
        let may_be = |difficulty: &Difficulty| {
            unseen
                .iter()
                .any(|it| !matches!(it.origin, Origin::Shared(other) if other != *difficulty))
        };
        let request = |difficulty| PuzzleRequest {
            name: format!("example-{difficulty}"),
            weight: 1.0,
            origin: Origin::Shared(difficulty),
        };
        let mut open = assignment.clone();
        // With the assignment's own seed, these would let a student search for it.
        open.generator.iter_mut().for_each(|generator| generator.seed = 0);
        let requests = Difficulty::ALL.into_iter().filter(may_be).map(request).collect();
        let files = self.add_puzzles::<E>(&mut open, requests)?;
        assignment.examples =
            open.puzzles.into_iter().map(|puzzle| Puzzle { weight: None, ..puzzle }).collect();
        Ok(files)
    }

    /// Adds the puzzles to `assignment`, and gives the files of their fields.
    pub(crate) fn add_puzzles<E: Describe + Solve + Generate>(
        &self,
        assignment: &mut Assignment,
        requests: Vec<PuzzleRequest>,
    ) -> Result<Vec<NewFile>, Vec<Diagnostic>> {
        let options = E::options(&assignment.options, Purpose::Marking);
        let mut files = Vec::new();
        for PuzzleRequest { name, weight, origin } in requests {
            let earlier = assignment.puzzles.iter().chain(&assignment.examples);
            if let Some(fault) = fault_in_name(&name, earlier.map(|it| it.name.get_ref().as_str()))
            {
                return Err(vec![Diagnostic::error(fault)]);
            }
            let (difficulty, best, shared) = match origin {
                Origin::Given(source) => (None, self.prove::<E>(&source, &options)?, Some(source)),
                Origin::Shared(difficulty) => {
                    let field = self
                        .field_maker::<E>(assignment, &name, difficulty, &options)
                        .and_then(|it| it.shared())?;
                    (Some(difficulty), field.best, Some(Source::new(&name, field.text)))
                }
                Origin::Own(difficulty) => {
                    let maker = self.field_maker::<E>(assignment, &name, difficulty, &options);
                    (Some(difficulty), maker.and_then(|it| it.usual_best())?, None)
                }
            };
            if let Some(source) = &shared {
                files.push(NewFile::new(field_path::<E>(None, &name), source.text()));
                (self.on_field)();
            }
            assignment.puzzles.push(Puzzle {
                name: Spanned::new(0..0, name),
                weight: Some(Spanned::new(0..0, weight)),
                difficulty,
                own_fields: shared.is_none(),
                best: Some(best),
                checksum: shared
                    .map(|source| Proof::new::<E>(&source, &assignment.options, best).checksum),
            });
        }
        if assignment.puzzles.iter().all(|puzzle| puzzle.difficulty.is_none()) {
            assignment.generator = None;
        }
        if assignment.has_own_fields() {
            let site = self.roster.and_then(|roster| roster.site).map(|site| site.to_string());
            let nobody = Students { format: FIRST_FORMAT, site, students: Vec::new() };
            let newcomers = self.roster.map_or(&[][..], |roster| &roster.people).to_vec();
            files.extend(
                self.enrol::<E>(assignment, nobody, newcomers, &|path| Ok(Source::new(path, "")))?,
            );
        }
        Ok(files)
    }

    /// The files for those on the roster who have no fields yet, and their names. The last file
    /// replaces the list of students.
    pub fn add_students<E: Describe + Solve + Generate>(
        &self,
        folder: &Folder,
    ) -> Result<(Vec<NewFile>, Vec<String>), Diagnostic> {
        let (assignment, read) = (&folder.assignment, &|path: &str| folder.read(path));
        if !assignment.has_own_fields() {
            return Err(Diagnostic::error(
                "all students share this assignment's fields, so there is nothing to add",
            ));
        }
        let students = Students::read(&read(STUDENTS_FILE)?)?;
        let enrolled = students.roster();
        let mut newcomers = Vec::new();
        for (person, found) in
            self.roster.iter().flat_map(|it| it.people.iter().zip(enrolled.pair_with(it)))
        {
            newcomers.extend((found == Match::Nobody).then(|| person.clone()));
            if let Some(why) = why_unclear(&found, &enrolled, &format!("in {STUDENTS_FILE}")) {
                let warning =
                    Diagnostic::warning(format!("{} is not added: {why}", person.described()));
                (self.on_warning)(
                    warning.with_help(format!(
                        "make the roster and {STUDENTS_FILE} agree on who is who"
                    )),
                );
            }
        }
        let names = newcomers.iter().map(|person| person.name.clone()).collect();
        Ok((self.enrol::<E>(assignment, students, newcomers, read)?, names))
    }

    fn enrol<E: Describe + Solve + Generate>(
        &self,
        assignment: &Assignment,
        mut students: Students,
        newcomers: Vec<Person>,
        read: &ReadFile,
    ) -> Result<Vec<NewFile>, Diagnostic> {
        let options = E::options(&assignment.options, Purpose::Marking);
        let first_new = students.students.len();
        let mut keys: HashSet<String> =
            students.students.iter().map(|student| student.key.to_lowercase()).collect();
        for person in newcomers {
            let plain = names::safe(if person.id.is_empty() { &person.name } else { &person.id });
            let key = names::take_unused(&mut keys, &plain, |number| format!("{plain}-{number}"));
            students.students.push(Student { key, person, proofs: BTreeMap::new() });
        }

        let mut files = Vec::new();
        let (enrolled, newcomers) = students.students.split_at_mut(first_new);
        for puzzle in assignment.puzzles.iter().filter(|puzzle| puzzle.own_fields) {
            let name = puzzle.name.get_ref();
            let (Some(difficulty), Some(aim)) = (puzzle.difficulty, puzzle.best) else {
                return Err(Diagnostic::error(format!(
                    "{name} needs a `difficulty` and a `best` to make more fields"
                )));
            };
            let text_of = |student: &Student| {
                Ok(read(&field_path::<E>(Some(&student.key), name))?.text().trim().to_owned())
            };
            let taken = enrolled.iter().map(text_of).collect::<Result<_, Diagnostic>>()?;
            let keys: Vec<&str> = newcomers.iter().map(|student| student.key.as_str()).collect();
            let fields = self.field_maker::<E>(assignment, name, difficulty, &options)?.own(
                &keys,
                aim,
                taken,
                self.on_field,
            )?;
            let kinds = fields.iter().map(|field| &field.script).collect::<HashSet<_>>().len();
            if are_too_alike(fields.len(), kinds) {
                let warning = format!(
                    "{name} is so easy that its {} fields have only {kinds} different best scripts, so many students will share one",
                    fields.len()
                );
                (self.on_warning)(
                    Diagnostic::warning(warning).with_option("--difficulty LIST makes harder ones"),
                );
            }
            for (student, field) in newcomers.iter_mut().zip(fields) {
                let proof = Proof::new::<E>(
                    &Source::new(name, field.text.as_str()),
                    &assignment.options,
                    field.best,
                );
                student.proofs.insert(name.clone(), proof);
                files.push(NewFile::new(field_path::<E>(Some(&student.key), name), field.text));
            }
        }
        files.push(NewFile::new(STUDENTS_FILE, students.text()));
        Ok(files)
    }

    fn field_maker<'a, E: Describe>(
        &'a self,
        assignment: &Assignment,
        puzzle: &'a str,
        difficulty: Difficulty,
        options: &'a E::Options,
    ) -> Result<FieldMaker<'a, E>, Diagnostic> {
        let generator = assignment.generator.as_ref().ok_or_else(|| {
            Diagnostic::error("the assignment has no [generator] to make more fields")
        })?;
        let size = generator.size.as_deref().map(parse_size).transpose();
        let size =
            size.map_err(|why| Diagnostic::error(format!("the generator's size is wrong: {why}")))?;
        let recipe = Recipe { difficulty, size, options: generator.options.clone() };
        Ok(FieldMaker { puzzle, recipe, seed: generator.seed, options, solver: &self.solver })
    }

    fn prove<E: Describe + Solve>(
        &self,
        source: &Source,
        options: &E::Options,
    ) -> Result<u64, Vec<Diagnostic>> {
        let field = E::parse_field(source, options)?.value;
        match best_of(&self.solver.solve(&Run::<E>::new(&field), options), source.name()) {
            Ok(Best::Proven(best)) if best <= i64::MAX as u128 => Ok(best as u64),
            Ok(Best::Proven(_)) => Err(vec![Diagnostic::error(format!(
                "the best script for {} is too long to hand in",
                source.name()
            ))]),
            Ok(_) => Err(vec![cannot_prove(source.name())]),
            Err(error) => Err(vec![error]),
        }
    }
}
