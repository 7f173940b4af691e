//! A stand-in on its way to the module. Only HCL can mark a value as sensitive, so the module gets
//! a tree of `{ form, keys, parts }` whose leaves are `{ value, is_sensitive }`, marks the leaves
//! and puts the tree together.

use provider_runtime::{Type, Value};

use super::{Marked, Secrets};

/// How many levels of a stand-in the module puts together, and so can mark one by one.
const LEVELS: usize = 2;

/// The tree of a stand-in. Its root also says whether the plan may go on, and if not, why.
pub fn take_apart(stand_in: Marked, refusal: Option<&str>) -> Value {
    let mut root = tree(stand_in, LEVELS);
    if let Value::Object(attributes) = &mut root {
        attributes.insert("is_allowed".to_owned(), refusal.is_none().into());
        attributes.insert("refusal".to_owned(), refusal.unwrap_or_default().into());
    }
    root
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
