//! A saved plan, as `show -json` prints it.

use std::collections::BTreeMap;

use serde_json::Value;

pub struct Plan(pub Value);

impl Plan {
    /// Such as `no-op`, `update` or `delete,create`; `absent` if the plan lacks the address.
    pub fn action(&self, address: &str) -> String {
        self.actions().remove(address).unwrap_or_else(|| "absent".to_owned())
    }

    /// The action for each address. A deposed object has ` (deposed)` after its address.
    pub fn actions(&self) -> BTreeMap<String, String> {
        let mut actions = BTreeMap::new();
        for resource in items(&self.0["resource_changes"]) {
            let mut address = resource["address"].as_str().unwrap_or_default().to_owned();
            if resource["deposed"].is_string() {
                address += " (deposed)";
            }
            let words: Vec<_> =
                items(&resource["change"]["actions"]).filter_map(Value::as_str).collect();
            actions.insert(address, words.join(","));
        }
        actions
    }

    /// Each output's planned value, or `None` if a part of it is unknown.
    pub fn output_values(&self) -> BTreeMap<&str, Option<&Value>> {
        let mut values = BTreeMap::new();
        for (name, change) in self.0["output_changes"].as_object().into_iter().flatten() {
            let value =
                if has_true(&change["after_unknown"]) { None } else { Some(&change["after"]) };
            values.insert(name.as_str(), value);
        }
        values
    }

    /// The same as one object, with `"(unknown)"` for `None`.
    pub fn outputs(&self) -> Value {
        let unknown = Value::from("(unknown)");
        let values = self.output_values().into_iter();
        values.map(|(name, value)| (name, value.unwrap_or(&unknown).clone())).collect()
    }

    /// Whether the root module has this `output` block. State cannot tell: it drops null outputs.
    pub fn declares_output(&self, name: &str) -> bool {
        self.0["configuration"]["root_module"]["outputs"].get(name).is_some()
    }

    /// Whether the root module has the block that an instance's address starts with.
    pub fn declares_block_of(&self, address: &str) -> bool {
        let root = &self.0["configuration"]["root_module"];
        let block = address.split('[').next().unwrap_or_default();
        match block.strip_prefix("module.") {
            Some(inside) => {
                let module = inside.split('.').next().unwrap_or_default();
                root["module_calls"].get(module).is_some()
            }
            None => items(&root["resources"]).any(|resource| resource["address"] == block),
        }
    }
}

/// The items of a list in a plan. The CLI leaves out a list that would be empty.
fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn has_true(mask: &Value) -> bool {
    match mask {
        Value::Array(items) => items.iter().any(has_true),
        Value::Object(entries) => entries.values().any(has_true),
        other => *other == true,
    }
}
