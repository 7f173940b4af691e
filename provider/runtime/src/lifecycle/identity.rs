//! An instance's identity. It is a copy of some attributes, so behaviour never handles it.

use super::adoption::Adoption;
use super::{fill_defaults, state};
use crate::behaviour::{Call, StoredState};
use crate::diagnostic::{Diagnostic, Result};
use crate::registry::ResourceType;
use crate::schema::{Attribute, Identity, Mode};
use crate::value::Value;

impl Identity {
    /// The identity that a state holds. `None` if there is no instance, or a part of its identity
    /// is unknown, or all of it is null.
    pub fn within(&self, state: &Value) -> Option<Value> {
        let state = state.as_object()?;
        let parts = self.body.attributes.iter().map(|part| (part.name, state[part.name].clone()));
        let identity = Value::object(parts);
        let has_part = identity.children().any(|(_, part)| !part.is_null());
        (has_part && identity.is_fully_known()).then_some(identity)
    }

    /// Like [`Self::within`], but `None` unless it has every part that an import requires.
    pub fn complete_in(&self, state: &Value) -> Option<Value> {
        self.within(state).filter(|identity| self.first_missing(identity).is_none())
    }

    /// Fails if `state` has another identity than `held`. A part that was null may still be filled
    /// in.
    pub fn check_kept(&self, held: &Value, state: &Value) -> Result<()> {
        let (Some(held), Some(state)) = (held.as_object(), state.as_object()) else {
            return Ok(());
        };
        for (name, before) in held {
            if !before.is_null() && before.equals(&state[name]) == Some(false) {
                let detail = format!(
                    "`{name}` identifies this instance, and is no longer what was stored. If another \
                     object is meant, remove the instance from the state, and import or create that one."
                );
                return Err(Diagnostic::error("Identity changed", detail).at(name.as_str()));
            }
        }
        Ok(())
    }

    fn first_missing(&self, identity: &Value) -> Option<&Attribute> {
        let identity = identity.as_object()?;
        let mut parts = self.body.attributes.iter();
        parts.find(|part| part.mode == Mode::Required && identity[part.name].is_null())
    }
}

impl ResourceType {
    /// Turns an identity into a first state, from which the refresh that follows finds the object.
    pub fn import_by_identity(&self, given: &Value, call: &mut Call) -> Result<Value> {
        if let Some(Attribute { name, .. }) = self.identity()?.first_missing(given) {
            let detail = format!("To import a {}, give its `{name}`.", self.schema.name);
            return Err(Diagnostic::error("Incomplete identity", detail));
        }
        Adoption::begin(&self.schema, &mut call.private)?;
        let parts = given.as_object().into_iter().flatten();
        let parts = parts.map(|(name, part)| (name.as_str(), part.clone()));
        let mut state = state::with_only(&self.schema.body, parts);
        fill_defaults(&self.schema.body, &mut state);
        Ok(state)
    }

    /// Converts a stored identity to today's, finding each part by its name or a former one. A part
    /// that is not found is null until the next refresh. So is every part if the resource has a
    /// hand-written upgrade, which may have changed the attributes that the identity copies.
    pub fn upgrade_identity(&self, mut stored: StoredState) -> Result<Value> {
        let identity = self.identity()?;
        if stored.version() > identity.version {
            let detail = "This identity was stored by a later release. Upgrade the provider.";
            return Err(Diagnostic::error("State is from a newer provider", detail));
        }
        let mut parts = Vec::new();
        if self.hooks.as_ref().is_none_or(|hooks| hooks.upgrade.is_none()) {
            for part in &identity.body.attributes {
                let former_names = part.renames.iter().map(|rename| rename.from);
                let names = [part.name].into_iter().chain(former_names);
                let mut values = names.filter_map(|name| stored.take_value(name, &part.ty()).ok());
                parts.extend(values.find(|value| !value.is_null()).map(|value| (part.name, value)));
            }
        }
        Ok(state::with_only(&identity.body, parts))
    }

    pub fn identity(&self) -> Result<&Identity> {
        self.schema.identity.as_ref().ok_or_else(|| {
            let detail = format!("A {} has no identity. Use its id.", self.schema.name);
            Diagnostic::error("No identity", detail)
        })
    }
}
