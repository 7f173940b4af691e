//! What a hook knows beyond its own attributes, and what it can ask for.

use std::time::Duration;

use super::call::{Call, Checkpoint, Progress, Reply};
use super::{Configure, Deadline, Described, PrivateState, Stop};
use crate::diagnostic::{Diagnostic, Result};
use crate::typed::Typed;
use crate::value::Path;

pub type ContextOf<'a, T> = Context<'a, <T as Described>::Provider>;

/// What behaviour knows beyond its own attributes. A unit test gets one from a
/// [`TestContext`](crate::TestContext).
pub struct Context<'a, P: Configure> {
    /// What [`Configure::configure`] made of the provider block.
    pub provider: &'a P::Session,
    /// The `provider_meta` of the resource's own module. Its attributes are null if there is none.
    pub meta: P::Meta,
    /// What is stored with this instance and shown to no one.
    pub private: &'a mut PrivateState,
    reply: &'a mut Reply,
    pub(super) stop: &'a Stop,
    pub(super) deadline: Option<Deadline>,
    progress: Option<&'a Progress>,
    replaced: Option<&'a PrivateState>,
}

impl<'a, P: Configure> Context<'a, P> {
    /// Shows a warning on the whole block.
    pub fn warn(&mut self, summary: impl Into<String>, detail: impl Into<String>) {
        self.report(Diagnostic::warning(summary, detail));
    }

    /// Shows an error or a warning, and lets the hook go on. An error fails the run, but what a
    /// `create` or `update` goes on to return is still stored.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.reply.report(diagnostic);
    }

    /// In `plan`: whether this create belongs to a replacement that the hook has just seen as an
    /// update. It is false at apply and for a tainted instance, where the CLI plans only the
    /// create.
    pub fn is_replacing(&self) -> bool {
        self.replaced.is_some()
    }

    /// In `plan`: the private state of the instance that is being replaced, if
    /// [`Self::is_replacing`].
    pub fn replaced_private(&self) -> Option<&PrivateState> {
        self.replaced
    }

    /// In `plan`: the change of this attribute replaces the resource. The CLI ignores an attribute
    /// that does not change, unless it is write-only.
    pub fn require_replace(&mut self, attribute: impl Into<Path>) {
        self.reply.replace_required.push(attribute.into());
    }

    /// In `plan`: this time, `forces_replacement` does not apply to this top-level attribute or to
    /// anything in it.
    pub fn waive_replace(&mut self, attribute: &str) {
        self.reply.replace_waived.push(attribute.into());
    }

    /// In `create`, `update` and `delete`: if the hook fails or panics from here on, store this
    /// state, with the private state as it is now. Its unknowns are stored as nulls.
    pub fn checkpoint<R: Described<Provider = P> + Clone>(&mut self, state: &R) {
        let state = state.clone().into_value(&R::schema().body.ty);
        self.reply.checkpoint = Some(Checkpoint { state, private: self.private.clone() });
    }

    /// In `open` and `renew`: call `renew` after this long, if the resource is still open.
    pub fn renew_after(&mut self, duration: Duration) {
        self.reply.renew_after = Some(duration);
    }

    /// In `plan`: bytes that travel in the plan file. What is put here at plan is here again at
    /// apply. `None` with a CLI that does not hand them back.
    pub fn plan_bytes(&mut self) -> Option<&mut Vec<u8>> {
        self.reply.plan_bytes.as_mut()
    }

    /// In `invoke`: shows this message at once. In any other hook it does nothing.
    pub fn progress(&self, message: impl Into<String>) {
        if let Some(show) = self.progress {
            show(message.into());
        }
    }

    pub(crate) fn of(call: &'a mut Call) -> Result<Self> {
        if let Some(unconfigured) = &call.unconfigured {
            return Err(unconfigured.refusal());
        }
        let session = call.session.as_deref().and_then(|session| session.downcast_ref());
        let Some(provider) = session else {
            let detail = "This call came before ConfigureProvider.";
            return Err(Diagnostic::error("Provider not configured", detail));
        };
        Ok(Self {
            provider,
            meta: P::Meta::from_value(call.meta.clone())?,
            private: &mut call.private,
            reply: &mut call.reply,
            stop: &call.stop,
            deadline: call.deadline,
            progress: call.progress.as_deref(),
            replaced: call.replaced.as_ref(),
        })
    }
}
