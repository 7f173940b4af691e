//! The traits that hand-written behaviour implements, and the generated ones they build on.
//!
//! Each call runs on a thread of its own, so behaviour may block without holding up other resources.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::diagnostic::{Diagnostic, Result};
use crate::schema::{Schema, Signature};
use crate::typed::Typed;
use crate::value::Value;

/// Behaviour of a resource that plan rules cannot state. Defaults and rules have run before each
/// method, and every method may be left out.
#[allow(unused_variables)]
pub trait Resource: Described {
    /// Checks what constraints cannot. Values may be unknown, and the provider is not configured.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// Adjusts the planned state. It runs again at apply, and must then repeat whatever it made known.
    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        Ok(())
    }

    /// Creates the object, and fills in each attribute that is still unknown.
    fn create(&mut self, context: &mut ContextOf<Self>) -> Result<()> {
        Ok(())
    }

    /// The object as it is now, or `None` if it is gone.
    fn read(self, context: &mut ContextOf<Self>) -> Result<Option<Self>> {
        Ok(Some(self))
    }

    /// Changes the object, and fills in each attribute that is still unknown.
    fn update(&mut self, prior: &Self, context: &mut ContextOf<Self>) -> Result<()> {
        Ok(())
    }

    fn delete(self, context: &mut ContextOf<Self>) -> Result<()> {
        Ok(())
    }
}

/// Import for a resource whose id is more than the value of one attribute.
pub trait Import: Resource {
    /// As much state as [`Resource::read`], which runs next, needs to find the object.
    fn import(id: &str, context: &mut ContextOf<Self>) -> Result<Self>;
}

/// Behaviour of a data source that plan rules cannot state.
pub trait DataSource: Described {
    /// Checks what constraints cannot. Values may be unknown, and the provider is not configured.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// Fills in each computed attribute that has no rule.
    fn read(&mut self, context: &mut ContextOf<Self>) -> Result<()>;
}

/// The body of a provider function. `self` holds the arguments.
pub trait Function: Arguments {
    fn call(self) -> Result<Self::Output>;
}

/// Turns the provider block into what its resources share.
pub trait Configure: ProviderBlock {
    /// Lives for one plan or one apply of one provider configuration.
    type Session: Send + Sync + 'static;

    /// Attributes may be unknown at plan.
    fn configure(self) -> Result<Self::Session>;
}

/// Generated for each resource and data source.
pub trait Described: Typed {
    const TYPE_NAME: &str;
    type Provider: Configure;

    fn schema() -> Schema;
}

/// Generated for each function.
pub trait Arguments: Typed {
    type Output: Typed;

    fn signature() -> Signature;
}

/// Generated for the provider block.
pub trait ProviderBlock: Typed {
    type Meta: Typed;

    fn schema() -> Schema;
    fn meta_schema() -> Schema;
}

pub type ContextOf<'a, T> = Context<'a, <T as Described>::Provider>;

/// What behaviour knows beyond its own attributes.
pub struct Context<'a, P: Configure> {
    /// What [`Configure::configure`] made of the provider block.
    pub provider: &'a P::Session,
    /// The `provider_meta` of the resource's own module. Its attributes are null if there is none.
    pub meta: P::Meta,
    reply: &'a mut Reply,
    stopping: &'a AtomicBool,
}

impl<'a, P: Configure> Context<'a, P> {
    pub fn warn(&mut self, summary: impl Into<String>, detail: impl Into<String>) {
        self.reply.diagnostics.push(Diagnostic::warning(summary, detail));
    }

    /// Whether the user has interrupted the run. Slow behaviour should look now and then.
    pub fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Relaxed)
    }

    /// In [`Resource::plan`], bytes that travel in the plan file: what is put here at plan is here
    /// again at apply. `None` with a CLI that does not hand them back.
    pub fn plan_bytes(&mut self) -> Option<&mut Vec<u8>> {
        self.reply.plan_bytes.as_mut()
    }

    pub(crate) fn of(call: &'a mut Call) -> Result<Self> {
        let session = call.session.as_deref().and_then(|session| session.downcast_ref());
        let provider = session.ok_or_else(|| {
            Diagnostic::error("Provider not configured", "This call came before ConfigureProvider.")
        })?;
        let meta = P::Meta::from_value(call.meta.clone())?;
        Ok(Self { provider, meta, reply: &mut call.reply, stopping: &call.stopping })
    }
}

pub(crate) type AnySession = Arc<dyn Any + Send + Sync>;

/// A [`Context`] with the provider's types erased, as the server makes one for each request.
#[derive(Default)]
pub(crate) struct Call {
    pub session: Option<AnySession>,
    pub meta: Value,
    pub stopping: Arc<AtomicBool>,
    pub reply: Reply,
}

/// What a call sends back beside its result.
#[derive(Default)]
pub(crate) struct Reply {
    pub diagnostics: Vec<Diagnostic>,
    pub plan_bytes: Option<Vec<u8>>,
}
