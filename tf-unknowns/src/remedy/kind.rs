//! The kinds of remedy.

use std::fmt;

use clap::ValueEnum;
use serde::Serialize;

/// In the order in which they are preferred. `--accept` takes those that are not skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum RemedyKind {
    #[value(skip)]
    Input,
    #[value(skip)]
    Cidrsubnet,
    DropTry,
    KnownKeys,
    Coalesce,
    Plantimestamp,
    IgnoreChanges,
    Reference,
    Assumption,
    #[value(skip)]
    StableKeys,
    #[value(skip)]
    Staging,
    #[value(skip)]
    KnownOr,
    #[value(skip)]
    LastKnown,
    #[value(skip)]
    None,
}

impl RemedyKind {
    pub fn uses_provider(self) -> bool {
        matches!(self, Self::Assumption | Self::StableKeys | Self::KnownOr | Self::LastKnown)
    }
}

/// Prints the kind as the JSON spells it.
impl fmt::Display for RemedyKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
