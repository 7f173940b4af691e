//! Generated structs to and from the types of an API, through serde.

mod blanks;
mod deserializer;
mod elements;
mod incoming;
mod outgoing;
mod plain;
mod raw;
#[cfg(test)]
mod tests;
mod tree;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::incoming::Merge;
use self::tree::Tree;
use crate::behaviour::{Described, Occasion};
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::lifecycle::{Heirs, inherit, make_null};
use crate::schema::{Body, Sent};
use crate::typed::Typed;
use crate::value::{Object, Value};
use crate::wire;

/// What a struct is converted for, which decides the attributes that are sent.
pub enum Request<'a, T> {
    Create,
    /// The whole object, as for a `PUT`.
    Update,
    /// A JSON merge patch from this prior state: what has changed, and null for what was removed.
    Patch(&'a T),
}

/// Converts a generated struct to and from any serde type, field by field, under the names that
/// the schema gives with `wire_name` and `wire_case`.
///
/// An error names the attribute. It quotes no value, and no key of a map.
pub trait Wire: Typed + Clone {
    /// The attributes of the struct. Generated code implements it.
    fn wire_body() -> Body;

    /// The whole object, for the `create` or `update` that is running. It leaves out each
    /// attribute that is null, unknown or not `sent`.
    fn to_wire<T: DeserializeOwned>(&self) -> Result<T> {
        let wanted: &[_] = match Occasion::current() {
            Occasion::Create => AT_CREATE,
            Occasion::Update => AT_UPDATE,
            Occasion::Refresh | Occasion::Lookup => &[Sent::Always, Sent::Create, Sent::Update],
        };
        let body = Self::wire_body();
        deserialize(tree(&body, self.clone().into_value(&body.ty), wanted)?)
    }

    /// Like [`to_wire`](Self::to_wire), for any kind of request.
    fn to_wire_for<T: DeserializeOwned>(&self, request: Request<'_, Self>) -> Result<T> {
        deserialize(request_tree(self, request)?)
    }

    /// Like [`to_wire_for`](Self::to_wire_for), as JSON text in which numbers keep every digit.
    fn to_json(&self, request: Request<'_, Self>) -> Result<String> {
        Ok(request_tree(self, request)?.to_json())
    }

    /// Takes the attributes from an answer, and keeps each secret that it lacks or masks.
    ///
    /// In a resource's `read` the answer is the whole object, so a field that it lacks has been
    /// emptied. In the other hooks such a field is kept.
    ///
    /// If a field has the wrong type, this takes the others and fails. A `create` that returns that
    /// error stores the object, as tainted.
    fn merge_wire(&mut self, wire: &impl Serialize) -> Result<()> {
        merge_into(self, wire, Occasion::current() == Occasion::Refresh)
    }

    /// Like [`merge_wire`](Self::merge_wire), but keeps what the answer lacks in every hook.
    fn merge_partial_wire(&mut self, wire: &impl Serialize) -> Result<()> {
        merge_into(self, wire, false)
    }

    /// A new struct from an answer that is the whole object.
    fn from_wire(wire: &impl Serialize) -> Result<Self> {
        let merge = Merge { is_whole: true, is_update: false, is_secret: false };
        match merged(merge, &Self::wire_body(), None, wire)? {
            (_, Some(fault)) => Err(fault),
            (whole, None) => Ok(whole),
        }
    }
}

impl<T: Described + Clone> Wire for T {
    fn wire_body() -> Body {
        T::schema().body
    }
}

const AT_CREATE: &[Sent] = &[Sent::Always, Sent::Create];
const AT_UPDATE: &[Sent] = &[Sent::Always, Sent::Update];

fn request_tree<T: Wire>(own: &T, request: Request<'_, T>) -> Result<Tree> {
    let body = T::wire_body();
    let mut value = own.clone().into_value(&body.ty);
    match request {
        Request::Create => tree(&body, value, AT_CREATE),
        Request::Update => tree(&body, value, AT_UPDATE),
        Request::Patch(prior) => {
            let prior = prior.clone().into_value(&body.ty);
            // What is unknown because the API fills it in has not been removed.
            if let Value::Object(object) = &mut value {
                inherit(&body, object, prior.as_object(), Heirs::Computed);
            }
            Ok(tree(&body, value, AT_UPDATE)?.patch_from(tree(&body, prior, AT_UPDATE)?))
        }
    }
}

fn tree(body: &Body, value: Value, wanted: &[Sent]) -> Result<Tree> {
    outgoing::tree(body, value, wanted).map_err(|error| cannot_convert("to", error))
}

fn deserialize<T: DeserializeOwned>(tree: Tree) -> Result<T> {
    T::deserialize(tree).map_err(|refusal| cannot_convert("to", refusal.0))
}

fn merge_into<T: Wire>(own: &mut T, wire: &impl Serialize, is_whole: bool) -> Result<()> {
    let body = T::wire_body();
    let held = own.clone().into_value(&body.ty);
    let is_update = Occasion::current() == Occasion::Update;
    let merge = Merge { is_whole, is_update, is_secret: false };
    let (whole, fault) = merged(merge, &body, held.as_object(), wire)?;
    *own = whole;
    let Some(mut fault) = fault else { return Ok(()) };
    fault.follows_answer = true;
    Err(fault)
}

/// The struct with every field that could be read, and the error of the first that could not.
fn merged<T: Typed>(
    merge: Merge,
    body: &Body,
    held: Option<&Object>,
    wire: &impl Serialize,
) -> Result<(T, Option<Diagnostic>)> {
    // JSON text holds every number that serde can write. Serde's own message might quote a value.
    let json = serde_json::value::to_raw_value(wire).map_err(|_| {
        cannot_convert("from", wire::Error::new("the API's value has no JSON form"))
    })?;
    let fields = raw::parse(&json, "an object").map_err(|error| cannot_convert("from", error))?;

    let mut first_fault = None;
    let mut object = Object::new();
    for attribute in &body.attributes {
        let name = attribute.name;
        let value = merge.attribute(attribute, held, &fields).and_then(|value| {
            // Only an `integer` asks more of a value than its type does.
            match T::from_value(Value::object([(name, value.clone())])) {
                Ok(_) => Ok(value),
                Err(error) => {
                    let problem = "expected a whole number that fits in 64 bits".to_owned();
                    Err(wire::Error { path: error.path, problem })
                }
            }
        });
        let value = value.unwrap_or_else(|error| {
            first_fault.get_or_insert(error);
            let mut kept = held.map(|held| held[name].clone()).unwrap_or_default();
            make_null(&mut kept);
            kept
        });
        object.insert(name.to_owned(), value);
    }
    let fault = first_fault.map(|error| cannot_convert("from", error));
    Ok((T::from_value(Value::Object(object))?, fault))
}

fn cannot_convert(direction: &str, error: wire::Error) -> Diagnostic {
    let place = match error.path.steps() {
        [] => "As a whole".to_owned(),
        _ => format!("At {}", quoted(&error.path)),
    };
    let summary = format!("Cannot convert {direction} the API's form");
    Diagnostic::error(summary, format!("{place}: {error}.")).at(error.path)
}
