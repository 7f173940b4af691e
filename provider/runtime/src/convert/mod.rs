//! Generated structs to and from the types of an API, through serde.

mod deserializer;
mod incoming;
mod outgoing;
mod plain;
#[cfg(test)]
mod tests;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::behaviour::Described;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::schema::Body;
use crate::typed::Typed;
use crate::value::{Object, Value};
use crate::wire;

/// Converts a generated struct to and from any serde type, field by field, under the names that
/// the schema gives with `wire_name` and `wire_case`.
///
/// An error names the attribute. It quotes no value, and no key of a map.
pub trait Wire: Typed + Clone {
    /// Generated.
    fn wire_body() -> Body;

    /// Leaves out each attribute that is null, or computed and still unknown.
    fn to_wire<T: DeserializeOwned>(&self) -> Result<T> {
        let body = Self::wire_body();
        let tree = outgoing::tree(&body, self.clone().into_value(&body.ty));
        let converted = tree.and_then(|tree| T::deserialize(tree).map_err(|refusal| refusal.0));
        converted.map_err(|error| cannot_convert("to", error))
    }

    /// Takes each attribute that `wire` has, and keeps the others. An unknown that it lacks
    /// becomes null. A failure changes nothing.
    fn merge_wire(&mut self, wire: &impl Serialize) -> Result<()> {
        let body = Self::wire_body();
        let held = self.clone().into_value(&body.ty);
        *self = merged(&body, held.as_object(), wire)?;
        Ok(())
    }

    /// Like [`merge_wire`](Self::merge_wire), into a struct in which everything is null.
    fn from_wire(wire: &impl Serialize) -> Result<Self> {
        merged(&Self::wire_body(), None, wire)
    }
}

impl<T: Described + Clone> Wire for T {
    fn wire_body() -> Body {
        T::schema().body
    }
}

fn merged<T: Typed>(body: &Body, held: Option<&Object>, wire: &impl Serialize) -> Result<T> {
    // JSON text holds every number that serde can write. Serde's own message might quote a value.
    let object = match serde_json::value::to_raw_value(wire) {
        Ok(json) => incoming::object(body, held, &json),
        Err(_) => Err(wire::Error::new("the API's value has no JSON form")),
    };
    let object = object.map_err(|error| cannot_convert("from", error))?;
    // Only an `integer` asks more of a value than its type does.
    T::from_value(Value::Object(object)).map_err(|error| {
        let problem = "expected a whole number that fits in 64 bits".to_owned();
        cannot_convert("from", wire::Error { path: error.path, problem })
    })
}

fn cannot_convert(direction: &str, error: wire::Error) -> Diagnostic {
    let place = match error.path.steps() {
        [] => "As a whole".to_owned(),
        _ => format!("At {}", quoted(&error.path)),
    };
    let summary = format!("Cannot convert {direction} the API's form");
    Diagnostic::error(summary, format!("{place}: {error}.")).at(error.path)
}
