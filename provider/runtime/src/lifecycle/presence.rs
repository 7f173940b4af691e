//! Whether a configuration sets an attribute, at the same level of nesting or at another.

use schema_core::{Presence, Reference};

use crate::schema::{Attribute, Body, Nesting, Shape};
use crate::value::{Object, Value};

/// One object of a configuration, within those that enclose it.
pub struct Level<'a> {
    pub body: &'a Body,
    pub object: &'a Object,
    pub outer: Option<&'a Level<'a>>,
}

impl Level<'_> {
    pub fn presence_of(&self, reference: &str) -> Presence {
        let Reference { levels_up, names } = Reference::parse(reference);
        match (0..levels_up).try_fold(self, |level, _| level.outer) {
            Some(start) => presence_at(start.body, start.object, &names),
            None => Presence::Undecided,
        }
    }
}

/// Whether the attribute that `names` lead to is set. One inside a list, set or map counts as set
/// if any element sets it.
fn presence_at(body: &Body, object: &Object, names: &[&str]) -> Presence {
    let Some(attribute) = names.first().and_then(|name| body.find(name)) else {
        return Presence::Undecided;
    };
    let value = &object[attribute.name];
    let (Some((nesting, inner)), rest @ [_, ..]) = (attribute.inner(), &names[1..]) else {
        return presence(attribute, value);
    };
    let within = |one: &Value| match one {
        Value::Object(object) => presence_at(inner, object, rest),
        Value::Unknown(..) => Presence::Undecided,
        _ => Presence::Unset,
    };
    if nesting.is_collection() && value.is_known() {
        any_of(value.children().map(|(_, element)| within(element)))
    } else {
        within(value)
    }
}

pub fn presence(attribute: &Attribute, value: &Value) -> Presence {
    if !value.is_known() {
        return Presence::Undecided;
    }
    if value.is_null() {
        return Presence::Unset;
    }
    let Shape::Block(nesting, body) = &attribute.shape else { return Presence::Set };
    match nesting {
        Nesting::Single => Presence::Set,
        Nesting::Group => group_presence(body, value),
        // Blocks that are left out make an empty collection, not a null.
        Nesting::List | Nesting::Set | Nesting::Map => match value.children().next() {
            Some(_) => Presence::Set,
            None => Presence::Unset,
        },
    }
}

/// Whether a group block is written. A group is never null, so it counts as written when something
/// in it is.
fn group_presence(body: &Body, value: &Value) -> Presence {
    let Some(object) = value.as_object() else { return Presence::Unset };
    any_of(body.attributes.iter().map(|attribute| presence(attribute, &object[attribute.name])))
}

fn any_of(presences: impl Iterator<Item = Presence>) -> Presence {
    let mut found = Presence::Unset;
    for presence in presences {
        match presence {
            Presence::Set => return Presence::Set,
            Presence::Undecided => found = Presence::Undecided,
            Presence::Unset => {}
        }
    }
    found
}
