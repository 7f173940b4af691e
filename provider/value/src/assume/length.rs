//! `assume_length`: bounds the length of an unknown collection, and checks that of a known one.

use std::collections::BTreeSet;

use provider_runtime::value::Refinements;
use provider_runtime::{Type, Value};

use super::contradiction::Contradiction;

/// How many elements a collection can have, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LengthBounds {
    pub min: u64,
    pub max: Option<u64>,
}

pub fn length(value: Value, assumed: LengthBounds) -> Result<Value, Contradiction> {
    if value.is_null() {
        return Err(Contradiction::new("is null"));
    }
    // It could become a list, a set or a map, and a wrong guess would give for_each wrong keys.
    if value.ty() == Type::Dynamic {
        return Ok(value);
    }
    let Some(possible) = LengthBounds::of(&value) else {
        let kind = value.ty().kind();
        return Err(Contradiction::new(format!("is of type {kind}, not a list, set or map")));
    };
    let bounds = possible.narrowed_to(assumed)?;

    Ok(match value {
        Value::Unknown(Type::Tuple(types), _) => {
            Value::tuple(types.iter().cloned().map(Value::unknown))
        }
        Value::Unknown(Type::Object(types), _) => Value::object(
            types.iter().map(|(name, ty)| (name.as_str(), Value::unknown(ty.clone()))),
        ),
        Value::Unknown(ty, _) => bounds.unknown_collection(ty),
        // A set that holds unknowns has no place for its length, so it gives way to one that has.
        Value::Set(..) if bounds != possible => bounds.unknown_collection(value.ty()),
        known => known,
    })
}

impl LengthBounds {
    /// The lengths that a value can turn out to have, if it is of a type that has one.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::List(_, items) | Value::Tuple(items) => Some(Self::exactly(items.len())),
            Value::Map(_, entries) | Value::Object(entries) => Some(Self::exactly(entries.len())),
            Value::Set(_, elements) => Some(Self::of_set(elements)),
            Value::Unknown(Type::Tuple(types), _) => Some(Self::exactly(types.len())),
            Value::Unknown(Type::Object(types), _) => Some(Self::exactly(types.len())),
            Value::Unknown(Type::List(_) | Type::Set(_) | Type::Map(_), refinements) => {
                Some(Self { min: refinements.min_length.unwrap_or(0), max: refinements.max_length })
            }
            _ => None,
        }
    }

    pub(super) fn exactly(length: usize) -> Self {
        Self { min: length as u64, max: Some(length as u64) }
    }

    /// The lengths that are both possible and assumed.
    pub(super) fn narrowed_to(self, assumed: Self) -> Result<Self, Contradiction> {
        if self.max.is_some_and(|max| max < assumed.min) {
            return Err(Contradiction::new("has fewer elements than assumed"));
        }
        if assumed.max.is_some_and(|max| max < self.min) {
            return Err(Contradiction::new("has more elements than assumed"));
        }
        let max = match (self.max, assumed.max) {
            (Some(possible), Some(assumed)) => Some(possible.min(assumed)),
            (possible, assumed) => possible.or(assumed),
        };
        Ok(Self { min: self.min.max(assumed.min), max })
    }

    /// The lengths that a set can turn out to have. An element that is not fully known may merge
    /// with another.
    fn of_set(elements: &[Value]) -> Self {
        let known: BTreeSet<&Value> = elements.iter().filter(|it| it.is_fully_known()).collect();
        let min = if elements.is_empty() { 0 } else { known.len().max(1) };
        Self { min: min as u64, max: Some(elements.len() as u64) }
    }

    /// An unknown with these bounds on its length. If they are equal, the CLI turns an unknown list
    /// into a list of unknowns.
    fn unknown_collection(self, ty: Type) -> Value {
        let refinements = Refinements {
            is_null: Some(false),
            min_length: Some(self.min),
            max_length: self.max,
            ..Refinements::default()
        };
        Value::Unknown(ty, Box::new(refinements))
    }
}
