//! The traits that hand-written behaviour implements, and the generated ones they build on.
//!
//! Each call runs on a thread of its own, so behaviour may block without holding up other
//! resources.

mod action;
mod call;
mod context;
mod deadline;
mod list;
mod occasion;
mod private;
mod scope;
mod stop;
mod stored;
mod unconfigured;
mod waiting;

pub use action::Action;
pub(crate) use call::{AnySession, Call, Checkpoint};
pub use context::{Context, ContextOf};
pub(crate) use deadline::Deadline;
pub(crate) use list::Receiver;
pub use list::{ListResource, Lists, Results};
pub(crate) use occasion::Occasion;
pub use private::PrivateState;
pub(crate) use scope::Scope;
pub(crate) use stop::Stop;
pub use stored::StoredState;
pub(crate) use unconfigured::Unconfigured;
pub use waiting::block_on;
pub(crate) use waiting::interrupted;

use crate::diagnostic::Result;
use crate::schema::{Schema, Signature};
use crate::typed::Typed;

/// Behaviour of a resource that plan rules cannot state. Defaults and rules have run before each
/// method, and every method may be left out.
#[allow(unused_variables)]
pub trait Resource: Described {
    /// Checks what constraints cannot. Values may be unknown, and the provider is not configured.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// Adjusts the planned state. It runs again at apply, and must then repeat whatever it made
    /// known.
    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        Ok(())
    }

    /// Warns of a planned destroy, or refuses it. The CLI does not ask before a replacement.
    fn plan_destroy(&self, context: &mut ContextOf<Self>) -> Result<()> {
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
    /// Turns an id into as much state as [`Resource::read`], which runs next, needs to find the
    /// object.
    fn import(id: &str, context: &mut ContextOf<Self>) -> Result<Self>;
}

/// Opens state of an older schema version that differs by more than names.
pub trait Upgrade: Resource {
    /// Converts stored state to today's schema. It runs for every version below the schema's, and
    /// the provider may not be configured yet.
    fn upgrade(stored: StoredState) -> Result<Self>;
}

/// Takes state that a `moved` block hands over from another resource type.
pub trait MoveState: Resource {
    /// Converts the state of another type. It runs for each source that the schema lists without
    /// attributes, and the provider may not be configured yet. `private` starts as the source's, if
    /// a provider on this runtime wrote it.
    fn move_state(source: StoredState, private: &mut PrivateState) -> Result<Self>;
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

/// Behaviour of an ephemeral resource, which lives for one plan or one apply and is never stored.
///
/// The CLI sends no attributes to `renew` and `close`. What they need, `open` puts in
/// [`Context::private`].
#[allow(unused_variables)]
pub trait EphemeralResource: Described {
    /// Checks what constraints cannot. Values may be unknown, and the provider is not configured.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// Fills in each computed attribute that has no rule.
    fn open(&mut self, context: &mut ContextOf<Self>) -> Result<()>;

    /// Keeps the resource alive. It runs when the time given to [`Context::renew_after`] has
    /// passed.
    fn renew(context: &mut ContextOf<Self>) -> Result<()> {
        Ok(())
    }

    /// Releases the resource. It runs once nothing in this plan or apply needs it any more.
    fn close(context: &mut ContextOf<Self>) -> Result<()> {
        Ok(())
    }
}

/// The body of a provider function. `self` holds the arguments.
pub trait Function: Arguments {
    fn call(self) -> Result<Self::Output>;
}

/// Turns the provider block into what its resources share.
pub trait Configure: ProviderBlock {
    /// What the provider's hooks share, such as a client. It lives for one plan or one apply of one
    /// provider configuration.
    type Session: Send + Sync + 'static;

    /// Makes the session from the provider block. Attributes may be unknown at plan, unless the
    /// schema's `unknown_settings` says otherwise.
    fn configure(self) -> Result<Self::Session>;
}

/// Gives a struct its type's name, provider and schema. It is generated for each type but a
/// function.
pub trait Described: Typed {
    const TYPE_NAME: &str;
    type Provider: Configure;

    fn schema() -> Schema;

    /// Gives each null attribute its `default` from the schema, at any depth. A plan does that by
    /// itself, so this is for state made in `import`, `upgrade` and `move_state`.
    fn with_defaults(self) -> Result<Self> {
        let body = Self::schema().body;
        let mut value = self.into_value(&body.ty);
        crate::schema::fill_defaults(&body, &mut value);
        Self::from_value(value)
    }
}

/// Gives the struct of a function's arguments its signature and the type of its result. Generated
/// code implements it.
pub trait Arguments: Typed {
    type Output: Typed;

    fn signature() -> Signature;
}

/// Gives the struct of the provider block its schema, and that of `provider_meta`. Generated code
/// implements it.
pub trait ProviderBlock: Typed {
    type Meta: Typed;

    fn schema() -> Schema;
    fn meta_schema() -> Schema;
}
