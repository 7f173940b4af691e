//! Types as Terraform writes them, and `integer`: `list(string)`, `object({ id = integer })`.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::mistakes::suggest;
use crate::model::{Declared, Integers, Type};

/// How deep collections and tuples may nest with no object between them. This and `MAX_DEPTH` keep
/// generated Rust types well inside what rustc will unfold. An object starts the count again, since
/// it becomes a struct with a name.
const MAX_IN_A_ROW: usize = 8;
const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, Default)]
struct Depth {
    in_all: usize,
    in_a_row: usize,
}

/// A parsed type or part of one, with which of its numbers are integers.
type Part = (Type, Integers);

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
        let mut parser = Parser { rest: text, has_numbers: false };
        let (ty, integers) = parser.ty(Depth::default())?;
        let rest = parser.rest.trim();
        if !rest.is_empty() {
            return Err(format!("unexpected `{rest}` after the type; remove it"));
        }
        let is_mixed = integers != Integers::None && (parser.has_numbers || ty.has_dynamic());
        Ok(Self { ty, integers, is_mixed })
    }
}

/// Prints the type as a configuration would write it, with `number` in place of `integer`.
impl fmt::Display for Declared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ty.fmt(f)
    }
}

struct Parser<'a> {
    /// The text not yet read.
    rest: &'a str,
    has_numbers: bool,
}

impl<'a> Parser<'a> {
    fn ty(&mut self, depth: Depth) -> Result<Part, String> {
        if depth.in_all > MAX_DEPTH || depth.in_a_row > MAX_IN_A_ROW {
            return Err(format!(
                "the type is nested more than {MAX_IN_A_ROW} levels deep between two objects, or \
                 {MAX_DEPTH} in all; use `dynamic`"
            ));
        }
        let deeper = Depth { in_all: depth.in_all + 1, in_a_row: depth.in_a_row + 1 };
        match self.word()? {
            Word::String => Ok((Type::String, Integers::None)),
            Word::Number => {
                self.has_numbers = true;
                Ok((Type::Number, Integers::None))
            }
            Word::Integer => Ok((Type::Number, Integers::All)),
            Word::Bool => Ok((Type::Bool, Integers::None)),
            Word::Dynamic => Ok((Type::Dynamic, Integers::None)),
            Word::Collection(of) => {
                let (element, integers) = self.in_parentheses(|parser| parser.ty(deeper))?;
                Ok((of(element), integers))
            }
            Word::Tuple => self.in_parentheses(|parser| parser.tuple(deeper)),
            Word::Object => {
                self.in_parentheses(|parser| parser.object(Depth { in_a_row: 0, ..deeper }))
            }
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
        inside: impl FnOnce(&mut Self) -> Result<Part, String>,
    ) -> Result<Part, String> {
        self.expect('(')?;
        let ty = inside(self)?;
        self.expect(')')?;
        Ok(ty)
    }

    fn tuple(&mut self, depth: Depth) -> Result<Part, String> {
        self.expect('[')?;
        let mut items = Vec::new();
        let mut integers = Integers::None;
        while !self.eat(']') {
            let (item, in_item) = self.ty(depth)?;
            items.push(item);
            if in_item != Integers::None {
                integers = Integers::All;
            }
            self.eat(',');
        }
        Ok((Type::tuple(items), integers))
    }

    /// Parses the fields of an object type. Commas are optional, since Terraform also takes one
    /// attribute a line.
    fn object(&mut self, depth: Depth) -> Result<Part, String> {
        self.expect('{')?;
        let mut attributes = BTreeMap::new();
        let mut integers = BTreeMap::new();
        while !self.eat('}') {
            let name = self.name();
            if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
                return Err(
                    "expected a name that starts with a letter, as in `object({ id = string })`"
                        .into(),
                );
            }
            self.expect('=')?;
            let (field, in_field) = self.ty(depth)?;
            if in_field != Integers::None {
                integers.insert(name.to_owned(), in_field);
            }
            if attributes.insert(name, field).is_some() {
                return Err(format!("the object has `{name}` twice; remove one"));
            }
            self.eat(',');
        }
        let integers =
            if integers.is_empty() { Integers::None } else { Integers::InFields(integers) };
        Ok((Type::object(attributes), integers))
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
