//! What a problem or a cause is about.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::address::Address;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    /// A block, or one of its instances.
    Object(Address),
    /// A call such as `timestamp()`, or the attribute, output or local that the user asked about.
    Value(String),
}

impl Item {
    pub fn object(&self) -> Option<&Address> {
        match self {
            Self::Object(address) => Some(address),
            Self::Value(_) => None,
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Object(address) => address.fmt(f),
            Self::Value(text) => f.write_str(text),
        }
    }
}

impl Serialize for Item {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
