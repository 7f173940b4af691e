//! The text in a value.

use std::collections::BTreeSet;

use serde_json::Value;

/// The strings at any depth that are not empty. Keys do not count.
pub fn strings_in(value: &Value) -> BTreeSet<&str> {
    match value {
        Value::String(text) if !text.is_empty() => BTreeSet::from([text.as_str()]),
        Value::Array(items) => items.iter().flat_map(strings_in).collect(),
        Value::Object(fields) => fields.values().flat_map(strings_in).collect(),
        Value::String(_) | Value::Null | Value::Bool(_) | Value::Number(_) => BTreeSet::new(),
    }
}
