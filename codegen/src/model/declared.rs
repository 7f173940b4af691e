//! Types as schema files write them, which tell `integer` from `number`.

use std::collections::BTreeMap;

use super::Type;

/// A type as a schema file writes it. To the CLI, an `integer` is a number like any other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declared {
    pub ty: Type,
    pub integers: Integers,
    /// Whether it holds an `integer` beside a `number` or a `dynamic`.
    pub is_mixed: bool,
}

/// Which numbers of a type were written as `integer`. For a collection, it describes the elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Integers {
    None,
    All,
    /// The fields of an object that hold an `integer`, by name.
    InFields(BTreeMap<String, Integers>),
}

impl Integers {
    pub fn in_field(&self, name: &str) -> &Self {
        match self {
            Self::None | Self::All => self,
            Self::InFields(fields) => fields.get(name).unwrap_or(&Self::None),
        }
    }

    /// Whether a number that is an `integer` here is a plain number in `other`.
    pub fn exceed(&self, other: &Self) -> bool {
        match self {
            Self::None => false,
            Self::All => *other != Self::All,
            Self::InFields(fields) => {
                fields.iter().any(|(name, field)| field.exceed(other.in_field(name)))
            }
        }
    }
}
