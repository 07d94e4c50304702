//! Brightspace: `{user}-{folder} - {name} - Mar 2, 2026 1015 AM - {file}`, or a folder so named.

use clearway_core::base::text::is_number;

use crate::identity::{Identity, Layout};
use crate::submissions::claim::{Claim, parts};

const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

pub fn claim(path: &str) -> Option<Claim> {
    if !path.contains(" - ") {
        return None;
    }
    parts(path).find_map(|(start, part)| {
        let pieces: Vec<&str> = part.split(" - ").collect();
        let (id, folder) = pieces[0].split_once('-')?;
        // A name may hold ` - ` too, so it ends where the date begins: at a piece with a year in it.
        let has_year =
            |piece: &str| piece.split([' ', ',']).any(|word| word.len() == 4 && is_number(word));
        let date = (2..pieces.len()).find(|&index| has_year(pieces[index]))?;
        let who = Identity::with_id(&pieces[1..date].join(" - "), id, Layout::Brightspace);
        let own_name = start + pieces[..=date].join(" - ").len();
        (is_number(id) && is_number(folder))
            .then(|| Claim { order: minutes(pieces[date]), ..Claim::new(who, own_name) })
    })
}

/// A number that is higher for a later date, if it is in English.
fn minutes(date: &str) -> Option<u64> {
    let words: Vec<&str> = date.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let [month, day, year, time, half] = words[..] else { return None };
    let month = MONTHS.iter().position(|name| month.starts_with(name))? as u64;
    let [day, year, time] = [day, year, time].map(|word| word.parse::<u16>().ok().map(u64::from));
    let hour = time? / 100 % 12 + if half == "PM" { 12 } else { 0 };
    Some((((year? * 12 + month) * 32 + day?) * 24 + hour) * 60 + time? % 100)
}
