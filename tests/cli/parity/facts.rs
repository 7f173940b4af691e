//! What a user could notice of one step, as named values:
//!
//! | Name | Value |
//! |---|---|
//! | `ADDRESS` | Its planned action, `refused`, or its action and `, then fails`. |
//! | `ADDRESS warns` | `true` if the plan has a warning about it. |
//! | `ADDRESS replaced for`, `ADDRESS unknown` | The attributes that the plan marks so. |
//! | `ADDRESS stores NAME` | The attribute in state. A random one is `(new)` or `(kept)`. |
//! | `ADDRESS has version` | Its schema version in state. |
//! | `output NAME` | Its value. |
//! | A command | Whether it succeeded. |

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;

use super::case::Named;

pub const REFUSED: &str = "refused";

/// What the two sides cannot be expected to agree on.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Leeway {
    /// The names of attributes with random values.
    drawn: Vec<String>,
    /// Each `TYPE.ATTRIBUTE` that an import draws too.
    drawn_on_import: Vec<String>,
    /// Each `TYPE.ATTRIBUTE` of which our plans know a part.
    known_sooner: Vec<String>,
    /// Former names of arguments. A plan may mark either name, or both, as a cause of replacement.
    synonyms: Named<String>,
}

#[derive(Default)]
pub struct Facts {
    values: Named<Value>,
    /// Their wording is each side's own, so these only help to read a failure.
    pub errors: Vec<String>,
}

/// The resource that a fact is about.
pub fn subject_of(name: &str) -> &str {
    name.split(' ').next().unwrap_or(name)
}

impl Facts {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    pub fn get(&self, name: &str) -> &Value {
        self.values.get(name).unwrap_or(&Value::Null)
    }

    pub fn has_failure(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn note(&mut self, name: impl Into<String>, value: impl Into<Value>) {
        self.values.insert(name.into(), value.into());
    }

    pub fn note_plan_diagnostics(&mut self, diagnostics: &[Value]) -> Result<()> {
        for diagnostic in diagnostics {
            if diagnostic["severity"] == "error" {
                let address = self.note_error(diagnostic)?;
                self.note(address, REFUSED);
            } else if let Some(address) = address_in(diagnostic) {
                self.note(format!("{address} warns"), true);
            }
        }
        Ok(())
    }

    pub fn note_apply_diagnostics(&mut self, diagnostics: &[Value]) -> Result<()> {
        for error in diagnostics.iter().filter(|diagnostic| diagnostic["severity"] == "error") {
            let address = self.note_error(error)?;
            let action = text(self.get(&address)).trim_end_matches(", then fails");
            self.note(address, format!("{action}, then fails"));
        }
        Ok(())
    }

    /// Takes the output of `show -json`.
    pub fn note_plan(&mut self, plan: &Value, leeway: &Leeway) {
        for resource in items(&plan["resource_changes"]) {
            let address = text(&resource["address"]);
            let change = &resource["change"];
            let actions: Vec<_> = items(&change["actions"]).map(text).collect();
            self.note(address, actions.join(","));

            let mut causes = BTreeSet::new();
            for path in items(&change["replace_paths"]) {
                let name = text(&path[0]);
                causes.insert(leeway.synonyms.get(name).map_or(name, String::as_str));
            }
            self.note(format!("{address} replaced for"), Value::from_iter(causes));

            let mut unknown = Vec::new();
            for (name, is_unknown) in entries(&change["after_unknown"]) {
                let attribute = format!("{}.{name}", text(&resource["type"]));
                if is_unknown == true && !leeway.known_sooner.contains(&attribute) {
                    unknown.push(name.as_str());
                }
            }
            self.note(format!("{address} unknown"), unknown);
        }
    }

    /// Takes the state files from before and after the step. With `exact`, new values are not masked.
    pub fn note_state(&mut self, before: &Value, after: &Value, exact: bool, leeway: &Leeway) {
        let before = instances(before);
        for (address, instance) in instances(after) {
            let action = text(self.get(&address));
            let was_created = action.ends_with("create") || address.starts_with("data.");
            let attributes = &instance["attributes"];
            for (name, value) in entries(attributes) {
                let was_held =
                    before.get(&address).is_some_and(|old| old["attributes"][name] == *value);
                let type_name = address.split('.').next().unwrap_or_default();
                let is_drawn_on_import = !before.contains_key(&address)
                    && leeway.drawn_on_import.contains(&format!("{type_name}.{name}"));
                let shown = if !leeway.drawn.contains(name) || value.is_null() {
                    value.clone()
                } else if was_created && !exact || is_drawn_on_import {
                    "(new)".into()
                } else if was_held && !was_created {
                    "(kept)".into()
                } else if name == "bcrypt_hash" && is_hash_of(value, &attributes["result"]) {
                    "(hash of result)".into()
                } else {
                    value.clone()
                };
                self.note(format!("{address} stores {name}"), shown);
            }
            self.note(format!("{address} has version"), instance["schema_version"].clone());
        }
        for (name, output) in entries(&after["outputs"]) {
            self.note(format!("output {name}"), output["value"].clone());
        }
    }

    /// Returns the address that the error is about.
    fn note_error(&mut self, error: &Value) -> Result<String> {
        let address = address_in(error).with_context(|| format!("of no resource: {error}"))?;
        self.errors.push(format!(
            "{address}: {}: {}",
            text(&error["summary"]),
            text(&error["detail"])
        ));
        Ok(address)
    }
}

fn address_in(diagnostic: &Value) -> Option<String> {
    // Such as `resource "random_id" "a"`.
    if let Some(block) = diagnostic["snippet"]["context"].as_str() {
        return Some(block.trim_start_matches("resource ").replace('"', "").replace(' ', "."));
    }
    // The CLI's complaints about a provider point at no block.
    let detail = text(&diagnostic["detail"]);
    let leads = ["the plan for ", "changes to ", "an invalid value for "];
    let (_, rest) = leads.iter().find_map(|lead| detail.split_once(lead))?;
    let path = rest.split([' ', ',', ':']).next()?;
    Some(path.split('.').take(2).collect::<Vec<_>>().join("."))
}

/// The instances in a state file, by address.
fn instances(state: &Value) -> Named<&Value> {
    let mut instances = Named::new();
    for resource in items(&state["resources"]) {
        let mode = if resource["mode"] == "data" { "data." } else { "" };
        let address = format!("{mode}{}.{}", text(&resource["type"]), text(&resource["name"]));
        for instance in items(&resource["instances"]) {
            match instance.get("index_key") {
                Some(key) => instances.insert(format!("{address}[{key}]"), instance),
                None => instances.insert(address.clone(), instance),
            };
        }
    }
    instances
}

fn is_hash_of(hash: &Value, password: &Value) -> bool {
    text(hash).starts_with("$2a$10$") && bcrypt::verify(text(password), text(hash)).unwrap_or(false)
}

fn text(json: &Value) -> &str {
    json.as_str().unwrap_or_default()
}

fn items(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}

fn entries(json: &Value) -> impl Iterator<Item = (&String, &Value)> {
    json.as_object().into_iter().flatten()
}
