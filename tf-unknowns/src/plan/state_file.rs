//! The data sources in a state file. A plan leaves out those that it puts off.

use anyhow::{Result, anyhow};
use serde::Deserialize;
use serde_json::Value;

use super::state::Stored;
use crate::address::{Address, InstanceKey};

#[derive(Deserialize)]
struct StateFile {
    #[serde(default)]
    resources: Vec<Resource>,
}

#[derive(Deserialize)]
struct Resource {
    module: Option<Address>,
    mode: String,
    #[serde(rename = "type")]
    type_name: String,
    name: String,
    instances: Vec<Instance>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Instance {
    index_key: Value,
    attributes: Value,
    sensitive_attributes: Vec<Vec<PathStep>>,
}

#[derive(Deserialize)]
struct PathStep {
    value: Value,
}

/// What each data source read last time. Before the first apply, the text is empty.
pub fn reads_in_state_file(json: &[u8]) -> Result<Vec<Stored>> {
    if json.trim_ascii().is_empty() {
        return Ok(Vec::new());
    }
    // Serde's own message can quote a value.
    let file: StateFile = serde_json::from_slice(json).map_err(|_| anyhow!("it is not a state"))?;
    let mut reads = Vec::new();
    for resource in file.resources.into_iter().filter(|resource| resource.mode == "data") {
        let module = resource.module.unwrap_or_default();
        let name = format!("data.{}.{}", resource.type_name, resource.name);
        for instance in resource.instances {
            let key = match instance.index_key {
                Value::String(name) => Some(InstanceKey::Name(name)),
                other => other.as_u64().map(InstanceKey::Index),
            };
            let values = without_types(instance.attributes);
            let mut sensitive_values = Value::Null;
            for path in instance.sensitive_attributes {
                let keys: Vec<_> = path.into_iter().map(|it| without_types(it.value)).collect();
                mark(&mut sensitive_values, &values, &keys);
            }
            let address = module.join(&name, key);
            reads.push(Stored { address, depends_on: Vec::new(), values, sensitive_values });
        }
    }
    Ok(reads)
}

/// The value without the wrappers `{"value": …, "type": …}`, in which the state holds each value
/// whose type the schema leaves open.
fn without_types(value: Value) -> Value {
    match value {
        Value::Object(mut fields) => {
            let is_typed = fields.len() == 2 && fields.contains_key("type");
            match fields.get_mut("value").filter(|_| is_typed) {
                Some(inner) => inner.take(),
                None => fields.into_iter().map(|(key, it)| (key, without_types(it))).collect(),
            }
        }
        Value::Array(items) => items.into_iter().map(without_types).collect(),
        other => other,
    }
}

/// Marks the part at `path` as sensitive in the mask. Where the path cannot be followed, as into a
/// set, all from there on is marked.
fn mark(mask: &mut Value, value: &Value, path: &[Value]) {
    match (value, path.split_first()) {
        _ if *mask == true => {}
        (Value::Object(fields), Some((Value::String(key), rest))) if fields.contains_key(key) => {
            mark(&mut mask[key], &fields[key], rest);
        }
        (Value::Array(items), Some((index, rest))) if index.as_u64().is_some() => {
            if mask.is_null() {
                *mask = vec![Value::Null; items.len()].into();
            }
            if let Some(index) = (0..items.len()).find(|position| *index == *position) {
                mark(&mut mask[index], &items[index], rest);
            }
        }
        _ => *mask = true.into(),
    }
}
