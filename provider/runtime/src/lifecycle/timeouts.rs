//! The `timeouts` block: it sets a call's deadline, and a change to it alone needs no `update`
//! hook.

use schema_core::{Operation, TIMEOUTS, parse_duration};

use super::spelling;
use crate::behaviour::{Call, Deadline};
use crate::schema::Schema;
use crate::value::{Path, Value};

/// Gives the call its deadline, by the block in `instance` or else by the schema's default.
pub fn start(schema: &Schema, operation: Operation, instance: &Value, call: &mut Call) {
    let Some(&timeout) = schema.timeouts.iter().find(|timeout| timeout.operation == operation)
    else {
        return;
    };
    let written = match instance.at(&Path::from(TIMEOUTS).attribute(operation.name())) {
        Some(Value::String(text)) => parse_duration(text),
        _ => None,
    };
    let duration = written.or_else(|| parse_duration(timeout.default));
    call.deadline = duration.and_then(|duration| Deadline::after(duration, timeout));
}

/// Puts the block of `newer` into `prior`, so that comparing the two shows only other changes.
/// Says whether that changed `prior`.
pub fn adopt(schema: &Schema, prior: &mut Value, newer: &Value) -> bool {
    if schema.timeouts.is_empty() {
        return false;
    }
    let path = Path::from(TIMEOUTS);
    let (Some(block), Some(held), Some(newer)) =
        (schema.body.find(TIMEOUTS), prior.at_mut(&path), newer.at(&path))
    else {
        return false;
    };
    let mut adopted = newer.clone();
    spelling::keep_in(block, &mut adopted, held);
    std::mem::replace(held, adopted) != *held
}
