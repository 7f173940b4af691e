//! Something that an unknown is in the way of, and the report that lists such problems.

use serde::Serialize;

use super::cause::Cause;
use super::finding::Finding;
use super::item::Item;
use crate::source::{Block, Files, Gap, Place, Span};
use crate::terraform::Diagnostic;
use crate::walk::Scope;

/// The answer of `explain`.
pub struct Report<'a> {
    pub problems: Vec<Problem<'a>>,
    /// The plan's errors that are not about an unknown.
    pub errors: Vec<Diagnostic>,
    /// Why there may be problems that are not listed.
    pub doubts: Vec<String>,
    pub gaps: &'a [Gap],
    /// Whether there was a plan to read. Without one, the causes are only candidates.
    pub has_plan: bool,
    pub files: &'a Files,
}

/// A place where an unknown stops the plan or replaces an object, or one that the user asked about.
#[derive(Clone)]
pub struct Problem<'a> {
    pub kind: ProblemKind,
    /// The block, inside its module's instance. For a replacement, the instance itself.
    pub address: Item,
    /// The arguments that are unknown.
    pub arguments: Vec<String>,
    pub place: Place,
    /// Where it is in the source. Missing if the block's file could not be parsed.
    pub span: Option<Span>,
    /// The findings as they are printed. `explain` lists them last, when they are settled.
    pub causes: Vec<Cause>,
    /// The block that has the problem, and the scope that it is in.
    pub(crate) subject: Option<(&'a Block, Scope<'a>)>,
    pub(crate) findings: Vec<Finding<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    Count,
    ForEach,
    /// OpenTofu's `lifecycle { enabled }`.
    Enabled,
    ImportId,
    /// The key that picks an instance of one of OpenTofu's repeated providers.
    ProviderKey,
    /// OpenTofu's `prevent_destroy`, of an object that the plan would destroy.
    PreventDestroy,
    /// The `condition` of one of Terraform's `action_trigger` blocks.
    ActionCondition,
    /// An argument of a `provider` block.
    Provider,
    /// A replacement that happens only because of a deferred read, of an attribute that an update
    /// leaves unknown, or of `timestamp()` or its kin.
    Replacement,
    /// What the user asked about.
    Unknown,
}

impl Problem<'_> {
    /// A problem that is at this place, and of which nothing more is known yet.
    pub fn new(kind: ProblemKind, address: Item, place: Place) -> Self {
        Self {
            kind,
            address,
            arguments: Vec::new(),
            place,
            span: None,
            causes: Vec::new(),
            subject: None,
            findings: Vec::new(),
        }
    }

    pub(super) fn at(kind: ProblemKind, address: Item, span: Span, files: &Files) -> Self {
        Self { span: Some(span), ..Self::new(kind, address, files.place(span)) }
    }

    pub(super) fn is_sure(&self) -> bool {
        self.findings.iter().any(|finding| finding.is_exact)
    }
}

impl Report<'_> {
    /// The exit code: 0 with no problem, 2 with problems, and 1 if there may be some that could not
    /// be found.
    pub fn exit_code(&self) -> u8 {
        match (self.problems.is_empty(), self.errors.is_empty() && self.doubts.is_empty()) {
            (false, _) => 2,
            (true, true) => 0,
            (true, false) => 1,
        }
    }
}
