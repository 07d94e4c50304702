//! What an exercise puts into the kit of an assignment to write a program.

use clearway_core::{Bulldozer, Starfleet, Turtle};

pub(crate) trait Brief {
    const KIT: KitParts;
}

/// Jinja templates, in which `solver` tells the two tasks apart.
pub(crate) struct KitParts {
    /// HTML that settles the rules, the layout of the input and the lines of the result.
    pub(crate) rules: &'static str,
    /// Each starter's path in the kit, and its text.
    pub(crate) starters: [(&'static str, &'static str); 3],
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
}

impl Brief for Turtle {
    const KIT: KitParts = kit_parts!("turtle");
}

impl Brief for Bulldozer {
    const KIT: KitParts = kit_parts!("bulldozer");
}
