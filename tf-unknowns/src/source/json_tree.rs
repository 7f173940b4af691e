//! JSON whose nodes know their place, and whose objects keep repeated keys.

use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::SyntaxError;

const MAX_DEPTH: usize = 128;

pub struct Node {
    pub range: Range<usize>,
    pub content: Content,
}

pub enum Content {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Array(Vec<Node>),
    Object(Vec<Member>),
}

pub struct Member {
    pub name: String,
    pub key: Node,
    pub value: Node,
}

pub fn parse(text: &str) -> Result<Node, SyntaxError> {
    let raw: &RawValue = serde_json::from_str(text).map_err(|error| {
        let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        SyntaxError { position: earlier_lines.map(str::len).sum(), message: error.to_string() }
    })?;
    node(text, raw, 0)
}

fn node(text: &str, raw: &RawValue, depth: usize) -> Result<Node, SyntaxError> {
    let raw = raw.get();
    // A raw value is a slice of the text.
    let start = raw.as_ptr().addr() - text.as_ptr().addr();
    let mistake = |message: String| SyntaxError { position: start, message };
    let invalid = |error: serde_json::Error| mistake(error.to_string());
    if depth > MAX_DEPTH {
        return Err(mistake(format!("expected at most {MAX_DEPTH} nested levels")));
    }
    let inner = |raw| node(text, raw, depth + 1);
    let content = match raw.chars().next() {
        Some('n') => Content::Null,
        Some('t' | 'f') => Content::Bool(raw == "true"),
        Some('"') => Content::Text(serde_json::from_str(raw).map_err(invalid)?),
        Some('[') => {
            let items: Vec<&RawValue> = serde_json::from_str(raw).map_err(invalid)?;
            Content::Array(items.into_iter().map(inner).collect::<Result<_, _>>()?)
        }
        Some('{') => {
            let Pairs(pairs) = serde_json::from_str(raw).map_err(invalid)?;
            let mut members = Vec::new();
            for (key, value) in pairs {
                let name = serde_json::from_str(key.get()).map_err(invalid)?;
                members.push(Member { name, key: inner(key)?, value: inner(value)? });
            }
            Content::Object(members)
        }
        _ => Content::Number(raw.parse().unwrap_or(f64::NAN)),
    };
    Ok(Node { range: start..start + raw.len(), content })
}

/// Where in the file each byte of a decoded string was written, and then where the string ends.
pub fn positions(text: &str, node: &Node, decoded: &str) -> Vec<usize> {
    let mut position = node.range.start + 1;
    let mut positions = Vec::with_capacity(decoded.len() + 1);
    for character in decoded.chars() {
        positions.extend(std::iter::repeat_n(position, character.len_utf8()));
        position += match text.as_bytes()[position..] {
            [b'\\', b'u', ..] => r"\u0000".len() * character.len_utf16(),
            [b'\\', ..] => 2,
            _ => character.len_utf8(),
        };
    }
    positions.push(position);
    positions
}

struct Pairs<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> Deserialize<'de> for Pairs<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Pairs<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}
