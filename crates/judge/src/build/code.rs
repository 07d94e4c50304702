//! The source files among what a student sent, and what can be told from their tokens.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Source;
use clearway_course::names;

use super::language::{LANGUAGES, Language};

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
/// Two programs with fewer tokens of their own than this may be the same by chance.
const FEWEST_OWN_TOKENS: usize = 30;

/// A source file or a header.
pub(super) struct Code {
    /// Its place among the student's files.
    pub(super) file: usize,
    pub(super) path: String,
    pub(super) text: String,
    pub(super) language: &'static Language,
    pub(super) tokens: Vec<String>,
}

pub(super) fn read_all(files: &[NewFile]) -> Result<Vec<Code>, String> {
    let mut all = Vec::new();
    let mut bytes = 0;
    for (file, NewFile { path, content }) in files.iter().enumerate() {
        let language =
            LANGUAGES.iter().find(|language| language.is_source(path) || language.is_header(path));
        let is_built = path.split('/').any(|part| BUILD_FOLDERS.contains(&part));
        let Some(language) = language.filter(|_| !is_built) else { continue };
        bytes += content.len();
        if bytes > MOST_BYTES {
            return Err(format!("its source is over the limit of {} MiB", MOST_BYTES >> 20));
        }
        // A compiler may refuse a byte-order mark, UTF-16 or a no-break space.
        let text = Source::new(path, content.as_slice()).text().to_owned();
        all.push(Code { file, path: path.clone(), tokens: language.tokens(&text), text, language });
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
        self.has_main_among(&self.tokens)
    }

    pub(super) fn has_main_among(&self, tokens: &[String]) -> bool {
        let code: Vec<&str> =
            tokens.iter().map(String::as_str).filter(|it| !is_string(it)).collect();
        self.language.main.is_match(&code.join(" "))
    }

    /// Whether its name or its folder says that it holds tests, which may need a library.
    pub(super) fn is_test(&self) -> bool {
        let stem = self.stem();
        self.folder().split('/').any(|part| matches!(part, "test" | "tests"))
            || stem.starts_with("test_")
            || ["_test", ".test", "Test", "Tests"].iter().any(|end| stem.ends_with(end))
    }

    /// The files' names among its strings, such as those that it includes.
    pub(super) fn names_mentioned(&self) -> impl Iterator<Item = &str> {
        let strings = self.tokens.iter().filter(|token| is_string(token));
        strings.map(|token| names::file_name(token.trim_matches(['"', '\'', '`'])))
    }
}

fn is_string(token: &str) -> bool {
    token.starts_with(['"', '\'', '`'])
}

/// Equal for programs that differ only in names of files, comments and white space. `None` if little
/// has been added to the `starters`.
pub(super) fn fingerprint(all: &[Code], starters: &[Code]) -> Option<u64> {
    let mut given: HashMap<&str, usize> = HashMap::new();
    let is_used = |starter: &&Code| all.iter().any(|it| it.language.name == starter.language.name);
    for token in starters.iter().filter(is_used).flat_map(|it| &it.tokens) {
        *given.entry(token).or_default() += 1;
    }
    let is_own = |token: &&String| match given.get_mut(token.as_str()) {
        Some(left @ 1..) => {
            *left -= 1;
            false
        }
        _ => true,
    };
    if all.iter().flat_map(|it| &it.tokens).filter(is_own).count() < FEWEST_OWN_TOKENS {
        return None;
    }

    // To rename a file is to rename its class or module, and the strings that name it.
    let files: HashSet<&str> = all.iter().flat_map(|it| [it.name(), it.stem()]).collect();
    let declared = all.iter().flat_map(|it| it.tokens.windows(2));
    let modules: HashSet<&str> = declared
        .filter(|pair| {
            ["class", "enum", "from", "import", "interface", "mod", "record"]
                .contains(&pair[0].as_str())
        })
        .map(|pair| pair[1].as_str())
        .filter(|name| files.contains(name))
        .collect();
    let names_a_file = |token: &str| match is_string(token) {
        true => {
            files.contains(names::file_name(token.trim_matches(['"', '\''])))
                && token.contains(['.', '/'])
        }
        false => modules.contains(token),
    };
    let tokens = |code: &'_ Code| {
        digest(code.tokens.iter().filter(|token| !names_a_file(token)).collect::<Vec<_>>())
    };
    let mut digests: Vec<u64> = all.iter().filter(|it| !it.tokens.is_empty()).map(tokens).collect();
    digests.sort_unstable();
    Some(digest(digests))
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
