//! Tells who is who on two rosters, such as today's and the one that own fields were made for.

use super::Roster;
use super::find::Match;
use super::index::{Kind, distinct, key};
use super::person::Person;
use crate::identity::Layout;

/// Who someone is taken for, and whether more than a name or a reusable number says so.
struct Claim {
    found: Match,
    is_sure: bool,
}

impl Roster {
    /// Who each person of `other` is on this roster. No two of them are the same person here.
    pub fn pair_with(&self, other: &Self) -> Vec<Match> {
        if std::ptr::eq(self, other) {
            return (0..self.people.len()).map(Match::Person).collect();
        }
        let claims: Vec<Claim> = other.people.iter().map(|it| self.claim(it, other.site)).collect();
        let (mut all, mut sure) = (vec![0; self.people.len()], vec![0; self.people.len()]);
        for claim in &claims {
            if let Some(person) = claim.found.person() {
                all[person] += 1;
                sure[person] += usize::from(claim.is_sure);
            }
        }
        let settled = |Claim { found, is_sure }| match found.person() {
            // A namesake of someone who is known for sure is someone else.
            Some(person) if sure[person] == 1 && !is_sure => Match::Nobody,
            Some(person) if sure[person] != 1 && all[person] > 1 => Match::Unclear(vec![person]),
            _ => found,
        };
        claims.into_iter().map(settled).collect()
    }

    /// `site` is that of the person's own roster.
    fn claim(&self, person: &Person, site: Option<Layout>) -> Claim {
        let find = |kind, text: &str| self.index.column(kind).find(text).to_vec();
        // These stay with a person. Moodle numbers people anew for each assignment, and so may a list.
        let mut lasting = vec![
            (Kind::Email, &person.email),
            (Kind::Login, &person.login),
            (Kind::StudentNumber, &person.student_number),
        ];
        let is_canvas = self.site == site && site == Some(Layout::Canvas);
        lasting.extend(is_canvas.then_some((Kind::Id, &person.id)));
        let differs = |other: usize| {
            lasting.iter().any(|&(kind, text)| {
                let others = &self.index.column(kind).keys[other];
                !text.is_empty() && !others.is_empty() && *others != key(text)
            })
        };
        // A value such as `none` that several have tells nothing.
        let by_lasting =
            lasting.iter().map(|&(kind, text)| find(kind, text)).filter(|it| it.len() == 1);
        let by_id = match (self.site, site) {
            (own, other) if own == other && !person.id.is_empty() => find(Kind::Id, &person.id),
            // What a plain list calls an ID may be the student number.
            (None, _) => find(Kind::Id, &person.student_number),
            (_, None) => find(Kind::StudentNumber, &person.id),
            _ => Vec::new(),
        };
        let by_name = self.index.by_name(&person.name);
        let namesakes: Vec<usize> = by_name.iter().copied().filter(|&it| !differs(it)).collect();

        let is_moodle = self.site == Some(Layout::Moodle) && site == self.site;
        let (found, is_sure) = match (&distinct(by_lasting.flatten())[..], &by_id[..]) {
            (&[one, other, ..], _) => (Match::Conflict([one, other]), true),
            (&[found], _) => (Match::by_id(found, by_name), true),
            (_, &[found]) if by_name.contains(&found) => (Match::Person(found), true),
            (_, &[found]) if is_moodle && (differs(found) || !namesakes.is_empty()) => {
                (Match::among(&namesakes), false)
            }
            (_, &[found]) if differs(found) && namesakes.is_empty() => {
                (Match::Unclear(vec![found]), false)
            }
            (_, &[found]) => (Match::by_id(found, &namesakes), false),
            _ => (Match::among(&namesakes), false),
        };
        Claim { found, is_sure }
    }
}
