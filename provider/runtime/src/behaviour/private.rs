//! Private state: what a provider stores with an instance beside its attributes.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::diagnostic::{Diagnostic, Result};

/// Values by key, which no plan shows and no expression can read.
///
/// They are not encrypted: whoever can read the state file or a plan file can read them.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PrivateState(BTreeMap<String, Box<RawValue>>);

impl PrivateState {
    /// The value under `key`, if one was set.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let Some(json) = self.0.get(key) else { return Ok(None) };
        match serde_json::from_str(json.get()) {
            Ok(value) => Ok(Some(value)),
            // Serde's own message would quote the value.
            Err(_) => {
                let detail = format!("`{key}` in the private state is not of the expected type.");
                Err(Diagnostic::error("Unreadable private state", detail))
            }
        }
    }

    pub fn set(&mut self, key: &str, value: impl Serialize) -> Result<()> {
        let json = to_raw_value(&value).map_err(|_| {
            Diagnostic::bug(format!("`{key}` of the private state has no JSON form."))
        })?;
        self.0.insert(key.to_owned(), json);
        Ok(())
    }

    pub fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Shows the keys only.
impl fmt::Debug for PrivateState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
