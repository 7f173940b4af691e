//! `assume_keys`: gives an unknown map or object the assumed keys, and checks those of a known one.

use std::collections::BTreeSet;

use provider_runtime::value::Object;
use provider_runtime::{Type, Value};

use super::contradiction::Contradiction;
use super::length::LengthBounds;

pub fn keys(value: Value, keys: &BTreeSet<String>) -> Result<Value, Contradiction> {
    if let Value::Unknown(Type::Map(_), _) = &value
        && let Some(possible) = LengthBounds::of(&value)
    {
        possible.narrowed_to(LengthBounds::exactly(keys.len()))?;
    }
    let unknown_entries = |ty: &Type| -> Object {
        keys.iter().map(|key| (key.clone(), Value::unknown(ty.clone()))).collect()
    };
    let value = match value {
        Value::Unknown(Type::Dynamic, _) => Value::Object(unknown_entries(&Type::Dynamic)),
        Value::Unknown(Type::Map(element), _) => {
            Value::Map(Type::clone(&element), unknown_entries(&element))
        }
        Value::Unknown(Type::Object(types), _) => Value::object(
            types.iter().map(|(name, ty)| (name.as_str(), Value::unknown(ty.clone()))),
        ),
        other => other,
    };

    let entries = match &value {
        Value::Map(_, entries) | Value::Object(entries) => entries,
        Value::Null(_) => return Err(Contradiction::new("is null")),
        other => {
            let kind = other.ty().kind();
            return Err(Contradiction::new(format!("is of type {kind}, not a map or object")));
        }
    };
    if let Some(position) = keys.iter().position(|key| !entries.contains_key(key)) {
        let problem = format!("lacks assumed key number {}, counted in sorted order", position + 1);
        return Err(Contradiction::new(problem));
    }
    if entries.len() > keys.len() {
        return Err(Contradiction::new("has a key that is not among the assumed ones"));
    }
    Ok(value)
}
