//! Takes write-only values out of a plan or a state, which never hold them, and puts them back for
//! hand-written behaviour at apply.

use crate::schema::Body;
use crate::schema::nested::{counterpart, update_attributes, update_objects};
use crate::value::Value;

pub fn remove(body: &Body, state: &mut Value) {
    restore(body, state, &Value::default());
}

/// Gives each write-only attribute of `state` the value that it has in `config`, if any.
pub fn restore(body: &Body, state: &mut Value, config: &Value) {
    if !body.any(|attribute| attribute.write_only) {
        return;
    }
    update_objects(state, |step, object| {
        let config = counterpart(config, step.as_ref());
        update_attributes(body, object, |attribute, value| {
            let unset = Value::Null(attribute.ty());
            let configured = config.map_or(&unset, |config| &config[attribute.name]);
            if attribute.write_only {
                *value = configured.clone();
            } else if let Some(body) = attribute.body() {
                restore(body, value, configured);
            }
        });
    });
}
