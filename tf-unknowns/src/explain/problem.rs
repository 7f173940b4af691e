//! The answer of `explain`, as plain data. It holds no value from the plan but instance keys.

use serde::Serialize;

use crate::source::{Files, Gap, Place, Span};
use crate::terraform::Diagnostic;
use crate::walk::Aspect;

pub struct Report<'a> {
    pub problems: Vec<Problem>,
    /// The plan's errors that are not about an unknown.
    pub errors: Vec<Diagnostic>,
    /// Why there may be problems that are not listed.
    pub doubts: Vec<String>,
    pub gaps: &'a [Gap],
    /// False if there was no plan to read, so that the causes are only candidates.
    pub has_plan: bool,
    pub files: &'a Files,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: ProblemKind,
    /// The block, inside its module's instance. For a replacement, the instance itself.
    pub address: String,
    /// The arguments that are unknown.
    pub arguments: Vec<String>,
    pub place: Place,
    /// Missing if the block's file could not be parsed.
    pub span: Option<Span>,
    pub causes: Vec<Cause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    Count,
    ForEach,
    /// OpenTofu's `lifecycle { enabled }`.
    Enabled,
    ImportId,
    Provider,
    /// One that happens only because of a deferred read, or of `timestamp()` or its kin.
    Replacement,
    /// What the user asked about.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Cause {
    /// The plan's address of an instance, or a function such as `timestamp()`.
    pub address: String,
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

#[derive(Clone, Debug)]
pub struct TrailStep {
    /// Such as `local.names` or `depends_on`.
    pub name: String,
    pub place: Place,
    pub span: Span,
}

impl Report<'_> {
    /// 0 with no problem, 2 with problems, and 1 if there may be some that could not be found.
    pub fn exit_code(&self) -> u8 {
        match (self.problems.is_empty(), self.errors.is_empty() && self.doubts.is_empty()) {
            (false, _) => 2,
            (true, true) => 0,
            (true, false) => 1,
        }
    }
}
