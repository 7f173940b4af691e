//! An API's answer, as JSON, merged into the value that a struct holds.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::plain;
use crate::lifecycle::{likeness, make_null};
use crate::schema::{Attribute, Body, Mode, Nesting, Shape};
use crate::value::{Object, Step, Value};
use crate::wire::Error;

pub type Result<T> = std::result::Result<T, Error>;
pub type Fields<'a> = BTreeMap<String, &'a RawValue>;

pub fn object(body: &Body, held: Option<&Object>, json: &RawValue) -> Result<Object> {
    merge_fields(body, held, &parse(json, "an object")?)
}

fn merge_fields(body: &Body, held: Option<&Object>, fields: &Fields<'_>) -> Result<Object> {
    let mut object = Object::new();
    for attribute in &body.attributes {
        let name = attribute.name;
        let mut value = held.map_or_else(|| Value::Null(attribute.ty()), |held| held[name].clone());
        match attribute.wire_name.map(|wire_name| fields.get(wire_name)) {
            Some(Some(json)) if !attribute.write_only => {
                let merged = merge(attribute, value, json);
                value = merged.map_err(|error| error.within(Step::Attribute(name.into())))?;
            }
            Some(_) => make_null(&mut value),
            None => {}
        }
        if value.is_null() {
            value = unset(attribute)?;
        }
        object.insert(name.to_owned(), value);
    }
    Ok(object)
}

fn merge(attribute: &Attribute, held: Value, json: &RawValue) -> Result<Value> {
    let answered = match attribute.inner() {
        _ if json.get() == "null" => Value::Null(attribute.ty()),
        None => plain::read(&attribute.ty(), &held, json)?,
        Some((Nesting::Single | Nesting::Group, body)) => element(body, Some(&held), json)?,
        Some((Nesting::Map, body)) => map(body, &held, json)?,
        Some((nesting @ (Nesting::List | Nesting::Set), body)) => {
            let items: Vec<_> = parse(json, "a list")?;
            match (nesting, attribute.matched_by) {
                (Nesting::List, None) => {
                    Value::list(body.ty.clone(), by_place(body, &held, &items)?)
                }
                (Nesting::List, _) => {
                    Value::list(body.ty.clone(), alike(attribute, body, &held, &items)?)
                }
                _ => Value::set(body.ty.clone(), alike(attribute, body, &held, &items)?),
            }
        }
    };
    // Few APIs tell null from empty, and the CLI insists on the one that was configured.
    let is_same = attribute.mode != Mode::Computed && is_empty(&held) && is_empty(&answered);
    Ok(if is_same { held } else { answered })
}

/// What an attribute holds when a configuration leaves it out.
fn unset(attribute: &Attribute) -> Result<Value> {
    Ok(match &attribute.shape {
        Shape::Block(Nesting::Group, body) => {
            Value::Object(merge_fields(body, None, &Fields::new())?)
        }
        Shape::Block(Nesting::List, body) => Value::list(body.ty.clone(), []),
        Shape::Block(Nesting::Set, body) => Value::set(body.ty.clone(), []),
        Shape::Block(Nesting::Map, body) => Value::map(body.ty.clone(), []),
        Shape::Block(Nesting::Single, _) | Shape::Attributes(..) | Shape::Plain(_) => {
            attribute.default.clone().unwrap_or_else(|| Value::Null(attribute.ty()))
        }
    })
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null(_) => true,
        Value::Unknown(..) | Value::Bool(_) | Value::Number(_) => false,
        Value::String(text) => text.is_empty(),
        Value::Object(attributes) => attributes.values().all(is_empty),
        Value::List(..) | Value::Set(..) | Value::Map(..) | Value::Tuple(_) => {
            value.children().next().is_none()
        }
    }
}

fn element(body: &Body, held: Option<&Value>, json: &RawValue) -> Result<Value> {
    if json.get() == "null" {
        return Ok(Value::Null(body.ty.clone()));
    }
    object(body, held.and_then(Value::as_object), json).map(Value::Object)
}

fn map(body: &Body, held: &Value, json: &RawValue) -> Result<Value> {
    let mut entries = Object::new();
    for (key, json) in parse::<Fields<'_>>(json, "an object")? {
        let held = if let Value::Map(_, held) = held { held.get(&key) } else { None };
        entries
            .insert(key, element(body, held, json).map_err(|error| error.within(Step::Element))?);
    }
    Ok(Value::Map(body.ty.clone(), entries))
}

fn by_place(body: &Body, held: &Value, items: &[&RawValue]) -> Result<Vec<Value>> {
    let mut held = held.children().map(|(_, element)| element);
    let merged = items.iter().enumerate().map(|(index, json)| {
        element(body, held.next(), json).map_err(|error| error.within(Step::Index(index)))
    });
    merged.collect()
}

/// Merges each item into an element that stays alike when it does, if there is one.
fn alike(
    attribute: &Attribute,
    body: &Body,
    held: &Value,
    items: &[&RawValue],
) -> Result<Vec<Value>> {
    let held = held.children().filter_map(|(_, element)| element.as_object());
    let mut unused: Vec<_> = held.map(|held| (held, likeness(attribute, held))).collect();
    let mut elements = Vec::new();
    for json in items {
        let mut merged = element(body, None, json).map_err(|error| error.within(Step::Element))?;
        let fields: Fields<'_> = parse(json, "an object").unwrap_or_default();
        for index in (0..unused.len()).filter(|_| !fields.is_empty()) {
            let (held, before) = &unused[index];
            let candidate = merge_fields(body, Some(held), &fields)?;
            if likeness(attribute, &candidate) == *before {
                unused.remove(index);
                merged = Value::Object(candidate);
                break;
            }
        }
        elements.push(merged);
    }
    Ok(elements)
}

pub fn parse<'a, T: Deserialize<'a>>(json: &'a RawValue, expected: &str) -> Result<T> {
    serde_json::from_str(json.get()).map_err(|_| Error::new(format!("expected {expected}")))
}
