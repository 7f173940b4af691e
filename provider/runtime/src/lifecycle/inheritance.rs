//! Giving the unknowns of an updated object the values that they had before.

use super::pairing::likeness;
use crate::schema::nested::{counterpart, objects, update_attributes, update_objects};
use crate::schema::{Attribute, Body};
use crate::value::{Object, Value};

/// Which unknowns to fill.
#[derive(Clone, Copy, PartialEq)]
pub enum Heirs {
    Secrets,
    Computed,
}

/// Gives each unknown that `heirs` selects its value in `prior`, or null if it is in an element
/// that is new.
pub fn inherit(body: &Body, object: &mut Object, prior: Option<&Object>, heirs: Heirs) {
    update_attributes(body, object, |attribute, value| {
        let before = prior.map(|prior| &prior[attribute.name]);
        let heirs = if attribute.sensitive { Heirs::Computed } else { heirs };
        if !value.is_known() && attribute.is_computed() && heirs == Heirs::Computed {
            *value = before.cloned().unwrap_or_else(|| Value::Null(attribute.ty()));
        } else if let Some(body) = attribute.body() {
            update_objects(value, |step, inner| {
                let prior = before.and_then(|before| match before {
                    Value::List(..) | Value::Set(..) => same_element(attribute, inner, before),
                    _ => counterpart(before, step.as_ref()),
                });
                inherit(body, inner, prior, heirs);
            });
        }
    });
}

/// The element of `before` that matches `element`, if exactly one does.
fn same_element<'a>(
    attribute: &Attribute,
    element: &Object,
    before: &'a Value,
) -> Option<&'a Object> {
    let own = likeness(attribute, element);
    let mut alike: Vec<_> = objects(before).into_iter().map(|(_, other)| other).collect();
    alike.retain(|other| likeness(attribute, other) == own);
    if own.is_empty() || alike.len() > 1 {
        alike.retain(|other| {
            element.iter().all(|(name, value)| !value.is_fully_known() || *value == other[name])
        });
    }
    if let [only] = alike[..] { Some(only) } else { None }
}
