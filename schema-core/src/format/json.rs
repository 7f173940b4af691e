//! What a JSON text means, whatever its white space, order of keys, escapes and notation of
//! numbers.

use std::collections::BTreeMap;

use bigdecimal::BigDecimal;
use serde_json::value::RawValue;

use crate::value::{MAX_DEPTH, MAX_DIGITS};

pub fn meaning(text: &str) -> Option<String> {
    let mut meaning = String::new();
    write(&mut meaning, serde_json::from_str(text).ok()?, 0);
    Some(meaning)
}

/// Appends the canonical text of a JSON value. It goes through `RawValue` to keep every digit. A
/// part that is too deep or too long to look into is taken as it is written, so that another
/// spelling of it counts as a change.
fn write(meaning: &mut String, json: &RawValue, depth: usize) {
    let text = json.get();
    if depth == MAX_DEPTH {
        *meaning += text;
    } else if let Ok(entries) = serde_json::from_str::<BTreeMap<String, &RawValue>>(text) {
        meaning.push('{');
        for (key, entry) in entries {
            *meaning += &format!("{}:", serde_json::Value::from(key));
            write(meaning, entry, depth + 1);
            meaning.push(',');
        }
        meaning.push('}');
    } else if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(text) {
        meaning.push('[');
        for item in items {
            write(meaning, item, depth + 1);
            meaning.push(',');
        }
        meaning.push(']');
    } else if let Ok(string) = serde_json::from_str::<String>(text) {
        *meaning += &serde_json::Value::from(string).to_string();
    } else if text.len() <= MAX_DIGITS
        && let Ok(number) = text.parse::<BigDecimal>()
        && i32::try_from(number.fractional_digit_count()).is_ok()
    {
        let (digits, scale) = number.normalized().into_bigint_and_exponent();
        *meaning += &format!("{digits}e{}", -scale);
    } else {
        *meaning += text;
    }
}
