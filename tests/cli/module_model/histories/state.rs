//! What a stack has built, from the state file. The modules' own resources are not looked at.

use std::collections::BTreeMap;

use serde_json::Value;

#[derive(Debug, Default, PartialEq)]
pub struct Built {
    pub objects: Instances,
    pub by_key: Instances,
    pub by_id: Instances,
    /// Old instances that `create_before_destroy` has yet to destroy.
    pub deposed: usize,
}

/// By `for_each` key.
pub type Instances = BTreeMap<String, Instance>;

#[derive(Debug, PartialEq)]
pub struct Instance {
    pub address: String,
    /// New after each replacement.
    pub id: String,
    /// An object's revision, or the id of the object that a user is built on.
    pub built_on: Value,
    pub is_tainted: bool,
}

impl Built {
    pub fn read(state: &Value, stack: &str) -> Self {
        let module = format!("module.{stack}");
        let mut built = Self::default();
        for resource in items(&state["resources"]).filter(|it| it["module"] == module) {
            let name = text(&resource["name"]);
            let instances = match name.as_str() {
                "object" => &mut built.objects,
                "by_key" => &mut built.by_key,
                _ => &mut built.by_id,
            };
            for stored in items(&resource["instances"]) {
                if stored["deposed"].is_string() {
                    built.deposed += 1;
                    continue;
                }
                let key = text(&stored["index_key"]);
                let instance = Instance {
                    address: format!("{module}.terraform_data.{name}[{key:?}]"),
                    id: text(&stored["attributes"]["id"]),
                    built_on: stored["attributes"]["triggers_replace"]["value"].clone(),
                    is_tainted: stored["status"] == "tainted",
                };
                instances.insert(key, instance);
            }
        }
        built
    }

    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.objects.values().chain(self.users())
    }

    pub fn users(&self) -> impl Iterator<Item = &Instance> {
        self.by_key.values().chain(self.by_id.values())
    }

    /// If so, the run that led here knew every id at plan.
    pub fn has_no_new_object_since(&self, before: &Self) -> bool {
        self.objects.iter().all(|(name, object)| before.objects.get(name) == Some(object))
    }

    /// The name of the object that each key's instance is built on.
    pub fn names_by_key(&self) -> BTreeMap<String, Option<String>> {
        let name_of = |user: &Instance| {
            let found = self.objects.iter().find(|(_, object)| user.built_on == object.id);
            found.map(|(name, _)| name.clone())
        };
        self.by_key.iter().map(|(key, user)| (key.clone(), name_of(user))).collect()
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
