//! The fields that an API puts around an object, such as `data.server`. JSON stays text here, so
//! that a number keeps every digit.

use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

pub type Fields<'a> = BTreeMap<String, &'a RawValue>;

pub fn wrap(envelope: Option<&str>, json: String) -> String {
    let fields = envelope.into_iter().flat_map(|envelope| envelope.rsplit('.'));
    fields.fold(json, |inner, field| in_field(field, &inner))
}

pub fn in_field(name: &str, json: &str) -> String {
    format!("{{{}:{json}}}", Value::from(name))
}

pub fn open<'a>(envelope: Option<&str>, json: &'a RawValue) -> Option<&'a RawValue> {
    let mut fields = envelope.into_iter().flat_map(|envelope| envelope.split('.'));
    fields.try_fold(json, |outer, field| {
        serde_json::from_str::<Fields<'_>>(outer.get()).ok()?.remove(field)
    })
}
