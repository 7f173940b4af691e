//! A generated struct as plain values, so that an attribute can be found by its name in the schema.

use provider_runtime::schema::{Attribute, Body};
use provider_runtime::value::Object;
use provider_runtime::{Result, Typed, Value, Wire};

#[derive(Clone)]
pub struct Instance {
    pub body: Body,
    values: Object,
}

impl Instance {
    pub fn of<T: Wire>(typed: &T) -> Self {
        let body = T::wire_body();
        let Value::Object(values) = typed.clone().into_value(&body.ty) else {
            unreachable!("a generated struct is an object")
        };
        Self { body, values }
    }

    /// An instance in which every attribute is null.
    pub fn empty<T: Wire + Default>() -> Self {
        Self::of(&T::default())
    }

    pub fn typed<T: Typed>(self) -> Result<T> {
        T::from_value(Value::Object(self.values))
    }

    pub fn attributes(&self) -> impl Iterator<Item = (&Attribute, &Value)> {
        self.body.attributes.iter().map(|attribute| (attribute, &self.values[attribute.name]))
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.get(name)
    }

    pub fn set(&mut self, name: &str, value: Value) {
        self.values.insert(name.to_owned(), value);
    }

    /// A string, number or bool as text. `None` for a null, an unknown and any other value.
    pub fn text(&self, name: &str) -> Option<String> {
        text_of(self.get(name)?)
    }
}

pub fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(flag) => Some(flag.to_string()),
        _ => None,
    }
}
