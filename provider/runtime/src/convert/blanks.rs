//! The values with which APIs say nothing: empty ones, and the masks over secrets.

use crate::value::Value;

/// Whether an API might leave the value out, or answer it for a field that was never set.
pub fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null(_) => true,
        Value::Unknown(..) => false,
        Value::Bool(flag) => !flag,
        Value::Number(number) => number.to_i64() == Some(0),
        Value::String(text) => text.is_empty(),
        Value::Object(attributes) => attributes.values().all(is_empty),
        Value::List(..) | Value::Set(..) | Value::Map(..) | Value::Tuple(_) => {
            value.children().next().is_none()
        }
    }
}

/// Whether an answer stands in for a secret, as null, `""`, `sk-****9f` and `[REDACTED]` do.
pub fn hides_secret(answered: &Value) -> bool {
    match answered {
        Value::Null(_) => true,
        Value::String(text) => {
            text.chars().all(|letter| matches!(letter, '*' | '•' | 'x' | 'X'))
                || text.contains("***")
                || text.contains("•••")
                || text.to_ascii_lowercase().contains("redacted")
        }
        Value::List(..) | Value::Set(..) | Value::Tuple(_) => {
            answered.children().any(|(_, item)| hides_secret(item))
        }
        Value::Unknown(..)
        | Value::Bool(_)
        | Value::Number(_)
        | Value::Map(..)
        | Value::Object(_) => false,
    }
}

/// Puts the held entry in the place of each masked one in a map or an object.
pub fn unmask_entries(answered: &mut Value, held: &Value) {
    let (Value::Map(_, entries) | Value::Object(entries)) = answered else { return };
    let (Value::Map(_, held) | Value::Object(held)) = held else { return };
    for (key, entry) in entries {
        match held.get(key) {
            Some(secret) if hides_secret(entry) => *entry = secret.clone(),
            Some(secret) => unmask_entries(entry, secret),
            None => {}
        }
    }
}
