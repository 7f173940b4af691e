//! Fills the unknown parts of a value from the expected one, and compares the known parts.
//!
//! Apply returns the value itself, so the plan has to give each filled part the value's own type.

use std::collections::BTreeSet;

use provider_runtime::value::{Object, Path, Refinements, Step};
use provider_runtime::{Type, Value};

use super::contradiction::Contradiction;
use super::length::LengthBounds;
use crate::elements::common_type;

pub fn equal(value: Value, expected: &Value) -> Result<Value, Contradiction> {
    let filled = fill(value, expected, &Path::default())?;
    // OpenTofu sends a null argument without its type, so at apply there is none to return.
    let is_untyped_null = filled.is_null() && *expected == Value::default();
    Ok(if is_untyped_null { Value::default() } else { filled })
}

fn fill(value: Value, expected: &Value, path: &Path) -> Result<Value, Contradiction> {
    if !expected.is_known() {
        return Ok(value);
    }
    let differs = || Contradiction::at(path.clone(), "is not the expected value");
    match value {
        Value::Unknown(ref ty, ref refinements) => {
            let filled = convert(expected, ty, path)?;
            if !admits(refinements, LengthBounds::of(&value), &filled) {
                return Err(differs());
            }
            Ok(if filled.is_known() { filled } else { value })
        }
        Value::Null(_) if expected.is_null() => Ok(value),
        Value::Null(_) => Err(differs()),
        _ if expected.is_null() => Err(differs()),
        Value::Bool(_) | Value::Number(_) | Value::String(_) => {
            if convert(expected, &value.ty(), path)? != value {
                return Err(differs());
            }
            Ok(value)
        }
        Value::Set(..) => fill_set(value, expected, path),
        Value::Tuple(items) => Ok(Value::Tuple(fill_items(items, expected, path)?)),
        Value::Object(entries) => Ok(Value::Object(fill_entries(entries, expected, path)?)),
        // A list or map of `any` stays as it is if the type of its elements is in doubt.
        Value::List(element, items) => {
            let filled = fill_items(items.clone(), expected, path)?;
            Ok(match element_type(&element, &filled, expected) {
                Some(common) => Value::List(common, filled),
                None => Value::List(element, items),
            })
        }
        Value::Map(element, entries) => {
            let filled = fill_entries(entries.clone(), expected, path)?;
            Ok(match element_type(&element, filled.values(), expected) {
                Some(common) => Value::Map(common, filled),
                None => Value::Map(element, entries),
            })
        }
    }
}

fn fill_items(
    items: Vec<Value>,
    expected: &Value,
    path: &Path,
) -> Result<Vec<Value>, Contradiction> {
    let expected_items: &[Value] = match expected {
        Value::List(_, items) | Value::Tuple(items) => items,
        // A set's length and order wait for all of its elements.
        Value::Set(..) if !expected.is_fully_known() => return Ok(items),
        Value::Set(Type::String | Type::Number | Type::Bool, elements) => elements,
        Value::Set(_, elements) if elements.len() < 2 => elements,
        Value::Set(..) => {
            let problem = "is a list, and only the CLI knows the order of the expected set. Put \
                           `tolist` around that";
            return Err(Contradiction::at(path.clone(), problem));
        }
        _ => return Err(wrong_type("list", expected, path)),
    };
    if items.len() != expected_items.len() {
        return Err(Contradiction::at(path.clone(), "does not have the expected length"));
    }
    let mut filled = Vec::new();
    for (index, item) in items.into_iter().enumerate() {
        filled.push(fill(item, &expected_items[index], &path.join(Step::Index(index)))?);
    }
    Ok(filled)
}

fn fill_entries(entries: Object, expected: &Value, path: &Path) -> Result<Object, Contradiction> {
    let (Value::Map(_, expected_entries) | Value::Object(expected_entries)) = expected else {
        return Err(wrong_type("map or object", expected, path));
    };
    if !entries.keys().eq(expected_entries.keys()) {
        return Err(Contradiction::at(path.clone(), "does not have the expected keys"));
    }
    let mut filled = Object::new();
    for (key, entry) in entries {
        let entry = fill(entry, &expected_entries[&key], &path.join(Step::Element))?;
        filled.insert(key, entry);
    }
    Ok(filled)
}

/// Returns the expected set, if `set` can turn out to equal it. Elements have no positions, so they
/// cannot be filled one by one.
fn fill_set(set: Value, expected: &Value, path: &Path) -> Result<Value, Contradiction> {
    let expected = convert(expected, &set.ty(), path)?;
    if !expected.is_fully_known() {
        return Ok(set);
    }
    let elements: Vec<&Value> = set.children().map(|(_, element)| element).collect();
    let expected_elements: BTreeSet<&Value> = expected.children().map(|(_, it)| it).collect();
    let is_unexpected = |it: &&Value| it.is_fully_known() && !expected_elements.contains(it);
    let is_too_short = elements.len() < expected_elements.len();
    let is_too_long = expected_elements.is_empty() && !elements.is_empty();
    if is_too_short || is_too_long || elements.iter().any(is_unexpected) {
        return Err(Contradiction::at(path.clone(), "does not have the expected elements"));
    }
    Ok(expected)
}

/// Converts the expected value to this type. The result is unknown if the type leaves the choice
/// open.
fn convert(expected: &Value, ty: &Type, path: &Path) -> Result<Value, Contradiction> {
    let unknown = |ty: &Type| Value::unknown(ty.clone());
    let length = expected.children().count();
    let converted = match (ty, expected) {
        (Type::Dynamic, _) => Some(expected.clone()),
        (_, Value::Unknown(..)) => Some(unknown(ty)),
        (_, Value::Null(_)) => Some(Value::Null(ty.clone())),
        (Type::Bool | Type::Number | Type::String, _) => convert_primitive(expected, ty),
        (Type::Tuple(types), _) => {
            Some(fill(Value::tuple(types.iter().map(unknown)), expected, path)?)
        }
        (Type::Object(types), _) => {
            let attributes = types.iter().map(|(name, ty)| (name.as_str(), unknown(ty)));
            Some(fill(Value::object(attributes), expected, path)?)
        }
        (Type::List(_), Value::Set(..)) if !expected.is_fully_known() => Some(unknown(ty)),
        (Type::List(element), _) => {
            let list = Value::List(Type::clone(element), vec![unknown(element); length]);
            Some(fill(list, expected, path)?)
        }
        (Type::Map(element), Value::Map(_, entries) | Value::Object(entries)) => {
            let entries = entries.keys().map(|key| (key.as_str(), unknown(element)));
            Some(fill(Value::map(Type::clone(element), entries), expected, path)?)
        }
        (Type::Set(element), Value::Set(..) | Value::List(..) | Value::Tuple(_)) => {
            Some(convert_to_set(expected, element, path)?)
        }
        (Type::Map(_) | Type::Set(_), _) => None,
    };
    converted.ok_or_else(|| wrong_type(ty.kind(), expected, path))
}

/// The type of a collection's elements once they are `filled`, or `None` if that is in doubt.
fn element_type<'a>(
    declared: &Type,
    filled: impl IntoIterator<Item = &'a Value>,
    expected: &Value,
) -> Option<Type> {
    let common = common_type(declared, filled)?;
    // A bare `[1, 2]` matches strings too, so it cannot tell what apply will return. `tolist` does.
    let is_literal = matches!(expected, Value::Tuple(_) | Value::Object(_));
    let may_be_strings = matches!(common, Type::Number | Type::Bool);
    let is_a_guess = *declared == Type::Dynamic && is_literal && may_be_strings;
    (!is_a_guess).then_some(common)
}

fn convert_primitive(expected: &Value, ty: &Type) -> Option<Value> {
    match (ty, expected) {
        _ if expected.ty() == *ty => Some(expected.clone()),
        (Type::String, Value::Bool(flag)) => Some(Value::String(flag.to_string())),
        (Type::String, Value::Number(number)) => Some(Value::String(number.to_string())),
        (Type::Bool, Value::String(text)) => text.parse().ok().map(Value::Bool),
        (Type::Number, Value::String(text)) => text.parse().ok().map(Value::Number),
        _ => None,
    }
}

fn convert_to_set(expected: &Value, element: &Type, path: &Path) -> Result<Value, Contradiction> {
    let mut elements = BTreeSet::new();
    for (_, item) in expected.children() {
        elements.insert(convert(item, element, &path.join(Step::Element))?);
    }
    Ok(match element_type(element, &elements, expected) {
        Some(common) if elements.iter().all(Value::is_fully_known) => Value::set(common, elements),
        _ => Value::unknown(Type::set(element.clone())),
    })
}

/// Whether an unknown with these refinements and lengths can turn out to be `candidate`.
fn admits(refinements: &Refinements, lengths: Option<LengthBounds>, candidate: &Value) -> bool {
    match candidate {
        Value::Unknown(..) => true,
        Value::Null(_) => refinements.is_null != Some(false),
        Value::String(text) => text.starts_with(refinements.prefix.as_deref().unwrap_or_default()),
        Value::Number(number) => {
            let above = refinements
                .min
                .as_ref()
                .is_none_or(|min| *number > min.number || min.inclusive && *number == min.number);
            let below = refinements
                .max
                .as_ref()
                .is_none_or(|max| *number < max.number || max.inclusive && *number == max.number);
            above && below
        }
        _ => match (lengths, LengthBounds::of(candidate)) {
            (Some(possible), Some(found)) => possible.narrowed_to(found).is_ok(),
            _ => true,
        },
    }
}

fn wrong_type(kind: &str, expected: &Value, path: &Path) -> Contradiction {
    let expected_kind = expected.ty().kind();
    let problem =
        format!("is of type {kind}, to which the expected {expected_kind} does not convert");
    Contradiction::at(path.clone(), problem)
}
