//! Keeps the spelling of a string with a `format` for as long as it means the same.

use super::meaning::meaning;
use super::pairing::Counterparts;
use crate::schema::nested::{update_attributes, update_objects};
use crate::schema::{Attribute, Body};
use crate::value::{Object, Value};

/// Gives each attribute of `object` that means the same as in `earlier` the spelling it has there.
pub fn keep(body: &Body, object: &mut Object, earlier: &Object) {
    update_attributes(body, object, |attribute, value| {
        keep_in(attribute, value, &earlier[attribute.name]);
    });
}

/// Like [`keep`], for one attribute. The CLI takes an attribute as configured or as stored, and no
/// mix of the two. So a collection of strings keeps its spellings only as a whole.
pub fn keep_in(attribute: &Attribute, value: &mut Value, earlier: &Value) {
    if !attribute.any(|part| part.format().is_some()) || value == earlier {
        return;
    }
    if let Some(body) = attribute.body() {
        let counterparts = Counterparts::within(attribute, earlier);
        update_objects(value, |step, object| {
            if let Some(earlier) = counterparts.of(step.as_ref(), object) {
                keep(body, object, earlier);
            }
        });
    } else if meaning(attribute, value.clone()) == meaning(attribute, earlier.clone()) {
        *value = earlier.clone();
    }
}

/// Runs a hook on `given`. Each string in the result that still means the same gets back the
/// spelling that it had in `given`.
pub fn through<E>(
    body: &Body,
    given: Value,
    hook: impl FnOnce(Value) -> Result<Value, E>,
) -> Result<Value, E> {
    let earlier = body.any(|attribute| attribute.format().is_some()).then(|| given.clone());
    let mut returned = hook(given)?;
    if let (Value::Object(returned), Some(Value::Object(earlier))) = (&mut returned, &earlier) {
        keep(body, returned, earlier);
    }
    Ok(returned)
}
