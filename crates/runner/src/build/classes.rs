//! The classes of a Java file, which settle what the file must be called and how it is started.

use super::code::Code;

/// Each declaration at the top of the file, as the tokens before its brace and those within it.
fn declarations(tokens: &[String]) -> Vec<(&[String], &[String])> {
    let mut found = Vec::new();
    let mut depth = 0_usize;
    let mut start = 0;
    let mut body = 0;
    for (index, token) in tokens.iter().enumerate() {
        match (token.as_str(), depth) {
            (";", 0) => start = index + 1,
            ("{", 0) => (depth, body) = (1, index),
            ("{", _) => depth += 1,
            ("}", 1) => {
                found.push((&tokens[start..body], &tokens[body..index]));
                (depth, start) = (0, index + 1);
            }
            ("}", _) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    // A brace that is never closed is the compiler's to point out.
    if depth > 0 {
        found.push((&tokens[start..body], &tokens[body..]));
    }
    found
}

fn name_in(heading: &[String]) -> Option<&str> {
    let is_a_type = |word: &str| matches!(word, "class" | "enum" | "interface" | "record");
    let name = &heading.windows(2).find(|pair| is_a_type(&pair[0]))?[1];
    name.starts_with(char::is_alphabetic).then_some(name)
}

pub(super) fn public_class(code: &Code) -> Option<&str> {
    let mut headings = declarations(&code.tokens).into_iter().map(|(heading, _)| heading);
    name_in(headings.find(|heading| heading.iter().any(|word| word == "public"))?)
}

/// The class that has the main method, with its package.
pub(super) fn main_class(code: &Code) -> String {
    let mut with_main = declarations(&code.tokens);
    with_main.retain(|(_, body)| code.has_main_among(body));
    let names = with_main.into_iter().filter_map(|(heading, _)| name_in(heading));
    let name = names.min_by_key(|name| *name != code.stem()).unwrap_or(code.stem());
    match code.tokens.split(|token| token == ";").next() {
        Some([first, package @ ..]) if first == "package" => format!("{}.{name}", package.concat()),
        _ => name.to_owned(),
    }
}
