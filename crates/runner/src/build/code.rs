//! The source files among what a student sent, and what can be told from their tokens.

use std::sync::OnceLock;

use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Source;

use super::language::Language;

/// What tools make or fetch. No file in these is the student's own.
const BUILD_FOLDERS: [&str; 9] = [
    "__pycache__",
    "CMakeFiles",
    "node_modules",
    "obj",
    "site-packages",
    "target",
    "venv",
    "dist",
    "vendor",
];
/// The most bytes of source, which is many times what any of the exercises needs.
const MOST_BYTES: usize = 2 << 20;

/// These look like the heading of a function, and define none.
const STATEMENTS: [&str; 5] = ["if", "for", "while", "switch", "catch"];

/// A source file or a header.
#[derive(Clone)]
pub(super) struct Code {
    /// Its place among the student's files.
    pub(super) file: usize,
    pub(super) path: String,
    pub(super) text: String,
    pub(super) language: &'static Language,
    pub(super) tokens: Vec<String>,
    pub(super) has_main: OnceLock<bool>,
}

pub(super) fn read_all(files: &[NewFile]) -> Result<Vec<Code>, String> {
    let mut all = Vec::new();
    let mut bytes = 0;
    for (file, NewFile { path, content }) in files.iter().enumerate() {
        let language = Language::of(path);
        let is_built = path.split('/').any(|part| BUILD_FOLDERS.contains(&part));
        let Some(language) = language.filter(|_| !is_built) else { continue };
        bytes += content.len();
        if bytes > MOST_BYTES {
            return Err(format!("its source is over the limit of {} MiB", MOST_BYTES >> 20));
        }
        // A compiler may refuse a byte-order mark, UTF-16 or a no-break space.
        let text = Source::new(path, content.as_slice()).text().to_owned();
        all.push(Code {
            file,
            path: path.clone(),
            tokens: language.tokens(&text),
            text,
            language,
            has_main: OnceLock::new(),
        });
    }
    Ok(all)
}

impl Code {
    pub(super) fn name(&self) -> &str {
        names::file_name(&self.path)
    }

    pub(super) fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }

    /// With a final `/`, unless it is the top folder.
    pub(super) fn folder(&self) -> &str {
        &self.path[..self.path.len() - self.name().len()]
    }

    pub(super) fn has_main(&self) -> bool {
        *self.has_main.get_or_init(|| self.has_main_among(&self.tokens))
    }

    pub(super) fn has_main_among(&self, tokens: &[String]) -> bool {
        self.language.main.is_match(&joined(tokens))
    }

    /// The names that it gives the files that are compiled with it.
    pub(super) fn definitions(&self) -> Vec<String> {
        let Some(pattern) = &self.language.defines else { return Vec::new() };
        let text = joined(&self.tokens);
        let names = pattern.captures_iter(&text).map(|found| found[1].to_owned());
        names.filter(|name| !STATEMENTS.contains(&name.as_str())).collect()
    }

    /// The names by which it may import other files: each word of an import, and each file in a string.
    pub(super) fn modules_used(&self) -> impl Iterator<Item = &str> {
        let is_an_import = |line: &&str| {
            ["import ", "from "].iter().any(|start| line.trim_start().starts_with(start))
        };
        let imports = self.text.lines().filter(is_an_import);
        let words = imports.flat_map(|line| {
            line.split(|character: char| !character.is_alphanumeric() && character != '_')
        });
        words.chain(self.names_mentioned().map(names::stem)).filter(|name| *name != self.stem())
    }

    pub(super) fn has_relative_import(&self) -> bool {
        self.language.package_file.is_some()
            && self.tokens.windows(2).any(|pair| pair[0] == "from" && pair[1] == ".")
    }

    pub(super) fn depth(&self) -> usize {
        self.path.matches('/').count()
    }

    /// How many steps up and down lead from its folder to the other's.
    pub(super) fn distance_to(&self, other: &Self) -> usize {
        let folders = self.folder().split_terminator('/').zip(other.folder().split_terminator('/'));
        self.depth() + other.depth() - 2 * folders.take_while(|(one, other)| one == other).count()
    }

    /// Whether its name or its folder says that it holds tests, which may need a library.
    pub(super) fn is_test(&self) -> bool {
        let stem = self.stem();
        self.folder().split('/').any(|part| matches!(part, "test" | "tests"))
            || stem.starts_with("test_")
            || stem.starts_with("Test")
            || ["_test", ".test", "Test", "Tests"].iter().any(|end| stem.ends_with(end))
    }

    /// The files' names among its strings, such as those that it includes.
    pub(super) fn names_mentioned(&self) -> impl Iterator<Item = &str> {
        let strings = self.tokens.iter().filter(|token| is_string(token));
        strings.map(|token| names::file_name(token.trim_matches(['"', '\'', '`'])))
    }
}

pub(super) fn is_string(token: &str) -> bool {
    token.starts_with(['"', '\'', '`'])
}

/// The tokens but for the strings, a space apart.
fn joined(tokens: &[String]) -> String {
    tokens
        .iter()
        .map(String::as_str)
        .filter(|token| !is_string(token))
        .collect::<Vec<_>>()
        .join(" ")
}
