//! Looks people up by their names, and by whatever else tells them apart.

use std::collections::HashMap;

use clearway_core::base::text::is_number;

use super::person::Person;
use crate::table::Table;

/// The most words of a name that are each tried as the first of the family name.
const MOST_NAME_WORDS: usize = 8;

/// What an identifier is. Two of different kinds are different things, even when equal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// The course site's own ID, or whatever a plain roster calls an ID.
    Id,
    StudentNumber,
    Login,
    Email,
}

/// The identifiers of one kind.
pub(super) struct Column {
    /// In lower case.
    pub(super) heading: String,
    /// For each person, their [`key`], which may be empty.
    pub(super) keys: Vec<String>,
    people: Lookup,
}

#[derive(Default)]
struct Lookup(HashMap<String, Vec<usize>>);

pub(super) struct Index {
    pub(super) columns: Vec<Column>,
    exact_names: Lookup,
    folded_names: Lookup,
}

impl Lookup {
    fn add(&mut self, key: &str, person: usize) {
        let people = self.0.entry(key.to_owned()).or_default();
        if !key.is_empty() && people.last() != Some(&person) {
            people.push(person);
        }
    }

    fn get(&self, key: &str) -> &[usize] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }
}

/// An identifier without what sites and spreadsheets add or take away: capitals, a `#` or a `'` in
/// front, and a number's leading zeros.
pub fn key(text: &str) -> String {
    let text = text.trim().trim_start_matches(['#', '\'']);
    match text.trim_start_matches('0') {
        _ if !is_number(text) => text.to_lowercase(),
        "" => "0".to_owned(),
        digits => digits.to_owned(),
    }
}

/// The letters and digits of `text`, in lower case.
fn squeeze(text: &str) -> String {
    text.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The letters and digits of `text`, in lower case and without accents.
pub fn fold(text: &str) -> String {
    squeeze(&deunicode::deunicode(text))
}

pub(super) fn name_words(name: &str) -> impl Iterator<Item = &str> {
    name.split([' ', ',', '_']).filter(|word| !word.is_empty())
}

impl Column {
    fn new<'a>(heading: &str, values: impl Iterator<Item = &'a str>) -> Self {
        let keys: Vec<String> = values.map(key).collect();
        let mut people = Lookup::default();
        for (person, key) in keys.iter().enumerate() {
            people.add(key, person);
        }
        Self { heading: heading.to_lowercase(), keys, people }
    }

    pub(super) fn find(&self, text: &str) -> &[usize] {
        self.people.get(&key(text))
    }
}

impl Index {
    /// The `personal` columns of `table` may hold identifiers.
    pub(super) fn new(people: &[Person], table: &Table, personal: &[usize]) -> Self {
        let own = |of: fn(&Person) -> &str| Column::new("", people.iter().map(of));
        // In the order of `Kind`, and then those of no known kind.
        let mut columns = vec![
            own(|it| &it.id),
            own(|it| &it.student_number),
            own(|it| &it.login),
            own(|it| &it.email),
            own(Person::mailbox),
        ];
        for &index in personal {
            let values = table.rows.iter().map(|row| row.cell(index));
            let column = Column::new(table.headings.cell(index), values);
            if column.people.0.values().all(|people| people.len() <= 1) {
                columns.push(column);
            }
        }
        let (mut exact_names, mut folded_names) = (Lookup::default(), Lookup::default());
        for (number, person) in people.iter().enumerate() {
            // Any word may be the first of the family name, which Canvas puts first.
            let mut words: Vec<&str> = name_words(&person.name).collect();
            for _ in 0..words.len().min(MOST_NAME_WORDS) {
                exact_names.add(&squeeze(&words.concat()), number);
                folded_names.add(&fold(&words.concat()), number);
                words.rotate_left(1);
            }
        }
        Self { columns, exact_names, folded_names }
    }

    pub(super) fn column(&self, kind: Kind) -> &Column {
        &self.columns[kind as usize]
    }

    /// Those with this whole name, in either order. Accents count only where they tell people apart.
    pub(super) fn by_name(&self, name: &str) -> &[usize] {
        match self.exact_names.get(&squeeze(name)) {
            [] => self.folded_names.get(&fold(name)),
            people => people,
        }
    }

    /// Each spelling that [`Self::by_name`] knows, as its letters and digits alone.
    pub(super) fn spellings(&self) -> impl Iterator<Item = &String> {
        self.exact_names.0.keys().chain(self.folded_names.0.keys())
    }

    /// Those who have `text` as an identifier of any kind.
    pub(super) fn by_key(&self, text: &str) -> Vec<usize> {
        let key = key(text);
        distinct(self.columns.iter().flat_map(|column| column.people.get(&key)).copied())
    }
}

pub(super) fn distinct(people: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut people = Vec::from_iter(people);
    people.sort_unstable();
    people.dedup();
    people
}
