//! The table of languages, and reading a source file as its tokens.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use clearway_core::base::names;
use regex_lite::Regex;
use serde::{Deserialize, Deserializer};

pub static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Table {
        language: Vec<Language>,
    }
    let table = toml::from_str::<Table>(include_str!("languages.toml"));
    table.map(|table| table.language).unwrap_or_default()
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    pub name: String,
    extensions: Vec<String>,
    #[serde(default)]
    headers: Vec<String>,
    /// The patterns of a comment and of a string, where they are not C's.
    comment: Option<String>,
    string: Option<String>,
    /// The pattern of a main function, among tokens that are a space apart.
    #[serde(deserialize_with = "pattern")]
    pub(super) main: Regex,
    /// Whether a file with no main function can never be the entry.
    #[serde(default)]
    pub(super) needs_main: bool,
    /// Where several files are compiled together, the pattern of a name that one gives the others.
    #[serde(default, deserialize_with = "some_pattern")]
    pub(super) defines: Option<Regex>,
    /// Whether those must all be in the entry's folder.
    #[serde(default)]
    pub(super) is_one_folder: bool,
    /// Another language whose files its compiler takes too.
    pub(super) also_links: Option<String>,
    /// Whether a file must have the name of its public class.
    #[serde(default)]
    pub(super) named_by_class: bool,
    /// The file that makes a folder a package, and how an entry in one is run.
    pub(super) package_file: Option<String>,
    pub(super) run_in_package: Option<Vec<String>>,
    /// The compiler or the interpreter, by each name that it may have.
    pub(crate) tools: Vec<String>,
    /// The arguments on which the tool prints its own path or its home folder, since what is on the
    /// PATH may be a version manager's stand-in.
    pub(crate) locate: Option<Vec<String>>,
    /// The argument on which the tool prints its version.
    #[serde(default = "usual_version_argument")]
    pub(crate) version: String,
    pub(super) build: Vec<String>,
    /// A line of the build's output that has this is about Clearway's options, and is left out.
    pub(crate) noise: Option<String>,
    pub(super) cargo_build: Option<Vec<String>>,
    pub(super) run: Vec<String>,
    #[serde(default)]
    pub(crate) variables: BTreeMap<String, String>,
    /// The name and the text of a file that the build needs in its folder.
    pub(super) project_file: Option<[String; 2]>,
    /// The name and the text of a program that shows whether the toolchain works.
    pub(super) sample: [String; 2],
}

// What is never closed is a token all the same, so that no text is searched twice.
const COMMENT: &str = r"//[^\n]*|/\*.*?(?:\*/|$)";
const STRING: &str = r#""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"#;

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Regex, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

fn some_pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Regex>, D::Error> {
    pattern(deserializer).map(Some)
}

/// A word of a command, unless it is only for the other task.
pub(super) fn for_task(word: &str, is_for_a_solver: bool) -> Option<&str> {
    match word.split_once('=') {
        Some(("{solver}", word)) => is_for_a_solver.then_some(word),
        Some(("{program}", word)) => (!is_for_a_solver).then_some(word),
        _ => Some(word),
    }
}

fn usual_version_argument() -> String {
    "--version".to_owned()
}

fn has_any_extension(path: &str, extensions: &[String]) -> bool {
    extensions.iter().any(|extension| names::has_extension(path, &[extension]))
}

impl Language {
    /// The language whose source or header a file is.
    pub(super) fn of(path: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.is_source(path) || language.is_header(path))
    }

    pub(super) fn named(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.name == name)
    }

    /// The options that a statement gives for it, such as the standard.
    pub fn options(&self, is_for_a_solver: bool) -> Vec<&str> {
        let is_told =
            |word: &&str| ["-std=", "--edition=", "-O"].iter().any(|start| word.starts_with(start));
        self.build
            .iter()
            .filter_map(|word| for_task(word, is_for_a_solver))
            .filter(is_told)
            .collect()
    }

    pub(super) fn is_source(&self, path: &str) -> bool {
        has_any_extension(path, &self.extensions)
    }

    pub(super) fn has_headers(&self) -> bool {
        !self.headers.is_empty()
    }

    pub(super) fn is_header(&self, path: &str) -> bool {
        has_any_extension(path, &self.headers)
    }

    /// The words, signs and strings of a text, without its comments and white space.
    pub(super) fn tokens(&self, text: &str) -> Vec<String> {
        let comment = self.comment.as_deref().unwrap_or(COMMENT);
        let string = self.string.as_deref().unwrap_or(STRING);
        let pattern = format!(r"(?s)(?:{comment})|({string}|(?:\w|[^\x00-\x7f])+|\S)");
        let Ok(pattern) = Regex::new(&pattern) else { return Vec::new() };
        pattern.captures_iter(text).filter_map(|it| Some(it.get(1)?.as_str().to_owned())).collect()
    }
}
