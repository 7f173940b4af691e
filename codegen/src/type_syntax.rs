//! Types as Terraform writes them: `list(string)`, `object({ id = number })`.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::mistakes::suggest;
use crate::model::Type;

/// Keeps generated Rust types well inside what rustc will unfold.
const MAX_DEPTH: usize = 8;

const WORDS: [&str; 9] =
    ["string", "number", "bool", "dynamic", "list", "set", "map", "tuple", "object"];

impl FromStr for Type {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parser = Parser(text);
        let ty = parser.ty(0)?;
        match parser.0.trim() {
            "" => Ok(ty),
            rest => Err(format!("unexpected `{rest}` after the type; remove it")),
        }
    }
}

/// The text not yet read.
struct Parser<'a>(&'a str);

impl<'a> Parser<'a> {
    fn ty(&mut self, depth: usize) -> Result<Type, String> {
        if depth > MAX_DEPTH {
            return Err(format!(
                "the type is nested more than {MAX_DEPTH} levels deep; use `dynamic`"
            ));
        }
        let word = match self.word() {
            "string" => return Ok(Type::String),
            "number" => return Ok(Type::Number),
            "bool" => return Ok(Type::Bool),
            "dynamic" | "any" => return Ok(Type::Dynamic),
            "" => return Err(format!("expected a type at `{}`; {}", self.0, suggest("", WORDS))),
            word if WORDS.contains(&word) => word,
            word => return Err(format!("unknown type `{word}`; {}", suggest(word, WORDS))),
        };
        self.expect('(')?;
        let ty = match word {
            "list" => Type::List(self.ty(depth + 1)?.into()),
            "set" => Type::Set(self.ty(depth + 1)?.into()),
            "map" => Type::Map(self.ty(depth + 1)?.into()),
            "tuple" => Type::Tuple(self.items('[', ']', |parser| parser.ty(depth + 1))?),
            _ => self.object(depth + 1)?,
        };
        self.expect(')')?;
        Ok(ty)
    }

    fn object(&mut self, depth: usize) -> Result<Type, String> {
        let mut attributes = BTreeMap::new();
        self.items('{', '}', |parser| {
            let name = parser.word();
            if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
                return Err(
                    "expected a name that starts with a letter, as in `object({ id = string })`"
                        .into(),
                );
            }
            parser.expect('=')?;
            match attributes.insert(name.to_owned(), parser.ty(depth)?) {
                Some(_) => Err(format!("the object has `{name}` twice; remove one")),
                None => Ok(()),
            }
        })?;
        Ok(Type::Object(attributes))
    }

    /// Commas are optional, since Terraform also takes one item a line.
    fn items<T>(
        &mut self,
        open: char,
        close: char,
        mut item: impl FnMut(&mut Self) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        self.expect(open)?;
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            self.eat(',');
        }
        Ok(items)
    }

    fn word(&mut self) -> &'a str {
        let text = self.0.trim_start();
        self.0 = text.trim_start_matches(|letter: char| {
            letter.is_ascii_alphanumeric() || "_-".contains(letter)
        });
        &text[..text.len() - self.0.len()]
    }

    fn eat(&mut self, sign: char) -> bool {
        self.0.trim_start().strip_prefix(sign).map(|rest| self.0 = rest).is_some()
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

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dynamic => f.write_str("dynamic"),
            Self::Bool => f.write_str("bool"),
            Self::Number => f.write_str("number"),
            Self::String => f.write_str("string"),
            Self::List(element) => write!(f, "list({element})"),
            Self::Set(element) => write!(f, "set({element})"),
            Self::Map(element) => write!(f, "map({element})"),
            Self::Tuple(items) => {
                write!(
                    f,
                    "tuple([{}])",
                    items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
                )
            }
            Self::Object(attributes) => {
                let attributes = attributes.iter().map(|(name, ty)| format!("{name} = {ty}"));
                write!(f, "object({{{}}})", attributes.collect::<Vec<_>>().join(", "))
            }
        }
    }
}
