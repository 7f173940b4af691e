//! Values as plain Rust types, for hand-written behaviour.

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Result};
use crate::value::{Number, Object, Refinements, Type, Value};

/// An attribute or element of a fixed type. A dynamic one is a [`Value`] instead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Attr<T> {
    #[default]
    Null,
    /// Only while planning.
    Unknown(Box<Refinements>),
    Known(T),
}

impl<T> Attr<T> {
    pub fn unknown() -> Self {
        Self::Unknown(Box::default())
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown(_))
    }

    /// The value, unless it is null or unknown.
    pub fn known(&self) -> Option<&T> {
        match self {
            Self::Known(value) => Some(value),
            _ => None,
        }
    }

    pub fn known_mut(&mut self) -> Option<&mut T> {
        match self {
            Self::Known(value) => Some(value),
            _ => None,
        }
    }

    /// The value of an attribute that has to have one, as a required one does at apply.
    pub fn get(&self) -> Result<&T> {
        self.known().ok_or_else(|| {
            Diagnostic::error("Missing value", "A value that is needed here is null or unknown.")
        })
    }
}

impl<T> From<T> for Attr<T> {
    fn from(value: T) -> Self {
        Self::Known(value)
    }
}

/// A Rust type that stands for a Terraform type. Generated structs implement it.
pub trait Typed: Sized {
    fn from_value(value: Value) -> Result<Self>;

    /// `ty` supplies what Rust does not hold: the type of a null, and list or set for a `Vec`.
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

impl<T: Typed> Typed for Attr<T> {
    fn from_value(value: Value) -> Result<Self> {
        match value {
            Value::Null(_) => Ok(Self::Null),
            Value::Unknown(_, refinements) => Ok(Self::Unknown(refinements)),
            known => T::from_value(known).map(Self::Known),
        }
    }

    fn into_value(self, ty: &Type) -> Value {
        match self {
            Self::Null => Value::Null(ty.clone()),
            Self::Unknown(refinements) => Value::Unknown(ty.clone(), refinements),
            Self::Known(value) => value.into_value(ty),
        }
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
        T::from_value(self.0.remove(name).unwrap_or_default()).map_err(|error| error.at(name))
    }

    /// Adds the attribute `name` of the object type `parent`.
    pub fn put(&mut self, parent: &Type, name: &str, field: impl Typed) {
        let ty = match parent {
            Type::Object(attributes) => attributes.get(name),
            _ => None,
        };
        self.0.insert(name.to_owned(), field.into_value(ty.unwrap_or(&Type::Dynamic)));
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
