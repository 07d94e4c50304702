//! Tells when a build or a run fails for want of a program that this machine lacks.

use clearway_core::base::text::quoted;
use regex_lite::Regex;

use super::Project;

/// How shells and `make` say that there is no such program, with its name.
const LACKS_A_PROGRAM: &str = r"(?m)([\w.+-]+): (?:command )?not found$|env: .?([\w.+-]+).?: No such file|make: ([\w.+-]+): No such file";

impl Project {
    /// Why a build or a run that has failed with these words is no fault of the program, if it is not.
    pub(crate) fn excuse(&self, printed: &str) -> Option<String> {
        let pattern = Regex::new(LACKS_A_PROGRAM).ok()?;
        let mut names = pattern
            .captures_iter(printed)
            .filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str()));
        let program = names.find(|name| self.calls(name))?;
        Some(format!("it needs {}, which is not installed here", quoted(program)))
    }

    /// Whether its commands or files name a program, so that the name is nothing that a run made up.
    fn calls(&self, name: &str) -> bool {
        let commands = self.build.iter().flatten().chain(&self.run).map(String::as_bytes);
        let mut texts = commands.chain(self.files.iter().map(|file| &file.content[..]));
        name != "clearway"
            && texts.any(|text| memchr::memmem::find(text, name.as_bytes()).is_some())
    }
}
