//! An API's answer for an attribute that has a `type`.

use serde_json::value::RawValue;

use super::raw::{Fields, Result, parse};
use crate::value::{MAX_DEPTH, Type, Value};
use crate::wire::{Error, json};

pub fn read(ty: &Type, held: &Value, json: &RawValue) -> Result<Value> {
    if *ty == Type::Dynamic {
        let answered = untyped(json, 0)?;
        return Ok(if is_same_json(held, &answered) { held.clone() } else { answered });
    }
    if ty.has_dynamic() {
        return Err(Error::new("JSON cannot say the type of a `dynamic` inside another type"));
    }
    // The rest of the path would hold the keys of maps.
    json::decode(json.get().as_bytes(), ty).map_err(|error| Error::new(error.problem))
}

/// Reads JSON that has no type, as `jsondecode` does: into tuples and objects.
fn untyped(json: &RawValue, depth: usize) -> Result<Value> {
    if depth == MAX_DEPTH {
        return Err(Error::new(format!("it is nested more than {MAX_DEPTH} levels deep")));
    }
    let text = json.get().as_bytes();
    match text {
        [b'[', ..] => {
            let items = parse::<Vec<_>>(json, "a list")?.into_iter();
            items.map(|item| untyped(item, depth + 1)).collect::<Result<_>>().map(Value::Tuple)
        }
        [b'{', ..] => {
            let entries = parse::<Fields<'_>>(json, "an object")?.into_iter();
            let entries = entries.map(|(key, entry)| Ok((key, untyped(entry, depth + 1)?)));
            entries.collect::<Result<_>>().map(Value::Object)
        }
        [b'"', ..] => json::decode(text, &Type::String),
        b"true" | b"false" => json::decode(text, &Type::Bool),
        b"null" => Ok(Value::default()),
        _ => json::decode(text, &Type::Number),
    }
}

/// Whether the two values are the same as JSON. JSON has no sets, maps or typed nulls, so `held` is
/// kept with its types if the answer says the same.
fn is_same_json(held: &Value, answered: &Value) -> bool {
    match (held, answered) {
        (Value::List(_, held) | Value::Tuple(held), Value::Tuple(items)) => {
            held.len() == items.len() && held.iter().zip(items).all(|(a, b)| is_same_json(a, b))
        }
        (Value::Set(_, held), Value::Tuple(items)) => {
            let is_answered = |held| items.iter().any(|item| is_same_json(held, item));
            held.len() == items.len() && held.iter().all(is_answered)
        }
        (Value::Map(_, held) | Value::Object(held), Value::Object(entries)) => {
            held.keys().eq(entries.keys())
                && held.values().zip(entries.values()).all(|(a, b)| is_same_json(a, b))
        }
        _ => held.is_same_as(answered),
    }
}
