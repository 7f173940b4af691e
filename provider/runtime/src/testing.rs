//! A [`Context`] for unit tests of behaviour, with no CLI and no server.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use schema_core::{Operation, Timeout};

use crate::behaviour::{
    Call, Configure, Context, Deadline, Described, ListResource, PrivateState, Receiver, Results,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::lifecycle::with_defaults;
use crate::typed::Typed;
use crate::value::{Path, Type, Value};

/// Lends a [`Context`] to one hook after another, and keeps what they asked of it.
pub struct TestContext<P> {
    call: Call,
    progress: Arc<Mutex<Vec<String>>>,
    provider: PhantomData<P>,
}

impl<P: Configure> TestContext<P> {
    /// Configures the provider with this block, after filling in its defaults.
    pub fn new(provider_block: P) -> Result<Self> {
        let body = P::schema().body;
        let config = with_defaults(&body, provider_block.into_value(&body.ty));
        let progress = Arc::<Mutex<Vec<_>>>::default();
        let shown = progress.clone();
        let show =
            move |message| shown.lock().unwrap_or_else(PoisonError::into_inner).push(message);
        let call = Call {
            progress: Some(Box::new(show)),
            session: Some(Arc::new(P::from_value(config)?.configure()?)),
            meta: with_defaults(&P::meta_schema().body, Value::default()),
            ..Call::default()
        };
        Ok(Self { call, progress, provider: PhantomData })
    }

    pub fn context(&mut self) -> Context<'_, P> {
        Context::of(&mut self.call).expect("`new` made the session and the meta for this provider")
    }

    /// Asks the hooks to stop, as if the user had pressed Ctrl-C.
    pub fn interrupt(&self) {
        self.call.stop.request();
    }

    /// Sets a deadline, as if the `timeouts` block gave the operation this long from now.
    pub fn time_out_after(&mut self, operation: Operation, duration: Duration) {
        self.call.deadline = Deadline::after(duration, Timeout { operation, default: "not known" });
    }

    /// What was given to [`Context::warn`] and [`Context::report`].
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.call.reply.diagnostics
    }

    /// What was given to [`Context::progress`].
    pub fn progress(&self) -> Vec<String> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Runs `list` with no limit, and gives each result with its display name.
    pub fn list<L: ListResource<Provider = P>>(
        &mut self,
        list: &L,
    ) -> Result<Vec<(String, L::Instance)>> {
        let mut kept = Kept { ty: L::Instance::schema().body.ty, results: Vec::new() };
        list.list(&mut Results::new(&mut kept), &mut self.context())?;
        let typed = |(name, instance)| Ok((name, L::Instance::from_value(instance)?));
        kept.results.into_iter().map(typed).collect()
    }

    pub fn private(&mut self) -> &mut PrivateState {
        &mut self.call.private
    }

    /// What was given to [`Context::require_replace`].
    pub fn replace_required(&self) -> &[Path] {
        &self.call.reply.replace_required
    }

    /// What was given to [`Context::waive_replace`].
    pub fn replace_waived(&self) -> &[Path] {
        &self.call.reply.replace_waived
    }

    /// What was last given to [`Context::checkpoint`].
    pub fn checkpoint<R: Described<Provider = P>>(&self) -> Option<R> {
        let checkpoint = self.call.reply.checkpoint.as_ref()?;
        R::from_value(checkpoint.state.clone()).ok()
    }

    /// What was last given to [`Context::renew_after`].
    pub fn renew_after(&self) -> Option<Duration> {
        self.call.reply.renew_after
    }
}

/// Takes every result of a list.
struct Kept {
    ty: Type,
    results: Vec<(String, Value)>,
}

impl Receiver for Kept {
    fn limit(&self) -> usize {
        usize::MAX
    }

    fn wants_attributes(&self) -> bool {
        true
    }

    fn instance_type(&self) -> &Type {
        &self.ty
    }

    fn receive(&mut self, display_name: String, instance: Value) -> Result<()> {
        self.results.push((display_name, instance));
        Ok(())
    }
}
