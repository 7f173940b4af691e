//! Step 3: what the module hands on.
//!
//! `-refresh-only` and `import` plan no resource, so the memory may be as an earlier run left it, or
//! not there at all.

use provider_runtime::{Attr, Diagnostic, Type, Value};

use super::records::{Basis, Source};
use super::{Marked, Secrets, explain};

/// How many levels of a stand-in the module puts together, and so can mark one by one.
const LEVELS: usize = 2;

pub struct Memory {
    pub source: Attr<Source>,
    pub stand_in: Attr<Marked>,
    pub remembered: Attr<Marked>,
    pub pending: Attr<bool>,
}

#[derive(Debug, PartialEq)]
pub enum Answer {
    Value,
    Initial,
    StandIn(Marked),
    /// There is no memory to ask.
    Unknown,
}

impl Memory {
    pub fn absent() -> Self {
        Self {
            source: Attr::unknown(),
            stand_in: Attr::unknown(),
            remembered: Attr::unknown(),
            pending: Attr::unknown(),
        }
    }

    pub fn answer(&self, basis: Basis<'_>, has_initial: bool) -> Answer {
        // Only `-refresh-only` sees a usable value beside a memory that is still pending.
        if basis == Basis::Value && self.pending != Attr::Known(true) {
            return Answer::Value;
        }
        if self.source.is_unknown() {
            return Answer::Unknown;
        }
        if let Some(stand_in) = self.stand_in.known() {
            return Answer::StandIn(stand_in.clone());
        }
        match self.remembered.known() {
            Some(remembered) if self.source != Attr::Known(Source::Initial) => {
                Answer::StandIn(remembered.clone())
            }
            _ if has_initial => Answer::Initial,
            // The module refuses this in every plan but that of a destroy, which needs no instances.
            _ => Answer::StandIn(Marked::plain(Value::object([]))),
        }
    }

    pub fn warning(&self, basis: Basis<'_>) -> Option<Diagnostic> {
        let Basis::StandIn(snapshot) = basis else { return None };
        explain::stand_in_warning(*self.source.known()?, &snapshot.reason)
    }
}

/// The stand-in as a tree of `{ form, keys, parts }` whose leaves are `{ value, is_sensitive }`.
/// Only HCL can mark a value, so the module marks the leaves and puts the tree together.
pub fn take_apart(stand_in: Marked) -> Value {
    tree(stand_in, LEVELS)
}

fn tree(marked: Marked, levels: usize) -> Value {
    if levels == 0 {
        let is_sensitive = marked.secrets != Secrets::None;
        return Value::object([("value", marked.value), ("is_sensitive", is_sensitive.into())]);
    }
    let form = match (&marked.secrets, &marked.value) {
        (Secrets::Parts(_), Value::List(..)) => "list",
        (Secrets::Parts(_), Value::Tuple(_)) => "tuple",
        (Secrets::Parts(_), Value::Map(..)) => "map",
        (Secrets::Parts(_), Value::Object(_)) => "object",
        _ => return node("single", Vec::new(), vec![tree(marked, levels - 1)]),
    };
    let mut keys = Vec::new();
    let mut parts = Vec::new();
    for entry in marked.entries() {
        keys.push(Value::String(entry.key));
        parts.push(tree(entry.marked, levels - 1));
    }
    node(form, keys, parts)
}

fn node(form: &str, keys: Vec<Value>, parts: Vec<Value>) -> Value {
    Value::object([
        ("form", form.into()),
        ("keys", Value::List(Type::String, keys)),
        ("parts", Value::Tuple(parts)),
    ])
}
