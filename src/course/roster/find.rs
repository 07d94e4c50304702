//! Finds students on a roster. Where two people fit, neither is chosen.

use std::collections::{HashMap, HashSet};

use super::{Person, Roster};
use crate::course::identity::{Identity, Layout};

/// More than one person fits, or more than one student fits one person.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unclear;

type Found = Result<Option<usize>, Unclear>;

/// The people who have each key.
#[derive(Default)]
struct Keys(HashMap<String, Vec<usize>>);

#[derive(Default)]
pub(super) struct Index {
    ids: Keys,
    handles: Keys,
    exact_names: Keys,
    folded_names: Keys,
}

impl Keys {
    fn add(&mut self, key: String, person: usize) {
        let people = self.0.entry(key).or_default();
        if people.last() != Some(&person) {
            people.push(person);
        }
    }

    fn find(&self, key: &str) -> Found {
        match self.0.get(key).map(Vec::as_slice) {
            _ if key.is_empty() => Ok(None),
            None => Ok(None),
            Some(&[person]) => Ok(Some(person)),
            Some(_) => Err(Unclear),
        }
    }
}

/// The letters and digits of `text`, in lower case.
fn squeeze(text: &str) -> String {
    text.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The same, without accents.
pub(crate) fn fold(text: &str) -> String {
    squeeze(&deunicode::deunicode(text))
}

fn name_words(name: &str) -> Vec<&str> {
    name.split([' ', ',', '_']).filter(|word| !word.is_empty()).collect()
}

impl Index {
    pub(super) fn new(people: &[Person]) -> Self {
        let mut index = Self::default();
        for (number, person) in people.iter().enumerate() {
            index.ids.add(person.id.clone(), number);
            for handle in person.handles() {
                index.handles.add(handle.to_lowercase(), number);
            }
            // Any word may be the first of the family name, which Canvas puts first.
            let mut words = name_words(&person.name);
            for _ in 0..words.len().min(8) {
                index.exact_names.add(squeeze(&words.concat()), number);
                index.folded_names.add(fold(&words.concat()), number);
                words.rotate_left(1);
            }
        }
        index
    }

    fn by_name(&self, name: &str) -> Found {
        match self.exact_names.find(&squeeze(name))? {
            Some(person) => Ok(Some(person)),
            None => self.folded_names.find(&fold(name)),
        }
    }
}

impl Roster {
    pub(crate) fn has_id(&self, id: &str) -> bool {
        self.index.ids.0.contains_key(id)
    }

    /// The place on the roster of each student.
    pub(crate) fn find_all<'a>(
        &self,
        students: impl Iterator<Item = &'a Identity> + Clone,
    ) -> Vec<Found> {
        let mut found: Vec<Found> = students.clone().map(|who| self.find(who)).collect();
        // Two IDs of one site are two people, even if the roster has only one of that name.
        let mut ids_of: HashMap<usize, HashSet<(Layout, &str)>> = HashMap::new();
        for (who, person) in students.clone().zip(&found) {
            if let (Some(id), Ok(Some(person))) = (&who.id, person) {
                ids_of.entry(*person).or_default().insert((who.layout, id));
            }
        }
        for (who, person) in students.zip(&mut found) {
            if let Ok(Some(number)) = *person
                && ids_of
                    .get(&number)
                    .is_some_and(|ids| ids.iter().filter(|it| it.0 == who.layout).count() > 1)
                && who.id.as_ref() != Some(&self.people[number].id)
            {
                *person = Err(Unclear);
            }
        }
        found
    }

    fn find(&self, who: &Identity) -> Found {
        let Index { ids, handles, .. } = &self.index;
        let Some(id) = &who.id else { return self.find_by_text(&who.name) };
        if who.layout == Layout::Blackboard
            && let Some(person) = handles.find(&id.to_lowercase())?
        {
            return Ok(Some(person));
        }
        let is_sites_own = self.site == Some(who.layout);
        // Any other number may be equal by chance, and so may a Moodle group's.
        let needs_the_name = !is_sites_own || who.layout == Layout::Moodle;
        match ids.find(id)? {
            Some(person) if !needs_the_name || self.may_be_named(person, &who.name) => {
                Ok(Some(person))
            }
            _ if is_sites_own => Ok(None),
            _ => self.index.by_name(&who.name),
        }
    }

    /// Finds the person whom a file or a folder is named for.
    fn find_by_text(&self, text: &str) -> Found {
        if let Some(person) = self.index.handles.find(&text.to_lowercase())? {
            return Ok(Some(person));
        }
        let by_name = self.index.by_name(text);
        if let Ok(Some(_)) = by_name {
            return by_name;
        }
        // Such as `Ilse Varga 4101`, where the ID and the name bear each other out.
        for word in text.split([' ', ',', '_', '-', '(', ')']) {
            if let Ok(Some(person)) = self.index.handles.find(&word.to_lowercase())
                && self.may_be_named(person, &text.replacen(word, "", 1))
            {
                return Ok(Some(person));
            }
        }
        by_name
    }

    /// Whether `name` shares a word with a person's. Anonymous marking leaves no name to compare.
    fn may_be_named(&self, person: usize, name: &str) -> bool {
        let (name, words) = (fold(name), name_words(&self.people[person].name));
        words.is_empty()
            || words
                .iter()
                .map(|word| fold(word))
                .any(|word| word.len() > 1 && name.contains(&word))
    }

    /// Finds someone from another roster on this one.
    pub(crate) fn find_person(&self, person: &Person) -> Option<usize> {
        let by_handle =
            |handle: &str| self.index.handles.find(&handle.to_lowercase()).ok().flatten();
        let by_email = if person.email.contains('@') { by_handle(&person.email) } else { None };
        let by_others = || {
            let mut found = person.handles().filter_map(by_handle);
            found.find(|&found| self.may_be_named(found, &person.name))
        };
        // A name is enough only where no ID or address says that this is someone else.
        let by_name = || {
            let found = self.index.by_name(&person.name).ok()??;
            let other = &self.people[found];
            let differ =
                |one: &str, other: &str| !one.is_empty() && !other.is_empty() && one != other;
            (!differ(&person.id, &other.id) && !differ(&person.email, &other.email))
                .then_some(found)
        };
        by_email.or_else(by_others).or_else(by_name)
    }
}
