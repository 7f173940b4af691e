//! Filling in the defaults of a schema.

use super::Body;
use super::nested::{update_attributes, update_objects};
use crate::value::Value;

/// Gives each null attribute of the objects in `value` its default, and changes nothing else.
pub fn fill_defaults(body: &Body, value: &mut Value) {
    update_objects(value, |_, object| {
        update_attributes(body, object, |attribute, value| {
            if value.is_null()
                && let Some(default) = &attribute.default
            {
                *value = default.clone();
            } else if let Some(body) = attribute.body() {
                fill_defaults(body, value);
            }
        });
    });
}
