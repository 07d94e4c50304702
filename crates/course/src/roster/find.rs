//! Finds a download's students on a roster. Where the evidence points two ways, no one is chosen.

use std::collections::{HashMap, HashSet};

use clearway_core::base::text::is_number;

use super::Roster;
use super::index::{Column, Kind, distinct, fold, key, name_words};
use crate::identity::{Identity, Layout};

/// A shorter number at the end of a name is as likely to be that of a week or a try.
const SHORTEST_TELLING_NUMBER: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Match {
    Nobody,
    Person(usize),
    /// It may be any of these, or someone else.
    Unclear(Vec<usize>),
    /// An ID points to the first, and a name or another ID to the second.
    Conflict([usize; 2]),
}

impl Match {
    pub(super) fn among(people: &[usize]) -> Self {
        match people {
            [] => Self::Nobody,
            [person] => Self::Person(*person),
            _ => Self::Unclear(people.to_vec()),
        }
    }

    /// The person whom an ID names, unless the name beside it is only that of others.
    pub(super) fn by_id(person: usize, by_name: &[usize]) -> Self {
        match by_name.first() {
            Some(&other) if !by_name.contains(&person) => Self::Conflict([person, other]),
            _ => Self::Person(person),
        }
    }

    pub fn person(&self) -> Option<usize> {
        if let Self::Person(person) = self { Some(*person) } else { None }
    }

    /// Those whom it may be, if that is not settled.
    pub fn candidates(&self) -> &[usize] {
        match self {
            Self::Unclear(people) => people,
            Self::Conflict(people) => people,
            Self::Nobody | Self::Person(_) => &[],
        }
    }
}

/// A name such as `mines-ivy`, which ends in one of a person's identifiers.
struct Ending<'a> {
    start: &'a str,
    end: &'a str,
    person: usize,
}

impl Roster {
    pub(crate) fn has_id(&self, id: &str) -> bool {
        !self.index.column(Kind::Id).find(id).is_empty()
    }

    pub(crate) fn is_named(&self, person: usize, name: &str) -> bool {
        self.index.by_name(name).contains(&person)
    }

    /// The letters and digits, in lower case, of each way to write a name that means one person.
    pub fn spellings(&self) -> impl Iterator<Item = (&str, usize)> {
        let spellings = self.index.spellings();
        spellings
            .filter_map(|it| Some((it.as_str(), Match::among(self.index.by_name(it)).person()?)))
    }

    /// Who each of a download's students is.
    pub(crate) fn find_all(&self, students: &[&Identity]) -> Vec<Match> {
        let mut id_columns: HashMap<Layout, Option<&Column>> = HashMap::new();
        let mut starts: HashMap<&str, usize> = HashMap::new();
        for who in students {
            if who.id.is_some() {
                id_columns
                    .entry(who.layout)
                    .or_insert_with(|| self.id_column(who.layout, students));
            } else {
                let own: HashSet<&str> =
                    self.endings(&who.name).iter().map(|it| it.start).collect();
                own.into_iter().for_each(|start| *starts.entry(start).or_default() += 1);
            }
        }
        let find = |who: &&Identity| match &who.id {
            Some(id) => self.find_with_id(who, id, id_columns[&who.layout]),
            None => match self.named_by(&who.name) {
                Match::Nobody => self.find_by_ending(&who.name, &|start| starts[start] > 1),
                found => found,
            },
        };
        let mut found: Vec<Match> = students.iter().map(find).collect();

        // Two IDs of one site are two people, even if the roster has only one of that name.
        let mut ids_of: HashMap<(usize, Layout), HashSet<&str>> = HashMap::new();
        for (who, found) in students.iter().zip(&found) {
            if let (Some(id), Some(person)) = (&who.id, found.person()) {
                ids_of.entry((person, who.layout)).or_default().insert(id);
            }
        }
        for (who, found) in students.iter().zip(&mut found) {
            if let (Some(id), Some(person)) = (&who.id, found.person())
                && ids_of[&(person, who.layout)].len() > 1
                && !self.index.by_key(id).contains(&person)
            {
                *found = Match::Unclear(vec![person]);
            }
        }
        found
    }

    /// The column that holds a site's own IDs. On a roster from elsewhere, another number may be
    /// equal by chance, so the heading or the download's names must bear the column out.
    fn id_column(&self, site: Layout, students: &[&Identity]) -> Option<&Column> {
        if self.site == Some(site) {
            return Some(self.index.column(Kind::Id));
        }
        let named = |who: &&Identity| {
            let person = Match::among(self.index.by_name(&who.name)).person()?;
            Some((person, key(who.id.as_ref().filter(|_| who.layout == site)?)))
        };
        let known: Vec<(usize, String)> = students.iter().filter_map(named).collect();
        self.index.columns.iter().find(|column| {
            let stated = || known.iter().filter(|(person, _)| !column.keys[*person].is_empty());
            let agreeing = stated().filter(|(person, id)| column.keys[*person] == *id).count();
            let is_so_headed = column.heading.contains(<&str>::from(site)) && stated().count() == 0;
            is_so_headed || 2 * agreeing > stated().count()
        })
    }

    fn find_with_id(&self, who: &Identity, id: &str, id_column: Option<&Column>) -> Match {
        let by_name = self.index.by_name(&who.name);
        let by_id = match id_column {
            Some(column) => column.find(id).to_vec(),
            // Its ID is the school's own login or number.
            None if matches!(who.layout, Layout::Blackboard | Layout::Gradescope) => {
                self.index.by_key(id)
            }
            None => Vec::new(),
        };
        let has_another_id =
            |person: usize| id_column.is_some_and(|it| !it.keys[person].is_empty());
        match (&by_id[..], by_name) {
            (&[person], _) => Match::by_id(person, by_name),
            (_, &[person]) if has_another_id(person) => Match::Unclear(vec![person]),
            (_, [_, _, ..]) => {
                let mut with_the_id = self.index.by_key(id);
                with_the_id.retain(|person| by_name.contains(person));
                Match::among(if with_the_id.is_empty() { by_name } else { &with_the_id })
            }
            _ => Match::among(by_name),
        }
    }

    /// Who is meant by an identifier, by a name, or by both, as in `Ilse Varga 4101`.
    pub(crate) fn named_by(&self, text: &str) -> Match {
        match (&self.index.by_key(text)[..], self.index.by_name(text)) {
            ([], []) => {}
            (&[person], by_name) => return Match::by_id(person, by_name),
            (by_key, by_name) => return Match::among(&distinct([by_key, by_name].concat())),
        }
        for word in text.split([' ', ',', '_', '-', '(', ')']) {
            let [person] = self.index.by_key(word)[..] else { continue };
            let rest = text.replacen(word, " ", 1).replace(['(', ')'], " ");
            let by_name = self.index.by_name(&rest);
            if !by_name.is_empty() || self.is_part_of_name(person, &rest) {
                return Match::by_id(person, by_name);
            }
        }
        Match::Nobody
    }

    fn is_part_of_name(&self, person: usize, text: &str) -> bool {
        let words = |text| {
            name_words(text).flat_map(|it| it.split('-')).map(fold).filter(|it| !it.is_empty())
        };
        let own: Vec<String> = words(&self.people[person].name).collect();
        words(text).all(|word| own.contains(&word))
    }

    fn endings<'a>(&self, text: &'a str) -> Vec<Ending<'a>> {
        let mut endings = Vec::new();
        for (gap, _) in text.match_indices(['-', '_']) {
            let (start, end) = (&text[..gap], &text[gap + 1..]);
            endings.extend(self.index.by_key(end).into_iter().map(|person| Ending {
                start,
                end,
                person,
            }));
        }
        endings
    }

    /// Finds the owner of a repository. A start that `is_shared` with classmates shows where the
    /// identifier begins. Without one, it must be too unusual to stand there by chance.
    fn find_by_ending(&self, text: &str, is_shared: &dyn Fn(&str) -> bool) -> Match {
        let mut endings = self.endings(text);
        if endings.iter().any(|it| is_shared(it.start)) {
            endings.retain(|it| is_shared(it.start));
        } else {
            endings.retain(|&Ending { end, person, .. }| {
                let is_short_number = is_number(end) && end.len() < SHORTEST_TELLING_NUMBER;
                !is_short_number && !self.is_part_of_name(person, end)
            });
        }
        match (Match::among(&distinct(endings.iter().map(|it| it.person))), endings.first()) {
            (Match::Person(person), Some(ending)) => {
                Match::by_id(person, self.index.by_name(ending.start))
            }
            (found, _) => found,
        }
    }
}
