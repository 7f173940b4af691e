//! The two encodings of a value: MessagePack in calls, JSON in state. Both are read by type.

pub mod json;
pub mod msgpack;
#[cfg(test)]
mod tests;
pub mod type_json;

use std::fmt;

pub use crate::value::MAX_DEPTH;
use crate::value::{Object, ParseNumberError, Path, Step, Type, Value};

/// Why a value could not be read or written. It never quotes the value, which may be a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub path: Path,
    pub problem: String,
}

type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(problem: impl Into<String>) -> Self {
        Self { path: Path::default(), problem: problem.into() }
    }

    fn expected(ty: &Type) -> Self {
        Self::new(format!("expected a value of type {}", ty.kind()))
    }

    pub(crate) fn within(mut self, step: Step<'_>) -> Self {
        self.path.prepend(step);
        self
    }
}

impl From<ParseNumberError> for Error {
    fn from(error: ParseNumberError) -> Self {
        Self::new(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem)
    }
}

impl std::error::Error for Error {}

/// How many collections enclose the value being read. Both encodings count alike, so whatever a
/// plan accepts can be read back from state.
#[derive(Clone, Copy, Default)]
struct Depth(usize);

impl Depth {
    fn deeper(self) -> Result<Self> {
        if self.0 == MAX_DEPTH {
            return Err(Error::new(format!("it is nested more than {MAX_DEPTH} levels deep")));
        }
        Ok(Self(self.0 + 1))
    }
}

/// The type of the item at `index` of a list, set or tuple, with the step that leads to it.
fn item_of(ty: &Type, index: usize) -> Result<(Step<'static>, &Type)> {
    match ty {
        Type::List(element) => Ok((Step::Index(index), element)),
        Type::Set(element) => Ok((Step::Element, element)),
        Type::Tuple(items) if index < items.len() => Ok((Step::Index(index), &items[index])),
        _ => Err(Error::expected(ty)),
    }
}

/// The type of the entry `key` of a map or object, with the step that leads to it.
fn entry_of<'a>(ty: &'a Type, key: &'a str) -> Result<(Step<'a>, &'a Type)> {
    match ty {
        Type::Map(element) => Ok((Step::Key(key.into()), element)),
        Type::Object(attributes) => match attributes.get(key) {
            Some(attribute) => Ok((Step::Attribute(key.into()), attribute)),
            None => Err(Error::new("the object has an attribute that its type lacks")),
        },
        _ => Err(Error::expected(ty)),
    }
}

/// Decoded items as the list, set or tuple that `ty` says they are.
fn sequence(ty: &Type, items: Vec<Value>) -> Result<Value> {
    match ty {
        Type::List(element) => Ok(Value::List(Type::clone(element), items)),
        Type::Set(element) => Ok(Value::set(Type::clone(element), items)),
        Type::Tuple(types) if types.len() == items.len() => Ok(Value::Tuple(items)),
        _ => Err(Error::expected(ty)),
    }
}

/// Decoded entries as the map or object that `ty` says they are.
fn mapping(ty: &Type, entries: Object) -> Result<Value> {
    match ty {
        Type::Map(element) => Ok(Value::Map(Type::clone(element), entries)),
        Type::Object(types) if types.len() == entries.len() => Ok(Value::Object(entries)),
        Type::Object(_) => Err(Error::new("the object lacks an attribute of its type")),
        _ => Err(Error::expected(ty)),
    }
}

/// Fails unless the outermost level of `value` can be written as `ty`.
fn check_fit(value: &Value, ty: &Type) -> Result<()> {
    match (value, ty) {
        (Value::Null(_) | Value::Unknown(..), _)
        | (Value::Bool(_), Type::Bool)
        | (Value::Number(_), Type::Number)
        | (Value::String(_), Type::String)
        | (Value::List(..), Type::List(_))
        | (Value::Set(..), Type::Set(_))
        | (Value::Map(..), Type::Map(_)) => Ok(()),
        (Value::Tuple(items), Type::Tuple(types)) if items.len() == types.len() => Ok(()),
        (Value::Object(entries), Type::Object(types)) if entries.len() == types.len() => Ok(()),
        _ => Err(Error::expected(ty)),
    }
}

/// The type to write beside a value that stands in a dynamic place. `None` in any other place, and
/// for a null or unknown that has no type.
fn type_to_attach(value: &Value, place: &Type) -> Option<Type> {
    if *place != Type::Dynamic {
        return None;
    }
    match value.ty() {
        Type::Dynamic => None,
        ty => Some(ty),
    }
}
