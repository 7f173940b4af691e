//! A plan, as `show -json` prints it.

mod change;
mod state;
mod state_file;
mod strings;

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, anyhow};
pub use change::{Action, Change, Part};
use serde::Deserialize;
use serde_json::Value;
use state::State;
pub use state::{Stored, parse_state};
pub use state_file::reads_in_state_file;
pub use strings::strings_in;

use crate::address::Address;
use crate::address::syntax::Key;

pub struct Plan {
    /// Whether the plan failed. It then has the changes upstream of the failure, and none after it.
    pub errored: bool,
    pub changes: Vec<Change>,
    /// Whether the CLI has put off changes to a later plan.
    pub defers: bool,
    /// Whether it leaves nothing to a later plan. The CLI never says so of a targeted plan.
    pub is_complete: bool,
    /// Whether it changes an output of the root module.
    pub changes_outputs: bool,
    /// Whether it has nothing to do: no change, move, import or new output.
    pub is_empty: bool,
    /// The type of each provider, such as `google`, by each name that the configuration gives it.
    pub provider_types: HashMap<String, String>,
    /// What the state holds, with the data sources that were read at plan.
    pub stored: Vec<Stored>,
    variables: HashMap<String, Variable>,
    change_index: Index,
    stored_index: Index,
}

/// Which instances of a block are meant.
pub struct Selection {
    /// The block's address without instance keys.
    pub block: String,
    /// A key for each module call from the root, and then for the block. `None` selects all.
    pub keys: Vec<Option<Key>>,
}

/// An instance's keys, laid out as in a [`Selection`]. What is not repeated has an empty one.
pub type InstanceKeys = Vec<Key>;

/// Positions in a list of instances, by block and then by keys.
#[derive(Default)]
struct Index(BTreeMap<String, BTreeMap<InstanceKeys, usize>>);

#[derive(Deserialize)]
struct Document {
    #[serde(rename = "planned_values")]
    _only_a_plan_has_this: serde::de::IgnoredAny,
    #[serde(default)]
    errored: bool,
    #[serde(default)]
    variables: HashMap<String, Variable>,
    #[serde(default)]
    resource_changes: Vec<Change>,
    #[serde(default)]
    output_changes: HashMap<String, change::Difference>,
    #[serde(default)]
    applyable: bool,
    complete: Option<bool>,
    #[serde(default)]
    deferred_changes: Vec<serde::de::IgnoredAny>,
    #[serde(default)]
    prior_state: State,
    #[serde(default)]
    configuration: Configuration,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Configuration {
    provider_config: HashMap<String, Provider>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Provider {
    name: String,
    full_name: String,
}

#[derive(Deserialize)]
struct Variable {
    value: Option<Value>,
}

impl Plan {
    pub fn parse(json: &[u8]) -> Result<Self> {
        // Serde's own message can quote a value.
        let document: Document = serde_json::from_slice(json)
            .map_err(|_| anyhow!("it is not a plan, or has values nested over 120 levels deep"))?;
        let stored = document.prior_state.into_instances();
        let changes = document.resource_changes;
        let current = changes.iter().enumerate().filter(|(_, change)| change.deposed.is_none());
        let providers = document.configuration.provider_config.into_values();
        let provider_type = |it: Provider| Some((it.name, it.full_name.rsplit_once('/')?.1.into()));
        let changes_outputs = !document.output_changes.values().all(change::Difference::is_idle);
        Ok(Self {
            errored: document.errored,
            defers: !document.deferred_changes.is_empty(),
            is_complete: document.complete.unwrap_or(true),
            changes_outputs,
            is_empty: !document.applyable
                && !changes_outputs
                && changes.iter().all(Change::is_idle),
            provider_types: providers.filter_map(provider_type).collect(),
            variables: document.variables,
            change_index: Index::of(current.map(|(at, change)| (at, &change.address))),
            stored_index: Index::of(stored.iter().map(|it| &it.address).enumerate()),
            changes,
            stored,
        })
    }

    /// The value of a root variable, unless it is null or ephemeral.
    pub fn variable(&self, name: &str) -> Option<&Value> {
        self.variables.get(name)?.value.as_ref()
    }

    /// What happens to an instance's current object, if the plan came that far.
    pub fn change(&self, instance: &Address) -> Option<&Change> {
        self.change_index.position(instance).map(|position| &self.changes[position])
    }

    pub fn stored_at(&self, instance: &Address) -> Option<&Stored> {
        self.stored_index.position(instance).map(|position| &self.stored[position])
    }

    pub fn changes_of(&self, selection: &Selection) -> Vec<(&InstanceKeys, &Change)> {
        let found = self.change_index.select(selection).into_iter();
        found.map(|(keys, position)| (keys, &self.changes[position])).collect()
    }

    /// The changes of the selected instances that the configuration still has.
    pub fn instances_of(&self, selection: &Selection) -> Vec<(&InstanceKeys, &Change)> {
        let mut changes = self.changes_of(selection);
        changes.retain(|(_, change)| change.action() != Action::Destroy);
        changes
    }

    /// The changes at any depth in the instances of a module call.
    pub fn changes_in_module(&self, call: &Selection) -> Vec<&Change> {
        let prefix = format!("{}.", call.block);
        let blocks = self.change_index.0.range(prefix.clone()..).map(|(block, _)| block);
        let selections = (blocks.take_while(|block| block.starts_with(&prefix)))
            .map(|block| Selection { block: block.clone(), keys: call.keys.clone() });
        selections.flat_map(|it| self.changes_of(&it)).map(|(_, change)| change).collect()
    }

    pub fn stored_of(&self, selection: &Selection) -> Vec<&Stored> {
        let found = self.stored_index.select(selection).into_iter();
        found.map(|(_, position)| &self.stored[position]).collect()
    }
}

impl Index {
    fn of<'a>(addresses: impl Iterator<Item = (usize, &'a Address)>) -> Self {
        let mut index = Self::default();
        for (position, address) in addresses {
            index
                .0
                .entry(address.block().to_string())
                .or_default()
                .insert(keys_of(address), position);
        }
        index
    }

    fn position(&self, instance: &Address) -> Option<usize> {
        self.0.get(&instance.block().to_string())?.get(&keys_of(instance)).copied()
    }

    fn select(&self, selection: &Selection) -> Vec<(&InstanceKeys, usize)> {
        let start: InstanceKeys = selection.keys.iter().map_while(Clone::clone).collect();
        let from_start = self.0.get(&selection.block).map(|all| all.range(start.clone()..));
        let is_selected = |keys: &InstanceKeys| {
            keys.iter().zip(&selection.keys).all(|(key, it)| it.as_ref().is_none_or(|it| it == key))
        };
        (from_start.into_iter().flatten())
            .take_while(|(keys, _)| keys.starts_with(&start))
            .filter(|(keys, _)| is_selected(keys))
            .map(|(keys, position)| (keys, *position))
            .collect()
    }
}

fn keys_of(address: &Address) -> InstanceKeys {
    let keys = address.steps().iter().map(|step| step.key.as_ref());
    keys.map(|key| key.map_or_else(Key::default, |key| key.text().into())).collect()
}
