//! Unknowns in a value that is about to be stored.

use crate::value::{Path, Value};

/// The path to the first unknown in `value`.
pub fn first(value: &Value) -> Option<Path> {
    if !value.is_known() {
        return Some(Path::default());
    }
    for (step, child) in value.children() {
        if let Some(mut path) = first(child) {
            path.prepend(step);
            return Some(path);
        }
    }
    None
}

/// Puts a null in the place of each unknown, and leaves everything around it.
pub fn make_null(value: &mut Value) {
    match value {
        Value::Null(_) | Value::Bool(_) | Value::Number(_) | Value::String(_) => {}
        Value::Unknown(ty, _) => *value = Value::Null(ty.clone()),
        Value::List(_, items) | Value::Tuple(items) => items.iter_mut().for_each(make_null),
        Value::Map(_, entries) | Value::Object(entries) => entries.values_mut().for_each(make_null),
        Value::Set(_, set) => {
            let mut items = Vec::from(std::mem::take(set));
            items.iter_mut().for_each(make_null);
            *set = items.into_iter().collect();
        }
    }
}
