//! One request as the server holds it: what a [`Context`](super::Context) borrows.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use super::{Deadline, PrivateState, Stop, Unconfigured};
use crate::diagnostic::{Diagnostic, Severity};
use crate::value::{Path, Value};

pub type AnySession = Arc<dyn Any + Send + Sync>;

/// Shows one message of an action to the user.
pub type Progress = dyn Fn(String) + Send + Sync;

/// A context with the provider's types erased.
#[derive(Default)]
pub struct Call {
    pub session: Option<AnySession>,
    /// Why there is no session, if unknown settings are the reason.
    pub unconfigured: Option<Arc<Unconfigured>>,
    pub progress: Option<Box<Progress>>,
    pub meta: Value,
    pub stop: Arc<Stop>,
    pub deadline: Option<Deadline>,
    pub private: PrivateState,
    /// The private state of the instance that this create replaces.
    pub replaced: Option<PrivateState>,
    /// Whether this create replaces an instance whose update was planned as
    /// [`Reply::is_unchecked`].
    pub replaces_unchecked: bool,
    pub reply: Reply,
}

/// What a call sends back beside its result.
#[derive(Default)]
pub struct Reply {
    pub diagnostics: Vec<Diagnostic>,
    pub plan_bytes: Option<Vec<u8>>,
    pub replace_required: Vec<Path>,
    pub replace_waived: Vec<Path>,
    /// Whether the plan leaves the check of a frozen argument to the apply.
    pub is_unchecked: bool,
    pub checkpoint: Option<Checkpoint>,
    pub renew_after: Option<Duration>,
}

/// What to store if an apply fails.
pub struct Checkpoint {
    pub state: Value,
    pub private: PrivateState,
}

impl Reply {
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.extend(diagnostic.into_all());
    }

    /// Reports why the call has no result. The reason counts as an error even if it was made as a
    /// warning, since the CLI would otherwise take "no result" for "the object is gone".
    pub fn fail(&mut self, reason: Diagnostic) {
        self.report(reason);
        if !self.has_error()
            && let Some(last) = self.diagnostics.last_mut()
        {
            last.severity = Severity::Error;
        }
    }

    pub fn has_error(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}
