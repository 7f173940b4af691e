//! A value with its sensitive parts written down beside it. This is what the memory stores.

use provider_runtime::{Fields, Result, Type, Typed, Value};

use super::secrets::Secrets;

#[derive(Clone, Debug, PartialEq)]
pub struct Marked {
    pub value: Value,
    pub secrets: Secrets,
}

/// An element or attribute of a [`Marked`], under its key or its position.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub marked: Marked,
}

impl Marked {
    pub fn plain(value: Value) -> Self {
        Self { value, secrets: Secrets::None }
    }

    pub fn entries(&self) -> Vec<Entry> {
        let entry = |key: String, value: &Value| {
            let marked = Self { value: value.clone(), secrets: self.secrets.within(&key) };
            Entry { key, marked }
        };
        match &self.value {
            Value::Map(_, entries) | Value::Object(entries) => {
                entries.iter().map(|(key, value)| entry(key.clone(), value)).collect()
            }
            other => {
                let items = other.children().enumerate();
                items.map(|(position, (_, item))| entry(position.to_string(), item)).collect()
            }
        }
    }

    /// A collection of this one's kind with other entries. Where their types differ, a list becomes
    /// a tuple and a map an object. A set has no such form, and gives `None`.
    pub fn with_entries(&self, entries: Vec<Entry>) -> Option<Self> {
        let is_keyed = matches!(self.value, Value::Map(..) | Value::Object(_));
        let mut keys = Vec::new();
        let mut values = Vec::new();
        let mut secrets = Vec::new();
        for (position, entry) in entries.into_iter().enumerate() {
            keys.push(if is_keyed { entry.key } else { position.to_string() });
            values.push(entry.marked.value);
            secrets.push(entry.marked.secrets);
        }

        let value = match (&self.value, self.element_type_for(&values)) {
            (Value::Set(..), Some(ty)) => Value::set(ty, values),
            (Value::List(..), Some(ty)) => Value::List(ty, values),
            (Value::List(..) | Value::Tuple(_), _) => Value::Tuple(values),
            (Value::Map(..), Some(ty)) => {
                Value::Map(ty, keys.iter().cloned().zip(values).collect())
            }
            (Value::Map(..) | Value::Object(_), _) => {
                Value::Object(keys.iter().cloned().zip(values).collect())
            }
            _ => return None,
        };
        let secrets = match Secrets::of_parts(keys.into_iter().zip(secrets)) {
            _ if self.secrets == Secrets::Whole => Secrets::Whole,
            // The CLI cannot mark one element of a set.
            Secrets::Parts(_) if matches!(value, Value::Set(..)) => Secrets::Whole,
            secrets => secrets,
        };
        Some(Self { value, secrets })
    }

    fn element_type_for(&self, values: &[Value]) -> Option<Type> {
        match &self.value {
            Value::List(declared, _) | Value::Set(declared, _) | Value::Map(declared, _) => {
                crate::elements::common_type(declared, values)
            }
            _ => None,
        }
    }
}

/// Converts to and from the stored form, `{ value, sensitive }`.
impl Typed for Marked {
    fn from_value(stored: Value) -> Result<Self> {
        let mut fields = Fields::of(stored)?;
        Ok(Self { value: fields.take("value")?, secrets: fields.take("sensitive")? })
    }

    fn into_value(self, ty: &Type) -> Value {
        Value::object([("value", self.value), ("sensitive", self.secrets.into_value(ty))])
    }
}
