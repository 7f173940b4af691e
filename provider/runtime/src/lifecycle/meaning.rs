//! What a string with a `format` means, whatever its spelling.

use crate::schema::{Attribute, Format};
use crate::value::Value;

/// A value to compare, which all spellings of `value` share.
pub fn meaning(attribute: &Attribute, value: Value) -> Value {
    match attribute.format() {
        Some(format) => in_format(format, &value),
        None => value,
    }
}

fn in_format(format: Format, value: &Value) -> Value {
    let parts = value.children().map(|(_, part)| in_format(format, part));
    match value {
        // The tuple keeps a meaning apart from a string that is not in the format.
        Value::String(text) => match format.meaning(text) {
            Some(meaning) => Value::Tuple(vec![meaning.into()]),
            None => value.clone(),
        },
        Value::List(ty, _) => Value::List(ty.clone(), parts.collect()),
        Value::Set(ty, _) => Value::Set(ty.clone(), Vec::from_iter(parts).into_iter().collect()),
        Value::Map(ty, entries) => {
            let mut entries = entries.clone();
            entries.values_mut().zip(parts).for_each(|(entry, meaning)| *entry = meaning);
            Value::Map(ty.clone(), entries)
        }
        _ => value.clone(),
    }
}
