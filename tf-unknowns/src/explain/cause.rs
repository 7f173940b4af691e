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
    /// The attribute that is unknown. Missing if the instance as a whole is waited for.
    pub attribute: Option<String>,
    pub reason: Reason,
    /// The arguments that force the replacement, are updated, or hold the read back.
    pub arguments: Vec<String>,
    pub link: Link,
    /// Whether it is surely a cause. False if it is one of several, and the source does not tell
    /// which of them count.
    pub is_exact: bool,
    /// The references from the problem, or from the cause in front, to this one.
    pub trail: Vec<TrailStep>,
    /// The causes behind this one. They are left out if the same problem has listed them already.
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
    /// A possible cause by the source alone, since there is no plan to tell.
    Candidate,
}

/// How a cause holds up what is in front of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    /// The provider computes the attribute, and this aspect of it is needed.
    Computed(Aspect),
    /// The attribute is an argument set to something unknown, and this aspect of it is needed.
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
    /// What the reference names, such as `local.names`, or else `depends_on`.
    pub name: String,
    pub place: Place,
    pub span: Span,
}
