//! Which changes replace a resource. A value that is unknown counts as changed, because the CLI
//! refuses an update that becomes a replacement at apply.

use crate::schema::nested::objects;
use crate::schema::{Attribute, Body, Replace};
use crate::value::{Object, Path, Value};

/// The top-level attributes that hold a change which forces replacement.
pub fn paths(body: &Body, prior: &Object, planned: &Object) -> Vec<Path> {
    let mut paths = Vec::new();
    for attribute in &body.attributes {
        if forces_replacement(attribute, &prior[attribute.name], &planned[attribute.name]) {
            paths.push(attribute.name.into());
        }
    }
    paths
}

fn forces_replacement(attribute: &Attribute, before: &Value, after: &Value) -> bool {
    match attribute.replace {
        Some(Replace::OnEntryChange) => !only_nulls_added(before, after),
        Some(Replace::UnlessNullsAdded) => !after.is_known() || !only_nulls_added(before, after),
        Some(Replace::OnChange) | None => {
            let before = forcing_parts(attribute, before);
            let after = forcing_parts(attribute, after);
            before != after || after.iter().any(|part| !part.value.is_fully_known())
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Part<'a> {
    path: Path,
    value: &'a Value,
}

/// The parts of a value that force replacement and are set, in an order that ignores a set's.
fn forcing_parts<'a>(attribute: &Attribute, value: &'a Value) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    collect(attribute, value, &Path::default(), &mut parts);
    parts.sort_unstable();
    parts
}

fn collect<'a>(attribute: &Attribute, value: &'a Value, path: &Path, parts: &mut Vec<Part<'a>>) {
    if attribute.replace.is_some() {
        if !value.is_null() {
            parts.push(Part { path: path.clone(), value });
        }
        return;
    }
    let Some(body) = attribute.body() else { return };
    if !body.any(|inner| inner.replace.is_some()) {
        return;
    }
    let has_unknown_element =
        value.as_object().is_none() && value.children().any(|(_, element)| !element.is_known());
    if !value.is_known() || has_unknown_element {
        parts.push(Part { path: path.clone(), value });
    }
    for (step, object) in objects(value) {
        let path = step.map_or_else(|| path.clone(), |step| path.join(step));
        for inner in &body.attributes {
            collect(inner, &object[inner.name], &path.attribute(inner.name), parts);
        }
    }
}

/// Whether the only change to a map is new null entries. A map that is null or wholly unknown
/// counts as empty.
fn only_nulls_added(before: &Value, after: &Value) -> bool {
    fn entries(map: &Value) -> &Object {
        static NONE: Object = Object::new();
        if let Value::Map(_, entries) = map { entries } else { &NONE }
    }
    let old = entries(before);
    let new = entries(after);
    old.iter().all(|(key, entry)| new.get(key) == Some(entry))
        && new.iter().all(|(key, entry)| entry.is_null() || old.contains_key(key))
}
