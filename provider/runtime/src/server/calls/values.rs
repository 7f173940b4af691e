//! Values into and out of messages.

use plugin_proto::provider::DynamicValue;

use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Type, Value};
use crate::wire::{json, msgpack};

/// Decodes a value of a request. A value that is absent or empty is a null: OpenTofu sends null
/// arguments that way.
pub fn decode(what: &str, value: Option<DynamicValue>, ty: &Type) -> Result<Value> {
    let value = value.unwrap_or_default();
    let decoded = if !value.msgpack.is_empty() {
        msgpack::decode(&value.msgpack, ty)
    } else if !value.json.is_empty() {
        json::decode(&value.json, ty)
    } else {
        Ok(Value::Null(ty.clone()))
    };
    decoded.map_err(|error| Diagnostic::unreadable(what, error))
}

pub fn encode(value: &Value, ty: &Type) -> Result<Option<DynamicValue>> {
    let bytes = msgpack::encode(value, ty).map_err(|error| {
        Diagnostic::bug(format!("A result does not fit its schema: {error}.")).at(error.path)
    })?;
    Ok(Some(DynamicValue { msgpack: bytes.into(), ..Default::default() }))
}

/// How many bytes a value takes in its message.
pub fn length(value: &Option<DynamicValue>) -> usize {
    value.as_ref().map_or(0, |value| value.msgpack.len() + value.json.len())
}
