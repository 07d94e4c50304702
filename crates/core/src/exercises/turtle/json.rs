//! JSON as the exercise's original program takes it, read in place: with comments, trailing commas,
//! single quotes, bare keys, and numbers and booleans in quotes.
//!
//! No tree is built: a value is a slice of the text, so memory does not grow with the file, and
//! every value knows its own position.

use std::borrow::Cow;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::base::source::Fault;
use crate::base::text::{did_you_mean, quoted};

/// How deep arrays and objects may nest.
const MAX_DEPTH: usize = 64;

/// The text of one value whose syntax is checked.
#[derive(Clone, Copy)]
pub(super) struct Value<'text>(&'text str);

impl<'text> Value<'text> {
    /// The one value that a file holds.
    pub(super) fn parse(text: &'text str) -> Result<Self, Fault<'text>> {
        let mut tokens = Tokens::new(text)?;
        let value = tokens.value(0)?;
        match tokens.current {
            None => Ok(value),
            Some(_) => Err(tokens.unexpected("the end of the file")),
        }
    }

    pub(super) fn text(self) -> &'text str {
        self.0
    }

    pub(super) fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub(super) fn as_bool(self) -> Option<bool> {
        match self.as_str() {
            Some(text) => text.trim().to_ascii_lowercase().parse().ok(),
            None => self.0.parse().ok(),
        }
    }

    pub(super) fn as_str(self) -> Option<Cow<'text, str>> {
        match Tokens::new(self.0).ok()?.current? {
            Token::String(text) => Some(text),
            Token::Word(key) => Some(key.into()),
            _ => None,
        }
    }

    /// The number, if it is exactly whole, as `5`, `5.0` and `1e17` are. It saturates.
    pub(super) fn as_whole(self) -> Option<i128> {
        if let Ok(plain) = self.0.parse() {
            return Some(plain);
        }
        if let Some(text) = self.as_str() {
            return text.trim().parse().ok();
        }
        let (sign, unsigned) =
            self.0.strip_prefix('-').map_or((1, self.0), |unsigned| (-1, unsigned));
        if !unsigned.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let beyond_i32 = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
        let digits = format!("{whole}{fraction}");
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Some(0);
        }
        let zeros = i64::from(exponent.parse().unwrap_or(beyond_i32)) + whole.len() as i64
            - significant.len() as i64;
        let scale = 10_i128.saturating_pow(u32::try_from(zeros.min(100)).ok()?);
        Some(sign * significant.parse().unwrap_or(i128::MAX).saturating_mul(scale))
    }

    /// The elements, if this is an array.
    pub(super) fn elements(self) -> Option<impl Iterator<Item = Self>> {
        self.children('[')
    }

    /// The keys and values, if this is an object.
    pub(super) fn members(self) -> Option<impl Iterator<Item = (Self, Self)>> {
        let mut children = self.children('{')?;
        Some(std::iter::from_fn(move || Some((children.next()?, children.next()?))))
    }

    fn children(self, opening: char) -> Option<impl Iterator<Item = Self> + use<'text>> {
        let mut tokens = Tokens::new(self.0.strip_prefix(opening)?).ok()?;
        Some(std::iter::from_fn(move || {
            if matches!(tokens.current.as_ref()?, Token::CloseBrace | Token::CloseBracket) {
                return None;
            }
            let is_bare_key = matches!(tokens.current, Some(Token::Word(_)));
            let child = if is_bare_key { tokens.key() } else { tokens.value(0) }.ok()?;
            tokens.advance().ok()?; // The comma, the colon or the closing bracket.
            Some(child)
        }))
    }
}

/// The tokens of a text, without its comments.
struct Tokens<'text> {
    text: &'text str,
    scanner: Scanner<'text>,
    current: Option<Token<'text>>,
    previous_end: usize,
}

impl<'text> Tokens<'text> {
    fn new(text: &'text str) -> Result<Self, Fault<'text>> {
        let options = ScannerOptions {
            allow_single_quoted_strings: true,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let mut tokens =
            Self { text, scanner: Scanner::new(text, &options), current: None, previous_end: 0 };
        tokens.advance()?;
        Ok(tokens)
    }

    fn advance(&mut self) -> Result<(), Fault<'text>> {
        self.previous_end = self.scanner.token_end();
        loop {
            self.current = self.scanner.scan().map_err(|error| {
                let rest = &self.text[self.scanner.token_start()..];
                let word = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
                let at = &rest[..word.max(rest.chars().next().map_or(0, char::len_utf8))];
                let cause = error.kind().to_string().to_lowercase();
                Fault::new(at, format!("not valid JSON: {cause}")).expected("JSON").help(advice(at))
            })?;
            if !matches!(self.current, Some(Token::CommentLine(_) | Token::CommentBlock(_))) {
                return Ok(());
            }
        }
    }

    /// Checks one value, and moves past it.
    fn value(&mut self, depth: usize) -> Result<Value<'text>, Fault<'text>> {
        let start = self.scanner.token_start();
        match self.current {
            Some(Token::OpenBrace | Token::OpenBracket) if depth == MAX_DEPTH => {
                let message = format!("the JSON nests deeper than the limit of {MAX_DEPTH}");
                return Err(Fault::new(&self.text[start..=start], message));
            }
            Some(Token::OpenBrace) => {
                self.list(&Token::CloseBrace, |tokens| tokens.member(depth + 1))?
            }
            Some(Token::OpenBracket) => {
                self.list(&Token::CloseBracket, |tokens| tokens.value(depth + 1))?
            }
            Some(Token::String(_) | Token::Number(_) | Token::Boolean(_) | Token::Null) => {
                self.advance()?
            }
            _ => return Err(self.unexpected("a value")),
        }
        Ok(Value(&self.text[start..self.previous_end]))
    }

    fn key(&mut self) -> Result<Value<'text>, Fault<'text>> {
        if !matches!(self.current, Some(Token::String(_) | Token::Word(_))) {
            return Err(self.unexpected("a key"));
        }
        let start = self.scanner.token_start();
        self.advance()?;
        Ok(Value(&self.text[start..self.previous_end]))
    }

    fn member(&mut self, depth: usize) -> Result<Value<'text>, Fault<'text>> {
        self.key()?;
        if self.current != Some(Token::Colon) {
            return Err(self.unexpected("`:`"));
        }
        self.advance()?;
        self.value(depth)
    }

    fn list(
        &mut self,
        closing: &Token,
        item: impl Fn(&mut Self) -> Result<Value<'text>, Fault<'text>>,
    ) -> Result<(), Fault<'text>> {
        self.advance()?;
        while self.current.as_ref() != Some(closing) {
            item(self)?;
            if self.current == Some(Token::Comma) {
                self.advance()?;
            } else if self.current.as_ref() != Some(closing) {
                return Err(self.unexpected(&format!("`,` or `{}`", closing.as_str())));
            }
        }
        self.advance()
    }

    fn unexpected(&self, expected: &str) -> Fault<'text> {
        if self.current.is_none() {
            let at = &self.text[self.previous_end..self.previous_end];
            let message = if self.previous_end == 0 {
                "the settings are empty"
            } else {
                "the JSON ends too early"
            };
            return Fault::new(at, message).expected(expected);
        }
        let at = &self.text[self.scanner.token_start()..self.scanner.token_end()];
        Fault::new(at, format!("not valid JSON: unexpected {}", quoted(at)))
            .expected(expected)
            .help(advice(at))
    }
}

/// How to mend a token that other languages would allow.
fn advice(token: &str) -> Option<String> {
    const LITERALS: [&str; 3] = ["true", "false", "null"];
    if token.starts_with(['“', '”', '„', '‘', '’']) {
        return Some("JSON needs straight double quotes: \"".to_owned());
    }
    let is_bare_word =
        token.starts_with(|first: char| first.is_ascii_alphabetic()) && !LITERALS.contains(&token);
    let literal = if token.len() > 2 { did_you_mean(token, LITERALS) } else { None };
    is_bare_word.then(|| literal.unwrap_or_else(|| "JSON puts text in double quotes".to_owned()))
}
