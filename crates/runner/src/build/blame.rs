//! Tells when a program fails only for what this machine lacks, and says what to do about it.

use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::text::quoted;
use regex_lite::Regex;

use super::Project;

const MANIFESTS: [&str; 9] = [
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "Cargo.toml",
    "package.json",
    "requirements.txt",
    "pyproject.toml",
    "go.mod",
    "packages.config",
];

/// How compilers and runtimes say that they lack a library, with its name.
const LACKS_A_LIBRARY: &str = r"package ([\w.]+) does not exist|No module named '([\w.]+)'|Cannot find (?:module|package) '([\w@][^']*)'|no matching package named `([\w-]+)`|type or namespace name '(\w+)'|(?:no required module provides|for module providing) package ([^\s;]+)";
/// Parts of a library's name that every manifest has.
const COMMON_WORDS: [&str; 9] =
    ["org", "com", "net", "java", "javax", "github", "api", "System", "Microsoft"];

const NEWER_LANGUAGE: &str = r"preview feature|not supported in -source|class file has wrong version|requires rustc|feature `edition\d+` is required|version of Cargo is older|requires go >=|error CS(8652|8370|8400|8773|8936|9058|9202)";
/// The release of Java that a `pom.xml` or a `build.gradle` asks for.
const JAVA_RELEASE: &str = r"(?:release>|source>|java\.version>|VERSION_|Compatibility *= *'?|LanguageVersion\.of\()(\d\d)\b";

const PYTHON_2: &str = r"Missing parentheses in call to '(print|exec)'|multiple exception types must be parenthesized|name '(xrange|raw_input|unicode|basestring)' is not defined|no attribute '(iteritems|itervalues|has_key)'";

/// How shells and `make` say that there is no such program, with its name.
const LACKS_A_PROGRAM: &str = r"(?m)([\w.+-]+): (?:command )?not found$|env: .?([\w.+-]+).?: No such file|make: ([\w.+-]+): No such file";

impl Project {
    /// Why a build or a run that has failed with these words is no fault of the program, if it is not.
    /// `version` is the toolchain's.
    pub(crate) fn excuse(&self, printed: &str, version: &str) -> Option<String> {
        let is_python = self.language.as_deref() == Some("python");
        if let Some((library, manifest)) =
            names_in(LACKS_A_LIBRARY, printed).into_iter().find_map(|name| self.in_a_manifest(name))
        {
            Some(format!(
                "it needs the library {}, which its {} names, and Clearway downloads nothing; do without it, or put it among the program's files",
                quoted(&library),
                names::file_name(manifest),
            ))
        } else if is_match(NEWER_LANGUAGE, printed) || self.asks_for_a_newer_java(version) {
            Some(format!(
                "it is written for a newer language than is installed here, {version}; install a newer one, or keep to this"
            ))
        } else if is_python && is_match(PYTHON_2, printed) {
            Some("it is in Python 2, and Clearway runs Python 3; port it, or start it from a script called `run`".to_owned())
        } else {
            let program =
                names_in(LACKS_A_PROGRAM, printed).into_iter().find(|name| self.calls(name))?;
            Some(format!("it needs {}, which is not installed here", quoted(program)))
        }
    }

    fn manifests(&self) -> impl Iterator<Item = &NewFile> {
        self.files.iter().filter(|file| {
            MANIFESTS.contains(&names::file_name(&file.path)) || file.path.ends_with(".csproj")
        })
    }

    /// What a manifest calls a library that the program imports, and that manifest.
    fn in_a_manifest(&self, library: &str) -> Option<(String, &str)> {
        let words =
            library.split(['.', '/']).filter(|word| word.len() > 2 && !COMMON_WORDS.contains(word));
        // A manifest names the program's own packages too, and those have folders.
        let is_own = |word: &str| {
            self.files.iter().any(|file| file.path.split(['/', '.']).any(|part| part == word))
        };
        let words: Vec<String> =
            words.take(2).filter(|word| !is_own(word)).map(str::to_lowercase).collect();
        self.manifests().find_map(|manifest| {
            let text = String::from_utf8_lossy(&manifest.content);
            let mut names = text.split(|character: char| {
                !character.is_alphanumeric() && !"._-/@".contains(character)
            });
            let name =
                names.find(|name| words.iter().any(|word| name.to_lowercase().contains(word)))?;
            Some((name.to_owned(), manifest.path.as_str()))
        })
    }

    fn asks_for_a_newer_java(&self, version: &str) -> bool {
        let number = |name: &&str| name.parse::<u32>().ok();
        let installed = names_in(r"^javac (\d+)", version).first().and_then(number);
        let asked = |manifest: &NewFile| {
            names_in(JAVA_RELEASE, &String::from_utf8_lossy(&manifest.content))
                .iter()
                .filter_map(number)
                .max()
        };
        installed.is_some() && self.manifests().filter_map(asked).max() > installed
    }

    /// Whether its commands or files name a program, so that the name is nothing that a run made up.
    fn calls(&self, name: &str) -> bool {
        let commands = self.build.iter().flatten().chain(&self.run).map(String::as_bytes);
        let mut texts = commands.chain(self.files.iter().map(|file| &file.content[..]));
        name != "clearway"
            && texts.any(|text| memchr::memmem::find(text, name.as_bytes()).is_some())
    }
}

fn is_match(pattern: &str, text: &str) -> bool {
    Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(text))
}

/// The group that each match of a pattern has.
fn names_in<'a>(pattern: &str, text: &'a str) -> Vec<&'a str> {
    let Ok(pattern) = Regex::new(pattern) else { return Vec::new() };
    pattern
        .captures_iter(text)
        .filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str()))
        .collect()
}
