//! What an exercise puts into the kit of an assignment to write a program.

use clearway_core::engine::teach::{Picture, Teach};
use clearway_core::exercises::bulldozer::Terrain;
use clearway_core::exercises::bulldozer::teach::terrain_picture;
use clearway_core::exercises::starfleet::Volley;
use clearway_core::exercises::starfleet::teach::volley_picture;
use clearway_core::{Bulldozer, Starfleet, Turtle};
use clearway_judge::exercises::{bulldozer, starfleet};
use serde::{Deserialize, Serialize};

pub trait Brief: Teach {
    const KIT: KitParts;
    const FORM: Form;

    /// The statement's pictures, for its rules as `[rules]` has them.
    fn pictures_for(rules: &serde_json::Value, audience: Audience) -> Vec<Picture>;
}

/// How much of the exercise a kit speaks of. Its templates get these values too.
#[derive(Clone, Copy, Serialize)]
pub struct Audience {
    pub solver: bool,
    /// The last, if there are no stages.
    pub stage: usize,
}

/// What a test's field and script must look like. It says nothing of what they do.
#[derive(Serialize)]
pub struct Form {
    /// A pattern for each row of the field. `None` if the field is JSON.
    row: Option<&'static str>,
    /// Those that such a field needs.
    keys: &'static [&'static str],
    /// A pattern for each line of the script.
    line: &'static str,
}

/// Jinja templates, each for any [`Audience`].
pub struct KitParts {
    /// HTML that says what a later stage adds.
    pub news: &'static str,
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
            news: kit_file!($folder, "news.html.jinja"),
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
    const FORM: Form = Form {
        row: Some("[.a-zA-Z]+"),
        keys: &[],
        line: "(alpha|beta|gamma|delta)( (north|south|east|west))?|(north|south|east|west)( (alpha|beta|gamma|delta))?|",
    };

    fn pictures_for(rules: &serde_json::Value, _: Audience) -> Vec<Picture> {
        let rules = starfleet::Rules::deserialize(rules).unwrap_or_default();
        Volley::ALL.map(|volley| volley_picture(volley, rules.offsets(volley))).into()
    }
}

impl Brief for Turtle {
    const KIT: KitParts = kit_parts!("turtle");
    const FORM: Form = Form {
        row: None,
        keys: &["FieldWidth", "FieldHeight", "InitCoordinate", "InitDirection", "ExitCoordinate"],
        line: "[mr ]*",
    };

    fn pictures_for(_: &serde_json::Value, audience: Audience) -> Vec<Picture> {
        let mut pictures = Self::pictures();
        pictures.retain(|picture| match picture.sprites[0].1.name {
            "portal" => audience.solver,
            "mine" => audience.stage > 1,
            _ => true,
        });
        pictures
    }
}

impl Brief for Bulldozer {
    const KIT: KitParts = kit_parts!("bulldozer");
    const FORM: Form = Form { row: Some("[ortT]+"), keys: &[], line: "[lrq]?|a [1-9][0-9]*" };

    /// They give the fuel, which the first stage does not have.
    fn pictures_for(rules: &serde_json::Value, audience: Audience) -> Vec<Picture> {
        let rules = bulldozer::Rules::deserialize(rules).unwrap_or_default();
        let terrains = Terrain::ALL.into_iter().filter(|_| audience.stage > 1);
        terrains.map(|terrain| terrain_picture(terrain, rules.fuel(terrain))).collect()
    }
}
