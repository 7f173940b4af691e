//! A struct's value as a tree under wire names, for serde to read.

use super::tree::{Branch, Tree};
use crate::schema::{Attribute, Body, Sent};
use crate::value::{Step, Value};
use crate::wire::Error;

/// Converts an object for a request. `value` is one object of that body. The tree has the
/// attributes whose `sent` is among `wanted`.
pub fn tree(body: &Body, value: Value, wanted: &[Sent]) -> Result<Tree, Error> {
    let Value::Object(mut object) = value else { return plain(value) };
    let mut fields = Vec::new();
    for attribute in &body.attributes {
        let Some(wire_name) = attribute.wire_name else { continue };
        let value = object.remove(attribute.name).unwrap_or_default();
        let is_unset = value.is_null() || (attribute.is_computed() && !value.is_known());
        if is_unset || !wanted.contains(&attribute.sent) {
            continue;
        }
        let step = Step::Attribute(attribute.name.into());
        fields.push((wire_name.to_owned(), branch(step, of_attribute(attribute, value, wanted))?));
    }
    Ok(Tree::Map(fields))
}

fn of_attribute(attribute: &Attribute, value: Value, wanted: &[Sent]) -> Result<Tree, Error> {
    match attribute.inner() {
        None => plain(value),
        Some((nesting, body)) if nesting.is_collection() => {
            with_parts(value, &|one| tree(body, one, wanted))
        }
        Some((_, body)) => tree(body, value, wanted),
    }
}

fn plain(value: Value) -> Result<Tree, Error> {
    with_parts(value, &plain)
}

fn with_parts(value: Value, part: &dyn Fn(Value) -> Result<Tree, Error>) -> Result<Tree, Error> {
    match value {
        Value::Null(_) => Ok(Tree::Null),
        Value::Unknown(..) => Err(Error::new("the value is not known yet")),
        Value::Bool(flag) => Ok(Tree::Bool(flag)),
        Value::Number(number) => Ok(Tree::Number(number)),
        Value::String(text) => Ok(Tree::String(text)),
        Value::List(_, items) | Value::Tuple(items) => {
            let items = items.into_iter().enumerate();
            let branches = items.map(|(index, item)| branch(Step::Index(index), part(item)));
            branches.collect::<Result<_, _>>().map(Tree::List)
        }
        Value::Set(_, items) => {
            let branches =
                Vec::from(items).into_iter().map(|item| branch(Step::Element, part(item)));
            branches.collect::<Result<_, _>>().map(Tree::List)
        }
        // A key may be a secret, so the step does not hold it.
        Value::Map(_, entries) | Value::Object(entries) => {
            let entries = entries.into_iter();
            let branches =
                entries.map(|(key, entry)| Ok((key, branch(Step::Element, part(entry))?)));
            branches.collect::<Result<_, _>>().map(Tree::Map)
        }
    }
}

fn branch(step: Step<'static>, tree: Result<Tree, Error>) -> Result<Branch, Error> {
    match tree {
        Ok(tree) => Ok(Branch { step, tree }),
        Err(error) => Err(error.within(step)),
    }
}
