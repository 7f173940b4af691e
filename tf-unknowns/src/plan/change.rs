//! What a plan will do to one instance. Its values may be secret, so it has no `Debug`.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use crate::address::Address;
use crate::address::syntax::Key;

#[derive(Deserialize)]
pub struct Change {
    /// The instance's address with every key, as `-target` takes it.
    pub address: Address,
    /// The address that it has in the state, if a `moved` block is pending.
    pub previous_address: Option<Address>,
    pub action_reason: Option<String>,
    pub deposed: Option<String>,
    #[serde(rename = "type")]
    pub type_name: String,
    pub change: Difference,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Difference {
    actions: Vec<String>,
    before: Value,
    after: Value,
    after_unknown: Value,
    before_sensitive: Value,
    after_sensitive: Value,
    replace_paths: Vec<Vec<Value>>,
    importing: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Nothing,
    Create,
    Read,
    Update,
    Replace,
    Destroy,
}

/// One place in an instance: what it was, what it will be, and which parts of that are unknown.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub before: &'a Value,
    pub after: &'a Value,
    unknown: &'a Value,
    before_sensitive: &'a Value,
    after_sensitive: &'a Value,
}

impl Change {
    pub fn action(&self) -> Action {
        match self.change.actions.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["create"] => Action::Create,
            ["read"] => Action::Read,
            ["update"] => Action::Update,
            ["delete" | "forget"] => Action::Destroy,
            // Terraform 1.16 can also forget the old object in place of deleting it.
            [_, _] => Action::Replace,
            _ => Action::Nothing,
        }
    }

    /// The actions in the CLI's words, such as `delete` and `create`.
    pub fn actions(&self) -> &[String] {
        &self.change.actions
    }

    /// Whether it creates, changes or removes an object.
    pub fn alters(&self) -> bool {
        !matches!(self.action(), Action::Nothing | Action::Read)
    }

    /// Whether an object goes, and not just its entry in the state.
    pub fn deletes(&self) -> bool {
        self.change.actions.iter().any(|action| action == "delete")
    }

    /// Whether it is a replacement in which the old object outlasts the making of the new one.
    pub fn creates_first(&self) -> bool {
        self.change.actions == ["create", "delete"]
    }

    pub fn imports(&self) -> bool {
        !self.change.importing.is_null()
    }

    pub fn is_idle(&self) -> bool {
        self.change.is_idle() && self.previous_address.is_none()
    }

    pub fn has_reason(&self, reason: &str) -> bool {
        self.action_reason.as_deref() == Some(reason)
    }

    pub fn whole(&self) -> Part<'_> {
        let Difference { before, after, before_sensitive, after_sensitive, .. } = &self.change;
        Part {
            before,
            after,
            unknown: &self.change.after_unknown,
            before_sensitive,
            after_sensitive,
        }
    }

    pub fn at(&self, path: &[Key]) -> Part<'_> {
        path.iter().fold(self.whole(), |part, key| part.child(key))
    }

    /// The arguments that force the replacement.
    pub fn replace_paths(&self) -> Vec<Vec<Key>> {
        let key = |step: &Value| step.as_str().map_or_else(|| step.to_string().into(), Key::from);
        self.change.replace_paths.iter().map(|path| path.iter().map(key).collect()).collect()
    }
}

impl Difference {
    pub fn is_idle(&self) -> bool {
        self.actions == ["no-op"] && self.importing.is_null()
    }
}

impl<'a> Part<'a> {
    /// A part made of an old and a new value, of which nothing is unknown or sensitive.
    pub fn known(before: &'a Value, after: &'a Value) -> Self {
        let none = &Value::Null;
        Self { before, after, unknown: none, before_sensitive: none, after_sensitive: none }
    }

    /// Whether the old or the new value is sensitive as a whole.
    pub fn is_sensitive(self) -> bool {
        self.with_sensitivity().iter().any(|(_, mask)| **mask == Value::Bool(true))
    }

    pub fn has_sensitive(self) -> bool {
        self.with_sensitivity().iter().any(|(_, mask)| has_true(mask))
    }

    /// The old and the new value, each with a mask that is `true` where it is sensitive.
    pub fn with_sensitivity(self) -> [(&'a Value, &'a Value); 2] {
        [(self.before, self.before_sensitive), (self.after, self.after_sensitive)]
    }

    pub fn is_unknown(self) -> bool {
        *self.unknown == Value::Bool(true)
    }

    pub fn has_unknown(self) -> bool {
        has_true(self.unknown)
    }

    pub fn is_list(self) -> bool {
        self.after.is_array() || self.unknown.is_array()
    }

    pub fn child(self, key: &str) -> Self {
        self.children(Some(key), Some(key))
    }

    /// An element of the old list beside one of the new. A side that has none is null.
    pub fn elements(self, old: Option<usize>, new: Option<usize>) -> Self {
        let [old, new] = [old, new].map(|index| index.map(|index| index.to_string()));
        self.children(old.as_deref(), new.as_deref())
    }

    fn children(self, old: Option<&str>, new: Option<&str>) -> Self {
        let of_value = |value, key: Option<&str>| key.map_or(&Value::Null, |key| child(value, key));
        // What holds for the whole holds for its parts.
        let of_mask = |mask: &'a Value, key| if *mask == true { mask } else { of_value(mask, key) };
        Self {
            before: of_value(self.before, old),
            after: of_value(self.after, new),
            unknown: of_mask(self.unknown, new),
            before_sensitive: of_mask(self.before_sensitive, old),
            after_sensitive: of_mask(self.after_sensitive, new),
        }
    }

    /// The keys or indices that it will have. `after` alone lacks the keys of unknowns.
    pub fn keys(self) -> Vec<Key> {
        if let Value::Array(items) = self.after {
            return (0..items.len()).map(|index| index.to_string().into()).collect();
        }
        let maps = [self.after, self.unknown].into_iter().filter_map(Value::as_object);
        let keys: BTreeSet<_> = maps.flat_map(|map| map.keys()).collect();
        keys.into_iter().map(|key| key.as_str().into()).collect()
    }

    /// Whether it changes, whatever its unknowns turn out to be.
    pub fn surely_changes(self) -> bool {
        if !self.has_unknown() {
            return self.before != self.after;
        }
        if self.is_unknown() {
            return false;
        }
        let keys = self.keys();
        let mut children = keys.iter().map(|key| self.child(key));
        match self.before {
            // The unknown elements of a set are sorted last, so positions do not count.
            Value::Array(old) => {
                let is_new =
                    |new: Self| old.iter().all(|before| Part { before, ..new }.surely_changes());
                old.len() != keys.len() || children.any(is_new)
            }
            Value::Object(old) => {
                old.keys().any(|key| !keys.iter().any(|new| **new == *key))
                    || children.any(Self::surely_changes)
            }
            Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => true,
        }
    }
}

fn child<'a>(value: &'a Value, key: &str) -> &'a Value {
    match key.parse::<usize>() {
        Ok(index) if value.is_array() => &value[index],
        _ => &value[key],
    }
}

fn has_true(mask: &Value) -> bool {
    match mask {
        Value::Bool(is_unknown) => *is_unknown,
        Value::Array(items) => items.iter().any(has_true),
        Value::Object(fields) => fields.values().any(has_true),
        Value::Null | Value::Number(_) | Value::String(_) => false,
    }
}
