//! The calls whose time a `timeouts` block can limit.

use std::fmt;

pub const TIMEOUTS: &str = "timeouts";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Create,
    Read,
    Update,
    Delete,
    Open,
    List,
    Invoke,
}

impl Operation {
    /// Its argument in the block.
    pub fn name(self) -> &'static str {
        match self {
            Self::Create => "create",
            Self::Read => "read",
            Self::Update => "update",
            Self::Delete => "delete",
            Self::Open => "open",
            Self::List => "list",
            Self::Invoke => "invoke",
        }
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How long an operation may take when the configuration does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeout {
    pub operation: Operation,
    /// The time allowed, in the format `duration`.
    pub default: &'static str,
}
