//! Opening stored state: that of an older schema, and that of another resource type.

use super::nested::update_objects;
use super::write_only;
use crate::diagnostic::{Diagnostic, Result};
use crate::registry::ResourceType;
use crate::schema::{Attribute, Body, Schema};
use crate::value::{Object, Type, Value};
use crate::wire::json;

impl ResourceType {
    /// The result is for encoding by the schema's type: its nulls and empty collections still
    /// carry types with the stored names.
    pub fn upgrade(&self, stored: &[u8], version: i64) -> Result<Value> {
        let Schema { name, body, .. } = &self.schema;
        check_version(name, version, self.schema.version)?;
        let mut state = read(stored, &stored_type(body, version))?;
        rename(body, &mut state, version);
        write_only::remove(body, &mut state);
        Ok(state)
    }

    pub fn take_over(&self, source_type: &str, stored: &[u8], version: i64) -> Result<Value> {
        let Schema { name, body, moves, .. } = &self.schema;
        // The same type under another provider address.
        if source_type == *name {
            return self.upgrade(stored, version);
        }
        let Some(source) = moves.iter().find(|source| source.type_name == source_type) else {
            let sources: Vec<_> = moves.iter().map(|source| source.type_name).collect();
            let accepted =
                if sources.is_empty() { "no other type".to_owned() } else { sources.join(" and ") };
            let detail = format!(
                "A {source_type} cannot be moved to {name}, which takes state from {accepted}."
            );
            return Err(Diagnostic::error("Move is not supported", detail));
        };
        check_version(source_type, version, source.version)?;
        let ty =
            Type::object(source.attributes.iter().map(|(_, theirs, ty)| (*theirs, ty.clone())));
        let state = read(stored, &ty)?;
        let moved = source.attributes.iter().filter_map(|(ours, theirs, _)| {
            let value = state.as_object()?.get(*theirs).filter(|value| !value.is_null())?;
            Some((*ours, value.clone()))
        });
        Ok(with_only(body, moved))
    }
}

/// A state that holds the given attributes, and null for the rest.
pub fn with_only<'a>(body: &'a Body, given: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let nulls =
        body.attributes.iter().map(|attribute| (attribute.name, Value::Null(attribute.ty())));
    Value::object(nulls.chain(given))
}

fn check_version(type_name: &str, stored: i64, newest: i64) -> Result<()> {
    if stored <= newest {
        return Ok(());
    }
    Err(Diagnostic::error(
        "State is from a newer provider",
        format!(
            "This {type_name} was stored with schema version {stored}, and this provider reads \
             versions up to {newest}. Upgrade the provider. The state has not been changed."
        ),
    ))
}

fn read(stored: &[u8], ty: &Type) -> Result<Value> {
    json::decode(stored, ty).map_err(|error| Diagnostic::unreadable("state", error))
}

fn stored_name(attribute: &Attribute, version: i64) -> &'static str {
    let later_renames =
        attribute.former_names.iter().filter(|(renamed_in, _)| *renamed_in > version);
    later_renames.min().map_or(attribute.name, |(_, name)| name)
}

fn stored_type(body: &Body, version: i64) -> Type {
    Type::object(body.attributes.iter().map(|attribute| {
        let ty = match attribute.nested_part() {
            Some(nested) => nested.nesting.around(stored_type(&nested.body, version)),
            None => attribute.ty(),
        };
        (stored_name(attribute, version), ty)
    }))
}

fn rename(body: &Body, value: &mut Value, version: i64) {
    update_objects(value, |_, stored| {
        let renamed = body.attributes.iter().map(|attribute| {
            let mut value = stored.remove(stored_name(attribute, version)).unwrap_or_default();
            if let Some(body) = attribute.body() {
                rename(body, &mut value, version);
            }
            (attribute.name.to_owned(), value)
        });
        *stored = renamed.collect::<Object>();
    });
}
