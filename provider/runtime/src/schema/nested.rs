//! Walking the objects of a nested attribute or block, whatever its nesting mode.

use super::{Attribute, Body};
use crate::value::{Object, Step, Value};

/// The known objects in `value`, each with the step to it. A single one needs no step.
pub fn objects(value: &Value) -> Vec<(Option<Step<'_>>, &Object)> {
    match value {
        Value::Object(object) => vec![(None, object)],
        _ => value
            .children()
            .filter_map(|(step, item)| Some((Some(step), item.as_object()?)))
            .collect(),
    }
}

/// Changes each known object in `value`.
pub fn update_objects(value: &mut Value, mut update: impl FnMut(Option<Step<'_>>, &mut Object)) {
    let mut visit = |step: Option<Step<'_>>, item: &mut Value| {
        if let Value::Object(object) = item {
            update(step, object);
        }
    };
    match value {
        Value::List(_, items) => {
            for (index, item) in items.iter_mut().enumerate() {
                visit(Some(Step::Index(index)), item);
            }
        }
        Value::Map(_, entries) => {
            for (key, entry) in entries {
                visit(Some(Step::Key(key.into())), entry);
            }
        }
        Value::Set(_, set) => {
            let mut items = Vec::from(std::mem::take(set));
            for item in &mut items {
                visit(Some(Step::Element), item);
            }
            *set = items.into_iter().collect();
        }
        _ => visit(None, value),
    }
}

/// The object at the same place in another value. Elements of a set have no place.
pub fn counterpart<'a>(other: &'a Value, step: Option<&Step<'_>>) -> Option<&'a Object> {
    match (other, step) {
        (Value::List(_, items), Some(Step::Index(index))) => items.get(*index)?.as_object(),
        (Value::Map(_, entries), Some(Step::Key(key))) => entries.get(key.as_ref())?.as_object(),
        _ => other.as_object(),
    }
}

/// Visits each attribute of `object` with its descriptor.
pub fn update_attributes(
    body: &Body,
    object: &mut Object,
    mut update: impl FnMut(&Attribute, &mut Value),
) {
    for attribute in &body.attributes {
        if let Some(value) = object.get_mut(attribute.name) {
            update(attribute, value);
        }
    }
}
