//! Which parts of a value are sensitive. The CLI never tells a provider, so the module finds out in
//! HCL and reports it.

use std::collections::BTreeMap;

use provider_runtime::{Result, Type, Typed, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Secrets {
    #[default]
    None,
    Whole,
    /// The parts that are or hold a secret, by key or by position. There is at least one.
    Parts(BTreeMap<String, Secrets>),
}

impl Secrets {
    pub fn of_parts(parts: impl IntoIterator<Item = (String, Secrets)>) -> Self {
        let parts: BTreeMap<_, _> =
            parts.into_iter().filter(|(_, secrets)| *secrets != Self::None).collect();
        if parts.is_empty() { Self::None } else { Self::Parts(parts) }
    }

    /// Reads what the module reports: an object with the sensitive fields of each entry that has
    /// any. Anything else means the whole.
    pub fn as_reported(sensitive_entries: &Value) -> Self {
        let Value::Object(entries) = sensitive_entries else { return Self::Whole };
        Self::of_parts(
            entries.iter().map(|(key, fields)| (key.clone(), Self::of_named_parts(fields))),
        )
    }

    /// Marks the parts that a list of keys names as sensitive. An empty list, or anything but a
    /// list of strings, marks the whole.
    pub fn of_named_parts(keys: &Value) -> Self {
        let mut parts = Vec::new();
        for (_, key) in keys.children() {
            let Value::String(key) = key else { return Self::Whole };
            parts.push((key.clone(), Self::Whole));
        }
        if parts.is_empty() { Self::Whole } else { Self::of_parts(parts) }
    }

    pub fn within(&self, key: &str) -> Self {
        match self {
            Self::None => Self::None,
            Self::Whole => Self::Whole,
            Self::Parts(parts) => parts.get(key).cloned().unwrap_or_default(),
        }
    }
}

/// Converts to and from the stored form: `false`, `true`, or an object of those.
impl Typed for Secrets {
    fn from_value(value: Value) -> Result<Self> {
        let Value::Object(stored) = value else {
            return Ok(if bool::from_value(value)? { Self::Whole } else { Self::None });
        };
        let mut parts = Vec::new();
        for (key, part) in stored {
            parts.push((key, Self::from_value(part)?));
        }
        Ok(Self::of_parts(parts))
    }

    fn into_value(self, _: &Type) -> Value {
        match self {
            Self::None => false.into(),
            Self::Whole => true.into(),
            Self::Parts(parts) => Value::Object(
                parts.into_iter().map(|(key, it)| (key, it.into_value(&Type::Dynamic))).collect(),
            ),
        }
    }
}
