//! What an exercise puts into the kit of an assignment to write a program.

use clearway_core::engine::teach::{Picture, Teach};
use clearway_core::exercises::bulldozer::Terrain;
use clearway_core::exercises::bulldozer::teach::terrain_picture;
use clearway_core::exercises::starfleet::Volley;
use clearway_core::exercises::starfleet::teach::volley_picture;
use clearway_core::{Bulldozer, Starfleet, Turtle};
use clearway_judge::exercises::{bulldozer, starfleet};
use serde::Deserialize;

pub trait Brief: Teach {
    const KIT: KitParts;

    /// The statement's pictures, for its rules as `[rules]` has them.
    fn pictures_for(rules: &serde_json::Value, is_for_a_solver: bool) -> Vec<Picture>;
}

/// Jinja templates, in which `solver` tells the two tasks apart.
pub struct KitParts {
    /// HTML that settles the rules, the layout of the input and the lines of the result.
    pub rules: &'static str,
    /// Each starter's path in the kit, and its text.
    pub starters: [(&'static str, &'static str); 3],
    /// Python that runs a solver's script, for `check.py`.
    pub scorer: &'static str,
}

/// The text of a file in `kits/`.
macro_rules! kit_file {
    ($($part:literal),+) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/kits", $("/", $part),+))
    };
}
pub(crate) use kit_file;

/// The parts in `kits/FOLDER/`.
macro_rules! kit_parts {
    ($folder:literal) => {
        KitParts {
            rules: kit_file!($folder, "rules.html.jinja"),
            scorer: kit_file!($folder, "score.py"),
            starters: [
                ("starter/python/main.py", kit_file!($folder, "main.py.jinja")),
                ("starter/java/Main.java", kit_file!($folder, "Main.java.jinja")),
                ("starter/c/main.c", kit_file!($folder, "main.c.jinja")),
            ],
        }
    };
}

impl Brief for Starfleet {
    const KIT: KitParts = kit_parts!("starfleet");

    fn pictures_for(rules: &serde_json::Value, _: bool) -> Vec<Picture> {
        let rules = starfleet::Rules::deserialize(rules).unwrap_or_default();
        Volley::ALL.map(|volley| volley_picture(volley, rules.offsets(volley))).into()
    }
}

impl Brief for Turtle {
    const KIT: KitParts = kit_parts!("turtle");

    /// Only a solver's fields have portals.
    fn pictures_for(_: &serde_json::Value, is_for_a_solver: bool) -> Vec<Picture> {
        let mut pictures = Self::pictures();
        pictures.retain(|picture| is_for_a_solver || picture.sprites[0].1.name != "portal");
        pictures
    }
}

impl Brief for Bulldozer {
    const KIT: KitParts = kit_parts!("bulldozer");

    fn pictures_for(rules: &serde_json::Value, _: bool) -> Vec<Picture> {
        let rules = bulldozer::Rules::deserialize(rules).unwrap_or_default();
        Terrain::ALL.map(|terrain| terrain_picture(terrain, rules.fuel(terrain))).into()
    }
}
