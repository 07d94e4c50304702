//! The bulldozer for a student: the rules in brief, the terrain, and painting it.

use super::{Bulldozer, Options, Site, Terrain};
use crate::base::grid::Point;
use crate::engine::controls::Key;
use crate::engine::depict::Depict;
use crate::engine::teach::{Picture, Teach};

impl Teach for Bulldozer {
    const RULES: &[&str] = &[
        "Clear the site for the lowest bill. The bulldozer starts just west of the top-left square, \
         and clears every square that it enters.",
        "Write one command a line: `a 4` advances four squares, `l` and `r` turn, and `q` or the end \
         of the script quits. Driving off the site or into a protected tree fails.",
        "A command costs 1 and so does a unit of fuel. A square left uncleared costs 3. Driving \
         through a tree without stopping on it scrapes the paint, for 2 more.",
    ];

    const BUTTONS: &[(&str, Key)] =
        &[("advance", Key::Letter('a')), ("left", Key::Letter('l')), ("right", Key::Letter('r'))];

    /// In the order of [`Terrain`].
    const BRUSHES: &[&str] = &["plain", "rock", "tree", "protected tree", "cleared"];

    fn marking_rule(options: &Options) -> String {
        let mut rule =
            "A script that passes earns what it saves, against quitting at once, divided by \
                        what the best script saves."
                .to_owned();
        if options.clear_all {
            rule += " It must clear every square within reach, or it fails.";
        }
        rule
    }

    fn pictures() -> Vec<Picture> {
        Terrain::ALL.map(|terrain| terrain_picture(terrain, terrain.fuel() as i64)).into()
    }

    fn paint(site: &Site, at: Point, brush: usize) -> String {
        site.grid.text(|place, old| if place == at { Terrain::ALL[brush] } else { old }.symbol())
    }
}

/// A square, with the fuel that it takes to enter.
pub fn terrain_picture(terrain: Terrain, fuel: i64) -> Picture {
    let style = &Bulldozer::TILE_STYLES[terrain as usize];
    let cost = match terrain {
        Terrain::ProtectedTree => "keep off".to_owned(),
        _ => format!("{fuel} fuel"),
    };
    Picture::of(style.sprite, format!("{}: {cost}", style.label))
}
