//! Terraform's values, held exactly.

mod literal;
mod number;
mod path;
mod refinements;
mod ty;

use std::collections::BTreeMap;
use std::mem::discriminant;

pub use literal::Literal;
pub use number::{MAX_DIGITS, Number, ParseNumberError};
pub use path::{Path, Step};
pub use refinements::{Bound, MAX_PREFIX_BYTES, Refinements, safe_prefix, shortened_prefix};
pub use ty::Type;

/// How many collections may enclose a value, counting the resource itself. Decoders recurse, and
/// a stack overflow cannot be caught.
pub const MAX_DEPTH: usize = 128;

/// The attributes of an object, or the entries of a map.
pub type Object = BTreeMap<String, Value>;

/// Any value of a configuration, a plan or a state.
///
/// `==` asks whether two values are written alike, types included. Two unknowns can be alike and
/// still turn out different: see [`Value::equals`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Null(Type),
    /// "(known after apply)", with whatever is already known about it.
    Unknown(Type, Box<Refinements>),
    Bool(bool),
    Number(Number),
    String(String),
    /// A list with its element type. Each collection carries that, since an empty one could not
    /// tell it otherwise.
    List(Type, Vec<Value>),
    Set(Type, Set),
    Map(Type, Object),
    Tuple(Vec<Value>),
    Object(Object),
}

impl Value {
    pub fn unknown(ty: Type) -> Self {
        Self::Unknown(ty, Box::default())
    }

    pub fn list(element: Type, items: impl IntoIterator<Item = Value>) -> Self {
        Self::List(element, items.into_iter().collect())
    }

    pub fn set(element: Type, items: impl IntoIterator<Item = Value>) -> Self {
        Self::Set(element, items.into_iter().collect())
    }

    pub fn map<'a>(element: Type, entries: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        Self::Map(element, owned(entries))
    }

    pub fn tuple(items: impl IntoIterator<Item = Value>) -> Self {
        Self::Tuple(items.into_iter().collect())
    }

    pub fn object<'a>(attributes: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        Self::Object(owned(attributes))
    }

    pub fn ty(&self) -> Type {
        match self {
            Self::Null(ty) | Self::Unknown(ty, _) => ty.clone(),
            Self::Bool(_) => Type::Bool,
            Self::Number(_) => Type::Number,
            Self::String(_) => Type::String,
            Self::List(element, _) => Type::list(element.clone()),
            Self::Set(element, _) => Type::set(element.clone()),
            Self::Map(element, _) => Type::map(element.clone()),
            Self::Tuple(items) => Type::tuple(items.iter().map(Self::ty)),
            Self::Object(attributes) => {
                Type::object(attributes.iter().map(|(name, value)| (name.as_str(), value.ty())))
            }
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null(_))
    }

    /// Whether the top level is known. A null counts as known.
    pub fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown(..))
    }

    /// Whether nothing in the value is unknown, at any depth.
    pub fn is_fully_known(&self) -> bool {
        !self.contains(&|part| !part.is_known())
    }

    /// Whether the values are equal, or `None` while a part of either is unknown.
    pub fn equals(&self, other: &Self) -> Option<bool> {
        (self.is_fully_known() && other.is_fully_known()).then(|| self == other)
    }

    /// Like `==`, except that a null is the same as any other null, at any depth. The type of a
    /// null shifts with the expression that made it, which no user takes for a change.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match self {
            Self::Null(_) => other.is_null(),
            Self::Unknown(..) | Self::Bool(_) | Self::Number(_) | Self::String(_) => self == other,
            Self::List(..) | Self::Set(..) | Self::Map(..) | Self::Tuple(_) | Self::Object(_) => {
                let mut pairs = self.children().zip(other.children());
                discriminant(self) == discriminant(other)
                    && self.children().count() == other.children().count()
                    && pairs.all(|((step, part), (other_step, other_part))| {
                        step == other_step && part.is_same_as(other_part)
                    })
            }
        }
    }

    /// Whether the value, or a part of it at any depth, passes the test.
    pub fn contains(&self, test: &impl Fn(&Value) -> bool) -> bool {
        test(self) || self.children().any(|(_, child)| child.contains(test))
    }

    /// The elements or attributes one level down, each with the step that leads to it.
    pub fn children(&self) -> Box<dyn Iterator<Item = (Step<'_>, &Value)> + '_> {
        match self {
            Self::List(_, items) | Self::Tuple(items) => {
                Box::new(items.iter().enumerate().map(|(index, item)| (Step::Index(index), item)))
            }
            Self::Set(_, items) => Box::new(items.iter().map(|item| (Step::Element, item))),
            Self::Map(_, entries) => {
                Box::new(entries.iter().map(|(key, item)| (Step::Key(key.into()), item)))
            }
            Self::Object(attributes) => {
                Box::new(attributes.iter().map(|(name, item)| (Step::Attribute(name.into()), item)))
            }
            _ => Box::new(std::iter::empty()),
        }
    }

    /// The part that the path leads to. The elements of a set have no address.
    pub fn at(&self, path: &Path) -> Option<&Value> {
        path.steps().iter().try_fold(self, |value, step| match (value, step) {
            (Self::List(_, items) | Self::Tuple(items), Step::Index(index)) => items.get(*index),
            (Self::Map(_, entries), Step::Key(key))
            | (Self::Object(entries), Step::Attribute(key)) => entries.get(key.as_ref()),
            _ => None,
        })
    }

    pub fn at_mut(&mut self, path: &Path) -> Option<&mut Value> {
        path.steps().iter().try_fold(self, |value, step| match (value, step) {
            (Self::List(_, items) | Self::Tuple(items), Step::Index(index)) => {
                items.get_mut(*index)
            }
            (Self::Map(_, entries), Step::Key(key))
            | (Self::Object(entries), Step::Attribute(key)) => entries.get_mut(key.as_ref()),
            _ => None,
        })
    }

    pub fn as_object(&self) -> Option<&Object> {
        match self {
            Self::Object(attributes) => Some(attributes),
            _ => None,
        }
    }
}

fn owned<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Object {
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

impl Default for Value {
    /// A bare `null`, which has no type.
    fn default() -> Self {
        Self::Null(Type::Dynamic)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::String(text)
    }
}

impl From<i64> for Value {
    fn from(whole: i64) -> Self {
        Self::Number(whole.into())
    }
}

/// The elements of a set, sorted so that two sets compare in linear time.
///
/// Repeats stay: two unknowns may become two elements, and the CLI removes the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Set(Vec<Value>);

impl FromIterator<Value> for Set {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        let mut items: Vec<_> = items.into_iter().collect();
        items.sort_unstable();
        Self(items)
    }
}

impl From<Set> for Vec<Value> {
    fn from(set: Set) -> Self {
        set.0
    }
}

impl std::ops::Deref for Set {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0
    }
}
