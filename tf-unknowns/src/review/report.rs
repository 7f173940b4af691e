//! The answer of `review`, as plain data. It holds no sensitive value.

use serde::Serialize;
use serde_json::Value;

use crate::address::{Address, Addresses};
use crate::explain::{Cause, Reason};
use crate::plan::Action;
use crate::source::Place;
use crate::terraform::Diagnostic;

#[derive(Default)]
pub struct Review {
    /// Each change of a managed resource, in the order of the plan.
    pub changes: Vec<Judged>,
    pub roots: Vec<Root>,
    /// The blocks whose keys are unknown. If there is one, the review is of a preview.
    pub placeholders: Vec<Placeholder>,
    /// The errors of a plan that not even placeholders let pass.
    pub errors: Vec<Diagnostic>,
    /// Why a change may be missing, or could not be looked into.
    pub doubts: Vec<String>,
}

/// A block that the preview gives one instance, since its keys are unknown.
pub struct Placeholder {
    pub address: Address,
    pub place: Option<Place>,
    pub causes: Vec<Cause>,
}

/// A change and its verdict.
pub struct Judged {
    pub address: Address,
    /// The address that the object has in the state, if it is moved.
    pub previous_address: Option<Address>,
    pub is_imported: bool,
    /// Whether it is an old object that an earlier replacement left behind.
    pub is_deposed: bool,
    pub action: Action,
    /// The actions in the CLI's words, such as `delete` and `create`.
    pub actions: Vec<String>,
    pub verdict: Verdict,
    /// What forces a replacement: arguments, `replace_triggered_by`, `-replace` or `taint`.
    pub forced_by: Vec<String>,
    pub attributes: Vec<Attribute>,
    pub causes: Vec<Cause>,
    /// The position of its root cause in [`Review::roots`]. A change that is certain has none.
    pub root: Option<usize>,
}

/// What a review finds of a change. A change gets the first verdict that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The plan does not know a value, and the trial shows that it differs.
    Hidden,
    /// The plan itself shows it.
    Certain,
    /// It depends on a value that only the apply can give.
    Follows,
    /// With the data sources read now, everything comes out as it is stored.
    Noise,
}

/// A place at which an object differs, or may differ.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Attribute {
    /// The path in the object, such as `tags.Name`. It goes on into a string of JSON, as in
    /// `policy.Statement[0]`.
    pub path: String,
    /// `Hidden`, `Certain`, or `Follows` if it is still unknown.
    pub verdict: Verdict,
    /// Whether some of the new value is unknown. Those parts are null or missing.
    pub has_unknown: bool,
    /// The old and the new value. Missing if they are sensitive.
    pub values: Option<Values>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Values {
    pub before: Value,
    pub after: Value,
}

/// What a group of changes goes back to.
pub struct Root {
    pub kind: RootKind,
    /// The changes that are waited for, or the instances or the function whose value is unknown.
    pub subjects: Vec<String>,
    /// The user's own line on the way to it.
    pub place: Option<Place>,
    /// The reads that it puts off.
    pub reads: Addresses,
    /// Whether the line that makes a read wait is the user's own, and not a downloaded module's.
    pub is_editable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RootKind {
    /// A `depends_on` makes reads wait for a change.
    DependsOn,
    /// Data sources refer to a resource in which these arguments change.
    Reference(Vec<String>),
    /// Only the apply gives the value.
    Unknown(Reason),
    /// The trial has no result for the data source.
    Unread(Unread),
    /// The keys of a block are unknown.
    Keys,
    /// The source shows no cause.
    Untraced,
}

/// Why a data source that the plan puts off is not read early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unread {
    RunsSomething,
    NeverReadBefore,
    /// Its result is one thing at plan and another at apply.
    DependsOnPhase,
    /// It waits for an object that is created, replaced or destroyed.
    ObjectIsNew,
    /// It reads what the update that it waits for will change.
    ReadsWhatChanges,
    /// The source does not show what it waits for.
    WaitIsUntraced,
    /// The trial failed at this read, or before it.
    ReadFails,
}

impl Review {
    /// The exit code: 2 if there is something to look at, or else 1 if there may be, or else 0.
    pub fn exit_code(&self) -> u8 {
        if self.changes.iter().any(Judged::is_alarming) {
            return 2;
        }
        u8::from(!self.errors.is_empty() || !self.doubts.is_empty())
    }

    pub fn root_of(&self, change: &Judged) -> Option<&Root> {
        change.root.map(|position| &self.roots[position])
    }
}

impl Judged {
    /// Whether an object is destroyed, replaced or no longer managed.
    pub fn is_destructive(&self) -> bool {
        matches!(self.action, Action::Destroy | Action::Replace)
    }

    fn is_alarming(&self) -> bool {
        self.verdict == Verdict::Hidden
            || self.verdict == Verdict::Noise && self.action == Action::Replace
    }
}
