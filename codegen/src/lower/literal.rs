//! Values written in a schema file, read by the type that they must have.

use std::collections::{BTreeMap, BTreeSet};

use bigdecimal::BigDecimal;
use schema_core::value::Object;

use super::Lowering;
use crate::model::{Number, Type, Value};
use crate::node::{Content, Entry, Node};

/// The most digits of a number. The CLI keeps about this many, and would never find a longer number
/// equal to its own copy.
const MAX_DIGITS: usize = 150;

impl Lowering<'_> {
    /// Reads a value of that type, which may not be null.
    pub(super) fn value(&mut self, node: &Node, ty: &Type) -> Option<Value> {
        if node.is_null() {
            let message = "null means \"not set\"; give a value, or put the word in quotes";
            return self.refuse(&node.at, message);
        }
        self.literal(node, ty)
    }

    pub(super) fn number(&mut self, node: &Node) -> Option<Number> {
        let number = parse_number(node);
        if number.is_none() {
            let message =
                format!("expected a number; write a decimal one of at most {MAX_DIGITS} digits");
            self.report(&node.at, message);
        }
        number
    }

    fn literal(&mut self, node: &Node, ty: &Type) -> Option<Value> {
        if node.is_mistaken() {
            return None;
        }
        if node.is_null() {
            return Some(Value::Null(ty.clone()));
        }
        let has_parts = !node.items().is_empty() || !node.entries().is_empty();
        if has_parts && ty.element().is_some_and(Type::has_dynamic) {
            let message = format!(
                "a {ty} has no element type to read this by; leave it empty or fix the type"
            );
            return self.refuse(&node.at, message);
        }
        match (ty, &node.content) {
            (Type::Dynamic, _) => self.dynamic(node),
            (Type::Number, _) => self.number(node).map(Value::Number),
            (Type::Bool, _) if node.as_flag().is_some() => node.as_flag().map(Value::Bool),
            (Type::String, Content::Scalar { text, .. }) => Some(text.as_str().into()),
            (Type::List(element), Content::List(items)) => {
                Some(Value::list(Type::clone(element), self.items(items, |_| element)?))
            }
            (Type::Set(element), Content::List(items)) => {
                let distinct = BTreeSet::from_iter(self.items(items, |_| element)?);
                Some(Value::set(Type::clone(element), distinct))
            }
            (Type::Tuple(types), Content::List(items)) if types.len() == items.len() => {
                self.items(items, |index| &types[index]).map(Value::Tuple)
            }
            (Type::Map(element), Content::Map(entries)) => {
                Some(Value::Map(Type::clone(element), self.entries(entries, |_| element)?))
            }
            (Type::Object(types), Content::Map(entries)) if has_keys_of(types, entries) => {
                self.entries(entries, |key| &types[key]).map(Value::Object)
            }
            _ => {
                let message = format!("this is no value of the type {ty}; change it or the type");
                self.refuse(&node.at, message)
            }
        }
    }

    /// Reads a value of any type. Only here does YAML's own reading of a scalar decide, so only
    /// here do quotes matter.
    fn dynamic(&mut self, node: &Node) -> Option<Value> {
        match &node.content {
            Content::Scalar { text, is_plain } => {
                if *is_plain && let Some(flag) = node.as_flag() {
                    Some(flag.into())
                } else if *is_plain && let Some(number) = parse_number(node) {
                    Some(number.into())
                } else {
                    Some(text.as_str().into())
                }
            }
            Content::List(items) => self.items(items, |_| &Type::Dynamic).map(Value::Tuple),
            Content::Map(entries) => self.entries(entries, |_| &Type::Dynamic).map(Value::Object),
            Content::Mistaken => None,
        }
    }

    /// Reads the items of a list. Every item is read, so that each mistake among them is reported.
    fn items<'t>(&mut self, items: &[Node], ty: impl Fn(usize) -> &'t Type) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        for (index, item) in items.iter().enumerate() {
            values.extend(self.literal(item, ty(index)));
        }
        (values.len() == items.len()).then_some(values)
    }

    fn entries<'t>(&mut self, entries: &[Entry], ty: impl Fn(&str) -> &'t Type) -> Option<Object> {
        let mut values = Object::new();
        for entry in entries {
            if let Some(value) = self.literal(&entry.value, ty(&entry.key)) {
                values.insert(entry.key.clone(), value);
            }
        }
        (values.len() == entries.len()).then_some(values)
    }
}

fn has_keys_of(types: &BTreeMap<String, Type>, entries: &[Entry]) -> bool {
    types.len() == entries.len() && entries.iter().all(|entry| types.contains_key(&entry.key))
}

/// The number that a node holds. Trailing zeros are dropped, so that `1.50` generates the same code
/// as `1.5`.
fn parse_number(node: &Node) -> Option<Number> {
    let text = node.text()?;
    if text.len() > MAX_DIGITS {
        return None;
    }
    let decimal: BigDecimal = text.parse().ok()?;
    if decimal.fractional_digit_count().unsigned_abs() > MAX_DIGITS as u64 {
        return None;
    }
    decimal.normalized().to_plain_string().parse().ok()
}
