//! Hands a [`Tree`] to serde. Unlike serde_json, it rounds no number and quotes no value.

use std::str::FromStr;
use std::{fmt, vec};

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    self, DeserializeSeed, Deserializer, Expected, IntoDeserializer, MapAccess, SeqAccess,
    Unexpected, Visitor,
};

use super::tree::{Branch, Tree, digits};
use crate::value::Number;
use crate::wire;

type Result<T> = std::result::Result<T, Refusal>;

/// Why the API's type did not take a value.
#[derive(Debug)]
pub struct Refusal(pub wire::Error);

impl Refusal {
    fn new(problem: impl Into<String>) -> Self {
        Self(wire::Error::new(problem))
    }
}

impl de::Error for Refusal {
    fn custom<T: fmt::Display>(_may_quote_the_value: T) -> Self {
        Self::new("the API's type does not take this value")
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new(format!("the API's type expects {expected}"))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(format!("the API's type needs `{field}`, and nothing of that wire name is set"))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Refusal {}

/// Defines the methods for Rust's number types. Each takes a number, or a string of digits, if the
/// type can hold it exactly.
macro_rules! numbers {
    ($($method:ident => $visit:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let number = match &self {
                Self::Number(number) => Some(number.clone()),
                Self::String(text) => text.parse().ok(),
                _ => None,
            };
            match number {
                Some(number) => visitor.$visit(exactly(&number).ok_or_else(inexact)?),
                None => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Tree {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Null => visitor.visit_unit(),
            Self::Bool(flag) => visitor.visit_bool(flag),
            Self::Number(number) => match (exactly(&number), number.to_i64()) {
                (Some(unsigned), _) => visitor.visit_u64(unsigned),
                (None, Some(signed)) => visitor.visit_i64(signed),
                (None, None) => visitor.visit_f64(exactly(&number).ok_or_else(inexact)?),
            },
            Self::String(text) => visitor.visit_string(text),
            Self::List(items) => {
                let mut items = Items(items.into_iter());
                let taken = visitor.visit_seq(&mut items)?;
                match items.0.next() {
                    Some(_) => Err(Refusal::new("the API's type takes fewer elements")),
                    None => Ok(taken),
                }
            }
            Self::Map(entries) => visitor.visit_map(Entries::of(entries)),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Number(number) => visitor.visit_string(digits(&number)),
            other => other.deserialize_any(visitor),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_string(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Null => visitor.visit_none(),
            other => visitor.visit_some(other),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        match self {
            Self::String(variant) => visitor.visit_enum(variant.into_deserializer()),
            Self::Map(entries) if entries.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Entries::of(entries)))
            }
            other => other.deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    numbers! {
        deserialize_i8 => visit_i8, deserialize_u8 => visit_u8,
        deserialize_i16 => visit_i16, deserialize_u16 => visit_u16,
        deserialize_i32 => visit_i32, deserialize_u32 => visit_u32,
        deserialize_i64 => visit_i64, deserialize_u64 => visit_u64,
        deserialize_i128 => visit_i128, deserialize_u128 => visit_u128,
        deserialize_f32 => visit_f32, deserialize_f64 => visit_f64,
    }

    serde::forward_to_deserialize_any! {
        bool char bytes byte_buf unit unit_struct seq tuple tuple_struct map struct identifier
    }
}

/// The number as a `T`, if that is written out as the same number again.
fn exactly<T: FromStr + ToString>(number: &Number) -> Option<T> {
    let converted: T = digits(number).parse().ok()?;
    (converted.to_string().parse().as_ref() == Ok(number)).then_some(converted)
}

fn inexact() -> Refusal {
    Refusal::new("the API's type cannot hold this number exactly")
}

fn read<'de, S: DeserializeSeed<'de>>(seed: S, branch: Branch) -> Result<S::Value> {
    seed.deserialize(branch.tree).map_err(|refusal| Refusal(refusal.0.within(branch.step)))
}

struct Items(vec::IntoIter<Branch>);

impl<'de> SeqAccess<'de> for Items {
    type Error = Refusal;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next().map(|item| read(seed, item)).transpose()
    }
}

struct Entries {
    rest: vec::IntoIter<(String, Branch)>,
    after_key: Option<Branch>,
}

impl Entries {
    fn of(entries: Vec<(String, Branch)>) -> Self {
        Self { rest: entries.into_iter(), after_key: None }
    }
}

impl<'de> MapAccess<'de> for Entries {
    type Error = Refusal;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((key, entry)) = self.rest.next() else { return Ok(None) };
        let key = Branch { step: entry.step.clone(), tree: Tree::String(key) };
        self.after_key = Some(entry);
        read(seed, key).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        read(seed, self.after_key.take().expect("serde asks for a key before its value"))
    }
}
