//! A remedy, as plain data.

use serde::Serialize;

use crate::source::{Place, Span};

#[derive(Clone, Debug, Serialize)]
pub struct Remedy {
    pub kind: RemedyKind,
    pub summary: String,
    /// What the user vouches for by taking it.
    pub asserts: Option<String>,
    /// The user's own line that it is about.
    #[serde(flatten)]
    pub place: Place,
    pub edits: Vec<Edit>,
    /// To be run after the edits.
    pub command: Option<String>,
    /// The instances to apply first, if it is staging.
    pub targets: Vec<String>,
    /// Less safe ones, and those that take a fact which only the user has.
    pub alternatives: Vec<Remedy>,
}

/// From the safest to the least safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RemedyKind {
    /// Read the `input` of a `terraform_data` in place of its `output`.
    Input,
    Cidrsubnet,
    KnownKeys,
    Coalesce,
    Plantimestamp,
    IgnoreChanges,
    /// A reference in place of `depends_on`.
    Reference,
    Assumption,
    StableKeys,
    Staging,
    KnownOr,
    LastKnown,
    None,
}

/// Puts `new` in place of `old`, which starts at that line and column.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Edit {
    #[serde(flatten)]
    pub place: Place,
    pub column: usize,
    pub old: String,
    pub new: String,
    /// Missing for a new file.
    #[serde(skip)]
    pub span: Option<Span>,
}

impl RemedyKind {
    pub fn is_provider_free(self) -> bool {
        self < Self::Assumption
    }
}

impl Remedy {
    pub fn new(kind: RemedyKind, summary: impl Into<String>, place: Place) -> Self {
        Self {
            kind,
            summary: summary.into(),
            asserts: None,
            place,
            edits: Vec::new(),
            command: None,
            targets: Vec::new(),
            alternatives: Vec::new(),
        }
    }

    pub fn is_same_change(&self, other: &Self) -> bool {
        self.kind != RemedyKind::None
            && (self.kind, &self.edits, &self.command) == (other.kind, &other.edits, &other.command)
    }
}
