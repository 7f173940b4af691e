//! One attribute of a generated struct.

use super::Typed;
use crate::diagnostic::{Absence, Result};
use crate::value::{Number, Refinements, Type, Value};

/// An attribute or element of a fixed type. A dynamic one is a [`Value`] instead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Attr<T> {
    #[default]
    Null,
    /// A value that only the apply will know. It occurs only while planning.
    Unknown(Box<Refinements>),
    Known(T),
}

impl<T> Attr<T> {
    pub fn unknown() -> Self {
        Self::Unknown(Box::default())
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown(_))
    }

    /// The value, unless it is null or unknown.
    pub fn known(&self) -> Option<&T> {
        match self {
            Self::Known(value) => Some(value),
            Self::Null | Self::Unknown(_) => None,
        }
    }

    pub fn known_mut(&mut self) -> Option<&mut T> {
        match self {
            Self::Known(value) => Some(value),
            Self::Null | Self::Unknown(_) => None,
        }
    }

    /// The value of an attribute that has to have one, as a required one does at apply. The
    /// error gives the line that asked, and the attributes that have none.
    #[track_caller]
    pub fn get(&self) -> Result<&T> {
        match self {
            Self::Known(value) => Ok(value),
            Self::Null => Err(Absence::Null.error()),
            Self::Unknown(_) => Err(Absence::Unknown.error()),
        }
    }
}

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

impl<T> From<T> for Attr<T> {
    fn from(value: T) -> Self {
        Self::Known(value)
    }
}

/// Converts an option, with null for `None`.
impl<T> From<Option<T>> for Attr<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Self::Known)
    }
}

impl From<&str> for Attr<String> {
    fn from(text: &str) -> Self {
        Self::Known(text.to_owned())
    }
}

macro_rules! number_from {
    ($($integer:ty as $widest:ty),*) => {$(
        impl From<$integer> for Attr<Number> {
            fn from(whole: $integer) -> Self {
                Self::Known(Number::from(whole as $widest))
            }
        }
    )*};
}

number_from!(i32 as i64, i64 as i64, u32 as u64, u64 as u64, usize as u64);

/// Converts a float, with null for NaN.
impl From<f64> for Attr<Number> {
    fn from(float: f64) -> Self {
        Number::from_f64(float).into()
    }
}

macro_rules! integer_from {
    ($($narrower:ty),*) => {$(
        impl From<$narrower> for Attr<i64> {
            fn from(whole: $narrower) -> Self {
                Self::Known(whole.into())
            }
        }
    )*};
}

integer_from!(i16, i32, u8, u16, u32);
