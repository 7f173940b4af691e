//! A state, as `show -json` prints it alone or inside a plan.

use anyhow::{Result, anyhow};
use serde::Deserialize;
use serde_json::Value;

use crate::address::Address;

#[derive(Deserialize)]
pub struct Stored {
    pub address: Address,
    /// Every resource upstream of it, by addresses without instance keys.
    #[serde(default)]
    pub depends_on: Vec<Address>,
    #[serde(default)]
    pub values: Value,
    /// A mask that is `true` where `values` is sensitive.
    #[serde(default)]
    pub sensitive_values: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct State {
    values: Values,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Values {
    root_module: Module,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Module {
    resources: Vec<Stored>,
    child_modules: Vec<Module>,
}

pub fn parse_state(json: &[u8]) -> Result<Vec<Stored>> {
    // Serde's own message can quote a value.
    let state: State = serde_json::from_slice(json).map_err(|_| anyhow!("it is not a state"))?;
    Ok(state.into_instances())
}

impl Stored {
    pub fn is_managed(&self) -> bool {
        self.address.is_managed()
    }
}

impl State {
    pub fn into_instances(self) -> Vec<Stored> {
        let mut instances = Vec::new();
        let mut modules = vec![self.values.root_module];
        while let Some(module) = modules.pop() {
            instances.extend(module.resources);
            modules.extend(module.child_modules);
        }
        instances
    }
}
