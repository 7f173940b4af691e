//! Types as Terraform writes them, and `integer`: `list(string)`, `object({ id = integer })`.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::mistakes::suggest;
use crate::model::{Declared, Type};

/// Keeps generated Rust types well inside what rustc will unfold.
const MAX_DEPTH: usize = 8;

/// What a word of a type stands for.
#[derive(Clone, Copy)]
enum Word {
    String,
    Number,
    Integer,
    Bool,
    Dynamic,
    Collection(fn(Type) -> Type),
    Tuple,
    Object,
}

const WORDS: [(&str, Word); 11] = [
    ("string", Word::String),
    ("number", Word::Number),
    ("integer", Word::Integer),
    ("bool", Word::Bool),
    ("dynamic", Word::Dynamic),
    ("any", Word::Dynamic),
    ("list", Word::Collection(Type::list)),
    ("set", Word::Collection(Type::set)),
    ("map", Word::Collection(Type::map)),
    ("tuple", Word::Tuple),
    ("object", Word::Object),
];

impl FromStr for Declared {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: text, has_integers: false, has_numbers: false };
        let ty = parser.ty(0)?;
        let rest = parser.rest.trim();
        if !rest.is_empty() {
            return Err(format!("unexpected `{rest}` after the type; remove it"));
        }
        if parser.has_integers && (parser.has_numbers || ty.has_dynamic()) {
            return Err("one type cannot hold `integer` beside `number` or `dynamic`; use nested \
                        `attributes`, or `number` throughout"
                .into());
        }
        Ok(Self { ty, has_integers: parser.has_integers })
    }
}

/// As a configuration would write it, where there is no `integer`.
impl fmt::Display for Declared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ty.fmt(f)
    }
}

struct Parser<'a> {
    /// The text not yet read.
    rest: &'a str,
    has_integers: bool,
    has_numbers: bool,
}

impl<'a> Parser<'a> {
    fn ty(&mut self, depth: usize) -> Result<Type, String> {
        if depth > MAX_DEPTH {
            return Err(format!(
                "the type is nested more than {MAX_DEPTH} levels deep; use `dynamic`"
            ));
        }
        match self.word()? {
            Word::String => Ok(Type::String),
            Word::Number => {
                self.has_numbers = true;
                Ok(Type::Number)
            }
            Word::Integer => {
                self.has_integers = true;
                Ok(Type::Number)
            }
            Word::Bool => Ok(Type::Bool),
            Word::Dynamic => Ok(Type::Dynamic),
            Word::Collection(of) => self.in_parentheses(|parser| parser.ty(depth + 1).map(of)),
            Word::Tuple => self.in_parentheses(|parser| parser.tuple(depth + 1)),
            Word::Object => self.in_parentheses(|parser| parser.object(depth + 1)),
        }
    }

    fn word(&mut self) -> Result<Word, String> {
        let written = self.name();
        if let Some((_, word)) = WORDS.iter().find(|(spelling, _)| *spelling == written) {
            return Ok(*word);
        }
        let advice = suggest(written, WORDS.map(|(spelling, _)| spelling));
        if written.is_empty() {
            return Err(format!("expected a type at `{}`; {advice}", self.rest));
        }
        Err(format!("unknown type `{written}`; {advice}"))
    }

    fn in_parentheses(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<Type, String>,
    ) -> Result<Type, String> {
        self.expect('(')?;
        let ty = inside(self)?;
        self.expect(')')?;
        Ok(ty)
    }

    fn tuple(&mut self, depth: usize) -> Result<Type, String> {
        self.expect('[')?;
        let mut items = Vec::new();
        while !self.eat(']') {
            items.push(self.ty(depth)?);
            self.eat(',');
        }
        Ok(Type::tuple(items))
    }

    /// Commas are optional, since Terraform also takes one attribute a line.
    fn object(&mut self, depth: usize) -> Result<Type, String> {
        self.expect('{')?;
        let mut attributes = BTreeMap::new();
        while !self.eat('}') {
            let name = self.name();
            if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
                return Err(
                    "expected a name that starts with a letter, as in `object({ id = string })`"
                        .into(),
                );
            }
            self.expect('=')?;
            if attributes.insert(name, self.ty(depth)?).is_some() {
                return Err(format!("the object has `{name}` twice; remove one"));
            }
            self.eat(',');
        }
        Ok(Type::object(attributes))
    }

    fn name(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(|letter: char| {
            letter.is_ascii_alphanumeric() || "_-".contains(letter)
        });
        &text[..text.len() - self.rest.len()]
    }

    fn eat(&mut self, sign: char) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(sign) else { return false };
        self.rest = rest;
        true
    }

    fn expect(&mut self, sign: char) -> Result<(), String> {
        if self.eat(sign) {
            return Ok(());
        }
        Err(format!(
            "the type lacks a `{sign}`; write it like `list(string)`, `tuple([string, bool])` or \
             `object({{ id = string }})`"
        ))
    }
}
