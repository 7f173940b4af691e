//! State as it was stored, before any schema has been applied to it.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Step, Type, Value};
use crate::wire::{self, json};

/// The state of an older schema version, or of another resource type.
///
/// [`take`](Self::take) the attributes that need converting, [`read`](Self::read) the rest by
/// today's schema, and then set the converted ones.
pub struct StoredState {
    pub(crate) provider_address: String,
    type_name: String,
    version: i64,
    attributes: BTreeMap<String, Box<RawValue>>,
}

impl StoredState {
    /// Opens stored state. `json` is the `attributes` object of an instance in a state file.
    pub fn new(type_name: &str, version: i64, json: impl AsRef<[u8]>) -> Result<Self> {
        let attributes = serde_json::from_slice(json.as_ref()).map_err(|_| {
            Diagnostic::unreadable("state", wire::Error::new("it is not a valid JSON object"))
        })?;
        let type_name = type_name.to_owned();
        Ok(Self { provider_address: String::new(), type_name, version, attributes })
    }

    /// The schema version that it was stored with.
    pub fn version(&self) -> i64 {
        self.version
    }

    pub fn type_name(&self) -> &str {
        &self.type_name
    }

    /// In a move, the provider that stored it, as `HOST/NAMESPACE/NAME`. Empty in an upgrade.
    pub fn provider_address(&self) -> &str {
        &self.provider_address
    }

    /// Removes an attribute and gives it as a plain Rust value. One that is null or absent needs
    /// an `Option`.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        // Serde's own message would quote the value.
        serde_json::from_str(self.remove(name).get()).map_err(|_| {
            unreadable(name, wire::Error::new("it is not of the type that the provider expects"))
        })
    }

    /// Removes an attribute and gives it exactly: with every digit, and with its own type if `ty`
    /// is dynamic.
    pub fn take_value(&mut self, name: &str, ty: &Type) -> Result<Value> {
        json::decode(self.remove(name).get().as_bytes(), ty)
            .map_err(|error| unreadable(name, error))
    }

    /// Whether the attribute or block has a value. Blocks that were left out are stored as null, or
    /// as an empty list or map.
    pub(crate) fn is_set(&self, name: &str) -> bool {
        self.attributes.get(name).is_some_and(|json| !matches!(json.get(), "null" | "[]" | "{}"))
    }

    /// The attributes that have not been taken, as a JSON object.
    pub(crate) fn to_json(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(&self.attributes)?)
    }

    fn remove(&mut self, name: &str) -> Box<RawValue> {
        self.attributes.remove(name).unwrap_or_else(|| RawValue::NULL.to_owned())
    }
}

fn unreadable(name: &str, error: wire::Error) -> Diagnostic {
    Diagnostic::unreadable("state", error.within(Step::Attribute(name.into())))
}
