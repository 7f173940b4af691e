//! Whether arguments have changed, as far as a plan can tell.

use std::mem::discriminant;

use crate::schema::Body;
use crate::value::{Object, Value};

/// The answer depends on something that only apply will know.
#[derive(Clone, Copy)]
pub struct NotYetKnown;

pub type Answer<T> = Result<T, NotYetKnown>;

/// The prior state that rules build on, or `None` once an argument with `starts_afresh` has
/// changed.
pub fn remembered<'a>(
    body: &Body,
    prior: Option<&'a Object>,
    planned: &Object,
) -> Answer<Option<&'a Object>> {
    if prior.is_none() {
        return Ok(None);
    }
    let resets = body.attributes.iter().filter(|attribute| attribute.starts_afresh);
    let starts_afresh = any_changed(resets.map(|attribute| attribute.name), prior, planned)?;
    Ok(if starts_afresh { None } else { prior })
}

/// The names of the arguments with `starts_afresh`.
pub fn resets(body: &Body) -> Vec<&'static str> {
    let resets = body.attributes.iter().filter(|attribute| attribute.starts_afresh);
    resets.map(|attribute| attribute.name).collect()
}

/// Whether an argument with `starts_afresh` has changed, however its unknowns turn out.
pub fn surely_starts_afresh(body: &Body, prior: &Object, planned: &Object) -> bool {
    resets(body).iter().any(|name| !may_turn_out_as(&planned[*name], &prior[*name]))
}

pub fn known<'a>(planned: &'a Object, name: &str) -> Answer<&'a Value> {
    let value = &planned[name];
    if value.is_fully_known() { Ok(value) } else { Err(NotYetKnown) }
}

/// Whether one of the attributes differs from state. At creation none does.
pub fn any_changed<'a>(
    names: impl Iterator<Item = &'a str>,
    prior: Option<&Object>,
    planned: &Object,
) -> Answer<bool> {
    let mut has_changed = false;
    for name in names {
        // An adopted argument is the same in both even while it is unknown.
        if prior.is_some_and(|prior| prior[name] == planned[name]) {
            continue;
        }
        let current = known(planned, name)?;
        has_changed |= prior.is_some_and(|prior| !prior[name].is_same_as(current));
    }
    Ok(has_changed)
}

pub fn may_turn_out_as(value: &Value, stored: &Value) -> bool {
    if value.is_fully_known() {
        return value.is_same_as(stored);
    }
    if !value.is_known() {
        return true;
    }
    if discriminant(value) != discriminant(stored) {
        return false;
    }
    // The unknown elements of a set may merge, and have no place to be compared by.
    if matches!(value, Value::Set(..)) {
        return true;
    }
    let mut pairs = value.children().zip(stored.children());
    value.children().count() == stored.children().count()
        && pairs.all(|((step, part), (stored_step, stored_part))| {
            step == stored_step && may_turn_out_as(part, stored_part)
        })
}
