//! Finding a nested object again in another value of the same attribute.

use std::collections::{BTreeMap, VecDeque};

use super::meaning::meaning;
use crate::schema::Attribute;
use crate::schema::nested::{counterpart, objects, update_attributes, update_objects};
use crate::value::{Object, Step, Value};

/// The values that tell one object of `attribute` from the others: the argument that `matched_by`
/// names, or else every attribute that only a configuration sets.
pub fn likeness(attribute: &Attribute, object: &Object) -> Vec<Value> {
    let telling = members(attribute).filter(|inner| match attribute.matched_by {
        Some(name) => inner.name == name,
        None => is_configured_only(inner),
    });
    telling.map(|inner| essence(inner, object[inner.name].clone())).collect()
}

/// Looks objects up by their place or, in a set, by their likeness.
pub struct Counterparts<'a> {
    attribute: &'a Attribute,
    value: &'a Value,
    in_set: BTreeMap<Vec<Value>, VecDeque<&'a Object>>,
}

impl<'a> Counterparts<'a> {
    pub fn within(attribute: &'a Attribute, value: &'a Value) -> Self {
        let is_set = matches!(value, Value::Set(..));
        let in_set = if is_set { by_likeness(attribute, value) } else { BTreeMap::new() };
        Self { attribute, value, in_set }
    }

    pub fn of(&self, step: Option<&Step<'_>>, object: &Object) -> Option<&'a Object> {
        if step != Some(&Step::Element) {
            return counterpart(self.value, step);
        }
        let alike = self.in_set.get(&likeness(self.attribute, object))?;
        let agreeing = alike.iter().find(|other| agrees(self.attribute, object, other));
        agreeing.or(alike.front()).copied()
    }
}

/// For each object of `value`, the one at its place in `prior`. In a set, the one that is alike.
pub fn in_place<'a>(
    attribute: &Attribute,
    value: &Value,
    prior: &'a Value,
) -> Vec<Option<&'a Object>> {
    if let Value::Set(..) = value {
        return alike(attribute, value, prior);
    }
    objects(value).iter().map(|(step, _)| counterpart(prior, step.as_ref())).collect()
}

/// Like [`in_place`], except that the elements of a list may have moved. With no `matched_by`, an
/// element that has changed is recognised only if nothing else about the list has.
pub fn through_moves<'a>(
    attribute: &Attribute,
    value: &Value,
    prior: &'a Value,
) -> Vec<Option<&'a Object>> {
    let (Value::List(_, now), Value::List(_, before)) = (value, prior) else {
        return in_place(attribute, value, prior);
    };
    let has_changed = |(now, before): &(&Value, &Value)| match (now, before) {
        (Value::Object(now), Value::Object(before)) => {
            likeness(attribute, now) != likeness(attribute, before)
                || !agrees(attribute, now, before)
        }
        _ => true,
    };
    let is_one_edit = attribute.matched_by.is_none()
        && now.len() == before.len()
        && now.iter().zip(before).filter(has_changed).count() <= 1;
    if is_one_edit { in_place(attribute, value, prior) } else { alike(attribute, value, prior) }
}

/// For each object of `value`, the one of `prior` that is alike. Each prior object is handed out
/// once.
fn alike<'a>(attribute: &Attribute, value: &Value, prior: &'a Value) -> Vec<Option<&'a Object>> {
    let mut unused = by_likeness(attribute, prior);
    let objects = objects(value);
    let mut found = vec![None; objects.len()];
    // An object that leaves its optional, computed attributes out agrees with any, so it goes last.
    for is_particular in [true, false] {
        for ((_, object), found) in objects.iter().zip(&mut found) {
            if overridden(attribute, object).next().is_some() == is_particular
                && let Some(alike) = unused.get_mut(&likeness(attribute, object))
                && let Some(index) = alike.iter().position(|prior| agrees(attribute, object, prior))
            {
                *found = alike.remove(index);
            }
        }
    }
    found
}

fn by_likeness<'a>(
    attribute: &Attribute,
    value: &'a Value,
) -> BTreeMap<Vec<Value>, VecDeque<&'a Object>> {
    let mut grouped = BTreeMap::<_, VecDeque<_>>::new();
    for (_, object) in objects(value) {
        grouped.entry(likeness(attribute, object)).or_default().push_back(object);
    }
    grouped
}

/// Whether `other` has each value that `object` gives to a computed attribute.
fn agrees(attribute: &Attribute, object: &Object, other: &Object) -> bool {
    attribute.matched_by.is_some()
        || overridden(attribute, object).all(|inner| {
            essence(inner, object[inner.name].clone()) == essence(inner, other[inner.name].clone())
        })
}

fn overridden<'a>(
    attribute: &'a Attribute,
    object: &'a Object,
) -> impl Iterator<Item = &'a Attribute> {
    members(attribute).filter(|inner| inner.is_computed() && !object[inner.name].is_null())
}

/// The value with its defaults, and without its spelling or what the provider fills in.
fn essence(attribute: &Attribute, mut value: Value) -> Value {
    let Some(body) = attribute.body() else {
        let default = attribute.default.as_ref().filter(|_| value.is_null());
        return meaning(attribute, default.cloned().unwrap_or(value));
    };
    update_objects(&mut value, |_, object| {
        update_attributes(body, object, |inner, value| {
            let whole = std::mem::take(value);
            if is_configured_only(inner) {
                *value = essence(inner, whole);
            }
        });
    });
    value
}

fn is_configured_only(attribute: &Attribute) -> bool {
    !attribute.is_computed() && !attribute.write_only
}

fn members(attribute: &Attribute) -> impl Iterator<Item = &Attribute> {
    attribute.body().into_iter().flat_map(|body| &body.attributes)
}
