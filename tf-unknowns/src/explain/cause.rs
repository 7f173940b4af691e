//! Why something is unknown, as plain data. It holds no value from the plan but instance keys.

use serde::Serialize;

use super::item::Item;
use crate::source::{Place, Span};
use crate::walk::Aspect;

/// An unknown or a pending change that a problem comes from, with the causes behind it.
#[derive(Clone, Debug)]
pub struct Cause {
    /// An instance of the plan, or a function such as `timestamp()`.
    pub address: Item,
    /// Missing if the instance as a whole is waited for.
    pub attribute: Option<String>,
    pub reason: Reason,
    /// Those that force the replacement, are updated, or hold the read back.
    pub arguments: Vec<String>,
    pub link: Link,
    /// False if it is one of several, of which the source does not tell which count.
    pub is_exact: bool,
    /// The references from the problem, or from the cause in front, to this one.
    pub trail: Vec<TrailStep>,
    /// Empty also if the same problem has listed them already.
    pub causes: Vec<Cause>,
}

/// What is going to happen to a cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Created,
    Replaced,
    Updated,
    Destroyed,
    ReadAtApply,
    /// A function that gives another result with each call.
    NeverKnown,
    /// There is no plan to tell.
    Candidate,
}

/// How a cause holds up what is in front of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    /// That much is needed of an attribute that the provider computes.
    Computed(Aspect),
    /// The same of an argument, which is set to something unknown.
    Configured(Aspect),
    /// A `depends_on` waits for its change.
    DependsOn,
    /// A data source refers to it directly, which counts as a `depends_on`.
    Reference,
    /// It is named in `replace_triggered_by`.
    Trigger,
}

/// One reference on the way to a cause.
#[derive(Clone, Debug)]
pub struct TrailStep {
    /// Such as `local.names` or `depends_on`.
    pub name: String,
    pub place: Place,
    pub span: Span,
}
