//! Values as plain Rust types, for hand-written behaviour.

mod attr;
mod refine;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use attr::Attr;
pub use refine::Refine;

use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Number, Object, Type, Value};

/// A Rust type that stands for a Terraform type. Generated structs implement it.
pub trait Typed: Sized {
    fn from_value(value: Value) -> Result<Self>;

    /// Converts it to a value. `ty` supplies what Rust does not hold: the type of a null, and list
    /// or set for a `Vec`.
    fn into_value(self, ty: &Type) -> Value;
}

impl Typed for Value {
    fn from_value(value: Value) -> Result<Self> {
        Ok(value)
    }

    fn into_value(self, _: &Type) -> Value {
        self
    }
}

macro_rules! primitive {
    ($($variant:ident($rust:ty)),*) => {$(
        impl Typed for $rust {
            fn from_value(value: Value) -> Result<Self> {
                match value {
                    Value::$variant(inner) => Ok(inner),
                    _ => Err(mismatch(Type::$variant.kind())),
                }
            }

            fn into_value(self, _: &Type) -> Value {
                Value::$variant(self)
            }
        }
    )*};
}

primitive!(Bool(bool), Number(Number), String(String));

impl Typed for i64 {
    fn from_value(value: Value) -> Result<Self> {
        Number::from_value(value)?.to_i64().ok_or_else(|| {
            let detail = format!("Expected a whole number from {} to {}.", i64::MIN, i64::MAX);
            Diagnostic::error("Wrong type of value", detail)
        })
    }

    fn into_value(self, _: &Type) -> Value {
        Value::Number(self.into())
    }
}

impl<T: Typed> Typed for Vec<T> {
    fn from_value(value: Value) -> Result<Self> {
        let items = match value {
            Value::List(_, items) => items,
            Value::Set(_, items) => items.into(),
            _ => return Err(mismatch("list or set")),
        };
        items.into_iter().map(T::from_value).collect()
    }

    fn into_value(self, ty: &Type) -> Value {
        let element = element_of(ty);
        let items = self.into_iter().map(|item| item.into_value(element));
        match ty {
            Type::Set(_) => Value::set(element.clone(), items),
            _ => Value::list(element.clone(), items),
        }
    }
}

impl<T: Typed> Typed for BTreeMap<String, T> {
    fn from_value(value: Value) -> Result<Self> {
        let Value::Map(_, entries) = value else { return Err(mismatch("map")) };
        entries.into_iter().map(|(key, entry)| Ok((key, T::from_value(entry)?))).collect()
    }

    fn into_value(self, ty: &Type) -> Value {
        let element = element_of(ty);
        let entries = self.into_iter().map(|(key, entry)| (key, entry.into_value(element)));
        Value::Map(element.clone(), entries.collect())
    }
}

/// The attributes of an object on their way into or out of a generated struct.
#[derive(Default)]
pub struct Fields(Object);

impl Fields {
    pub fn of(value: Value) -> Result<Self> {
        match value {
            Value::Object(attributes) => Ok(Self(attributes)),
            _ => Err(mismatch("object")),
        }
    }

    pub fn take<T: Typed>(&mut self, name: &str) -> Result<T> {
        let value = self.0.remove(name).unwrap_or_default();
        T::from_value(value).map_err(|error| error.at(name))
    }

    /// Adds the attribute `name` of the object type `parent`, if that has one. Where a shared
    /// struct is read-only, its type lacks the write-only attributes.
    pub fn put(&mut self, parent: &Type, name: &str, field: impl Typed) {
        let ty = match parent {
            Type::Object(attributes) => attributes.get(name),
            _ => Some(&Type::Dynamic),
        };
        if let Some(ty) = ty {
            self.0.insert(name.to_owned(), field.into_value(ty));
        }
    }

    pub fn into_value(self) -> Value {
        Value::Object(self.0)
    }
}

fn element_of(ty: &Type) -> &Type {
    match ty {
        Type::List(element) | Type::Set(element) | Type::Map(element) => element,
        _ => &Type::Dynamic,
    }
}

fn mismatch(expected: &str) -> Diagnostic {
    Diagnostic::error(
        "Wrong type of value",
        format!("Expected a known {expected} that is not null."),
    )
}
