//! List resources: the instances of a resource that exist, for `terraform query`.

use std::marker::PhantomData;

use super::{ContextOf, Described};
use crate::diagnostic::Result;
use crate::typed::Typed;
use crate::value::{Type, Value};

/// Behaviour of a list resource. `self` holds its arguments, with their defaults.
pub trait ListResource: Lists {
    /// Checks what constraints cannot. Values may be unknown, and the provider is not configured.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// Gives each instance that matches to [`Results::push`], as soon as it is found.
    fn list(&self, results: &mut Results<Self>, context: &mut ContextOf<Self>) -> Result<()>;
}

/// Ties a list resource to the resource that it lists. Generated code implements it.
pub trait Lists: Described {
    /// The resource of the same name.
    type Instance: Described;
}

/// Where results go, with their Rust type erased.
pub trait Receiver {
    fn limit(&self) -> usize;
    fn wants_attributes(&self) -> bool;
    fn instance_type(&self) -> &Type;
    fn receive(&mut self, display_name: String, instance: Value) -> Result<()>;
}

/// The results of a query, on their way to the CLI.
pub struct Results<'a, L> {
    receiver: &'a mut dyn Receiver,
    list: PhantomData<L>,
}

impl<'a, L: Lists> Results<'a, L> {
    /// Sends one result, and blocks while the CLI is behind. It fails at the limit, at Ctrl-C and
    /// at the deadline, so pass its error on with `?`. The error at the limit is never shown.
    pub fn push(&mut self, display_name: impl Into<String>, instance: L::Instance) -> Result<()> {
        let instance = instance.into_value(self.receiver.instance_type());
        self.receiver.receive(display_name.into(), instance)
    }

    /// The most results that the query takes, as a hint for the size of a page.
    pub fn limit(&self) -> usize {
        self.receiver.limit()
    }

    /// Whether the query asks for whole instances. If not, an instance needs only the attributes of
    /// its identity.
    pub fn wants_attributes(&self) -> bool {
        self.receiver.wants_attributes()
    }

    pub(crate) fn new(receiver: &'a mut dyn Receiver) -> Self {
        Self { receiver, list: PhantomData }
    }
}
