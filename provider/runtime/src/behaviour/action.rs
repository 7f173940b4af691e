//! Actions: work that a configuration asks for, and that leaves no state.

use super::{ContextOf, Described};
use crate::diagnostic::Result;

/// Behaviour of an action. `self` holds its arguments, with their defaults.
#[allow(unused_variables)]
pub trait Action: Described {
    /// Checks what constraints cannot. Values may be unknown, and the provider is not configured.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// Warns of a planned invocation, or refuses it. Values may be unknown.
    fn plan(&self, context: &mut ContextOf<Self>) -> Result<()> {
        Ok(())
    }

    /// Does the work, and tells of it with [`Context::progress`](super::Context::progress).
    fn invoke(&self, context: &mut ContextOf<Self>) -> Result<()>;
}
