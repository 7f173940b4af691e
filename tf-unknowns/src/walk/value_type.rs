//! The type of a value, one level deep.

use crate::source::Type;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueType {
    Text,
    Number,
    Bool,
    List,
    Set,
    Map,
    /// A list whose type gives its length.
    Tuple,
    /// A map whose type gives its keys.
    Object,
}

impl ValueType {
    /// The type that a constraint declares, or `None` for `any`.
    pub fn declared(constraint: Type) -> Option<Self> {
        match constraint {
            Type::Any => None,
            Type::Text => Some(Self::Text),
            Type::Number => Some(Self::Number),
            Type::Bool => Some(Self::Bool),
            Type::List(_) => Some(Self::List),
            Type::Set(_) => Some(Self::Set),
            Type::Map(_) => Some(Self::Map),
            Type::Tuple(_) => Some(Self::Tuple),
            Type::Object(_) => Some(Self::Object),
        }
    }

    pub fn is_scalar(self) -> bool {
        matches!(self, Self::Text | Self::Number | Self::Bool)
    }

    /// Whether `flatten` and `[*]` go into it.
    pub fn is_sequence(self) -> bool {
        matches!(self, Self::List | Self::Set | Self::Tuple)
    }

    /// Whether the CLI knows the length and the keys of an unknown of this type.
    pub fn has_fixed_size(self) -> bool {
        matches!(self, Self::Tuple | Self::Object)
    }
}
