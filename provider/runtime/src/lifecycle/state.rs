//! Opening stored state: that of an older schema, and that of another resource type.

use super::{fit_for_state, write_only};
use crate::behaviour::{Call, Described, PrivateState, StoredState};
use crate::diagnostic::{Diagnostic, Result};
use crate::registry::ResourceType;
use crate::schema::nested::update_objects;
use crate::schema::{Body, Move, Schema};
use crate::value::{Object, Type, Value};
use crate::wire::json;

/// One instance as the CLI hands it over from the state file.
pub struct RawState<'a> {
    /// The provider that stored it. Empty unless it is being moved.
    pub provider_address: &'a str,
    pub type_name: &'a str,
    pub version: i64,
    pub json: &'a [u8],
}

impl ResourceType {
    pub fn upgrade(&self, raw: &RawState, call: &mut Call) -> Result<Value> {
        let Schema { body, version, .. } = &self.schema;
        raw.check_version(*version)?;
        match self.hooks.as_ref().and_then(|hooks| hooks.upgrade) {
            Some(upgrade) if raw.version < *version => {
                let state = upgrade(raw.to_stored()?, &body.ty)?;
                Ok(fit_for_state(body, state, call))
            }
            _ => read_renamed(body, raw.json, raw.version),
        }
    }

    /// Converts the state that a `moved` block hands over. `call.private` comes in as the source's,
    /// and goes out as the target's.
    pub fn move_state(&self, source: &RawState, call: &mut Call) -> Result<Value> {
        let Schema { name, body, moves, .. } = &self.schema;
        // The same type under another provider address.
        if source.type_name == *name {
            return self.upgrade(source, call);
        }
        let Some(listed) = moves.iter().find(|listed| listed.type_name == source.type_name) else {
            return Err(unsupported_move(source.type_name, &self.schema));
        };
        source.check_version(listed.version)?;
        refuse_loss(listed, source, name)?;
        match self.hooks.as_ref().and_then(|hooks| hooks.move_state) {
            Some(move_state) if listed.attributes.is_empty() => {
                let state = move_state(source.to_stored()?, &body.ty, &mut call.private)?;
                Ok(fit_for_state(body, state, call))
            }
            _ => {
                call.private = PrivateState::default();
                move_attributes(body, listed, source.json)
            }
        }
    }
}

impl StoredState {
    /// Reads the attributes that have not been taken, by `R`'s schema of today. One that `R` lacks
    /// is dropped, and one that the state lacks is null. In `R`'s own state, `renamed` applies.
    pub fn read<R: Described>(self) -> Result<R> {
        let schema = R::schema();
        let is_own = self.type_name() == schema.name;
        let names_as_in = if is_own { self.version() } else { schema.version };
        R::from_value(read_renamed(&schema.body, &self.to_json()?, names_as_in)?)
    }
}

impl RawState<'_> {
    fn to_stored(&self) -> Result<StoredState> {
        let mut stored = StoredState::new(self.type_name, self.version, self.json)?;
        stored.provider_address = self.provider_address.to_owned();
        Ok(stored)
    }

    fn check_version(&self, newest: i64) -> Result<()> {
        let Self { type_name, version, .. } = self;
        if *version <= newest {
            return Ok(());
        }
        Err(Diagnostic::error(
            "State is from a newer provider",
            format!(
                "This {type_name} was stored with schema version {version}, and this provider reads \
                 versions up to {newest}. Upgrade the provider. The state has not been changed."
            ),
        ))
    }
}

/// A state that holds the given attributes, and null for the rest.
pub fn with_only<'a>(body: &'a Body, given: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let nulls =
        body.attributes.iter().map(|attribute| (attribute.name, Value::Null(attribute.ty())));
    Value::object(nulls.chain(given))
}

fn refuse_loss(listed: &Move, source: &RawState, target: &str) -> Result<()> {
    for theirs in &listed.unless_set {
        if source.to_stored()?.is_set(theirs) {
            let detail = format!(
                "This {} has `{theirs}` set, which a {target} has no place for. Remove `{theirs}` \
                 and apply before the move, or keep the resource as it is.",
                source.type_name
            );
            return Err(Diagnostic::error("Move would lose data", detail));
        }
    }
    Ok(())
}

fn move_attributes(body: &Body, listed: &Move, json: &[u8]) -> Result<Value> {
    let types = listed.attributes.iter().map(|(_, theirs, ty)| (*theirs, ty.clone()));
    let source = read(json, &Type::object(types))?;
    let mut moved = Vec::new();
    for (ours, theirs, _) in &listed.attributes {
        if let Some(source) = source.as_object()
            && !source[*theirs].is_null()
        {
            moved.push((*ours, source[*theirs].clone()));
        }
    }
    Ok(with_only(body, moved))
}

fn unsupported_move(source_type: &str, target: &Schema) -> Diagnostic {
    let name = target.name;
    let sources: Vec<_> = target.moves.iter().map(|listed| listed.type_name).collect();
    let accepted =
        if sources.is_empty() { "no other type".to_owned() } else { sources.join(" and ") };
    let detail =
        format!("A {source_type} cannot be moved to {name}, which takes state from {accepted}.");
    Diagnostic::error("Move is not supported", detail)
}

/// Reads state under the names of its version, and gives it today's. The result is for encoding by
/// the schema's type: its nulls and empty collections still carry types with the stored names.
fn read_renamed(body: &Body, json: &[u8], version: i64) -> Result<Value> {
    let mut state = read(json, &stored_type(body, version))?;
    rename(body, &mut state, version);
    write_only::remove(body, &mut state);
    Ok(state)
}

fn read(json: &[u8], ty: &Type) -> Result<Value> {
    json::decode(json, ty).map_err(|error| Diagnostic::unreadable("state", error))
}

fn stored_type(body: &Body, version: i64) -> Type {
    Type::object(body.attributes.iter().map(|attribute| {
        let ty = match attribute.inner() {
            Some((nesting, inner)) => nesting.around(stored_type(inner, version)),
            None => attribute.ty(),
        };
        (attribute.name_in(version), ty)
    }))
}

fn rename(body: &Body, value: &mut Value, version: i64) {
    update_objects(value, |_, stored| {
        // Renamed values are copied first, since an attribute and its copy may open the same one.
        let mut opened = Object::new();
        for attribute in body.attributes.iter().filter(|own| own.name_in(version) != own.name) {
            let value = stored.get(attribute.name_in(version)).cloned();
            opened.insert(attribute.name.to_owned(), value.unwrap_or_default());
        }
        for attribute in &body.attributes {
            let value = (opened.entry(attribute.name.to_owned()))
                .or_insert_with(|| stored.remove(attribute.name).unwrap_or_default());
            if let Some(body) = attribute.body() {
                rename(body, value, version);
            }
        }
        *stored = opened;
    });
}
