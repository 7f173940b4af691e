//! An imported resource has no `triggers` in state, so the first that it sees are no change.

use provider_runtime::{Diagnostic, PrivateState, Result, Value};

const KEY: &str = "imported";

pub fn mark(private: &mut PrivateState) -> Result<()> {
    private.set(KEY, true)
}

pub fn awaits_triggers(private: &PrivateState) -> Result<bool> {
    Ok(private.get(KEY)?.unwrap_or(false))
}

/// Called with the `triggers` that an update stores.
pub fn take_triggers(private: &mut PrivateState, triggers: &Value) {
    if !triggers.is_null() {
        private.remove(KEY);
    }
}

pub fn invalid_id(detail: impl Into<String>) -> Diagnostic {
    Diagnostic::error("Invalid import id", detail)
}
