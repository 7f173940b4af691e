//! From an import's id to a first state.

use super::adoption::Adoption;
use super::{fit_for_state, state, timeouts};
use crate::behaviour::Call;
use crate::diagnostic::{Diagnostic, Result};
use crate::registry::ResourceType;
use crate::schema::{Attribute, Fill, Operation, Schema};
use crate::value::{Type, Value};
use crate::wire::json;

/// The greatest count that can be imported. It is far from where adding one would overflow, and
/// exact in any tool that reads the state as JSON.
const MAX_COUNT: i64 = 1_000_000_000_000_000;

impl ResourceType {
    pub fn import(&self, id: &str, call: &mut Call) -> Result<Value> {
        let Schema { body, import_into, .. } = &self.schema;
        Adoption::begin(&self.schema, &mut call.private)?;
        if let Some(import) = self.import {
            timeouts::start(&self.schema, Operation::Read, &Value::default(), call);
            let state = import(id, &body.ty, call)?;
            return Ok(fit_for_state(body, state, call));
        }
        let Some(target) = import_into.and_then(|name| body.find(name)) else {
            return Err(unsupported(&self.schema));
        };
        let value =
            read_id(id, target).map_err(|detail| Diagnostic::error("Invalid import id", detail))?;
        Ok(state::with_only(body, [(target.name, value)]))
    }
}

fn read_id(id: &str, target: &Attribute) -> std::result::Result<Value, String> {
    if target.rule.as_ref().is_some_and(|rule| rule.fill == Fill::Counter) {
        return match id.parse() {
            Ok(count @ 0..=MAX_COUNT) => Ok(Value::from(count)),
            _ => Err(format!("The id is the count: a whole number from 0 to {MAX_COUNT}.")),
        };
    }
    let name = target.name;
    let value = match target.ty() {
        Type::String => id.into(),
        Type::Dynamic => json::decode_untyped(id).map_err(|problem| {
            format!(
                "The id is `{name}` as JSON, and {problem}. A string needs its quotes, which \
                 `jsonencode` adds."
            )
        })?,
        ty => json::decode(id.as_bytes(), &ty)
            .map_err(|_| format!("The id is `{name}`, a {ty}, written as JSON."))?,
    };
    if value.is_null() {
        return Err("A null is never kept, so there is nothing to import.".to_owned());
    }
    Ok(value)
}

fn unsupported(schema: &Schema) -> Diagnostic {
    let name = schema.name;
    if schema.identity.is_some() {
        let detail = format!("Import a {name} with `identity` in an import block.");
        Diagnostic::error("Import by id is not supported", detail)
    } else {
        let detail = format!("A {name} cannot be imported. Declare it and apply, with no import.");
        Diagnostic::error("Import is not supported", detail)
    }
}
