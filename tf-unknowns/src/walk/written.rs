//! A value that is spelled out in the source or the plan, one level deep.

use serde_json::Value;

use crate::plan::Part;
use crate::source::Type;
use crate::source::expr::Key;

/// A scalar, or the size of a collection. It may be a secret, so it has no `Debug`.
#[derive(Clone, PartialEq)]
pub enum Written {
    /// There is no such attribute or element.
    Absent,
    Null,
    Bool(bool),
    Number(f64),
    Text(Key),
    List(usize),
    Map(Vec<Key>),
    Set(Vec<Key>),
}

impl Written {
    pub fn in_json(value: &Value, path: &[Key]) -> Self {
        if let [key, rest @ ..] = path {
            let child = match key.parse::<usize>() {
                Ok(index) if value.is_array() => value.get(index),
                _ => value.get(&**key),
            };
            return child.map_or(Self::Absent, |child| Self::in_json(child, rest));
        }
        match value {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(*value),
            Value::Number(number) => Self::Number(number.as_f64().unwrap_or(f64::NAN)),
            Value::String(text) => Self::Text(text.as_str().into()),
            Value::Array(items) => Self::List(items.len()),
            Value::Object(fields) => {
                Self::Map(fields.keys().map(|it| it.as_str().into()).collect())
            }
        }
    }

    /// A planned value, if it is a known scalar. JSON cannot tell a set from a list.
    pub fn in_plan(part: Part) -> Option<Self> {
        let is_scalar = !part.after.is_array() && !part.after.is_object();
        (is_scalar && !part.has_unknown()).then(|| Self::in_json(part.after, &[]))
    }

    /// A loop's key as a value, with digits taken for an index. If such a key is really a map's, a
    /// comparison of it with a text stays undecided.
    pub fn of_key(key: Key) -> Self {
        match key.parse::<u32>() {
            Ok(index) if index.to_string() == *key => Self::Number(index.into()),
            _ => Self::Text(key),
        }
    }

    pub fn as_key(&self) -> Option<Key> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Number(number) => Some(number.to_string().into()),
            Self::Bool(value) => Some(value.to_string().into()),
            Self::Absent | Self::Null | Self::List(_) | Self::Map(_) | Self::Set(_) => None,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        self.as_key()?.parse().ok()
    }

    pub fn as_number(&self) -> Option<f64> {
        self.as_key()?.parse().ok()
    }

    /// A collection's keys or indices, in the order of a loop.
    pub fn keys(&self) -> Option<Vec<Key>> {
        match self {
            Self::List(length) => Some((0..*length).map(|it| it.to_string().into()).collect()),
            Self::Map(keys) | Self::Set(keys) => {
                let mut keys = keys.clone();
                keys.sort_unstable();
                keys.dedup();
                Some(keys)
            }
            Self::Absent | Self::Null | Self::Bool(_) | Self::Number(_) | Self::Text(_) => None,
        }
    }

    /// Whether the two are equal. `None` for collections, or kinds that may have been converted.
    pub fn equals(&self, other: &Self) -> Option<bool> {
        match (self, other) {
            (Self::Absent, _) | (_, Self::Absent) => None,
            (Self::Null, _)
            | (_, Self::Null)
            | (Self::Bool(_), Self::Bool(_))
            | (Self::Number(_), Self::Number(_))
            | (Self::Text(_), Self::Text(_)) => Some(self == other),
            _ => None,
        }
    }

    /// The value as a variable of this type holds it. A plan has a `-var` as it was typed.
    pub fn converted(self, to: Type) -> Option<Self> {
        match (&self, to) {
            (Self::Absent | Self::Null, _) => Some(self),
            (_, Type::Text) => self.as_key().map(Self::Text),
            (_, Type::Number) => self.as_number().map(Self::Number),
            (_, Type::Bool) => self.as_bool().map(Self::Bool),
            (_, Type::Object(_)) => {
                Some(Self::Map(to.fields().map(|it| it.name.clone()).collect()))
            }
            (Self::Set(keys), Type::List(_)) => Some(Self::List(keys.len())),
            (_, Type::Any | Type::List(_) | Type::Set(_) | Type::Map(_) | Type::Tuple(_)) => {
                Some(self)
            }
        }
    }
}
